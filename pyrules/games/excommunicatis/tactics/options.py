"""The attacks that one weapon offers against one target, with their exact odds. They hold for any state of health."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from typing import NamedTuple

import attrs

from pyrules.common.tactics import BOOKKEEPING, key_for, per_fighter
from pyrules.common.worth import Harm
from pyrules.core import dice
from pyrules.core.dice import Weights, mapped
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import values_except
from pyrules.games.excommunicatis.advice.turns import contenders, grips
from pyrules.games.excommunicatis.attack import prepare
from pyrules.games.excommunicatis.fight.state import Fighter
from pyrules.games.excommunicatis.model.character import Carried
from pyrules.games.excommunicatis.model.gear import Cover
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario, unhurt
from pyrules.games.excommunicatis.odds import leads_by_stances, outcomes, reload_chance
from pyrules.games.excommunicatis.resolve import AMOUNTS, Outcome, resolve
from pyrules.games.excommunicatis.rules import reloading
from pyrules.games.excommunicatis.rules.absorbing import Track, cheapest_on

NO_COVER = Cover()

_WOUNDS = ("stress_boxes", "consequences", "used_boxes", "used_consequences", "mob_boxes", "harmed", "fallen")
_MEANS = ("boosts", "free_invokes", "fate_points", "aspects", "failed_reloads", "old_consequences")
_TURN = ("acted", "moved", "zone", "stance", "stance_picked", "quick_reloaded", "aligned", "autofired", "autofired_at")
_CHANGING = (*BOOKKEEPING, *_MEANS, *_TURN, "reloading")
_body = values_except(Fighter, *_CHANGING, *_WOUNDS, "weapons")
_weapon = values_except(Carried, "empty")


@attrs.frozen
class Profile:
    """What plans and rolls are cached by. It holds for any place and any invokes."""

    # The same for fighters who differ only in their wounds, and in which guns are loaded.
    armed: Hashable
    # As `armed`, but their wounds count.
    wounded: Hashable
    # As `wounded`, but which guns are loaded counts.
    loaded: Hashable
    # The place of their first weapon that hits a zone and is not used up.
    blast: int | None
    has_cover: bool


def _armed(fighter: Fighter) -> Hashable:
    return key_for((_body(fighter), *map(_weapon, fighter.weapons)))


_armed_key = per_fighter(_armed, values_except(Fighter, *_CHANGING, *_WOUNDS))


def _profile(fighter: Fighter) -> Profile:
    armed = _armed_key(fighter)
    wounded = key_for((armed, fighter.stress_boxes, fighter.consequences, fighter.mob_boxes))
    loaded = key_for((wounded, *[each.empty for each in fighter.weapons]))
    blasts = (place for place, each in enumerate(fighter.weapons) if each.hits_a_zone and each.uses != 0)
    return Profile(armed, wounded, loaded, next(blasts, None), fighter.cover != NO_COVER)


profile = per_fighter(_profile, values_except(Fighter, *_CHANGING))


class Option(NamedTuple):
    """One firing mode or grip, with the harm to the target and to the attacker."""

    scenario: ExcommunicatisScenario
    dealt: Harm[int, Track]
    taken: Harm[int, Track]
    # The attacks that it makes in a turn on average, as reloading takes some turns.
    pace: float


def options_for(scenario: ExcommunicatisScenario) -> tuple[Option, ...]:
    """Return each way to make such an attack. There are none if the rules forbid it."""
    return _options(unhurt(scenario))


@lru_cache(maxsize=512)
def _options(scenario: ExcommunicatisScenario) -> tuple[Option, ...]:
    if scenario.is_melee:
        return tuple(_option(each, _outcomes_over_stances(each)) for each in grips(scenario))
    try:
        return tuple(_option(each, outcomes(each)) for move in contenders(scenario) for each in move.attacks)
    except ImpossibleError:
        return ()


def _option(scenario: ExcommunicatisScenario, possible: Weights[Outcome]) -> Option:
    def harm(amount: Callable[[Outcome], int], *, by_each: bool) -> Harm[int, Track]:
        return Harm(mapped(amount, possible.items()), partial(_share, by_each))

    dealt = harm(AMOUNTS["damage"], by_each=scenario.weapon.hits_a_zone)
    return Option(scenario, dealt, harm(AMOUNTS["damage_back"], by_each=False), _pace(scenario))


def _outcomes_over_stances(scenario: ExcommunicatisScenario) -> Weights[Outcome]:
    """Return the outcomes of a blow if every pair of stances is as likely."""
    attack = prepare(scenario)
    cases = [each for row in leads_by_stances(attack) for each in row]
    # A reroll multiplies a case's weights, and each total is a power of 3.
    common = max(sum(each.values()) for each in cases)
    weights: dict[int, int] = {}
    for case in cases:
        scale = common // sum(case.values())
        for lead, weight in case.items():
            weights[lead] = weights.get(lead, 0) + weight * scale
    return mapped(partial(resolve, attack), weights.items())


def _pace(scenario: ExcommunicatisScenario) -> float:
    if not scenario.weapon.is_firearm:
        return 1
    totals, time_taken = dice.fate(), partial(reloading.time_taken, scenario.weapon, scenario.attacker.shoot)
    rounds = sum(time_taken(total).value * weight for total, weight in totals.items()) / sum(totals.values())
    return 1 / (1 + float(reload_chance(scenario)) * rounds)


@lru_cache(maxsize=4096)
def _share(by_each: bool, stress: int, track: Track) -> float:
    """Return one over the number of such hits that would take the victim out."""
    if not stress:
        return 0
    hits = 1
    while not (way := cheapest_on(track, stress, by_each)).taken_out:
        hits, track = hits + 1, track.after(way)
    return 1 / hits
