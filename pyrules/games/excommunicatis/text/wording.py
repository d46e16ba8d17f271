"""Excommunicatis's facts in words, for the page and the command line alike."""

from enum import Enum

from pyrules.core.facts import Phrase
from pyrules.games.excommunicatis.text.notes import Note

LABELS = {
    "hit": "Hit",
    "hurt": "Hurt",
    "tie": "Tie",
    "style": "Style",
    "down": "Down",
    "down_back": "Attacker down",
    "reload": "Reload",
    "damage": "Damage",
    "damage_back": "Damage to the attacker",
}

PHRASES: dict[Enum, Phrase] = {note: note.value for note in Note}
