"""Hit and mind points in a fight. [Base] They run from full to 0, where a character is broken."""

from typing import TYPE_CHECKING

from pyrules.core.facts import counted
from pyrules.games.dancer.rules import overwatch

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Fighter, Table


def hurt(table: "Table", fighter: "Fighter", damage: int = 0, stress: int = 0) -> None:
    if not (damage or stress):
        return
    before = after = table.now(fighter)
    if damage:
        after = table.change(fighter, hp=max(0, before.hit_points - damage))
        table.say(f"{fighter.name} takes {damage} damage: {counted(after.hit_points, 'hit point')} left")
    if stress:
        after = table.change(fighter, mp=max(0, before.mind_points - stress))
        table.say(f"{fighter.name} takes {stress} stress: {counted(after.mind_points, 'mind point')} left")
    if damage or stress:
        overwatch.end(table, fighter)
    if after.is_broken and not before.is_broken:
        table.change(fighter, recovers_in=0)
        table.say(f"{fighter.name} is broken")


def settle(table: "Table") -> None:
    for fighter in list(table.fighters.values()):
        if (capped := fighter.capped()) is not fighter:
            table.put(capped)
            table.say(f"{fighter.name} can have at most {capped.full_hit_points} HP and {capped.full_mind_points} MP")
