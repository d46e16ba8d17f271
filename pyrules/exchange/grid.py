"""A file as rows of text, and the limits on its size."""

import io
import unicodedata
import zipfile
from collections.abc import Container, Iterable
from typing import NamedTuple

from pyrules.core.errors import MalformedError

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 20 * MEGABYTE
MAX_ROWS = 5000
MAX_COLUMNS = 200
#: Titles and headings do not count as rows, so reading stops a little past the limit.
MAX_FILLED_LINES = MAX_ROWS + 200

TOO_LARGE = f"larger than {MAX_BYTES // MEGABYTE} MB, the limit for a table; split it into smaller files"
TOO_LONG = f"more than {MAX_ROWS:,} rows, the limit for a table; split it into smaller files"
TOO_WIDE = f"more than {MAX_COLUMNS} columns, the limit for a table"

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_EXCEL = b"\xd0\xcf\x11\xe0"
_INVISIBLE = "\ufeff\u200b\u2060\u200e\u200f\x1a"


class SheetRow(NamedTuple):
    #: As an editor or a spreadsheet numbers it.
    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Worksheet(NamedTuple):
    name: str
    #: The rows that are not empty.
    rows: list[SheetRow]
    #: What parts the cells, if it is a character that people also type inside a cell.
    separator: str = ""
    #: The numbers of the rows that a spreadsheet does not show.
    hidden: Container[int] = ()


def filled_rows(lines: Iterable[tuple[int, list[str]]], most: int = MAX_FILLED_LINES) -> list[SheetRow]:
    """Tidy each numbered line of cells, and leave out those with nothing in them."""
    rows: list[SheetRow] = []
    for number, cells in lines:
        if "".join(cells[MAX_COLUMNS:]).strip():
            raise MalformedError(TOO_WIDE)
        tidied = tuple(map(_tidy, cells[:MAX_COLUMNS]))
        if any(tidied):
            rows.append(SheetRow(number, tidied))
        if len(rows) > most:
            raise MalformedError(TOO_LONG)
    return rows


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).strip().strip(_INVISIBLE).strip()


def is_workbook(source: str | bytes) -> bool:
    """Whether reading this needs openpyxl. A file that is past a limit is refused without it."""
    if len(source) > MAX_BYTES or (isinstance(source, str) and len(source.encode(errors="replace")) > MAX_BYTES):
        raise MalformedError(TOO_LARGE)
    if isinstance(source, str):
        return False
    if source.startswith(_OLD_OR_LOCKED_EXCEL):
        raise MalformedError("an old .xls file, or one with a password; save it as xlsx or CSV, with no password")
    if not source.startswith(_ZIP):
        return False
    try:
        with zipfile.ZipFile(io.BytesIO(source)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise MalformedError("this xlsx file is damaged or was cut short; save it again") from None
    # zipfile never unpacks more than a member's stated size.
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        limit = f"{MAX_UNPACKED_BYTES // MEGABYTE} MB"
        raise MalformedError(f"unpacks to more than {limit}, the limit for an xlsx file; save the table as CSV")
    if not any(member.filename.startswith("xl/") for member in members):
        raise MalformedError("not an xlsx file; save the table as xlsx or CSV")
    return True
