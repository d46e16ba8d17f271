"""Dancer's facts in words, for the page and the command line alike."""

from enum import Enum

from pyrules.core.facts import Phrase, counted
from pyrules.games.dancer.text.notes import Note

LABELS = {
    "hit": "Hit",
    "hurt": "Hurt",
    "crit": "Inflicts a crit",
    "crit_possible": "Can crit",
    "down": "Takes them out",
    "crit_back": "Crit on the attacker",
    "down_back": "Attacker taken out",
    "damage": "Damage",
    "stress": "Stress",
    "damage_back": "Damage to the attacker",
    "stress_back": "Stress to the attacker",
}

PHRASES: dict[Enum, Phrase] = {note: note.value for note in Note}


def shift(dice: int) -> str:
    """Word what a modifier does to a pool, as "loses a die" or "gains 2 dice"."""
    return f"{'gains' if dice > 0 else 'loses'} {'a die' if abs(dice) == 1 else counted(abs(dice), 'die', 'dice')}"
