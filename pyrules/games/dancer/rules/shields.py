"""Shields. [Source] One is used to defend actively or to hide behind, never both. [Ruling] Changing over is free."""

from typing import TYPE_CHECKING

from pyrules.games.dancer.model.gear import Shield
from pyrules.games.dancer.model.scenario import Combatant, ShieldUse

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Table

_NONE = Shield()


def active(bearer: Combatant) -> Shield | None:
    """The shield that adds its dice to their defence in melee."""
    return None if bearer.shield_use is ShieldUse.COVER else bearer.shield


def as_cover(bearer: Combatant) -> Shield:
    """The shield whose penalty and reduction count against a shot, or one that has neither."""
    return bearer.shield if bearer.shield and bearer.shield_use is not ShieldUse.ACTIVE else _NONE


def settle(table: "Table") -> None:
    """[Ruling] Start each shield off the way that suits the weapon in hand."""
    for fighter in [each for each in table.fighters.values() if each.shield and not each.shield_use]:
        shoots = next((not weapon.is_melee for weapon in fighter.weapons if weapon.held), False)
        table.change(fighter, shield_use=ShieldUse.COVER if shoots else ShieldUse.ACTIVE)
