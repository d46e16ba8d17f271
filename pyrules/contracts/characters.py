"""What a character is in any game."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Protocol, Self

import attrs

from pyrules.core.fields import MAX_NOTES, Choice, Flag, Many, Text
from pyrules.core.records import JsonObject, Part, Record

MAX_WEAPONS = 8
UNNAMED = "Unnamed"


class Side(StrEnum):
    PARTY = "party"
    ENEMY = "enemy"
    NEUTRAL = "neutral"


# Without slots, so that a game can mix it with its own weapon.
@attrs.frozen(kw_only=True, slots=False)
class Holdable(Record):
    held: Annotated[bool, Flag("Held")] = False


# Without slots, so that a game can mix it with its own combatant.
@attrs.frozen(kw_only=True, slots=False)
class BaseCharacter(Record):
    side: Annotated[Side, Choice("Side", Side)] = Side.ENEMY
    player: Annotated[bool, Flag("Player character", hint="An NPC's dice and choices are automatic")] = False
    unique: Annotated[
        bool, Flag("One of a kind", hint="Keeps their wounds. Any other foe is a template, and fights as copies")
    ] = False
    notes: Annotated[str, Text("Notes", longest=MAX_NOTES)] = ""
    weapons: Annotated[tuple[Holdable, ...], Many(Part("Weapons", Holdable), MAX_WEAPONS)] = ()

    @classmethod
    def new_player(cls) -> Self:
        return cls(side=Side.PARTY, player=True)

    @classmethod
    def of(cls, combatant: Record, weapon: Record) -> Self:
        """One side of a calculator's attack, as a character."""
        return cls(name=combatant.name)

    def with_wounds_counted(self) -> Self:
        """The character with whatever a scenario has no key for, such as an injury, worked into the keys it has."""
        return self

    def brought_by(self, weapon: Holdable | None, side: str) -> JsonObject:
        """Return what else using that weapon of theirs, or any other for None, sets in a scenario, by key path."""
        return {}

    def following(self, before: Self) -> Self:
        """The character after an edit, with whatever follows from the values that changed. No enemy is a player."""
        if not (self.player and self.side is Side.ENEMY) or (before.player and before.side is Side.ENEMY):
            return self
        return attrs.evolve(self, player=False) if before.player else attrs.evolve(self, side=Side.PARTY)

    @property
    def is_in_party(self) -> bool:
        """A stored character may be both a player and an enemy, and is then an enemy."""
        return self.side is Side.PARTY or (self.player and self.side is not Side.ENEMY)

    @property
    def is_dead(self) -> bool:
        """Whether they are past any further fight."""
        return False

    @property
    def is_template(self) -> bool:
        return not (self.unique or self.is_in_party)


class Characters(Protocol):
    """A game's `character` module."""

    @property
    def Character(self) -> type[BaseCharacter]: ...  # noqa: N802

    @property
    def EXAMPLES(self) -> Mapping[str, JsonObject]: ...  # noqa: N802

    @property
    def EXAMPLE_FIGHT(self) -> Mapping[str, int]:  # noqa: N802
        """How many of each example take part."""
