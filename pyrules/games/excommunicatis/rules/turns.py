"""Fate Core's turns: their order, their one action, and full defence."""

from typing import TYPE_CHECKING

from pyrules.core.errors import ImpossibleError

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, FightState

FULL_DEFENCE = 2  # [Base] Added to defence rolls until the next turn, in place of an action.
# What a move costs. [Ruling] Drawing a weapon and taking cover are free.
ACTION = "action"
FREE = "free"


def precedence(fighter: "Fighter", state: "FightState") -> tuple[int, int, int]:
    """Return the key that orders the turns. [Base] It is Notice, then Athletics, then Physique."""
    return fighter.notice if fighter.initiative is None else fighter.initiative, fighter.athletics, fighter.physique


def use_action(state: "FightState", fighter: "Fighter") -> None:
    """[Base] Use the turn's one action. Between fights there are no turns, and nothing uses one."""
    if state.scene.round:
        if state.now(fighter).acted:
            raise ImpossibleError(f"{fighter.name} has used this turn's action.")
        state.change(fighter, acted=True)


def defend(state: "FightState", me: "Fighter") -> None:
    """Spend the fighter's action on full defence."""
    use_action(state, me)
    state.change(me, defending=True)
    state.say(f"{me.name} takes full defence: +{FULL_DEFENCE} until their next turn")
