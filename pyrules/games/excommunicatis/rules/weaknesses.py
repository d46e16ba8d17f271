"""Weaknesses and resistance."""

from pyrules.games.excommunicatis.model.scenario import Combatant, Halving
from pyrules.games.excommunicatis.text.notes import Note


def reaction(victim: Combatant, damage_type: str) -> Note | None:
    lists = (Note.WEAK, victim.weak), (Note.RESISTANT, victim.resistant), (Note.IMMUNE, victim.immune)
    return next((note for note, types in lists if damage_type in types), None)


def felt(amount: int, reaction: Note | None, halving: Halving) -> int:
    """[Source] A weakness doubles, a resistance halves, an immunity stops. [Ruling] A switch rounds the half."""
    half = (amount + (halving is Halving.UP)) // 2
    return {Note.WEAK: amount * 2, Note.RESISTANT: half, Note.IMMUNE: 0, None: amount}[reaction]
