"""What a game tells the page about its character sheet."""

# ruff: noqa: N802 (the constants of a module)

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.fight import Fighter, Scene
from pyrules.core.records import Record

C = TypeVar("C", bound=BaseCharacter)
Item_contra = TypeVar("Item_contra", bound=Record, contravariant=True)


class SheetViews(Protocol[C, Item_contra]):
    """A game's sheet module. An item is a member of one of the character's lists, such as a weapon or an injury."""

    @property
    def LABELS(self) -> Mapping[str, str]: ...

    @property
    def SECTIONS(self) -> Mapping[str, tuple[str, ...]]:
        """The keys under each title."""

    @property
    def ESSENTIALS(self) -> Sequence[str]:
        """The keys with which a saved character's sheet opens, above its sections."""

    @property
    def ON_ITS_OWN(self) -> Sequence[str]:
        """The order of the sections for a saved character."""

    @property
    def IN_FIGHT(self) -> Sequence[str]:
        """The order of the sections for a fighter."""

    @property
    def LISTS(self) -> Sequence[str]:
        """The keys that hold items."""

    def derived(self, character: C, /) -> Record:
        """Return fields that the sheet shows in place of those that are stored. Their keys may be among a section's."""

    def with_derived(self, character: C, derived: Record, /) -> C: ...

    def offered(self, character: C, /) -> Mapping[str, Sequence[object]]:
        """Return the values to choose among, for the keys where those depend on the character."""

    def coined(self, records: Iterable[Record], /) -> Mapping[str, Sequence[str]]:
        """Return further values to choose among: the words that the game's other characters and gear use."""

    def named(self, scene: Scene, /) -> Mapping[str, Sequence[str]]:
        """Return the keys whose number is a place in a list of names. They are shown only where there is a scene."""

    def whereabouts(self, fighter: Fighter, scene: Scene, /) -> Sequence[object]:
        """Return where a prepared foe stands."""

    def placeholders(self, character: C, /) -> Mapping[str, object]: ...

    def outline(self, character: C, /, *, with_health: bool = True) -> Sequence[object]:
        """Return the few facts under the name in a list. A row that draws their health asks for them without it."""

    def unused(self, item: Item_contra | None, /) -> Sequence[str]:
        """Return the item's keys that do not bear on it."""

    def describe(self, item: Item_contra, /) -> tuple[str, str]:
        """Return the item's title, and the line under it."""


BaseSheetViews = SheetViews[BaseCharacter, Record]
