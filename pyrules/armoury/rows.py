"""Reading a table's rows as gear. A row that cannot be read is named, and the rest go on."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pyrules.armoury.grid import Row
from pyrules.armoury.headings import LEFT_OUT, UNKNOWN, bare
from pyrules.armoury.tables import Remark, Table
from pyrules.contracts.tables import NAME, NOTES, REMARK, Cell, Reading
from pyrules.core.csv_text import unguarded
from pyrules.core.errors import MalformedError
from pyrules.core.fields import whole_number
from pyrules.core.records import Gear, JsonObject, fields_of, read_record
from pyrules.core.text import quote, shorten

_DASHES = ("", "-", "--", "–", "—", "−")
_NOTHING = (*_DASHES, "n/a", "na", "none")
_TOTALS = ("total", "totals", "sum", "grand total")
#: In these columns "none" is a word like any other.
_FREE_TEXT = (NAME, NOTES, "type", "extra.type")


class Result(NamedTuple):
    items: list[Gear]
    unread: list[Remark]
    #: What was inferred about rows that were read.
    remarks: list[Remark]


def read_rows(table: Table) -> Result:
    result = Result([], [], [])
    reader = _RowReader(table)
    for row in table.rows:
        where = (table.sheet.name, row.number, reader.name(row))
        try:
            item, remarks = reader.read(row)
        except MalformedError as error:
            result.unread.append(Remark(*where, str(error)))
        else:
            result.items.append(item)
            result.remarks.extend(Remark(*where, remark) for remark in remarks)
    return result


def _caption(text: str) -> str:
    """What a title, a subheading or the heading of the names calls its rows: "melee", for "Melee weapons"."""
    return " ".join(word for word in bare(text).split() if word not in (NAME, "item", "weapon", "weapons"))


def _numbers(row: Row) -> dict[int, int]:
    numbers = {}
    for place, cell in enumerate(row.cells):
        with suppress(MalformedError):
            numbers[place] = whole_number(cell)
    return numbers


class _Figures:
    """What a row has said so far."""

    def __init__(self) -> None:
        self.values: JsonObject = {}
        self.notes: list[str] = []
        self.remarks: list[str] = []

    def add(self, reading: Reading) -> None:
        for key, value in reading:
            if key in (NOTES, REMARK):
                (self.notes if key == NOTES else self.remarks).append(str(value))
            elif isinstance(value, tuple):
                self.values[key] = tuple(dict.fromkeys(self.values.get(key, ()) + value))
            elif self.values.setdefault(key, value) != value:
                raise MalformedError(f"{shorten(key)} is given as both {quote(self.values[key])} and {quote(value)}")

    def to_json(self) -> JsonObject:
        data: JsonObject = {NOTES: ", ".join(self.notes)}
        for path, value in self.values.items():
            key, _, inner = path.partition(".")
            if inner:
                data.setdefault(key, {})[inner] = value
            else:
                data[key] = value
        return data


class _RowReader:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._kind, self._meanings = table.layout
        self._columns = {column.key: column for column in self._kind.columns}
        # Notes come out the same whatever the order of the table's columns.
        self._order = {key: rank for rank, key in enumerate([*self._columns, UNKNOWN])}
        self._presets = {bare(name): name for name in self._kind.presets}
        required = (key for key, field in fields_of(self._kind.record).items() if field.required)
        #: A table such as "Weapon, AP" can only amend the presets.
        self._amends = any(key not in self._meanings for key in required)
        names = (table.heading(place) for place, key in enumerate(self._meanings) if key == NAME)
        self._caption = next(filter(None, map(_caption, (*names, table.title, table.sheet.name))), "")

    def name(self, row: Row) -> str:
        return next((unguarded(text) for text, key in zip(row.cells, self._meanings, strict=False) if key == NAME), "")

    def read(self, row: Row) -> tuple[Gear, list[str]]:
        name, figures = self.name(row), _Figures()
        if not name:
            raise MalformedError("it has no name")
        if name.lower().rstrip(":") in _TOTALS and row is self._table.rows[-1] and self._adds_up(row):
            raise MalformedError("it is the total of the rows above")
        cells = sorted(self._cells(row), key=lambda cell: self._order[self._meanings[cell[0]]])
        for place, text in cells:
            self._read_cell(figures, place, text)
        is_bare = all(self._meanings[place] in (NAME, NOTES, UNKNOWN) for place, _ in cells)
        if (is_bare or self._amends) and (preset := self._presets.get(bare(name))):
            return self._from_preset(preset, figures)
        if is_bare:
            self._caption = _caption(name) if len(cells) == 1 else self._caption
            raise MalformedError("it has no figures")
        figures.add(list(self._kind.infer(figures.values, self._caption)))
        return read_record(self._kind.record, figures.to_json() | {NAME: name}), figures.remarks

    def _cells(self, row: Row) -> Iterator[tuple[int, str]]:
        last = len(self._meanings) - 1
        cells, beyond = list(row.cells[: last + 1]), [cell for cell in row.cells[last + 1 :] if cell]
        if beyond and self._meanings[last] not in ("features", NOTES):
            advice = f"put quotation marks round any cell that holds {quote(self._table.sheet.separator)}"
            raise MalformedError(f"it has more cells than there are headings; {advice}")
        if beyond:
            cells[last] = ", ".join([cells[last], *beyond])
        return ((place, text) for place, text in enumerate(cells) if text and self._meanings[place] != LEFT_OUT)

    def _read_cell(self, figures: _Figures, place: int, text: str) -> None:
        key, heading = self._meanings[place], self._table.heading(place)
        if key == NAME or text.lower() in (_DASHES if key in _FREE_TEXT else _NOTHING):
            return
        if key == UNKNOWN:
            figures.add([(NOTES, f"{heading}: {unguarded(text)}")])
            return
        if key not in _FREE_TEXT:
            text = unicodedata.normalize("NFKC", text)
        try:
            figures.add(self._columns[key].read(Cell(unguarded(text), heading)))
        except MalformedError as error:
            raise MalformedError(error.cause, shorten(heading)) from None

    def _adds_up(self, last: Row) -> bool:
        sums: Counter[int] = Counter()
        for row in self._table.rows[:-1]:
            sums.update(_numbers(row))
        return len(self._table.rows) > 2 and all(sums[place] == total for place, total in _numbers(last).items())

    def _from_preset(self, preset: str, figures: _Figures) -> tuple[Gear, list[str]]:
        published = self._kind.presets[preset]
        notes = ", ".join(filter(None, [published.get(NOTES), *figures.notes]))
        item = read_record(self._kind.record, published | figures.to_json() | {NAME: preset, NOTES: notes})
        return item, [*figures.remarks, f"the figures that it lacks are taken from the preset {preset}"]
