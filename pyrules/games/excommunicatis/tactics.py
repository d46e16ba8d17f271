"""How Excommunicatis's fighters behave in a simulated fight."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import ClassVar, NamedTuple

import attrs

from pyrules.common.moves import best_first
from pyrules.common.tactics import CHANGING_WEAPONS, Lottery, best_weapon, likeness, remedy
from pyrules.contracts import fight
from pyrules.contracts.adviser import Option
from pyrules.contracts.fight import Move
from pyrules.contracts.measures import DAMAGE
from pyrules.contracts.rolling import Rolling, Who
from pyrules.contracts.tactics import Planned, Tactics
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import LIMIT
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.advice.figures import BY_DAMAGE, assess
from pyrules.games.excommunicatis.advice.turns import contenders
from pyrules.games.excommunicatis.attack import Attack
from pyrules.games.excommunicatis.equilibrium import stance_mixes
from pyrules.games.excommunicatis.fight import attacks
from pyrules.games.excommunicatis.fight.state import Aim, Fighter, Strike, Table
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.model.scenario import (
    Combatant,
    ExcommunicatisScenario,
    unhurt,
    with_attacker,
    with_target,
)
from pyrules.games.excommunicatis.resolve import Choices, Outcome, resolve
from pyrules.games.excommunicatis.roll import Exchange, start
from pyrules.games.excommunicatis.rules import firing_modes, melee, zones
from pyrules.games.excommunicatis.rules.absorbing import most_absorbed
from pyrules.games.excommunicatis.rules.invokes import Source

CROWD = 2
MOST_INVOKES = 2

_WOUNDS = ("stress_boxes", "consequences", "used_boxes", "used_consequences", "mob_boxes", "harmed", "fallen")
_MEANS = ("boosts", "free_invokes", "fate_points", "aspects", "failed_reloads", "old_consequences")
_TURN = ("acted", "moved", "zone", "stance", "stance_picked", "quick_reloaded", "aligned", "autofired", "autofired_at")
_like = likeness(Fighter, *_WOUNDS, *_MEANS, *_TURN)


@attrs.frozen(kw_only=True)
class _Rehearsed(Exchange):
    """An exchange that shares what it works out with all those like it, and absorbs stress on the real fighters."""

    fighters: tuple[Combatant, ...]
    # By whether any alignment roll has failed; and by that, the lead on the dice and each side's invokes.
    attacks: dict[object, Attack]
    outcomes: dict[object, Outcome]

    def fighter(self, who: Who) -> Combatant:
        return self.fighters[who is Who.TARGET]

    @property
    def attack(self) -> Attack:
        alignment = self.alignment
        return self.attacks.get(alignment) or self.attacks.setdefault(alignment, self.prepared())

    @cached_property
    def outcome(self) -> Outcome:
        return self.outcome_with(0, 0)

    def outcome_with(self, invokes: int, target_invokes: int) -> Outcome:
        """With that many more invokes."""
        own, theirs = self.hand(Who.ATTACKER), self.hand(Who.TARGET)
        bonuses = own.bonuses + invokes, theirs.bonuses + target_invokes
        key = self.alignment, own.total - theirs.total, bonuses
        if key not in self.outcomes:
            self.outcomes[key] = resolve(self.attack, own.total, theirs.total, Choices(*bonuses))
        return self.outcomes[key]


def _rehearsed(fresh: Exchange) -> _Rehearsed:
    scenario = fresh.scenario
    return _Rehearsed(
        scenario=scenario, hands=fresh.hands, aligning=fresh.aligning, fighters=(), attacks={}, outcomes={}
    )


class _Plan(NamedTuple):
    aim: Aim
    scenario: ExcommunicatisScenario
    # Each side's mix of stances, in melee.
    mixes: tuple[Lottery[Stance], ...]
    # The roll before any dice, by the two stances.
    rolls: dict[tuple[Stance, ...], _Rehearsed]


class ExcommunicatisTactics(Tactics[Table, Fighter, Aim]):
    habits = (
        "Each fighter makes the attack that Advice ranks first by damage, and tries a quick reload when they run dry.",
        CHANGING_WEAPONS,
        "In melee, stances follow the equilibrium mix, and a foe who is nearer comes first.",
        "A fighter who has nothing in range closes in. Stress is absorbed in the cheapest way.",
    )
    resources = (
        f"Boosts, free invokes and fate points, up to {MOST_INVOKES} on a roll, turn a miss into a hit that hurts, or "
        "keep a fighter from being taken out.",
        f"A grenade is thrown at a zone that holds {CROWD} or more foes and no friend, if it would do more.",
    )
    left_out = "conceding, suppression, advantages, taking cover, full defence and running out of ammunition"
    resourcefulness = "They spend fate points and throw grenades"
    fates: ClassVar = {"consequence": "Consequence"}

    def ready(self, fighter: Fighter) -> Fighter:
        """As in Advice, a grip that the rules forbid is given up."""
        has_hands_full = fighter.other_hand or sum(each.held for each in fighter.weapons) > 1
        return evolve(fighter, grip=None) if fighter.grip and has_hands_full else fighter

    def heads(self, fighter: Fighter) -> int:
        return fighter.mob

    def grown(self, fighter: Fighter, heads: int) -> Fighter:
        return evolve(fighter, mob=min(heads, LIMIT)) if fighter.mob > 1 else fighter

    def can_act(self, fighter: Fighter) -> bool:
        return not (fighter.acted or fighter.out)

    def endurance(self, fighter: Fighter) -> int:
        return most_absorbed(fighter) + 1

    def by_reach(self, table: Table, me: Fighter, foes: list[int]) -> list[int]:
        if any(each.held and not each.is_melee for each in me.weapons):
            return foes
        return sorted(foes, key=lambda foe: max(1, abs(table.fighters[foe].zone - me.zone)))

    def harm(self, roll: Rolling) -> tuple[int, int]:
        outcome = roll.outcome if isinstance(roll, Exchange) else None
        return (outcome.damage, outcome.damage_back) if outcome else (0, 0)

    def befell(self, before: Fighter, after: Fighter) -> list[str]:
        return ["consequence"] * (len(after.used_consequences) > len(before.used_consequences))

    def step(self, table: Table, me: Fighter, target: Fighter) -> Planned[Table, Fighter, Aim] | Move | None:
        now, away = table.scene.round, abs(me.zone - target.zone)
        caught = _caught(table, me, target) if any(each.area for each in me.weapons) else 1
        lately = firing_modes.is_sustained(table, me, target), me.quick_reloaded == now, me.aligned == now
        situation = _like(me), _like(target), away, caught, lately
        plans = self.remembered(situation, self._plans, table, me, target, caught)
        if not plans:
            return Move("Close in", partial(_close_in, table, me, target), key="close-in") if away > 1 else None
        plan = plans[0]
        strike = fight.Strike(me, target, evolve(plan.aim, target=target.id))
        if hindrance := attacks.hindrance(table, strike):
            return remedy(hindrance)
        return Planned(strike, partial(self._roll, plan), plan.scenario.weapon.hits_a_zone)

    def _plans(self, table: Table, me: Fighter, target: Fighter, caught: int) -> list[_Plan]:
        """The best attack, if there is one. `caught` is how many an attack on the zone would hit."""
        grenades = [place for place, each in enumerate(me.weapons) if each.hits_a_zone and each.uses is not None]
        throws = self.resourceful and caught >= (CROWD if len(grenades) < len(me.weapons) else 1)

        def advised(place: int | None) -> Option[ExcommunicatisScenario] | None:
            strike = Strike(me, target, Aim(weapon=place))
            weapon = attacks.weapon_of(strike)
            is_far = weapon.is_melee and abs(me.zone - target.zone) > 1
            if is_far or weapon.uses == 0 or (place in grenades and not throws):
                return None
            return _advised(unhurt(attacks.scenario(table, strike)))

        worths = {
            place: float(option.figures[DAMAGE]) * (caught if weapon.hits_a_zone else 1)
            for place, weapon in enumerate(me.weapons)
            if (option := advised(place))
        }
        chosen = best_weapon(worths, [*grenades, *(place for place, each in enumerate(me.weapons) if each.held)])
        if (option := advised(chosen)) is None:
            return []
        strike = Strike(me, target, Aim(weapon=chosen))
        aim = evolve(attacks.aim_for(table, strike, *option.move.attacks), stance=None)
        scenario = attacks.scenario(table, strike._replace(aim=aim))
        mixes = stance_mixes(scenario) if scenario.is_melee else ()
        return [_Plan(aim, scenario, tuple(map(Lottery, mixes)), {})]

    def _roll(self, plan: _Plan, table: Table, strike: Strike) -> tuple[Strike, Exchange]:
        pair = strike.attacker, strike.target
        stances: tuple[Stance, ...] = ()
        if plan.mixes:
            drawn = zip(pair, plan.mixes, strict=True)
            stances = tuple([melee.stance_of(table, each, mix.draw(table.random)) for each, mix in drawn])
        fresh = _rehearsed(attacks.roll(table, strike)) if strike.nth else plan.rolls.get(stances)
        if fresh is None:
            scenario = plan.scenario
            if stances:
                scenario = with_target(with_attacker(scenario, stance=stances[0]), stance=stances[1])
            fresh = plan.rolls[stances] = _rehearsed(start(scenario))
        roll = evolve(fresh, fighters=pair, limits=attacks.limits(table, strike)).played(table.random)
        return strike, _with_invokes(roll, strike) if self.resourceful else roll


def _with_invokes(roll: _Rehearsed, strike: Strike) -> _Rehearsed:
    me, target = strike.attacker, strike.target
    if not roll.outcome.hit and _has_means(me) and not strike.nth:
        roll = _invoking(roll, Who.ATTACKER, target, lambda it: it.hurt)
    if roll.outcome.damage and _has_means(target) and roll.outcome.damage > (most := roll.most_absorbed(Who.TARGET)):
        roll = _invoking(roll, Who.TARGET, me, lambda it: it.damage <= most)
    if roll.outcome.damage_back and _has_means(me) and roll.outcome.damage_back > (own := most_absorbed(me)):
        roll = _invoking(roll, Who.ATTACKER, target, lambda it: it.damage_back <= own)
    return roll


def _has_means(fighter: Fighter) -> bool:
    return bool(fighter.boosts or fighter.fate_points or fighter.free_invokes)


def _invoking(roll: _Rehearsed, who: Who, foe: Fighter, is_enough: Callable[[Outcome], bool]) -> _Rehearsed:
    """With the fewest invokes that are enough, or with none if they cannot be had."""

    def is_apt(source: Source) -> bool:
        return not source.aspect.endswith(" consequence") or source.aspect.startswith(f"{foe.name}'s ")

    tries = range(1, MOST_INVOKES + 1 - roll.hand(who).bonuses) if who in roll.hands else ()
    outcomes = ((more, roll.outcome_with(*((more, 0) if who is Who.ATTACKER else (0, more)))) for more in tries)
    invoked = roll
    for _ in range(next((more for more, outcome in outcomes if is_enough(outcome)), 0)):
        if (source := next(filter(is_apt, invoked.offers(who)), None)) is None:
            return roll
        invoked = invoked.pay_with(who, source).invoke_bonus(who)
    return invoked


def _caught(table: Table, me: Fighter, target: Fighter) -> int:
    """How many foes stand in the target's zone. None are worth it, if anyone else is there."""
    there = [each for each in table.fighters.values() if each.zone == target.zone and not each.out]
    return sum(each.mob for each in there) if all(each.side is target.side for each in there) else 0


def _close_in(table: Table, me: Fighter, target: Fighter) -> None:
    """Take the free move if that brings them within a step, and else go the whole way."""
    toward = 1 if target.zone > me.zone else -1
    has_gun = any(not each.is_melee and each.uses != 0 for each in me.weapons)
    zones.move(table, me, me.zone + toward if has_gun and not me.moved else target.zone)


@lru_cache(maxsize=1024)
def _advised(scenario: ExcommunicatisScenario) -> Option[ExcommunicatisScenario] | None:
    """The move that Advice ranks first by damage, unless it can do none."""
    try:
        best = best_first(map(assess, contenders(scenario)), BY_DAMAGE)[0]
    except ImpossibleError:
        return None
    return best if best.figures[DAMAGE] else None
