"""What a character is in any game."""

from enum import StrEnum
from typing import Annotated, Self

import attrs

from pyrules.core.fields import Choice, Flag, Text
from pyrules.core.records import Record

MAX_WEAPONS = 8


class Side(StrEnum):
    PARTY = "party"
    ENEMY = "enemy"
    NEUTRAL = "neutral"


# Without slots, so that a game can mix it with its own combatant.
@attrs.frozen(kw_only=True, slots=False)
class Persona(Record):
    side: Annotated[Side, Choice("Side", Side)] = Side.ENEMY
    player: Annotated[bool, Flag("Player character", hint="An NPC's dice and choices are automatic")] = False
    notes: Annotated[str, Text("Notes")] = ""

    @classmethod
    def new_player(cls) -> Self:
        return cls(side=Side.PARTY, player=True)

    def following(self, before: Self) -> Self:
        """The character after an edit, with whatever follows from the values that changed."""
        return self
