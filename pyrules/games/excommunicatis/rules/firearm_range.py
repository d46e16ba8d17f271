"""Firearms and range."""

from pyrules.core.facts import Fact
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario
from pyrules.games.excommunicatis.text.notes import Note

ZONE_TN = 1


def past_range(scenario: ExcommunicatisScenario) -> Fact:
    """[Source] Each zone past the weapon's range adds to the TN. [Ruling] For a throw too."""
    return Fact(Note.PAST_RANGE, ZONE_TN * max(0, scenario.attack.zones - scenario.weapon.range))
