"""Overwatch: standing ready to shoot first. All is [Ruling]: the base game as it is commonly played."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyrules.contracts.fight import Suppression
    from pyrules.games.dancer.fight.state import Fighter, FightState
    from pyrules.games.dancer.model.character import Carried

POINTS = 1
# For a normal shot, at any time before the watcher's next turn.
KEPT_POINTS = 2


def can_watch(fighter: "Fighter", weapon: "Carried | None") -> bool:
    """Return whether the fighter can go on overwatch with the weapon."""
    return weapon is not None and fighter.can_fire(weapon) and not weapon.empty and weapon.uses != 0


def kept_by(state: "FightState", fighter: "Fighter") -> "Suppression | None":
    """Return the fighter's overwatch, or None."""
    fire = state.suppression_by(fighter)
    return fire if fire and fire.watch else None


def cost_of_shot(state: "FightState", watcher: "Fighter") -> int:
    """Return the action points that the watcher's shot costs.

    In a later round it is free: the kept points paid for it.
    """
    return KEPT_POINTS if watcher.began == state.scene.round else 0


def end(state: "FightState", fighter: "Fighter") -> None:
    """End the fighter's overwatch, if they keep one, as when they are hurt or attacked in melee."""
    if state.scene.suppressions and kept_by(state, fighter):
        state.put_suppression(fighter.id, None)
        state.say(f"{fighter.name}'s overwatch ends")


def settle(state: "FightState") -> None:
    """End any overwatch whose watcher can no longer shoot."""
    for fire in state.scene.suppressions:
        if fire.watch and (watcher := state.fighters.get(fire.shooter)):
            is_ready = can_watch(watcher, watcher.carried(fire.weapon))
            if not is_ready or watcher.points < cost_of_shot(state, watcher):
                end(state, watcher)
