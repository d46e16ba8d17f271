"""Darkness Points. [Base] A player's prayer gives the GM one, and an NPC's reroll or reaction costs one."""

from typing import TYPE_CHECKING

from pyrules.core.errors import ImpossibleError
from pyrules.games.dancer.model.scenario import MAX_POINTS, Pray

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Fighter, FightState


def spend(state: "FightState", purpose: str) -> None:
    """Take one of the GM's Darkness Points. Raises ImpossibleError if there is none."""
    if not state.scene.darkness:
        raise ImpossibleError(f"The GM has no Darkness Point for {purpose}.")
    state.set(darkness=state.scene.darkness - 1)
    state.say(f"The GM spends a Darkness Point on {purpose}")


def can_pay(fighter: "Fighter", points: int) -> bool:
    """Return whether the fighter may pray or react, when the GM has that many points."""
    return fighter.player or points > 0


def affordable_prayer(fighter: "Fighter", points: int) -> Pray:
    """Return the fighter's plan for prayer, or never if it cannot be paid for."""
    return fighter.pray if can_pay(fighter, points) else Pray.NEVER


def pay_for_prayer(state: "FightState", fighter: "Fighter") -> None:
    """Give the GM a point for a player's prayer, or take one for an NPC's."""
    if fighter.player:
        state.set(darkness=min(MAX_POINTS, state.scene.darkness + 1))
        state.say(f"{fighter.name} prays, and the GM gains a Darkness Point")
    else:
        spend(state, f"{fighter.name}'s reroll")
