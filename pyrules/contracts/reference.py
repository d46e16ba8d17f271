"""The shape of a game's rules reference."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple, Protocol, cast

from pyrules.core.records import R, Record


class Origin(StrEnum):
    HOUSE = "House rules"
    BASE = "Base game"
    RULING = "Our ruling"


class Statement(NamedTuple):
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
    title: str
    entries: tuple[Entry, ...]


class Reference(Protocol):
    """What a game's `reference` module holds."""

    @property
    def SOURCES(self) -> Mapping[Origin, str]: ...  # noqa: N802

    @property
    def CHAPTERS(self) -> tuple[Chapter, ...]: ...  # noqa: N802


class Written(NamedTuple):
    SOURCES: Mapping[Origin, str]
    CHAPTERS: tuple[Chapter, ...]
    under: Callable[[Record], tuple[Chapter, ...]]


def reference(sources: Mapping[Origin, str], defaults: R, chapters: Callable[[R], tuple[Chapter, ...]]) -> Reference:
    """A game's reference. `chapters` writes it for a table's rulings, with the same entries for any."""
    return Written(sources, chapters(defaults), cast(Callable[[Record], tuple[Chapter, ...]], chapters))


def house(text: str) -> Statement:
    return Statement(Origin.HOUSE, text)


def base(text: str) -> Statement:
    return Statement(Origin.BASE, text)


def ruling(text: str) -> Statement:
    return Statement(Origin.RULING, text)


def table(origin: Origin, caption: str, columns: tuple[str, ...], rows: Iterable[Iterable[object]]) -> RuleTable:
    return RuleTable(origin, caption, columns, tuple(tuple(map(str, row)) for row in rows))


def entry(id: str, title: str, *passages: Passage) -> Entry:
    return Entry(id, title, passages)


def chapter(title: str, *entries: Entry) -> Chapter:
    return Chapter(title, entries)
