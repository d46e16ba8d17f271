"""Fate Core's mobs: like nameless NPCs with one turn, one roll and one pool of stress."""

from pyrules.core.facts import Fact
from pyrules.games.excommunicatis.model.scenario import Combatant
from pyrules.games.excommunicatis.text.notes import Note

TEAMWORK = 1  # [Base] What each member after the first adds to a skill that they have at +1 or more.


def teamwork(fighter: Combatant, skill: int) -> Fact:
    """Return what a mob's size adds to its skill. [Ruling] The GM may cap it."""
    bonus = TEAMWORK * (fighter.mob - 1) if skill > 0 else 0
    return Fact(Note.MOB, bonus if fighter.mob_cap is None else min(bonus, fighter.mob_cap))


def stress_to_take_out(boxes: tuple[int, ...]) -> int:
    """Return the stress that takes out one member. [Base] They are nameless, and take no consequences."""
    return max(boxes, default=0) + 1


def spill(first: tuple[int, ...], others: tuple[int, ...], stress: int) -> tuple[int, int]:
    """Return how many members fall, and what is left for the next. [Base] Stress beyond what takes out one goes on."""
    if stress < stress_to_take_out(first):
        return 0, stress
    more, left = divmod(stress - stress_to_take_out(first), stress_to_take_out(others))
    return 1 + more, left
