"""Fate Core's one pool of fate points, which the GM has for all NPCs."""

from typing import TYPE_CHECKING

from pyrules.core.facts import counted
from pyrules.games.excommunicatis.model.scenario import MAX_POINTS

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, Scene, Table


def start_scene(table: "Table") -> None:
    """[Base] Reset the pool to a point for each player character. [Ruling] Points that carry over wait for a fight."""
    points = sum(each.player for each in table.fighters.values())
    if table.scene.round and table.scene.gm_points_due:
        table.say(f"The GM brings {counted(table.scene.gm_points_due, 'fate point')} from an earlier scene")
        points += table.scene.gm_points_due
        table.set(gm_points_due=0)
    table.set(gm_points=min(MAX_POINTS, points))


def carry_over(table: "Table", points: int) -> None:
    """[Base] Keep what an NPC has earned for the GM's next scene."""
    table.set(gm_points_due=min(MAX_POINTS, table.scene.gm_points_due + points))


def open_to(scene: "Scene", owner: "Fighter", foe: "Fighter") -> int:
    """Return the pool's points that a character may spend. [Ruling] None are spent by one NPC against another."""
    return scene.gm_points if not owner.player and (foe.player or foe.id == owner.id) else 0
