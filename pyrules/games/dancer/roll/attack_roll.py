"""One attack on one target: its dice, what their successes buy, and its critical injuries."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from random import Random
from typing import NamedTuple, Self

import attrs

from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Line, explain
from pyrules.core.fields import LIMIT
from pyrules.core.records import evolve
from pyrules.games.dancer.attack import PreparedAttack, prepare
from pyrules.games.dancer.model.scenario import DancerScenario, DefencePlan, with_attack
from pyrules.games.dancer.resolve import Choices, Outcome, planned_attack, planned_defence, resolve
from pyrules.games.dancer.roll import wording
from pyrules.games.dancer.roll.budget import Budget
from pyrules.games.dancer.roll.hands import Contest, Hand
from pyrules.games.dancer.rules.autofire import part_as_stress
from pyrules.games.dancer.rules.critical_injuries import INJURIES, Wound, roll_d66, suffer
from pyrules.games.dancer.rules.spends import Purchases, Spend, after_parry, dealt
from pyrules.games.dancer.text.notes import PHRASES, Note, Rule

# The steps that count the successes, and so come before they are spent.
_COUNTING = (Note.SUCCESSES, Note.ANIMATE, Note.DEFENCE_SUCCESSES)


class Picks(NamedTuple):
    """One side's decisions. None stands for the default: the scenario's plan, and the worst injury."""

    bought: Purchases | None = None
    as_stress: int | None = None
    injuries: tuple[Wound, ...] = ()
    kept: int | None = None


@attrs.frozen
class AttackRoll(Contest):
    """An attack on one target, in progress."""

    attack: PreparedAttack
    picks: Mapping[Who, Picks] = attrs.Factory(lambda: dict.fromkeys(Who, Picks()))

    @property
    def scenario(self) -> DancerScenario:
        """The attack that is being rolled."""
        return self.attack.scenario

    def with_hand(self, who: Who, hand: Hand) -> Self:
        """Return the roll with other dice for that side, and without the picks that depended on the old ones."""
        picks = {**self.picks, who: Picks(), Who.ATTACKER: Picks()}
        return evolve(self, hands={**self.hands, who: hand}, picks=picks)

    def may_pray(self, who: Who) -> bool:
        return not self.is_settled(who) and super().may_pray(who)

    def budget(self, who: Who) -> Budget:
        """Return the successes that a side has to spend."""
        successes = self.hands[who].successes if who in self.hands else 0
        if who is Who.TARGET:
            return Budget(self.attack, who, successes)
        decreases = self.bought(Who.TARGET)[Spend.DECREASE]
        return Budget(self.attack, who, after_parry(self.attack, successes, decreases), decreases)

    def bought(self, who: Who) -> Purchases:
        """Return what a side has bought: its own picks, or else what its plan buys."""
        if who not in self._bought:
            self._bought[who] = self._buying(who)
        return self._bought[who]

    @cached_property
    def _bought(self) -> dict[Who, Purchases]:
        return {}

    def _buying(self, who: Who) -> Purchases:
        if (picked := self.picks[who].bought) is not None:
            return +picked
        if who is Who.TARGET:
            return +planned_defence(self.attack, self.budget(who).successes)
        return +planned_attack(self.attack, self.hands[who].successes, self.budget(who).decreases)

    def is_settled(self, who: Who) -> bool:
        """Return whether it is too late to spend. [Base] Rerolls are bought before the injury is rolled."""
        return bool(self.picks[who].injuries or self.picks[Who.ATTACKER].injuries)

    def buy(self, who: Who, spend: str) -> Self:
        """Return the roll with one more of that spend bought."""
        self._check_open(who)
        return self._having_bought(who, self.budget(who).buy(self.bought(who), spend))

    def give_up(self, who: Who, spend: str) -> Self:
        """Return the roll with one fewer of that spend bought."""
        self._check_open(who)
        return self._having_bought(who, self.budget(who).give_up(self.bought(who), spend))

    def _check_open(self, who: Who) -> None:
        if not self.is_decided:
            raise ImpossibleError("The dice come first.", rule=Rule.POOL)
        if self.is_settled(who):
            raise ImpossibleError("The injury is rolled: undo that first.", rule=Rule.CRITICAL)

    def _having_bought(self, who: Who, bought: Purchases) -> Self:
        changes_parry = bought[Spend.DECREASE] != self.bought(who)[Spend.DECREASE]
        roll = self._picking(who, self.picks[who]._replace(bought=bought))
        return roll._picking(Who.ATTACKER, Picks()) if changes_parry else roll

    def _picking(self, who: Who, picks: Picks) -> Self:
        return evolve(self, picks={**self.picks, who: picks})

    @property
    def splittable(self) -> int:
        """The automatic fire's damage that may be dealt either as physical damage or as stress."""
        successes, scenario = self.bought(Who.ATTACKER)[Spend.DAMAGE], self.scenario
        has_choice = scenario.attack.action.is_automatic and not scenario.weapon.stun
        return dealt(self.attack, successes).amount if has_choice and successes else 0

    @property
    def as_stress(self) -> int:
        """How much of the splittable damage is dealt as stress."""
        return part_as_stress(self.scenario, self.splittable, self.picks[Who.ATTACKER].as_stress)

    def split(self, as_stress: int) -> Self:
        """Return the roll with that much of the damage dealt as stress."""
        if not 0 <= as_stress <= self.splittable:
            raise ImpossibleError(f"At most {self.splittable} can be dealt as stress.", rule=Rule.AUTOFIRE)
        return self._picking(Who.ATTACKER, self.picks[Who.ATTACKER]._replace(as_stress=as_stress))

    def injury_rolls_left(self, who: Who) -> int:
        """Return how many more times this side rolls on the injury table."""
        bought = self.bought(who) if self.is_decided else Counter()
        rolls = bought[Spend.CRIT] + bought[Spend.COUNTER_CRIT] + bought[Spend.REROLL]
        return rolls - len(self.picks[who].injuries)

    def enter_injury(self, who: Who, d66: int, random: Random) -> Self:
        """Return the roll with that row of the injury table added to the side's results."""
        if not self.injury_rolls_left(who):
            raise ImpossibleError("No roll on the injury table is due.", rule=Rule.CRITICAL)
        if d66 not in INJURIES:
            raise ImpossibleError("A d66 is two dice from 1 to 6, such as 35.", rule=Rule.INJURIES)
        picks = self.picks[who]
        return self._picking(who, picks._replace(injuries=(*picks.injuries, suffer(d66, random)), kept=None))

    def roll_injuries(self, who: Who, random: Random) -> Self:
        """Return the roll with all of the side's remaining injury rolls made."""
        for _ in range(self.injury_rolls_left(who)):
            self = self.enter_injury(who, roll_d66(random), random)
        return self

    def keep_injury(self, who: Who, place: int) -> Self:
        """Return the roll with that one of the side's injury results chosen."""
        if not 0 <= place < len(self.picks[who].injuries):
            raise ImpossibleError("That result was not rolled.", rule=Rule.CRITICAL)
        return self._picking(who, self.picks[who]._replace(kept=place))

    def inflicted(self, who: Who) -> Wound | None:
        """Return the injury that this side inflicts on the other, or None."""
        _, _, injuries, kept = self.picks[who]
        if not injuries:
            return None
        return max(injuries, key=lambda wound: wound.injury.d66) if kept is None else injuries[kept]

    def finished(self, random: Random) -> Self:
        if self._is_finished:
            return self
        return self.rolled(random).roll_injuries(Who.TARGET, random).roll_injuries(Who.ATTACKER, random)

    @cached_property
    def praying(self) -> list[Who]:
        """The sides that have prayed."""
        return [who for who in Who if self.prayed(who)]

    @cached_property
    def only_harms(self) -> bool:
        """Whether the successes buy nothing but the outcome: no manoeuvre or injury."""
        harms = {Spend.DAMAGE, Spend.DECREASE, Spend.COUNTER}
        return not any(self.bought(who).keys() - harms for who in Who)

    @cached_property
    def _is_finished(self) -> bool:
        return self.is_decided and not any(map(self.injury_rolls_left, Who))

    def next_target(self, scenario: DancerScenario | None = None) -> "AttackRoll | None":
        """Return the same burst's roll against that scenario's target, or against another like this one.

        Return None if the burst cannot go on.
        """
        ours, theirs = self.scenario, scenario or self.scenario
        is_same_burst = (ours.weapon, ours.attack.action) == (theirs.weapon, theirs.attack.action)
        if is_same_burst and ours.attack.action.is_automatic and ours.attack.nth_target < LIMIT:
            return start(with_attack(theirs, nth_target=ours.attack.nth_target + 1))
        return None

    @cached_property
    def outcome(self) -> Outcome:
        """What the attack does, with the dice and picks so far."""
        choices = Choices(self.bought(Who.ATTACKER), self.bought(Who.TARGET), self.picks[Who.ATTACKER].as_stress)
        defence = self.hands.get(Who.TARGET)
        return resolve(self.attack, self.hands[Who.ATTACKER].sixes, defence.sixes if defence else 0, choices)

    def lines(self) -> tuple[Line, ...]:
        rollers = {who: "The blast" if hand.pool.is_blast else f"The {who}" for who, hand in self.hands.items()}
        throws = [line for who, roller in rollers.items() for line in wording.throw(roller, self.hands[who])]
        return (*throws, *self._aftermath()) if self.is_decided else tuple(throws)

    def _aftermath(self) -> Iterator[Line]:
        steps = self.outcome.steps
        yield from explain((step for step in steps if step.note in _COUNTING), PHRASES)
        for who in (Who.TARGET, Who.ATTACKER):
            yield from wording.spending(self.budget(who), self.bought(who))
        yield from explain((step for step in steps if step.note not in _COUNTING), PHRASES)
        for who in (Who.TARGET, Who.ATTACKER):
            yield from wording.manoeuvres(who, self.bought(who), self.scenario.rulings)
        for who in Who:
            if wound := self.inflicted(who):
                yield from wording.injury(who.other, wound, self.picks[who].injuries)


def with_defence(scenario: DancerScenario, *, defends: bool) -> DancerScenario:
    """Return the scenario with or without a defence.

    A defender with no plan parries, until they pick something else.
    """
    if defends == scenario.is_defended:
        return scenario
    plan = DefencePlan.PARRY if defends else DefencePlan.NONE
    return with_attack(scenario, defence=plan)


def start(scenario: DancerScenario) -> AttackRoll:
    """Return a fresh roll of the attack. Raises ImpossibleError if the rules forbid it."""
    attack = prepare(scenario)
    pools = {Who.ATTACKER: attack.pool, Who.TARGET: attack.defence}
    return AttackRoll({who: Hand.of(pool) for who, pool in pools.items() if pool}, attack)
