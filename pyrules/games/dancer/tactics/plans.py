"""Choosing the weapon, range and attack that are worth most against a target."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from operator import attrgetter, itemgetter
from typing import NamedTuple

import attrs

from pyrules.common import worth
from pyrules.common.tactics import Cache
from pyrules.contracts.tactics import Intent, Stakes
from pyrules.core.records import evolve
from pyrules.games.dancer.fight import attacks
from pyrules.games.dancer.fight.state import NO_COVER, Aim, Fighter, FightState, Strike
from pyrules.games.dancer.model.gear import Range
from pyrules.games.dancer.model.scenario import Action, AttackOptions, SpendPlan
from pyrules.games.dancer.rules import darkness
from pyrules.games.dancer.rules.actions import FAST_POINTS, POINTS_A_ROUND, RELOAD_POINTS
from pyrules.games.dancer.tactics.options import Turn, health_of, profile, turns_for

#: How many foes stand near enough together for one blast.
CROWD = 3


@attrs.frozen
class Plan:
    """A weapon, and the range to use it from. `worth` is in shares of the target's health."""

    worth: float
    weapon: int | None = None
    range: Range = Range.CLOSE
    # The first attack, or None if this turn has no points for one.
    action: Action | None = None
    # The part of the worth that this turn's attacks bring.
    now: float = 0
    # The range that they are at.
    start: Range = Range.CLOSE
    # Whether the weapon is in hand and loaded.
    is_ready: bool = True
    # The first attack's aim at each target that it has been made on, by their id.
    _aims: dict[int, Aim] = attrs.field(factory=dict, init=False, eq=False)

    def aim(self, me: Fighter, target: Fighter) -> Aim:
        """Return the aim of the first attack."""
        if target.id not in self._aims:
            self._aims[target.id] = _aim_with(me, target, self.weapon, self.range, self.action or Action.NORMAL)
        return self._aims[target.id]


_WORTH = attrgetter("worth")


class _Option(NamedTuple):
    """One weapon at one range. `shares` has what the best turn takes, and its first attack, by the points spent."""

    weapon: int | None
    shares: Sequence[tuple[float, Action | None]]


class Planner:
    """Makes and caches the plans of fights under one set of rulings. The sides start at range `apart`.

    Without `throws`, nobody uses a grenade: a weapon with a blast and a number of uses.
    """

    def __init__(self, apart: Range, *, throws: bool) -> None:
        self.apart = apart
        self._throws = throws
        self._plans: Cache[list[Plan]] = Cache()
        self._turns: Cache[tuple[Turn, ...]] = Cache()

    def intents(
        self, state: FightState, me: Fighter, foes: Sequence[Fighter], stakes: Stakes
    ) -> list[Intent[Fighter, Plan]]:
        """Return the best plan against each foe, with a worth by which they can be compared."""
        known, key = {gap.to: gap.range for gap in me.gaps}, _attacker_key(state, me)
        explosive = profile(me).explosive
        intents, rankings, changes_place = [], [], False
        for foe in foes:
            distance = known.get(foe.id, self.apart)
            spread = 0 if explosive is None else self._spread(state, me, foe, explosive, stakes)
            ranked = self._ranked(state, me, key, foe, me.points, distance, spread)
            best = ranked[0]
            intents.append((stakes[foe.id] * best.worth, foe, best))
            rankings.append(ranked)
            # The one step from short range hardly changes what their foes can do, unless it leaves cover.
            if best.range is not distance and (distance is not Range.SHORT or me.in_cover):
                changes_place = True
        if changes_place and stakes[me.id]:
            return list(self._under_fire(state, me, foes, rankings, known, stakes))
        return intents

    def _under_fire(
        self,
        state: FightState,
        me: Fighter,
        foes: Sequence[Fighter],
        rankings: Sequence[Sequence[Plan]],
        known: Mapping[int, Range],
        stakes: Stakes,
    ) -> Iterator[Intent[Fighter, Plan]]:
        """Yield the best plan against each foe, counting the harm that they would take where it puts them."""
        shares: dict[Range | None, float] = {}

        def weighed(plan: Plan, distance: Range) -> tuple[float, Plan]:
            band = None if plan.range is distance else Range.SHORT if plan.range is Range.CLOSE else plan.range
            if band not in shares:
                shares[band] = self._share_lost(state, me, foes, known, band)
            return worth.under_fire(plan.worth, plan.now, stakes[me.id] * shares[band]), plan

        for foe, ranked in zip(foes, rankings, strict=True):
            gain, plan = max((weighed(each, known.get(foe.id, self.apart)) for each in ranked), key=itemgetter(0))
            yield stakes[foe.id] * gain, foe, plan

    def in_melee(self, state: FightState, me: Fighter, target: Fighter, points: int) -> Plan:
        """Return the best plan against a foe at close range, for a turn with that many points left."""
        return self._ranked(state, me, _attacker_key(state, me), target, points, Range.CLOSE, 0)[0]

    def _ranked(
        self,
        state: FightState,
        me: Fighter,
        key: Hashable,
        target: Fighter,
        points: int,
        distance: Range,
        spread: float,
    ) -> list[Plan]:
        """Return the best plan from each band worth going to, the best first, whatever the foes may do."""
        situation = key, profile(target).body, target.hp, target.mp, points, distance, spread
        if (ranked := self._plans.get(situation)) is None:
            ranked = self._plans.keep(situation, self._rank(state, me, target, points, distance, spread))
        return ranked

    def _share_lost(
        self, state: FightState, me: Fighter, foes: Sequence[Fighter], known: Mapping[int, Range], band: Range | None
    ) -> float:
        """Return the share of their health that a round of all their foes would take, once they have come that near."""
        if band and me.in_cover:
            me = evolve(me, cover=NO_COVER)
        share = 0.0
        for foe in foes:
            distance = known.get(foe.id, self.apart)
            if band and distance.bands_past(band) > 0:
                distance = band
            replies = self._ranked(state, foe, _attacker_key(state, foe), me, POINTS_A_ROUND, distance, 1)
            share += max([each.now for each in replies])
        return share

    def caught(self, state: FightState, target: Fighter) -> list[Fighter]:
        """Return the target and those beside them whom a blast would catch. Nobody throws into a melee."""

        def is_apart(fighter: Fighter) -> bool:
            near = (state.fighters.get(gap.to) for gap in fighter.gaps if gap.range is Range.CLOSE)
            return not (fighter.is_down or any(each and not each.is_down for each in near))

        if self.apart is Range.CLOSE or not is_apart(target):
            return []
        friends = (each for each in state.fighters.values() if each.side is target.side and each.id != target.id)
        return [target, *islice(filter(is_apart, friends), CROWD - 1)]

    def _spread(self, state: FightState, me: Fighter, target: Fighter, explosive: int, stakes: Stakes) -> float:
        def harm(victim: Fighter) -> float:
            turns, health = self._turns_with(state, me, victim, explosive, Range.SHORT), health_of(victim)
            return stakes[victim.id] * max((each.harm.share_of(health) for each in turns), default=0)

        own, *others = [harm(each) for each in self.caught(state, target)] or [0]
        return worth.spread(own, sum(others))

    def _usable(self, me: Fighter) -> list[int | None]:
        """Return the places of the weapons that they may use, the held ones first, and None for bare hands."""
        places = [
            place
            for place, each in enumerate(me.weapons)
            if each.uses != 0 and not me.cannot_wield(each) and (self._throws or not each.explodes or each.uses is None)
        ]
        return [*sorted(places, key=lambda place: not me.weapons[place].held), None]

    def _turns_with(
        self, state: FightState, me: Fighter, target: Fighter, place: int | None, distance: Range
    ) -> tuple[Turn, ...]:
        situation = _attacker_key(state, me), profile(target).body, place, distance
        if (turns := self._turns.get(situation)) is None:
            turns = self._turns.keep(situation, _turns(state, me, target, place, distance))
        return turns

    def _rank(
        self, state: FightState, me: Fighter, target: Fighter, points: int, distance: Range, spread: float
    ) -> list[Plan]:
        best = []
        for band in (each for each in reversed(Range) if each.bands_past(distance) <= 0):
            options = list(self._options(state, me, target, band, spread))
            # Nobody walks into close range in order to shoot.
            may_shoot = band is distance or band is not Range.CLOSE
            chosen = (each for each in options if may_shoot or me.wielding(each.weapon).is_melee)
            plans = (_plan(me, each, options, points, distance, band) for each in chosen)
            best.append(max(plans, key=_WORTH, default=Plan(0, range=band)))
        return worth.improvements(best)

    def _options(
        self, state: FightState, me: Fighter, target: Fighter, band: Range, spread: float
    ) -> Iterator[_Option]:
        health = health_of(target)
        for place in self._usable(me):
            weapon = me.wielding(place)
            times = 1.0
            if weapon.explodes:
                times = 0 if band is Range.CLOSE else spread
            if not times or (weapon.is_melee and band is not Range.CLOSE):
                continue
            shares: list[tuple[float, Action | None]] = [(0, None)] * (POINTS_A_ROUND + 1)
            for turn in self._turns_with(state, me, target, place, band):
                share = times * turn.harm.share_of(health)
                for points in range(turn.cost, POINTS_A_ROUND + 1):
                    if share > shares[points][0]:
                        shares[points] = share, turn.first
            if shares[-1][0]:
                yield _Option(place, shares)


def _aim_with(me: Fighter, target: Fighter, place: int | None, distance: Range, action: Action = Action.NORMAL) -> Aim:
    """Return the aim of a simulated attack."""
    return _aim(target.id, place, distance, action, _spend(me))


@lru_cache(maxsize=1024)
def _aim(target: int, place: int | None, distance: Range, action: Action, spend: SpendPlan) -> Aim:
    return Aim(target=target, weapon=place, attack=AttackOptions(action=action, range=distance, spend=spend))


def _turns(state: FightState, me: Fighter, target: Fighter, place: int | None, distance: Range) -> tuple[Turn, ...]:
    return turns_for(attacks.scenario(state, Strike(me, target, _aim_with(me, target, place, distance))))


def _attacker_key(state: FightState, me: Fighter) -> Hashable:
    return profile(me).armed, me.aim.attack.spend, darkness.can_pay(me, state.scene.darkness)


def _spend(me: Fighter) -> SpendPlan:
    """Successes go on damage, unless the fighter last went for critical injuries."""
    return SpendPlan.CRIT if me.aim.attack.spend is SpendPlan.CRIT else SpendPlan.DAMAGE


def _points_to_ready(me: Fighter, place: int | None, *, is_held: bool) -> int:
    weapon = me.carried(place)
    if weapon is None:
        return 0
    return (0 if is_held else FAST_POINTS) + (RELOAD_POINTS if weapon.empty or weapon.jammed else 0)


def _plan(me: Fighter, option: _Option, options: list[_Option], points: int, distance: Range, band: Range) -> Plan:
    """Weigh going to that band, readying the option's weapon and attacking, and then the turns that follow."""
    weapon = me.wielding(option.weapon)
    cost = _points_to_ready(me, option.weapon, is_held=weapon.held)
    is_ready = not cost
    if band is Range.CLOSE and distance is not Range.CLOSE:
        cost += FAST_POINTS
    # Each band beyond short range takes a whole turn.
    waits = max(0, distance.bands_past(Range.SHORT if band is Range.CLOSE else band))
    if waits:
        waits += points < POINTS_A_ROUND
        points = POINTS_A_ROUND
    while cost > points:
        waits, points = waits + 1, points + POINTS_A_ROUND
    now, action = option.shares[points - cost]

    def prospect(later: _Option) -> worth.Prospect:
        carried = me.wielding(later.weapon)
        if later is option:
            return worth.Prospect(later.shares[-1][0], carried.uses and carried.uses - bool(action))
        stays_held = carried.held and (weapon.held or option.weapon is None)
        left = POINTS_A_ROUND - _points_to_ready(me, later.weapon, is_held=stays_held)
        return worth.Prospect(later.shares[left][0], carried.uses)

    total = worth.DISCOUNT**waits * (now + worth.of_later_turns(map(prospect, options)))
    return Plan(total, option.weapon, band, None if waits else action, 0 if waits else now, distance, is_ready)
