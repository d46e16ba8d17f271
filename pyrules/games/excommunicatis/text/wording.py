"""Excommunicatis's facts in words, for the page and the command line alike."""

from enum import Enum

from pyrules.core.facts import Phrase
from pyrules.games.excommunicatis.text.notes import Note

LABELS = {
    "hit": "Hit",
    "hurt": "Hurt",
    "tie": "Tie",
    "style": "Succeeds with style",
    "down": "Takes them out",
    "down_back": "Attacker taken out",
    "reload": "Must reload",
    "damage": "Damage",
    "damage_back": "Damage to the attacker",
}

PHRASES: dict[Enum, Phrase] = {note: note.value for note in Note}
