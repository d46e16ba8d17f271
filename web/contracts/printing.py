"""What a game puts on paper: its cheat sheet, and its cards."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.reference import RuleTable
from pyrules.core.records import Gear, Record

Character_contra = TypeVar("Character_contra", bound=BaseCharacter, contravariant=True)
Weapon_contra = TypeVar("Weapon_contra", bound=Gear, contravariant=True)
Rulings_contra = TypeVar("Rulings_contra", bound=Record, contravariant=True)


class Track(NamedTuple):
    """A row of boxes to tick, each with the figure that is printed in it, and whether it is ticked already."""

    label: str
    boxes: Sequence[tuple[object, bool]]
    #: What stands after the boxes, such as a consequence's name. Empty text gives a line to write on.
    writing: str | None = None

    @classmethod
    def counting(cls, label: str, size: int, ticked: int = 0) -> "Track":
        """Return a track of blank boxes, of which the first few are ticked."""
        return cls(label, [("", place < ticked) for place in range(size)])


class Card(NamedTuple):
    """A character's figures in a game's own terms. Their gear, talents and notes are added for any game."""

    figures: Sequence[tuple[str, object]]
    tracks: Sequence[Track]
    #: A label and its text. One with no text is left out.
    lines: Sequence[tuple[str, str]]


class PrintViews(Protocol[Character_contra, Weapon_contra, Rulings_contra]):
    """A game's module for printing."""

    @property
    def CHEAT_SHEET(self) -> Sequence[str]:  # noqa: N802 (a module's constant)
        """The ids of the rules that are needed most at the table. They must fit on two pages."""

    @property
    def LEFT_OUT(self) -> Sequence[RuleTable]:  # noqa: N802
        """The tables of those rules for which the cheat sheet has no room."""

    def odds_tables(self, rulings: Rulings_contra, /) -> Sequence[RuleTable]:
        """Return the exact odds by pool or by skill."""

    def character_card(self, character: Character_contra, /) -> Card: ...

    def weapon_tracks(self, weapon: Weapon_contra, rulings: Rulings_contra, /) -> Sequence[Track]: ...


BasePrintViews = PrintViews[BaseCharacter, Gear, Record]
