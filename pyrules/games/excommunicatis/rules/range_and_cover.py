"""Firearms and range; and cover, of which the source says nothing. Its armour is counted in `resolving_attacks`."""

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact
from pyrules.games.excommunicatis.model.gear import Cover
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario
from pyrules.games.excommunicatis.text.notes import Note, Rule

ZONE_TN = 1


def past_range(scenario: ExcommunicatisScenario) -> Fact:
    """[Source] Each zone past the weapon's range adds to the TN. [Ruling] For a throw too."""
    return Fact(Note.PAST_RANGE, ZONE_TN * max(0, scenario.attack.zones - scenario.weapon.range))


def check_cover(cover: Cover) -> None:
    """[Ruling] Complete cover forbids shots and throws."""
    if cover.complete:
        raise ImpossibleError("The target is in complete cover.", "cover.complete", Rule.COVER)


def cover_tn(cover: Cover) -> Fact:
    """[Ruling] Cover adds to the TN of a shot or throw, and is no help in melee."""
    return Fact(Note.COVER, cover.tn)
