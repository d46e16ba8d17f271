"""Fate Core's one pool of fate points, which the GM has for all NPCs."""

from typing import TYPE_CHECKING

from pyrules.core.facts import counted
from pyrules.games.excommunicatis.model.scenario import MAX_POINTS

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, FightState, Scene


def start_scene(state: "FightState") -> None:
    """[Base] Reset the pool to a point for each player character. [Ruling] Points that carry over wait for a fight."""
    points = sum(each.player for each in state.fighters.values())
    if state.scene.round and state.scene.gm_points_due:
        state.say(f"The GM brings {counted(state.scene.gm_points_due, 'fate point')} from an earlier scene")
        points += state.scene.gm_points_due
        state.set(gm_points_due=0)
    state.set(gm_points=min(MAX_POINTS, points))


def carry_over(state: "FightState", points: int) -> None:
    """[Base] Keep what an NPC has earned for the GM's next scene."""
    state.set(gm_points_due=min(MAX_POINTS, state.scene.gm_points_due + points))


def open_to(scene: "Scene", owner: "Fighter", foe: "Fighter") -> int:
    """Return the pool's points that a character may spend. [Ruling] None are spent by one NPC against another."""
    return scene.gm_points if not owner.player and (foe.player or foe.id == owner.id) else 0
