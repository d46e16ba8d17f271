"""Reading Excel workbooks, and refusing one that is small on disk but would cost too much time or memory.

Only this module imports openpyxl, so import it late.
"""

import io
import posixpath
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from functools import cached_property
from typing import IO, cast
from xml.parsers import expat

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._read_only import ReadOnlyWorksheet
from openpyxl.worksheet.formula import ArrayFormula, DataTableFormula

from pyrules.core.errors import MalformedError
from pyrules.exchange.grid import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_FILLED_LINES,
    TOO_LARGE,
    TOO_WIDE,
    SheetRow,
    Worksheet,
    filled_rows,
)

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')
_HIGH_ROW = re.compile(rb"<row(?: [^<>]*?)? r=['\"]([0-9]{7,})")
_HIDDEN_ROW = re.compile(rb'[<:]row(?=[^<>]* hidden="(?:1|true)")[^<>]*? r="([0-9]{1,7})"')


def read_workbook(data: bytes) -> list[Worksheet]:
    """Return each sheet's filled rows. Raises MalformedError if the file is damaged or past a limit."""
    try:
        check_size(data)
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it leaves out. No cell's value depends on them.
            warnings.simplefilter("ignore")
            return _Workbook(data).sheets()
    except MalformedError:
        raise
    except Exception as error:  # openpyxl has no error of its own: a damaged file raises almost anything.
        raise MalformedError(DAMAGED) from error


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._characters_seen = 0

    def sheets(self) -> list[Worksheet]:
        sheets, room = [], MAX_FILLED_LINES
        with closing(openpyxl.load_workbook(io.BytesIO(self._data), read_only=True, keep_links=False)) as book:
            for sheet in cast(list[ReadOnlyWorksheet], book.worksheets):
                rows = filled_rows(self._lines(sheet), room)
                room -= len(rows)
                # Read-only openpyxl lists neither merged cells nor hidden rows.
                with sheet._get_source() as source:  # type: ignore[attr-defined]
                    xml = source.read()
                hidden = _HIDDEN_ROW.findall(xml) if sheet.sheet_state == "visible" else [row.number for row in rows]
                sheets.append(Worksheet(sheet.title, _fill_merged(rows, xml), hidden=set(map(int, hidden))))
        return sheets

    @cached_property
    def _results(self) -> openpyxl.Workbook:
        """The same workbook with each formula's saved result. openpyxl gives one view or the other."""
        return openpyxl.load_workbook(io.BytesIO(self._data), read_only=True, keep_links=False, data_only=True)

    def _lines(self, sheet: ReadOnlyWorksheet) -> Iterator[tuple[int, list[str]]]:
        results = None
        for number, cells in _numbered(sheet):
            if any(cell.data_type == "f" for cell in cells):
                results = results or _numbered(cast(ReadOnlyWorksheet, self._results[sheet.title]))
                saved = next(row for place, row in results if place == number)
                cells = tuple(map(_worked_out, cells, saved))
            texts = [_text(cell.value) for cell in cells]
            # A workbook stores a repeated text once, so a small one can hold any amount.
            self._characters_seen += sum(map(len, texts))
            if self._characters_seen > MAX_BYTES:
                raise MalformedError(TOO_LARGE)
            yield number, texts


def _numbered(sheet: ReadOnlyWorksheet) -> Iterator[tuple[int, tuple[ReadOnlyCell, ...]]]:
    # Some programs record too small a size for the sheet, which would hide rows.
    sheet.reset_dimensions()
    rows = cast(Iterator[tuple[ReadOnlyCell, ...]], sheet.rows)
    return ((number, cells) for number, cells in enumerate(rows, 1) if cells)


def _worked_out(formula: ReadOnlyCell, result: ReadOnlyCell) -> ReadOnlyCell:
    """Return a formula's saved result.

    Without one, return the formula, so that its row is refused and gets no default.
    """
    return result if result.value is not None or result.data_type == "str" else formula


def _text(value: object) -> str:
    """Return a value as the spreadsheet shows it: 15 digits hide what a formula's arithmetic leaves over."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, ArrayFormula):
        return value.text or "="
    if isinstance(value, DataTableFormula):
        return "=TABLE()"
    return "" if value is None else unescape(str(value)).replace("\r\n", "\n")


def _fill_merged(rows: list[SheetRow], xml: bytes) -> list[SheetRow]:
    """Return the rows, with a cell that is merged down over several of them repeated in each."""
    cells = {row.number: list(row.cells) for row in rows}
    for merge in _MERGED.findall(xml)[:MAX_FILLED_LINES]:
        column, top, _, bottom = (edge or 0 for edge in range_boundaries(merge.decode()))
        for value in filter(None, cells.get(top, [])[column - 1 : column]):
            for number in range(top + 1, bottom + 1):
                below = cells.get(number)
                if below is None or any(below[column - 1 : column]):
                    break
                below += [""] * (column - len(below))
                below[column - 1] = value
    return [SheetRow(number, tuple(row)) for number, row in cells.items()]


DAMAGED = "this xlsx file is damaged; open it in a spreadsheet and save it again"
MAX_CELLS = 250_000
MAX_SETTINGS = 30_000
#: Excel's own limits.
LAST_ROW = 1_048_576
LAST_COLUMN = 16_384

_CELLS = f"{MAX_CELLS:,} cells, counting empty ones that are formatted"
_PAST_LAST_ROW = f"it has a row numbered past {LAST_ROW:,}, the last in a spreadsheet"
_SETTINGS = f"{MAX_SETTINGS:,} styles and other settings"
# The XML elements that hold a table. Any other element is a setting.
_TABLE_TAGS = frozenset(("c", "row", "v", "f", "is", "si", "t"))
_MAX_ELEMENTS = 3 * MAX_CELLS
_MAX_ELEMENTS_IN_ROW = 3 * LAST_COLUMN
# openpyxl steps through every row number up to a sheet's last, and formatting alone can reach Excel's last.
_MAX_ROW_NUMBERS = 8 * LAST_ROW
# openpyxl also fills in every cell before a row's last, and formatting alone can put that in Excel's last column.
_MAX_SPANNED = 2 * MAX_FILLED_LINES * MAX_COLUMNS
# A setting's attribute can list any number of cell ranges, so a long one counts as several settings.
_CHARACTERS_IN_SETTING = 64
# More than the longest text that a cell can hold.
_CHUNK = 256 * 1024


def check_size(data: bytes) -> None:
    """Raise MalformedError if the workbook is past a limit."""
    elements = _ElementCount()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check_tags(b"".join(map(archive.read, archive.infolist())))
        for member in archive.infolist():
            with archive.open(member) as part:
                elements.count(part)


def _check_tags(xml: bytes) -> None:
    """Refuse the largest files by searching for their tags, at a small part of the cost of parsing them."""
    if xml.count(b"<") - xml.count(b"</") > _MAX_ELEMENTS + MAX_SETTINGS:
        raise _too_many(f"{MAX_CELLS:,} cells or {_SETTINGS}")
    for tag in (b"<row", b"<c"):
        if sum(xml.count(tag + end) for end in (b" ", b"/", b">")) > MAX_CELLS:
            raise _too_many(_CELLS)
    if any(float(number) > LAST_ROW for number in _HIGH_ROW.findall(xml)):
        raise MalformedError(_PAST_LAST_ROW)


def _too_many(what: str) -> MalformedError:
    return MalformedError(f"more than {what}, the limit for an xlsx file; save the table as CSV")


class _ElementCount:
    """A running count of the XML elements in a workbook's parts."""

    def __init__(self) -> None:
        self._table_elements: Counter[str] = Counter()
        self._elements = self._settings = self._row_numbers = self._spanned = self._row_width = 0
        self._sheets: set[str] = set()
        # In the current part: the highest row number, and the count of elements at which the latest row began.
        self._last_row = 0.0
        self._row_began: int | None = None

    def count(self, part: IO[bytes]) -> None:
        """Add one file of the archive to the count."""
        self._last_row, self._row_began = 0, None
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._count_element
        parser.EntityDeclHandler = self._refuse_entity
        try:
            while chunk := part.read(_CHUNK):
                parser.Parse(chunk)
                if len(chunk) == _CHUNK and b"<" not in chunk:
                    raise MalformedError(DAMAGED)
        except expat.ExpatError:
            pass  # A picture, or broken XML that openpyxl will report if it needs that part.
        self._row_numbers += int(self._last_row)
        if self._row_numbers > _MAX_ROW_NUMBERS:
            raise _too_many(f"{_MAX_ROW_NUMBERS:,} rows, counting empty ones")

    def _refuse_entity(self, *_: object) -> None:
        """Refuse an XML entity, which could expand to any size. No spreadsheet writes one."""
        raise MalformedError(DAMAGED)

    def _count_element(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if tag not in _TABLE_TAGS:
            self._count_setting(tag, attributes)
            return
        self._elements += 1
        self._table_elements[tag] += 1
        if self._table_elements[tag] > MAX_CELLS or self._elements > _MAX_ELEMENTS:
            raise _too_many(_CELLS)
        if tag == "row":
            self._row_began, self._row_width = self._elements, 0
            self._last_row = max(self._last_row, float(attributes.get("r", 0)))
            if self._last_row > LAST_ROW:
                raise MalformedError(_PAST_LAST_ROW)
        elif self._row_began is not None and self._elements - self._row_began > _MAX_ELEMENTS_IN_ROW:
            raise _too_many(f"{LAST_COLUMN:,} cells in a row")
        elif tag == "c" and "r" in attributes:
            self._widen_row(column_index_from_string(attributes["r"].rstrip("0123456789").strip("$")))

    def _widen_row(self, column: int) -> None:
        if column > self._row_width:
            self._spanned += column - self._row_width
            self._row_width = column
        if self._spanned > _MAX_SPANNED:
            raise MalformedError(TOO_WIDE)

    def _count_setting(self, tag: str, attributes: dict[str, str]) -> None:
        self._settings += 1 + sum(map(len, attributes.values())) // _CHARACTERS_IN_SETTING
        if self._settings > MAX_SETTINGS:
            raise _too_many(_SETTINGS)
        if tag == "sheet":
            self._claim_sheet(next((value for key, value in attributes.items() if key.endswith(":id")), ""))
        elif tag == "Relationship" and attributes.get("Type", "").endswith("/worksheet"):
            self._claim_sheet(posixpath.basename(attributes.get("Target", "")))

    def _claim_sheet(self, reference: str) -> None:
        """Refuse sheets that share one part, which would be counted once and read many times."""
        if reference in self._sheets:
            raise MalformedError(DAMAGED)
        self._sheets.add(reference)
