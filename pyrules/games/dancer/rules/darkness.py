"""Darkness Points. [Base] A player's prayer gives the GM one, and an NPC's reroll or reaction costs one."""

from typing import TYPE_CHECKING

from pyrules.core.errors import ImpossibleError
from pyrules.games.dancer.model.scenario import MAX_POINTS, Pray

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Fighter, FightState


def spend(state: "FightState", purpose: str) -> None:
    if not state.scene.darkness:
        raise ImpossibleError(f"The GM has no Darkness Point for {purpose}.")
    state.set(darkness=state.scene.darkness - 1)
    state.say(f"The GM spends a Darkness Point on {purpose}")


def can_pay(fighter: "Fighter", points: int) -> bool:
    return fighter.player or points > 0


def affordable_prayer(fighter: "Fighter", points: int) -> Pray:
    return fighter.pray if can_pay(fighter, points) else Pray.NEVER


def pay_for_prayer(state: "FightState", fighter: "Fighter") -> None:
    if fighter.player:
        state.set(darkness=min(MAX_POINTS, state.scene.darkness + 1))
        state.say(f"{fighter.name} prays, and the GM gains a Darkness Point")
    else:
        spend(state, f"{fighter.name}'s reroll")
