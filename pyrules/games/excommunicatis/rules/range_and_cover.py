"""Firearms and range; and cover, of which the source says nothing."""

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact
from pyrules.games.excommunicatis.model.gear import Cover
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario
from pyrules.games.excommunicatis.text.notes import Note, Rule


def past_range(scenario: ExcommunicatisScenario) -> Fact:
    """Return what range adds to the TN.

    [Source] Each zone past the weapon's range adds. [Ruling] So it does for a throw.
    """
    return Fact(Note.PAST_RANGE, scenario.rulings.zone_tn * max(0, scenario.attack.zones - scenario.weapon.range))


def check_cover(cover: Cover) -> None:
    """[Ruling] Forbid a shot or throw at a target in complete cover."""
    if cover.complete:
        raise ImpossibleError("The target is in complete cover.", "cover.complete", Rule.COVER)


def cover_tn(cover: Cover) -> Fact:
    """Return what cover adds to the TN of a shot or throw. [Ruling] It is no help in melee."""
    return Fact(Note.COVER, cover.tn)


def cover_armour(scenario: ExcommunicatisScenario) -> Fact:
    """[Ruling] Return what cover adds to the plain armour against a shot or throw."""
    return Fact(Note.COVER, 0 if scenario.is_melee else scenario.cover.armour)
