"""Cover, of which the source says nothing. Its armour is counted in `damage_types`."""

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact
from pyrules.games.excommunicatis.model.gear import Cover
from pyrules.games.excommunicatis.text.notes import Note, Rule


def check(cover: Cover) -> None:
    """[Ruling] Complete cover forbids shots and throws."""
    if cover.complete:
        raise ImpossibleError("The target is in complete cover.", "cover.complete", Rule.COVER)


def added_tn(cover: Cover) -> Fact:
    """[Ruling] Cover adds to the TN of a shot or throw, and is no help in melee."""
    return Fact(Note.COVER, cover.tn)
