"""A table in a file: recognising its heading row, what each heading means, and its rows."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple, Self

import attrs

from pyrules.common.columns import LONGEST_TERM, term
from pyrules.contracts.importing import NAME, AnyKind, Column
from pyrules.core.text import fold, shorten
from pyrules.exchange.grid import SheetRow, Worksheet

#: What a column means when it is not one of its kind's: text for the notes, or nothing.
UNKNOWN = "unknown"
LEFT_OUT = "left-out"

_FIGURE = re.compile(r"'?[-+−–]? ?[0-9]+(?:[.,][0-9]*)?|[-−–—]")
_NOT_LETTERS = re.compile(r"[\W_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


class ColumnLayout(NamedTuple):
    """The kind of record that a table holds, and what each of its columns means."""

    kind: AnyKind
    #: For each column of the table: a `Column.key` of the kind, UNKNOWN or LEFT_OUT.
    meanings: tuple[str, ...]

    @property
    def known(self) -> int:
        """How many different meanings its headings have, not counting unknown ones."""
        return len(set(self.meanings) - {UNKNOWN})


def bare(text: str) -> str:
    """Return the text's `term`, without any aside such as "(dice)"."""
    return term(_ASIDE.sub("", text[: 2 * LONGEST_TERM]))


def preset_named(kind: AnyKind, name: str) -> str:
    """Return the name of the preset that goes by this name in any spelling, or an empty string."""
    return _by_spelling(tuple(kind.presets)).get(bare(name), "")


@cache
def _by_spelling(names: tuple[str, ...]) -> dict[str, str]:
    return {bare(name): name for name in names}


def has_figure(cells: Sequence[str]) -> bool:
    """Return whether a cell holds a number or a lone dash, which shows that the row is not one of headings."""
    return any(map(_FIGURE.fullmatch, cells))


class Headings:
    """Recognises the headings of these kinds of record. `synonyms` maps a user's own heading to a known one."""

    def __init__(self, kinds: Sequence[AnyKind], synonyms: Mapping[str, str] | None = None) -> None:
        self.kinds = kinds
        self._synonyms = {term(theirs): term(ours) for theirs, ours in (synonyms or {}).items()}
        self._any_sign = re.compile(rf"\b(?:{'|'.join(kind.signs for kind in kinds)})\b")
        self._columns: dict[tuple[str, str], list[Column]] = {}

    def recognise(self, cells: Sequence[str]) -> ColumnLayout | None:
        """Return the layout that this row announces, if it is a heading row."""
        if has_figure(cells) or sum(map(bool, cells)) < 2 or not self._may_have_sign(cells):
            return None
        kinds = [kind for kind in self.kinds if any(self._is_sign(kind, cell) for cell in set(cells))]
        return max((self.layout(kind, cells) for kind in kinds), key=lambda layout: layout.known, default=None)

    def count_known(self, cells: Sequence[str]) -> int:
        """Return how many of the row's cells are known headings, or 0 if it is not a heading row."""
        layout = self.recognise([cell.strip() for cell in cells])
        return layout.known if layout else 0

    def layout(self, kind: AnyKind, cells: Sequence[str]) -> ColumnLayout:
        """Return what each heading means in a table of that kind."""
        options = [[column.key for column in self.columns_for(kind, cell)] for cell in cells]
        # "Armour" heads the names, unless another column plainly does: then it heads the ratings.
        naming = [place for place, keys in enumerate(options) if NAME in keys]
        name = min(naming, key=lambda place: (term(cells[place]) != NAME, len(options[place])), default=None)
        others = (next((key for key in keys if key != NAME), UNKNOWN) for keys in options)
        return ColumnLayout(kind, tuple(NAME if place == name else key for place, key in enumerate(others)))

    def columns_for(self, kind: AnyKind, heading: str) -> list[Column]:
        """Return the columns of that kind that a heading could mean."""
        key = kind.key, heading
        if key not in self._columns:
            words = self._spellings(kind, heading)
            meant = ([column for column in kind.columns if re.fullmatch(column.headings, word)] for word in words)
            self._columns[key] = next(filter(None, meant), [])
        return self._columns[key]

    def _may_have_sign(self, cells: Sequence[str]) -> bool:
        """Return whether the row is worth a look at every cell, by one quick search of all of it."""
        words = _NOT_LETTERS.sub(" ", " ".join(cells))
        return bool(self._synonyms or self._any_sign.search(fold(f"{words} {_CAMEL_HUMP.sub(' ', words)}")))

    def _is_sign(self, kind: AnyKind, heading: str) -> bool:
        return any(re.fullmatch(kind.signs, spelling) for spelling in self._spellings(kind, heading))

    def _spellings(self, kind: AnyKind, heading: str) -> list[str]:
        """Return the forms to look a heading up in, the most literal first. "weaponRange" ends as "range"."""
        whole, words = term(heading), bare(_CAMEL_HUMP.sub(" ", heading[:LONGEST_TERM]))
        stem = re.sub(rf"^(?:item|{term(kind.label)}) | value$", "", words)
        return [self._synonyms.get(whole, whole), bare(heading), words, stem]


class Remark(NamedTuple):
    """Something that the user must be told about a row. For a file that has no rows, such as an actor, `row` is 0."""

    sheet: str
    row: int
    name: str
    cause: str

    def __str__(self) -> str:
        if not self.row:
            return f"{shorten(self.name)}: {self.cause}"
        place = f"{shorten(self.sheet)}, row {self.row}" if self.sheet else f"Row {self.row}"
        return f"{place} ({shorten(self.name)}): {self.cause}" if self.name else f"{place}: {self.cause}"


@attrs.frozen
class SheetTable:
    """A table in a sheet: its headings, what they mean, and the rows under them."""

    sheet: Worksheet
    headings: tuple[str, ...]
    rows: tuple[SheetRow, ...]
    layout: ColumnLayout
    #: False if no heading said what the table holds, so that the user must.
    recognised: bool = True
    #: The line above its headings.
    title: str = ""

    def heading(self, place: int) -> str:
        """Return a column's heading, or "Column 3" if it has none."""
        return self.headings[place][:LONGEST_TERM] or f"Column {place + 1}"

    def sample(self, place: int) -> str:
        """Return the first text in a column, or an empty string."""
        return next((row.cells[place] for row in self.rows if any(row.cells[place : place + 1])), "")

    def columns_in_use(self) -> list[int]:
        """Return the places of the columns that have a heading or any text."""
        return [place for place, heading in enumerate(self.headings) if heading or self.sample(place)]

    def with_meaning(self, place: int, meaning: str) -> Self:
        """Return the table with one column's meaning changed. Only one can hold the names."""
        meanings = [UNKNOWN if old == meaning == NAME else old for old in self.layout.meanings]
        meanings[place] = meaning
        return attrs.evolve(self, layout=ColumnLayout(self.layout.kind, tuple(meanings)))

    def with_cell(self, number: int, place: int, text: str) -> Self:
        """Return the table with new text in one cell of the row that has this number."""

        def edited(row: SheetRow) -> SheetRow:
            cells = [*row.cells, *[""] * (place + 1 - len(row.cells))]
            cells[place] = text.strip()
            return SheetRow(number, tuple(cells))

        return attrs.evolve(self, rows=tuple(edited(row) if row.number == number else row for row in self.rows))

    def as_kind(self, kind: AnyKind) -> Self:
        """Return the table with its headings read as those of another kind of record."""
        return attrs.evolve(self, layout=Headings([kind]).layout(kind, self.headings)).with_names()

    def with_names(self) -> Self:
        """Return the table with a column of names. If no heading gives one, it is the first unknown column of words."""
        unknown = (place for place, meaning in enumerate(self.layout.meanings) if meaning == UNKNOWN)
        wordy = [place for place in unknown if (sample := self.sample(place)) and not has_figure([sample])]
        return self.with_meaning(wordy[0], NAME) if wordy and NAME not in self.layout.meanings else self
