"""One shot, throw or bout of melee: stances, dice, invokes, absorbing the stress, and the reload roll."""

from collections.abc import Collection, Iterator, Mapping
from enum import Enum
from functools import cached_property
from random import Random
from typing import Self

import attrs

from pyrules.contracts.rolling import BOTH, Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Line, explain
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.attack import Contestant, PreparedAttack, prepare
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.model.scenario import Combatant, ExcommunicatisScenario, with_attacker, with_target
from pyrules.games.excommunicatis.resolve import Choices, Outcome, resolve, steps_of
from pyrules.games.excommunicatis.roll import wording
from pyrules.games.excommunicatis.roll.checks import Aligning
from pyrules.games.excommunicatis.roll.contest import NO_LIMITS, Contest, Hand, Limits, Throw
from pyrules.games.excommunicatis.rules import absorbing
from pyrules.games.excommunicatis.rules.absorbing import Absorption
from pyrules.games.excommunicatis.rules.accessories import Aligned, needs_alignment_roll
from pyrules.games.excommunicatis.rules.reloading import must_reload
from pyrules.games.excommunicatis.text.notes import PHRASES, Note, Rule

_TOTALS: Mapping[Enum, Who] = {Note.ATTACK_TOTAL: Who.ATTACKER, Note.DEFENCE_TOTAL: Who.TARGET}
_VICTIMS: Mapping[Enum, Who] = {Note.STRESS: Who.TARGET, Note.STRESS_BACK: Who.ATTACKER}
_FALLS = Note.DOWN, Note.DOWN_BACK


@attrs.frozen(kw_only=True)
class Exchange(Contest):
    """An attack on one target, in progress."""

    scenario: ExcommunicatisScenario
    # The GM's secret roll, if the shot has one.
    aligning: Aligning | None = None
    # The side whose stance is chosen, and not yet shown.
    locked: Who | None = None
    is_revealed: bool = False
    trades_shift: bool = False
    # None stands for the cheapest way.
    chosen_way: Absorption | None = None
    reload: Throw | None = None

    @cached_property
    def attack(self) -> PreparedAttack:
        """The attack as it is worked out, cached."""
        return self.prepared()

    def prepared(self) -> PreparedAttack:
        """Work the attack out, with the result of any secret alignment roll."""
        return prepare(self.scenario, alignment_passed=self.alignment is not Aligned.MISALIGNED)

    @property
    def alignment(self) -> Aligned | None:
        """The result of the secret roll, or None if there is none yet."""
        return self.aligning.result() if self.aligning and self.aligning.is_decided else None

    @property
    def is_secret(self) -> bool:
        return self.aligning is not None

    @property
    def is_decided(self) -> bool:
        return not self.waiting and (self.aligning is None or self.aligning.is_decided)

    def side(self, who: Who) -> Contestant:
        return self.attack.attacker if who is Who.ATTACKER else self.attack.target

    def name(self, who: Who) -> str:
        return self.fighter(who).name or who.title()

    def fighter(self, who: Who) -> Combatant:
        """Return that side's combatant."""
        return self.scenario.attacker if who is Who.ATTACKER else self.scenario.target

    @property
    def may_change_stance(self) -> bool:
        """Whether it is a melee in which no stance has been shown and no dice thrown."""
        return self.scenario.is_melee and not self.is_revealed and all(hand == Hand() for hand in self.hands.values())

    @property
    def has_reload_roll(self) -> bool:
        """Whether a reload roll follows this shot."""
        return self.scenario.weapon.is_firearm and not self.limits.has_rolled_reload

    def take_stance(self, who: Who, stance: Stance) -> Self:
        """Return the exchange with that side in that stance."""
        if not self.may_change_stance or self.locked is who or who in self.limits.held_stances:
            raise ImpossibleError("That stance is fixed for this round.", rule=Rule.STANCES)
        change = with_attacker if who is Who.ATTACKER else with_target
        return evolve(self, scenario=change(self.scenario, stance=stance))

    def lock_stance(self, who: Who) -> Self:
        """Return the exchange with that side's stance fixed and hidden."""
        if not self.may_change_stance or self.locked:
            raise ImpossibleError("Only one stance can be locked, before the roll.", rule=Rule.STANCES)
        return evolve(self, locked=who)

    def revealed(self) -> Self:
        """Return a copy with any locked stance shown. Neither can change after that."""
        return evolve(self, locked=None, is_revealed=True) if self.locked else self

    def _with_hands(self, hands: Mapping[Who, Hand]) -> Self:
        return evolve(self.revealed(), hands=hands, trades_shift=False, chosen_way=None)

    def enter_alignment(self, throw: Throw) -> Self:
        """Return the exchange with these dice for the GM's secret roll."""
        if self.aligning is None:
            raise ImpossibleError("No accessory is being aligned.", rule=Rule.ACCESSORIES)
        return evolve(self, aligning=self.aligning.enter(throw), trades_shift=False, chosen_way=None)

    def enter_reload(self, throw: Throw) -> Self:
        """Return the exchange with these dice for the reload roll."""
        if not self.has_reload_roll:
            raise ImpossibleError("Only a firearm has a reload roll, and only one a round.", rule=Rule.RELOAD)
        return evolve(self, reload=throw)

    def rolled(self, random: Random, sides: Collection[Who] = BOTH) -> Self:
        """Roll those sides' dice, with the attacker's reload roll. The GM's secret roll is always made."""
        if self.aligning and not self.aligning.is_decided:
            self = self.enter_alignment(Throw.rolled(random))
        self = Contest.rolled(self, random, sides)
        if Who.ATTACKER in sides and self.has_reload_roll and self.reload is None:
            self = self.enter_reload(Throw.rolled(random))
        return self

    def restarted(self) -> "Exchange":
        return evolve(start(self.scenario, self.limits), locked=self.locked, is_revealed=self.is_revealed)

    def trade_shift(self, trades: bool) -> Self:
        """Return the exchange with a shift traded for a boost, or not."""
        if not (self.is_decided and self.outcome.style):
            raise ImpossibleError("Only a success with style can trade a shift for a boost.", rule=Rule.BOOSTS)
        return evolve(self, trades_shift=trades, chosen_way=None)

    @cached_property
    def outcome(self) -> Outcome:
        """What the attack does, with the dice and choices so far."""
        return resolve(self.attack, *self._dice_and_choices)

    @property
    def _dice_and_choices(self) -> tuple[int, int, Choices]:
        attacker, target = map(self.hand, Who)
        return attacker.total, target.total, Choices(attacker.bonuses, target.bonuses, self.trades_shift)

    def stress(self, who: Who) -> int:
        """Return the stress that a side has to absorb."""
        if not self.limits.has_target:
            return 0
        return self.outcome.damage_back if who is Who.ATTACKER else self.outcome.damage

    def ways(self, who: Who) -> tuple[Absorption, ...]:
        """Return the ways to absorb that side's stress. Only a fight knows who has an extreme consequence to take."""
        stress, purse = self.stress(who), (self.limits.purses or {}).get(who)
        usual = absorbing.ways(self.fighter(who), stress, by_each=self.scenario.weapon.hits_a_zone)
        return (*usual, *(absorbing.last_resort(purse.owner, stress) if purse else ()))

    def absorption(self, who: Who) -> Absorption:
        """Return how that side absorbs its stress: the chosen way, or else the cheapest."""
        stress = self.stress(who)
        if stress and self.chosen_way:
            return self.chosen_way
        return absorbing.cheapest(self.fighter(who), stress, by_each=self.scenario.weapon.hits_a_zone)

    def most_absorbed(self, who: Who) -> int:
        """Return the most stress that a side can absorb."""
        return absorbing.most_absorbed(self.fighter(who), by_each=self.scenario.weapon.hits_a_zone)

    def absorb(self, who: Who, way: Absorption) -> Self:
        """Return the exchange with that way chosen to absorb the side's stress."""
        stress = self.stress(who) if self.is_decided else 0
        if not (stress and (way in self.ways(who) or absorbing.is_legal(way, self.fighter(who), stress))):
            raise ImpossibleError("That is no way to absorb this hit.", rule=Rule.ABSORBING)
        return evolve(self, chosen_way=way)

    @property
    def must_reload(self) -> bool | None:
        """Whether the reload roll failed, or None if it has not been made."""
        return must_reload(self.scenario, self.reload.total) if self.reload else None

    def lines(self) -> tuple[Line, ...]:
        return tuple(self._lines(hide_totals=self.is_secret))

    def secret_lines(self) -> tuple[Line, ...]:
        """Return what `lines` keeps back, for the GM."""
        shown = self.lines()
        hidden = (line for line in self._lines(hide_totals=False) if line not in shown)
        return (*(self.aligning.secret_lines() if self.aligning else ()), *hidden)

    def _lines(self, *, hide_totals: bool) -> Iterator[Line]:
        if self.locked:
            return
        steps = list(steps_of(self.attack, *self._dice_and_choices)) if self.is_decided else []
        if hide_totals:
            # An accessory's state could be read from the totals, or worked out from them and the dice.
            yield wording.HIDDEN_TOTALS
        else:
            yield from wording.before_the_dice(self.attack)
            totals = {_TOTALS[step.note]: step for step in steps if step.note in _TOTALS}
            for who in Who:
                yield from wording.throws(who, self.hand(who), self.side(who).coloured_dice, totals.get(who))
        for step in steps:
            if step.note in _FALLS and not self.limits.has_target:
                continue
            if (victim := _VICTIMS.get(step.note)) and self.limits.has_target:
                yield wording.absorption(victim, self.absorption(victim), self.most_absorbed(victim), step)
            elif step.note not in _TOTALS and not (step.note in _FALLS and self.chosen_way and self.chosen_way.extreme):
                yield from explain([step], PHRASES)
        if self.reload:
            yield wording.reload_roll(self.scenario, self.reload)


def start(scenario: ExcommunicatisScenario, limits: Limits = NO_LIMITS) -> Exchange:
    """Return the exchange before any dice, or ImpossibleError if the rules forbid the attack."""
    hands = dict.fromkeys(Who if prepare(scenario).target.rolls else [Who.ATTACKER], Hand())
    aligning = Aligning(scenario) if needs_alignment_roll(scenario) else None
    if lead := limits.lead:
        hands[Who.ATTACKER], aligning = lead.hand(Who.ATTACKER)._replace(paid=()), lead.aligning
    return Exchange(scenario=scenario, hands=hands, aligning=aligning, limits=limits)
