"""Refusing an xlsx that is small on disk but would cost openpyxl too much time or memory."""

import io
import posixpath
import zipfile
from collections import Counter
from typing import IO
from xml.parsers import expat

from openpyxl.utils import column_index_from_string

from pyrules.core.errors import MalformedError
from pyrules.exchange.grid import MAX_COLUMNS, MAX_FILLED_LINES, TOO_WIDE

DAMAGED = "this xlsx file is damaged; open it in a spreadsheet and save it again"
MAX_CELLS = 250_000
MAX_SETTINGS = 30_000
#: Excel's own limits.
LAST_ROW = 1_048_576
LAST_COLUMN = 16_384

_CELLS = f"{MAX_CELLS:,} cells, counting empty ones that are formatted"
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
    census = _Census()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # A file of millions of elements is known by its brackets, at a small part of the cost of parsing it.
        if sum(archive.read(member).count(b"<") for member in archive.infolist()) > 2 * (_MAX_ELEMENTS + MAX_SETTINGS):
            raise _too_many(f"{MAX_CELLS:,} cells or {_SETTINGS}")
        for member in archive.infolist():
            with archive.open(member) as part:
                census.count(part)


def _too_many(what: str) -> MalformedError:
    return MalformedError(f"more than {what}, the limit for an xlsx file; save the table as CSV")


class _Census:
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
                raise MalformedError(f"it has a row numbered past {LAST_ROW:,}, the last in a spreadsheet")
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
