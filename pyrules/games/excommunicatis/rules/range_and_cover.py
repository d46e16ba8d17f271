"""Firearms and range; and cover, of which the source says nothing."""

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact
from pyrules.games.excommunicatis.model.gear import Cover
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario
from pyrules.games.excommunicatis.text.notes import Note, Rule


def past_range(scenario: ExcommunicatisScenario) -> Fact:
    """[Source] Each zone past the weapon's range adds to the TN. [Ruling] For a throw too."""
    return Fact(Note.PAST_RANGE, scenario.rulings.zone_tn * max(0, scenario.attack.zones - scenario.weapon.range))


def check_cover(cover: Cover) -> None:
    """[Ruling] Complete cover forbids shots and throws."""
    if cover.complete:
        raise ImpossibleError("The target is in complete cover.", "cover.complete", Rule.COVER)


def cover_tn(cover: Cover) -> Fact:
    """[Ruling] Cover adds to the TN of a shot or throw, and is no help in melee."""
    return Fact(Note.COVER, cover.tn)


def cover_armour(scenario: ExcommunicatisScenario) -> Fact:
    """[Ruling] It also adds to the plain armour against them."""
    return Fact(Note.COVER, 0 if scenario.is_melee else scenario.cover.armour)
