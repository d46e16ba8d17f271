"""The shape of a game's rules reference. Each game's `reference` module holds its `SOURCES` and `CHAPTERS`."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Origin(StrEnum):
    HOUSE = "House rules"
    BASE = "Base game"
    RULING = "Our ruling"


class Statement(NamedTuple):
    origin: Origin
    text: str


class Table(NamedTuple):
    """The first cell of a row names it. A cell that does not apply is empty."""

    origin: Origin
    caption: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Note(NamedTuple):
    """A remark on a rule, which is no rule itself."""

    text: str


Passage = Statement | Table | Note


class Entry(NamedTuple):
    """One rule. Explanations lead to it by its `id`."""

    id: str
    title: str
    passages: tuple[Passage, ...]


class Chapter(NamedTuple):
    title: str
    entries: tuple[Entry, ...]


def house(text: str) -> Statement:
    return Statement(Origin.HOUSE, text)


def base(text: str) -> Statement:
    return Statement(Origin.BASE, text)


def ruling(text: str) -> Statement:
    return Statement(Origin.RULING, text)


def table(origin: Origin, caption: str, columns: tuple[str, ...], rows: Iterable[Iterable[object]]) -> Table:
    return Table(origin, caption, columns, tuple(tuple(map(str, row)) for row in rows))


def entry(id: str, title: str, *passages: Passage) -> Entry:
    return Entry(id, title, passages)


def chapter(title: str, *entries: Entry) -> Chapter:
    return Chapter(title, entries)


def entries_of(chapters: Iterable[Chapter]) -> dict[str, Entry]:
    return {rule.id: rule for part in chapters for rule in part.entries}
