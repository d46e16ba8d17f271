"""Fate Core's conceding, and what clears when a fight ends."""

from typing import TYPE_CHECKING

import attrs

from pyrules.common.characters import recast
from pyrules.core.facts import counted
from pyrules.games.excommunicatis.model.character import Character
from pyrules.games.excommunicatis.model.scenario import MAX_POINTS
from pyrules.games.excommunicatis.rules.absorbing import Out

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, Table


def concede(table: "Table", fighter: "Fighter") -> None:
    """[Base] It earns a fate point, and one more for each consequence taken in this fight."""
    earned = 1 + max(0, len(fighter.used_consequences) - fighter.old_consequences)
    table.change(fighter, out=Out.CONCEDED, fate_points=min(MAX_POINTS, fighter.fate_points + earned))
    table.say(f"{fighter.name} concedes, and gains {counted(earned, 'fate point')}")


def leaving(fighter: "Fighter") -> Character:
    """[Base] Stress and boosts clear, and consequences stay. [Ruling] Weapons are reloaded."""
    loaded = tuple(attrs.evolve(weapon, empty=False) for weapon in fighter.weapons)
    return recast(fighter.unstressed(), Character, suppressed=False, weapons=loaded, zone=0)
