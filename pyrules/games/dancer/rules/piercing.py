"""Armour piercing."""

from collections.abc import Iterable

from pyrules.core.facts import Fact
from pyrules.games.dancer.text.notes import Note


def ignored(points: int, protection: Iterable[Fact]) -> Fact:
    """[Source] Each point ignores one of the target's combined reduction, and so never adds damage."""
    return Fact(Note.PIERCING, -min(points, sum(term.amount for term in protection)))
