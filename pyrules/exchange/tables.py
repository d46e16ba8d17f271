"""A table: its headings, what they mean, and its rows."""

from typing import NamedTuple, Self

import attrs

from pyrules.common.columns import LONGEST_TERM
from pyrules.contracts.tables import NAME, AnyKind
from pyrules.core.text import shorten
from pyrules.exchange.grid import SheetRow, Worksheet
from pyrules.exchange.headings import UNKNOWN, ColumnLayout, Headings, has_figure


class Remark(NamedTuple):
    """Something that the user must be told about a row. A character from a file of her own has row 0."""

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
    sheet: Worksheet
    headings: tuple[str, ...]
    rows: tuple[SheetRow, ...]
    layout: ColumnLayout
    #: False if no heading said what the table holds, so that the user must.
    recognised: bool = True
    #: The line above its headings.
    title: str = ""

    def heading(self, place: int) -> str:
        return self.headings[place][:LONGEST_TERM] or f"Column {place + 1}"

    def sample(self, place: int) -> str:
        return next((row.cells[place] for row in self.rows if any(row.cells[place : place + 1])), "")

    def columns_in_use(self) -> list[int]:
        return [place for place, heading in enumerate(self.headings) if heading or self.sample(place)]

    def with_meaning(self, place: int, meaning: str) -> Self:
        """The table with one column's meaning changed. Only one can hold the names."""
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
        return attrs.evolve(self, layout=Headings([kind]).layout(kind, self.headings)).with_names()

    def with_names(self) -> Self:
        """The table with a column of names: if no heading gives one, the first unknown column that holds words."""
        unknown = (place for place, meaning in enumerate(self.layout.meanings) if meaning == UNKNOWN)
        wordy = [place for place in unknown if (sample := self.sample(place)) and not has_figure([sample])]
        return self.with_meaning(wordy[0], NAME) if wordy and NAME not in self.layout.meanings else self
