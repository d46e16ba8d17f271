"""Reading a table's rows as gear. A row that cannot be read is named, and the rest go on."""

import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from pyrules.common.columns import FEATURES, features_in
from pyrules.contracts.importing import HINT, NAME, NOTES, QUESTION, REMARK, Clues, Reading, SheetCell, YesOrNo
from pyrules.core.csv_text import unguarded
from pyrules.core.errors import MalformedError, within
from pyrules.core.fields import Text, whole_number
from pyrules.core.records import JsonObject, Record, fields_of, read_record, values_of
from pyrules.core.text import quote, shorten
from pyrules.exchange.export import is_exported
from pyrules.exchange.grid import SheetRow
from pyrules.exchange.tables import LEFT_OUT, UNKNOWN, Remark, SheetTable, bare, preset_named

_DASHES = ("", "-", "--", "–", "—", "−")
_NOTHING = (*_DASHES, "n/a", "na", "none")
_TOTALS = ("total", "totals", "sum", "grand total")
#: In these columns "none" is a word like any other.
_FREE_TEXT = (NAME, NOTES, "type", "extra.type")


class Imported(NamedTuple):
    """The records that were read, and what the user must be told or asked."""

    items: list[Record]
    unread: list[Remark]
    #: What was inferred about rows that were read.
    remarks: list[Remark]
    #: The statement of each `YesOrNo` that came up.
    questions: list[str]

    @classmethod
    def joined(cls, parts: Iterable["Imported"]) -> "Imported":
        """Return several results as one."""
        whole = cls([], [], [], [])
        for items, unread, remarks, questions in parts:
            whole.items.extend(items)
            whole.unread.extend(unread)
            whole.remarks.extend(remarks)
            whole.questions.extend(questions)
        return whole


def read_rows(table: SheetTable, agreed: Container[str] = ()) -> Imported:
    """Read a table of gear. `agreed` holds the statements to which the user said yes."""
    return RowReader(table).read_all(agreed)


def _caption(text: str) -> str:
    """Return what a title, a subheading or the heading of the names calls its rows: "melee", for "Melee weapons"."""
    return " ".join(word for word in bare(text).split() if word not in (NAME, "item", "weapon", "weapons"))


def _numbers(row: SheetRow) -> dict[int, int]:
    numbers = {}
    for place, cell in enumerate(row.cells):
        with suppress(MalformedError):
            numbers[place] = whole_number(cell)
    return numbers


class Figures:
    """The values and notes that have been read from a row so far."""

    def __init__(self, agreed: Container[str]) -> None:
        self.values: JsonObject = {}
        self.words: dict[str, list[str]] = {NOTES: [], REMARK: [], HINT: []}
        self.questions: list[str] = []
        #: The cells that went to the notes, in which a feature may yet be named.
        self.free_text: list[SheetCell] = []
        self._agreed = agreed

    def copy(self) -> "Figures":
        """Return a copy to which more can be added, leaving this one as it is."""
        other = Figures(self._agreed)
        other.values = dict(self.values)
        other.words = {key: list(words) for key, words in self.words.items()}
        return other

    def add(self, reading: Reading) -> None:
        """Add what a cell says. Raises MalformedError if it contradicts an earlier cell."""
        for key, value in reading:
            if key in self.words:
                self.words[key].append(str(value))
            elif isinstance(value, YesOrNo):
                self.questions.append(value.statement)
                self.add(value.yes if value.statement in self._agreed else value.no)
            elif isinstance(value, tuple) and isinstance(before := self.values.get(key, ()), tuple):
                self.values[key] = before + tuple(each for each in value if each not in before)
            elif isinstance(value, list) and isinstance(earlier := self.values.get(key, []), list):
                self.values[key] = earlier + value
            elif self.values.setdefault(key, value) != value:
                raise MalformedError(f"{shorten(key)} is given as both {quote(self.values[key])} and {quote(value)}")

    def to_json(self) -> JsonObject:
        """Return the values as a record's JSON, with each key path expanded."""
        data: JsonObject = {NOTES: ", ".join(self.words[NOTES])}
        for path, value in sorted(self.values.items(), key=lambda pair: "." in pair[0]):
            key, _, inner = path.partition(".")
            if inner:
                # A part that has a name and a figure is one with that name.
                named = data.get(key, {})
                data[key] = ({NAME: named} if isinstance(named, str) else named) | {inner: value}
            else:
                data[key] = value
        return data


class RowReader:
    """Reads the rows of one table as records."""

    def __init__(self, table: SheetTable) -> None:
        self._table = table
        self.kind, self._meanings = table.layout
        self._columns = {column.key: column for column in self.kind.columns}
        # Notes come out the same whatever the order of the table's columns.
        self._order = {key: rank for rank, key in enumerate([*self._columns, UNKNOWN])}
        #: An export comes back as it was written, whatever its words and however long.
        self.is_verbatim = is_exported(self.kind, table.headings)
        required = (key for key, field in fields_of(self.kind.record).items() if field.required)
        #: A table such as "Weapon, AP" can only amend the presets.
        self._amends = any(key not in self._meanings for key in required)
        names = (table.heading(place) for place, key in enumerate(self._meanings) if key == NAME)
        self._caption = next(filter(None, map(_caption, (*names, table.title, table.sheet.name))), "")

    def read_all(self, agreed: Container[str]) -> Imported:
        """Read every row. `agreed` holds the statements to which the user said yes."""
        result = Imported([], [], [], [])
        for row in self._table.rows:
            where, figures = (self._table.sheet.name, row.number, self.name(row)), Figures(agreed)
            try:
                result.items.append(self.read(row, figures))
            except MalformedError as error:
                result.unread.append(Remark(*where, str(error)))
            else:
                result.remarks.extend(Remark(*where, remark) for remark in figures.words[REMARK])
            result.questions.extend(figures.questions)
        return result

    def name(self, row: SheetRow) -> str:
        """Return the text in the row's column of names."""
        return next((unguarded(text) for text, key in zip(row.cells, self._meanings, strict=False) if key == NAME), "")

    def read(self, row: SheetRow, figures: Figures) -> Record:
        """Read one row, and add any remarks to `figures`. Raises MalformedError."""
        item = self._item(row, figures)
        for field, text in values_of(item):
            if field.key in (NAME, NOTES) and isinstance(field.kind, Text) and not self.is_verbatim:
                with within(field.key):
                    field.kind.check_length(str(text))
        if row.number in self._table.sheet.hidden:
            figures.add([(REMARK, "it is hidden in the spreadsheet, but is read like the others")])
        if "\n" in item.name:
            figures.add([(REMARK, "its name runs over several lines; look for a stray quotation mark")])
        return item

    def _item(self, row: SheetRow, figures: Figures) -> Record:
        name = self.name(row)
        if not name:
            raise MalformedError("it has no name")
        if name.lower().rstrip(":") in _TOTALS and row is self._table.rows[-1] and self._adds_up(row):
            raise MalformedError("it is the total of the rows above")
        cells = sorted(self._cells(row), key=lambda cell: self._order[self._meanings[cell[0]]])
        for place, text in cells:
            noted = len(figures.words[NOTES])
            self._read_cell(figures, place, text)
            if len(figures.words[NOTES]) > noted and self._meanings[place] != FEATURES and not self.is_verbatim:
                figures.free_text.append(SheetCell(text, self._table.heading(place)))
        is_bare = all(self._meanings[place] in (NAME, NOTES, UNKNOWN) for place, _ in cells)
        for cell in figures.free_text:
            for phrase, reading in features_in(self.kind, cell.text):
                self._add_feature(name, figures, f"{quote(phrase)} under {shorten(cell.heading)}", reading)
        preset = preset_named(self.kind, name)
        if preset and (is_bare or self._amends):
            return self._from_preset(preset, figures)
        if is_bare:
            self._caption = _caption(name) if len(cells) == 1 else self._caption
            raise MalformedError("it has no figures")
        return self.build(name, figures)

    def _add_feature(self, name: str, figures: Figures, source: str, reading: list[tuple[str, object]]) -> None:
        """Count a feature found in free text, unless the row's own figures contradict it or the user declines it."""
        if all(key == REMARK or figures.values.get(key) == value for key, value in reading):
            figures.add(reading)
            return
        trial = figures.copy()
        try:
            trial.add(reading)
            self.infer(name, trial)
        except MalformedError as error:
            figures.add([(REMARK, f"{source} is only kept as a note: {error.cause}")])
        else:
            counted = [*reading, (REMARK, f"{source} is read as a feature")]
            figures.add([(QUESTION, YesOrNo(f"{source} is only a note", yes=[], no=counted))])

    def build(self, name: str, figures: Figures) -> Record:
        """Return the record that a whole row's figures describe."""
        self.infer(name, figures)
        return read_record(self.kind.record, figures.to_json() | {NAME: name})

    def infer(self, name: str, figures: Figures) -> None:
        """Add the figures that follow from the row as a whole, such as a weapon's kind."""
        preset = self.kind.presets.get(preset_named(self.kind, name), {})
        figures.add(list(self.kind.infer(Clues(name, figures.values, figures.words[HINT], self._caption, preset))))

    def _cells(self, row: SheetRow) -> Iterator[tuple[int, str]]:
        last = len(self._meanings) - 1
        cells, beyond = list(row.cells[: last + 1]), [cell for cell in row.cells[last + 1 :] if cell]
        if beyond and self._meanings[last] not in ("features", NOTES):
            advice = f"put quotation marks round any cell that holds {quote(self._table.sheet.separator)}"
            raise MalformedError(f"it has more cells than there are headings; {advice}")
        if beyond:
            cells[last] = ", ".join([cells[last], *beyond])
        return ((place, text) for place, text in enumerate(cells) if text and self._meanings[place] != LEFT_OUT)

    def _read_cell(self, figures: Figures, place: int, text: str) -> None:
        key, heading = self._meanings[place], self._table.heading(place)
        if key == NAME or text.lower() in (_DASHES if key in _FREE_TEXT else _NOTHING):
            return
        if key == UNKNOWN:
            figures.add([(NOTES, f"{heading}: {unguarded(text)}")])
            return
        if key in _FREE_TEXT and self.is_verbatim:
            figures.add([(key, unguarded(text))])
            return
        if key not in _FREE_TEXT and not self.is_verbatim:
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

    def _from_preset(self, preset: str, figures: Figures) -> Record:
        published = self.kind.presets[preset]
        notes = ", ".join(filter(None, [published.get(NOTES), *figures.words[NOTES]]))
        figures.add([(REMARK, f"the figures that it lacks are taken from the preset {preset}")])
        # The preset settles the kind and the blast, so only what the row adds is left to infer.
        settled = {"kind": None, "blast": None} | published | figures.values
        figures.add(list(self.kind.infer(Clues(preset, settled, figures.words[HINT], self._caption, published))))
        return read_record(self.kind.record, published | figures.to_json() | {NAME: preset, NOTES: notes})
