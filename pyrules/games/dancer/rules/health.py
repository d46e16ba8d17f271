"""Hit and mind points in a fight. [Base] They run from full to 0, where a character is broken."""

from typing import TYPE_CHECKING

from pyrules.core.facts import counted
from pyrules.games.dancer.rules import overwatch

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Fighter, FightState


def hurt(state: "FightState", fighter: "Fighter", damage: int = 0, stress: int = 0) -> None:
    """Take hit and mind points from the fighter, which may break them."""
    if not (damage or stress):
        return
    before = after = state.now(fighter)
    if damage:
        left = max(0, before.hit_points - damage)
        after = state.change(fighter, hp=left)
        state.say(f"{fighter.name} takes {damage} damage: {counted(left, 'hit point')} left")
    if stress:
        left = max(0, before.mind_points - stress)
        after = state.change(fighter, mp=left)
        state.say(f"{fighter.name} takes {stress} stress: {counted(left, 'mind point')} left")
    overwatch.end(state, fighter)
    if after.is_broken and not before.is_broken:
        if after.recovers_in:
            state.change(fighter, recovers_in=0)
        state.say(f"{fighter.name} is broken")


def settle(state: "FightState") -> None:
    """Lower anyone's points that are above their maximum."""
    for fighter in list(state.fighters.values()):
        if (fighter.hp or fighter.mp) and (capped := fighter.capped()) is not fighter:
            state.put(capped)
            state.say(f"{fighter.name} can have at most {capped.full_hit_points} HP and {capped.full_mind_points} MP")
