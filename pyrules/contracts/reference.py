"""The shape of a game's rules reference."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple, Protocol, cast

from pyrules.core.records import R, Record


class Origin(StrEnum):
    """Where a rule comes from."""

    HOUSE = "House rules"
    BASE = "Base game"
    RULING = "Our ruling"


class Statement(NamedTuple):
    """A paragraph of rules, with its origin."""

    origin: Origin
    text: str


class RuleTable(NamedTuple):
    """Figures in rows, each named by its first cell. A cell that does not apply is empty."""

    origin: Origin
    caption: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Note(NamedTuple):
    """A remark on a rule, which is no rule itself."""

    text: str


Passage = Statement | RuleTable | Note


class Entry(NamedTuple):
    """One rule. Explanations lead to it by its `id`."""

    id: str
    title: str
    passages: tuple[Passage, ...]


class Chapter(NamedTuple):
    """A titled group of entries."""

    title: str
    entries: tuple[Entry, ...]


class Reference(Protocol):
    """What a game's `reference` module holds."""

    @property
    def SOURCES(self) -> Mapping[Origin, str]:  # noqa: N802
        """What each origin of a rule refers to."""

    @property
    def CHAPTERS(self) -> tuple[Chapter, ...]:  # noqa: N802
        """The chapters, for the rules as written."""


class Written(NamedTuple):
    """A reference that can also be rewritten `under` a group's own rulings."""

    SOURCES: Mapping[Origin, str]
    CHAPTERS: tuple[Chapter, ...]
    under: Callable[[Record], tuple[Chapter, ...]]


def reference(sources: Mapping[Origin, str], defaults: R, chapters: Callable[[R], tuple[Chapter, ...]]) -> Reference:
    """Build a game's reference. `chapters` writes it for a group's rulings, and gives the same entries for any."""
    return Written(sources, chapters(defaults), cast(Callable[[Record], tuple[Chapter, ...]], chapters))


def house(text: str) -> Statement:
    """Return a statement from the house rules."""
    return Statement(Origin.HOUSE, text)


def base(text: str) -> Statement:
    """Return a statement from the base game."""
    return Statement(Origin.BASE, text)


def ruling(text: str) -> Statement:
    """Return a statement that is our own ruling."""
    return Statement(Origin.RULING, text)


def table(origin: Origin, caption: str, columns: tuple[str, ...], rows: Iterable[Iterable[object]]) -> RuleTable:
    """Return a table of rules, with each cell as text."""
    return RuleTable(origin, caption, columns, tuple(tuple(map(str, row)) for row in rows))


def entry(id: str, title: str, *passages: Passage) -> Entry:
    """Return an entry made of these passages."""
    return Entry(id, title, passages)


def chapter(title: str, *entries: Entry) -> Chapter:
    """Return a chapter made of these entries."""
    return Chapter(title, entries)
