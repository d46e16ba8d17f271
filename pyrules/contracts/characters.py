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
    """Whom a character fights for."""

    PARTY = "party"
    ENEMY = "enemy"
    NEUTRAL = "neutral"


# Without slots, so that a game can mix it with its own weapon.
@attrs.frozen(kw_only=True, slots=False)
class Holdable(Record):
    """A carried weapon, which may be in hand."""

    held: Annotated[bool, Flag("Held")] = False


# Without slots, so that a game can mix it with its own combatant.
@attrs.frozen(kw_only=True, slots=False)
class BaseCharacter(Record):
    """The fields of a character sheet that every game has."""

    side: Annotated[Side, Choice("Side", Side)] = Side.ENEMY
    player: Annotated[bool, Flag("Player character", hint="An NPC's dice and choices are automatic")] = False
    unique: Annotated[
        bool, Flag("One of a kind", hint="Keeps their wounds. Any other foe is a template, and fights as copies")
    ] = False
    notes: Annotated[str, Text("Notes", longest=MAX_NOTES)] = ""
    weapons: Annotated[tuple[Holdable, ...], Many(Part("Weapons", Holdable), MAX_WEAPONS)] = ()

    @classmethod
    def new_player(cls) -> Self:
        """Return a blank player character."""
        return cls(side=Side.PARTY, player=True)

    @classmethod
    def of(cls, combatant: Record, weapon: Record) -> Self:
        """Return the character that one side of a scenario describes."""
        return cls(name=combatant.name)

    def with_wounds_counted(self) -> Self:
        """Return the character with their injuries and the like worked into the keys that a scenario has."""
        return self

    def brought_by(self, weapon: Holdable | None, side: str) -> JsonObject:
        """Return the other scenario keys that using this weapon sets, by key path.

        None is a weapon that is not theirs.
        """
        return {}

    def following(self, before: Self) -> Self:
        """Return the character made consistent after an edit to `before`. For one thing, no enemy is a player."""
        if not (self.player and self.side is Side.ENEMY) or (before.player and before.side is Side.ENEMY):
            return self
        return attrs.evolve(self, player=False) if before.player else attrs.evolve(self, side=Side.PARTY)

    @property
    def is_in_party(self) -> bool:
        """Whether they belong to the party. A stored character who is both a player and an enemy does not."""
        return self.side is Side.PARTY or (self.player and self.side is not Side.ENEMY)

    @property
    def is_dead(self) -> bool:
        """Whether they are past any further fight."""
        return False

    @property
    def is_template(self) -> bool:
        """Whether they join a fight as copies, whose wounds are not saved."""
        return not (self.unique or self.is_in_party)


class Characters(Protocol):
    """What a game's `character` module exports."""

    @property
    def Character(self) -> type[BaseCharacter]:  # noqa: N802
        """The game's character sheet."""

    @property
    def EXAMPLES(self) -> Mapping[str, JsonObject]:  # noqa: N802
        """The figures of each example character, by name."""

    @property
    def EXAMPLE_FIGHT(self) -> Mapping[str, int]:  # noqa: N802
        """How many of each example take part."""
