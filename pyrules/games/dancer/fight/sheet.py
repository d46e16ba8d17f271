"""What a player does on their own sheet: attack a target who has none, and keep track of points and ammunition."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Annotated

import attrs

from pyrules.common.characters import talents_on
from pyrules.contracts.fight import FIGHT_IS_RUNNING, Choices, Hindrance, Move, SoloAttack
from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.core.fields import Choice, Flag, Many, Signed, Text, Whole
from pyrules.core.records import Record, evolve
from pyrules.games.dancer.attack import attack_pool, throw_pool
from pyrules.games.dancer.fight import attacks, events, moves
from pyrules.games.dancer.fight.state import Aim, Fighter, FightState, Strike
from pyrules.games.dancer.model.gear import Range
from pyrules.games.dancer.model.scenario import MAX_POINTS, Action, AttackOptions
from pyrules.games.dancer.odds import odds
from pyrules.games.dancer.roll import AttackRoll, Throw
from pyrules.games.dancer.rules import autofire, darkness, explosives, health
from pyrules.games.dancer.rules.critical_injuries import strain

#: Stands in for a target whose sheet only the GM has. It wears nothing, and never falls.
_TARGET = Fighter(name="Target (before armour)", max_hp=MAX_POINTS, max_mp=MAX_POINTS)
_MANNERS = {Action.AUTOFIRE: "Auto"}


@attrs.frozen(kw_only=True)
class Circumstances(Record):
    """What the GM may say about one attack."""

    range: Annotated[Range, Choice("Range", Range)] = Range.SHORT
    modifier: Annotated[int, Signed("Modifier", hint="Cover takes 1 to 3 dice")] = 0
    nth_target: Annotated[int, Whole("Target of the burst", low=1, hint="Only the first uses ammunition")] = 1
    braced: Annotated[bool, Flag("Braced", hint="Firing from cover, or prone")] = False
    talents: Annotated[tuple[str, ...], Many(Text("Also counts this time"))] = ()


def solo_attacks(state: FightState, me: Fighter) -> Iterator[SoloAttack]:
    """Yield each way to attack with each weapon, and then with bare hands."""
    for place in (*range(len(me.weapons)), None):
        weapon = me.wielding(place)
        # A weapon's ways of attacking are listed even when it is used up, and whatever its range.
        actions = attacks.kinds_of_attack(evolve(weapon, uses=None, range=Range.EXTREME))
        for action in actions:
            if action is not Action.PIN:
                yield _Attack(state, me, place, action).offer()


@attrs.frozen
class _Attack:
    state: FightState
    me: Fighter
    place: int | None
    action: Action

    def offer(self) -> SoloAttack:
        weapon, hindrance = self.me.wielding(self.place), self._hindrance()
        usual = Circumstances(range=Range.CLOSE if weapon.range is Range.CLOSE else Range.SHORT)
        scenario = attacks.scenario(self.state, self._strike(usual))
        pool = throw_pool(scenario) if weapon.explodes else attack_pool(scenario)
        key = f"attack-{self.place}-{self.action}"
        with_options = Move(
            f"Attack: {weapon.noun}",
            self._finish,
            form=usual,
            roll=self._start,
            affordable=not hindrance or self._reaches_further_targets(hindrance),
            key=f"{key}-options",
            odds=self._odds,
            choices=self._choices,
        )
        return SoloAttack(
            self.place,
            _MANNERS.get(self.action, self.action.title()),
            counted(pool.dice, "die", "dice"),
            hindrance,
            with_options.unasked(key),
            with_options,
            is_usual=self.action is Action.NORMAL,
        )

    def _choices(self) -> Choices:
        unasked = ["range", "braced"] if self.me.wielding(self.place).is_melee else []
        if self.action is not Action.AUTOFIRE:
            unasked.append("nth_target")
        talents = {each.name: each.name for each in self.me.talents if each.off}
        return {"talents": talents, **{key: {} for key in unasked}}

    def _hindrance(self) -> Hindrance | None:
        if self.state.is_fighting(self.me):
            return Hindrance(FIGHT_IS_RUNNING)
        if self.me.is_down:
            return Hindrance(f"{self.me.name} is down.")
        # Drawing a weapon costs nothing where no turns are counted.
        return attacks.unready(self.state, self.me.holding(self.place), self.place)

    def _reaches_further_targets(self, hindrance: Hindrance) -> bool:
        """Return whether this may be the burst that emptied the weapon, which still reaches its further targets."""
        return self.action is Action.AUTOFIRE and bool(hindrance.remedies)

    def _strike(self, circumstances: Circumstances) -> Strike:
        options = AttackOptions(action=self.action, range=circumstances.range, braced=circumstances.braced)
        aim = Aim(weapon=self.place, attack=options, modifier=circumstances.modifier)
        nth = circumstances.nth_target - 1 if self.action is Action.AUTOFIRE else 0
        return Strike(talents_on(self.me, circumstances.talents), _TARGET, aim, nth=nth)

    def _start(self, circumstances: Circumstances) -> AttackRoll | Throw:
        strike, hindrance = self._strike(circumstances), self._hindrance()
        if hindrance and not (strike.nth and self._reaches_further_targets(hindrance)):
            raise ImpossibleError(hindrance.reason)
        return attacks.roll(self.state, strike)

    def _odds(self, circumstances: Circumstances) -> dict[str, Fraction]:
        roll = self._start(circumstances)
        if isinstance(roll, Throw):
            return {"On target": throw_pool(roll.scenario).chance()}
        return {"Hit": odds(roll.scenario).chances["hit"]}

    def _finish(self, circumstances: Circumstances, roll: AttackRoll | Throw) -> None:
        state, me, weapon = self.state, self.me, self.me.wielding(self.place)
        state.say(f"{me.name} attacks {'unarmed' if weapon.unarmed else f'with the {weapon.noun}'}: {_result(roll)}")
        if self.place is not None and not (weapon.held or weapon.explodes):
            state.put(me.holding(self.place))
        if not self._strike(circumstances).nth:
            explosives.use_up(state, me, self.place)
            if self.action is Action.AUTOFIRE:
                autofire.use_ammunition(state, me, self.place)
        if weapon.is_melee:
            strain(state, me)
        if roll.prayed(Who.ATTACKER):
            darkness.pay_for_prayer(state, me)


def _result(roll: AttackRoll | Throw) -> str:
    if isinstance(roll, Throw):
        return f"on target, with blast power {roll.scenario.weapon.blast}" if roll.lands else "it strays"
    outcome = roll.outcome
    if not outcome.hit:
        return "a miss"
    harm = [f"{amount} {kind}" for amount, kind in ((outcome.damage, "damage"), (outcome.stress, "stress")) if amount]
    wound = roll.inflicted(Who.ATTACKER)
    injury = f", and {wound.injury.name} ({wound.injury.d66})" if wound else ""
    return (f"{' and '.join(harm)} before armour" if harm else "a hit") + injury


def sheet_moves(state: FightState, me: Fighter) -> Iterator[Move]:
    """Yield the changes that a player would make on a paper sheet."""
    hp, mp = me.hit_points, me.mind_points
    yield Move("Lose 1 HP", partial(health.hurt, state, me, damage=1), affordable=hp > 0, key="hp-down")
    yield Move("Lose 1 MP", partial(health.hurt, state, me, stress=1), affordable=mp > 0, key="mp-down")
    yield Move("Regain 1 HP", partial(_regain, state, me, 1, 0), affordable=hp < me.full_hit_points, key="hp-up")
    yield Move("Regain 1 MP", partial(_regain, state, me, 0, 1), affordable=mp < me.full_mind_points, key="mp-up")
    yield Move("Take damage", partial(events.deal, state, me), form=events.Harm(), key="take-harm")
    yield events.critical_injury(state, me)
    for place, weapon in enumerate(me.weapons):
        if weapon.fired or weapon.empty or weapon.jammed:
            yield moves.reload(state, me, place)


def _regain(state: FightState, me: Fighter, hit_points: int, mind_points: int) -> None:
    hp, mp = me.hit_points + hit_points, me.mind_points + mind_points
    # Full points are not written down, so that they follow any change to the maximum.
    me = state.change(me, hp=hp if hp < me.full_hit_points else None, mp=mp if mp < me.full_mind_points else None)
    now = counted(me.hit_points, "hit point") if hit_points else counted(me.mind_points, "mind point")
    state.say(f"{me.name} is back to {now}")
