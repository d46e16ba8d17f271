"""Reading a table's rows as gear. A row that cannot be read is named, and the rest go on."""

import unicodedata
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import suppress
from typing import NamedTuple

from pyrules.armoury.export import is_exported
from pyrules.armoury.grid import SheetRow
from pyrules.armoury.headings import LEFT_OUT, UNKNOWN, bare, preset_named
from pyrules.armoury.tables import Remark, SheetTable
from pyrules.contracts.tables import HINT, NAME, NOTES, REMARK, Clues, Reading, SheetCell, YesOrNo
from pyrules.core.csv_text import unguarded
from pyrules.core.errors import MalformedError
from pyrules.core.fields import Text, whole_number
from pyrules.core.records import Gear, JsonObject, fields_of, read_record
from pyrules.core.text import quote, shorten

_DASHES = ("", "-", "--", "–", "—", "−")
_NOTHING = (*_DASHES, "n/a", "na", "none")
_TOTALS = ("total", "totals", "sum", "grand total")
#: In these columns "none" is a word like any other.
_FREE_TEXT = (NAME, NOTES, "type", "extra.type")


class Imported(NamedTuple):
    items: list[Gear]
    unread: list[Remark]
    #: What was inferred about rows that were read.
    remarks: list[Remark]
    #: The statement of each `YesOrNo` that came up.
    questions: list[str]


def read_rows(table: SheetTable, agreed: Container[str] = ()) -> Imported:
    """The table's gear. `agreed` holds the statements of the questions to which the user said yes."""
    result = Imported([], [], [], [])
    reader = _RowReader(table)
    for row in table.rows:
        where, figures = (table.sheet.name, row.number, reader.name(row)), _Figures(agreed)
        try:
            result.items.append(reader.read(row, figures))
        except MalformedError as error:
            result.unread.append(Remark(*where, str(error)))
        else:
            result.remarks.extend(Remark(*where, remark) for remark in figures.words[REMARK])
        result.questions.extend(figures.questions)
    return result


def _caption(text: str) -> str:
    """What a title, a subheading or the heading of the names calls its rows: "melee", for "Melee weapons"."""
    return " ".join(word for word in bare(text).split() if word not in (NAME, "item", "weapon", "weapons"))


def _numbers(row: SheetRow) -> dict[int, int]:
    numbers = {}
    for place, cell in enumerate(row.cells):
        with suppress(MalformedError):
            numbers[place] = whole_number(cell)
    return numbers


class _Figures:
    """What a row has said so far."""

    def __init__(self, agreed: Container[str]) -> None:
        self.values: JsonObject = {}
        self.words: dict[str, list[str]] = {NOTES: [], REMARK: [], HINT: []}
        self.questions: list[str] = []
        self._agreed = agreed

    def add(self, reading: Reading) -> None:
        for key, value in reading:
            if key in self.words:
                self.words[key].append(str(value))
            elif isinstance(value, YesOrNo):
                self.questions.append(value.statement)
                self.add(value.yes if value.statement in self._agreed else value.no)
            elif isinstance(value, tuple):
                self.values[key] = tuple(dict.fromkeys(self.values.get(key, ()) + value))
            elif self.values.setdefault(key, value) != value:
                raise MalformedError(f"{shorten(key)} is given as both {quote(self.values[key])} and {quote(value)}")

    def to_json(self) -> JsonObject:
        data: JsonObject = {NOTES: ", ".join(self.words[NOTES])}
        for path, value in self.values.items():
            key, _, inner = path.partition(".")
            if inner:
                data.setdefault(key, {})[inner] = value
            else:
                data[key] = value
        return data


class _RowReader:
    def __init__(self, table: SheetTable) -> None:
        self._table = table
        self._kind, self._meanings = table.layout
        self._columns = {column.key: column for column in self._kind.columns}
        # Notes come out the same whatever the order of the table's columns.
        self._order = {key: rank for rank, key in enumerate([*self._columns, UNKNOWN])}
        #: An export comes back as it was written, whatever its words and however long.
        self._verbatim = is_exported(self._kind, table.headings)
        required = (key for key, field in fields_of(self._kind.record).items() if field.required)
        #: A table such as "Weapon, AP" can only amend the presets.
        self._amends = any(key not in self._meanings for key in required)
        names = (table.heading(place) for place, key in enumerate(self._meanings) if key == NAME)
        self._caption = next(filter(None, map(_caption, (*names, table.title, table.sheet.name))), "")

    def name(self, row: SheetRow) -> str:
        return next((unguarded(text) for text, key in zip(row.cells, self._meanings, strict=False) if key == NAME), "")

    def read(self, row: SheetRow, figures: _Figures) -> Gear:
        item = self._item(row, figures)
        for key, field in fields_of(type(item)).items():
            if key in (NAME, NOTES) and isinstance(field.kind, Text) and not self._verbatim:
                try:
                    field.kind.check_length(item.name if key == NAME else item.notes)
                except MalformedError as error:
                    raise error.within(key) from None
        if row.number in self._table.sheet.hidden:
            figures.add([(REMARK, "it is hidden in the spreadsheet, but is read like the others")])
        if "\n" in item.name:
            figures.add([(REMARK, "its name runs over several lines; look for a stray quotation mark")])
        return item

    def _item(self, row: SheetRow, figures: _Figures) -> Gear:
        name = self.name(row)
        if not name:
            raise MalformedError("it has no name")
        if name.lower().rstrip(":") in _TOTALS and row is self._table.rows[-1] and self._adds_up(row):
            raise MalformedError("it is the total of the rows above")
        cells = sorted(self._cells(row), key=lambda cell: self._order[self._meanings[cell[0]]])
        for place, text in cells:
            self._read_cell(figures, place, text)
        is_bare = all(self._meanings[place] in (NAME, NOTES, UNKNOWN) for place, _ in cells)
        preset = preset_named(self._kind, name)
        if preset and (is_bare or self._amends):
            return self._from_preset(preset, figures)
        if is_bare:
            self._caption = _caption(name) if len(cells) == 1 else self._caption
            raise MalformedError("it has no figures")
        clues = Clues(name, figures.values, figures.words[HINT], self._caption, self._kind.presets.get(preset, {}))
        figures.add(list(self._kind.infer(clues)))
        return read_record(self._kind.record, figures.to_json() | {NAME: name})

    def _cells(self, row: SheetRow) -> Iterator[tuple[int, str]]:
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
        if key in _FREE_TEXT and self._verbatim:
            figures.add([(key, unguarded(text))])
            return
        if key not in _FREE_TEXT:
            text = unicodedata.normalize("NFKC", text)
        try:
            figures.add(self._columns[key].read(SheetCell(unguarded(text), heading)))
        except MalformedError as error:
            raise MalformedError(error.cause, shorten(heading)) from None

    def _adds_up(self, last: SheetRow) -> bool:
        sums: Counter[int] = Counter()
        for row in self._table.rows[:-1]:
            sums.update(_numbers(row))
        return len(self._table.rows) > 2 and all(sums[place] == total for place, total in _numbers(last).items())

    def _from_preset(self, preset: str, figures: _Figures) -> Gear:
        published = self._kind.presets[preset]
        notes = ", ".join(filter(None, [published.get(NOTES), *figures.words[NOTES]]))
        figures.add([(REMARK, f"the figures that it lacks are taken from the preset {preset}")])
        return read_record(self._kind.record, published | figures.to_json() | {NAME: preset, NOTES: notes})
