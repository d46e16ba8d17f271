"""Choosing the weapon, move and attack that are worth most against a target."""

from collections.abc import Hashable, Sequence
from operator import attrgetter, itemgetter
from typing import NamedTuple

import attrs

from pyrules.common import worth
from pyrules.common.tactics import Cache
from pyrules.contracts.tactics import Intent, Stakes
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.fight import attacks
from pyrules.games.excommunicatis.fight.state import Aim, Fighter, FightState, Strike
from pyrules.games.excommunicatis.rules.firing_modes import is_sustained
from pyrules.games.excommunicatis.tactics.options import NO_COVER, Option, options_for, profile

# Harm to friends counts so many times over, since foes spend invokes against a blast and friends should not have to.
_FRIENDLY_FIRE = 2
_WORTH = attrgetter("worth")
_GAIN = itemgetter(0)


@attrs.frozen
class Plan:
    """How many zones to advance, and the attack to make from there. `worth` is in shares of the target's health."""

    worth: float
    advance: int = 0
    weapon: int | None = None
    option: Option | None = None
    frees_hand: bool = False
    # The part of the worth that this turn's attack brings.
    now: float = 0

    def zone(self, me: Fighter, target: Fighter) -> int:
        """Return the zone in which the move ends."""
        return me.zone + (self.advance if target.zone > me.zone else -self.advance)


class _Attack(NamedTuple):
    """The best use of one weapon: its worth when loaded, and in an average turn."""

    loaded: float
    steady: float
    weapon: int | None
    option: Option
    frees_hand: bool


# What weighs harm to others against harm to the target: the attacker's stake over the target's, and `worth.spread`.
_Weights = tuple[float, float]
# Only the harm to the target counts.
_ALONE: _Weights = 0, 1


class _Ranking(NamedTuple):
    """The best plan for each move worth making, the best first, and the most that any brings in this turn."""

    plans: list[Plan]
    most_now: float


class Planner:
    """Makes and caches the plans of fights under one set of rulings.

    Without `throws`, nobody uses a grenade: a weapon with a blast and a number of uses.
    """

    def __init__(self, *, throws: bool) -> None:
        self._throws = throws
        self._plans: Cache[_Ranking] = Cache()
        self._options: Cache[tuple[Option, ...]] = Cache()

    def intents(
        self, state: FightState, me: Fighter, foes: Sequence[Fighter], stakes: Stakes
    ) -> list[Intent[Fighter, Plan]]:
        """Return the best plan against each foe, with a worth by which they can be compared."""
        attacker, blast = _attacker_key(state, me), profile(me).blast
        harms = {} if blast is None else self._blast_harms(state, me, blast, foes, stakes)
        intents, rankings, advances, own_stake = [], [], False, stakes[me.id]
        for foe in foes:
            spread, stake = 0.0, stakes[foe.id]
            if harms and (own := harms[foe.zone].get(foe.id)):
                spread = worth.spread(own, sum(harms[foe.zone].values()) - own)
            away, weights = abs(me.zone - foe.zone), (own_stake / stake, spread)
            plans = self._ranked(state, me, attacker, foe, away, weights, not me.moved).plans
            best = plans[0]
            intents.append((stake * best.worth, foe, best))
            rankings.append(plans)
            if best.advance:
                advances = True
        return self._under_fire(state, me, foes, rankings, stakes) if advances and own_stake else intents

    def _under_fire(
        self, state: FightState, me: Fighter, foes: Sequence[Fighter], rankings: list[list[Plan]], stakes: Stakes
    ) -> list[Intent[Fighter, Plan]]:
        """Return the best plan against each foe, counting the harm that they would take where it puts them."""
        keyed_foes = [(foe, _attacker_key(state, foe)) for foe in foes]
        risks: dict[int, float] = {}
        intents = []
        for foe, plans in zip(foes, rankings, strict=True):
            weighed = []
            for plan in plans:
                if (zone := plan.zone(me, foe)) not in risks:
                    risks[zone] = stakes[me.id] * self._share_lost(state, me, keyed_foes, zone)
                weighed.append((worth.under_fire(plan.worth, plan.now, risks[zone]), plan))
            gain, best = max(weighed, key=_GAIN)
            intents.append((stakes[foe.id] * gain, foe, best))
        return intents

    def _ranked(
        self,
        state: FightState,
        me: Fighter,
        key: Hashable,
        target: Fighter,
        away: int,
        weights: _Weights,
        may_move: bool,
    ) -> _Ranking:
        """Rank the plans against the target, whatever the foes may do."""
        situation = key, profile(target).wounded, away, is_sustained(state, me, target), weights, may_move
        if (ranking := self._plans.get(situation)) is None:
            plans = self._rank(state, me, target, away, weights, may_move)
            ranking = self._plans.keep(situation, _Ranking(plans, max(each.now for each in plans)))
        return ranking

    def _share_lost(self, state: FightState, me: Fighter, foes: list[tuple[Fighter, Hashable]], zone: int) -> float:
        """Return the share of their health that a round of all their foes would take, if they stood in that zone."""
        if zone != me.zone and profile(me).has_cover:
            me = evolve(me, cover=NO_COVER)
        share = 0.0
        for foe, key in foes:
            share += self._ranked(state, foe, key, me, abs(zone - foe.zone), _ALONE, may_move=True).most_now
        return share

    def _blast_harms(
        self, state: FightState, me: Fighter, place: int, foes: Sequence[Fighter], stakes: Stakes
    ) -> dict[int, dict[int, float]]:
        """Return what a blast would be worth against each fighter in the foes' zones. It is negative for non-foes."""
        harms: dict[int, dict[int, float]] = {foe.zone: {} for foe in foes}
        hostile = {foe.id for foe in foes}
        for each in state.others(me):
            if each.zone in harms and not each.out:
                options = self._options_with(state, me, each, place, 0, frees_hand=False)
                share = max((option.dealt.share_of(each.track) for option in options), default=0)
                harms[each.zone][each.id] = stakes[each.id] * share * (1 if each.id in hostile else -_FRIENDLY_FIRE)
        return harms

    def _usable(self, me: Fighter) -> list[int | None]:
        """Return the places of the weapons that they may use, the held ones first, and None for bare hands."""
        places = [
            place
            for place, each in enumerate(me.weapons)
            if each.uses != 0 and (self._throws or not each.hits_a_zone or each.uses is None)
        ]
        return [*sorted(places, key=lambda place: not me.weapons[place].held), None]

    def _options_with(
        self, state: FightState, me: Fighter, target: Fighter, place: int | None, away: int, *, frees_hand: bool
    ) -> tuple[Option, ...]:
        situation = profile(me).armed, profile(target).armed, place, away, frees_hand, lately(state, me, target)
        if (options := self._options.get(situation)) is None:
            options = self._options.keep(situation, _options(state, me, target, place, away, frees_hand))
        return options

    def _attacks(self, state: FightState, me: Fighter, target: Fighter, weights: _Weights, away: int) -> list[_Attack]:
        """Return the best use of each weapon that could hurt the target from so many zones away."""
        found, own_track, track = [], me.track, target.track
        own_stake, spread = weights
        for place in self._usable(me):
            weapon = me.carried(place)
            is_melee = weapon is None or weapon.is_melee
            if is_melee and away:
                continue
            times, uses = spread if weapon and weapon.hits_a_zone else 1, []
            for frees_hand in (False, True) if is_melee and me.other_hand else (False,):
                for option in self._options_with(state, me, target, place, away, frees_hand=frees_hand):
                    loss = own_stake * option.taken.share_of(own_track)
                    loaded = worth.of_exchange(times * option.dealt.share_of(track), loss)
                    uses.append(_Attack(loaded, loaded * option.pace, place, option, frees_hand))
            if (best := max(uses, key=lambda each: each.steady, default=None)) and best.steady:
                found.append(best)
        return found

    def _rank(
        self, state: FightState, me: Fighter, target: Fighter, away: int, weights: _Weights, may_move: bool
    ) -> list[Plan]:
        known: dict[int, list[_Attack]] = {}

        def attacks_from(distance: int) -> list[_Attack]:
            if distance not in known:
                known[distance] = self._attacks(state, me, target, weights, distance)
            return known[distance]

        def later(distance: int, used: _Attack | None) -> float:
            """The next turn begins with another free move."""
            prospects = []
            for each in attacks_from(max(0, distance - 1)):
                weapon = me.carried(each.weapon)
                uses = weapon.uses if weapon else None
                is_used = used is not None and each.weapon == used.weapon
                prospects.append(worth.Prospect(each.steady, uses and uses - is_used))
                if weapon and each.loaded > each.steady and not (weapon.empty or is_used):
                    prospects.append(worth.Prospect(each.loaded, 1))
            return worth.of_later_turns(prospects)

        def attacking(advance: int, attack: _Attack) -> Plan:
            weapon = me.carried(attack.weapon)
            now = attack.steady if weapon and weapon.empty else attack.loaded
            total = now + later(away - advance, attack)
            return Plan(total, advance, attack.weapon, attack.option, attack.frees_hand, now)

        best = [
            max((attacking(advance, each) for each in attacks_from(away - advance)), key=_WORTH, default=Plan(0))
            for advance in ((0, 1) if away and may_move else (0,))
        ]
        # A move with no attack ends where some weapon is in range.
        ranges = sorted({0, *(each.range for each in me.weapons if not each.is_melee)}, reverse=True)
        best += [Plan(later(distance, None), away - distance) for distance in ranges if distance < away]
        return worth.improvements(best)


def _attacker_key(state: FightState, me: Fighter) -> Hashable:
    return profile(me).loaded, _readied(state, me)


def _readied(state: FightState, me: Fighter) -> Hashable:
    """Return what the attacker has done to their gun in this round."""
    now = state.scene.round
    return me.quick_reloaded == now, me.aligned == now


def lately(state: FightState, me: Fighter, target: Fighter) -> Hashable:
    """Return what the attacker has done in this round and the last that bears on a shot."""
    return is_sustained(state, me, target), _readied(state, me)


def _options(
    state: FightState, me: Fighter, target: Fighter, place: int | None, away: int, frees_hand: bool
) -> tuple[Option, ...]:
    weapon = me.carried(place)
    # Every distance within a weapon's range has the same odds, which are then computed once.
    aim = Aim(weapon=place, zones=max(away, weapon.range if weapon else 0))
    return options_for(attacks.scenario(state, Strike(evolve(me, other_hand=None) if frees_hand else me, target, aim)))
