"""A file as rows of text, within the limits on its size. Text may be comma-, semicolon-, tab- or bar-separated."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import islice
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
    """One row of a file, as text."""

    #: As an editor or a spreadsheet numbers it.
    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]


class Worksheet(NamedTuple):
    """One sheet of a workbook, or a whole text file."""

    name: str
    #: The rows that are not empty.
    rows: list[SheetRow]
    #: The separator, if it is a character that people also type inside a cell.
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
    """Return whether the file is an xlsx workbook. Raises MalformedError if it is too large, or cannot be opened."""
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


SEPARATORS = "\t;,|"

_BLANK = f"{SEPARATORS} \r\n"
_ROWS_TO_SNIFF = 100
_CHARACTERS_TO_SNIFF = 50_000
_SPREADSHEET_COLUMNS = 16_384
_MAX_ROWS_WITH_EMPTY = 20 * MAX_ROWS
_LINE_END = re.compile(r"\r\n?|\n")
# Markdown draws one under the headings, and chat apps fence a table in with backticks.
_RULED_LINE = re.compile(r"```[a-z]*\s*|[=:|+ ]*-[-=:|+ ]*")
_EXCEL_HINT = re.compile(r'\A"?sep=.?"?(?=[\r\n])', re.IGNORECASE)


def read_text(text: str, known_headings: Callable[[Sequence[str]], int]) -> Worksheet:
    """Split text into rows, at the separator that gives the most known headings, or failing that the most cells."""
    if "\0" in text:
        raise MalformedError("not a table; use a CSV, tab-separated or xlsx file")
    text = _without_empty_end(_EXCEL_HINT.sub("", text.lstrip("\ufeff")))
    opening = text.lstrip(_BLANK)[:_CHARACTERS_TO_SNIFF]

    def score(separator: str) -> tuple[int, int]:
        filled = (cells[:MAX_COLUMNS] for _, cells in _split(opening, separator) if "".join(cells).strip(_BLANK))
        rows = list(islice(filled, _ROWS_TO_SNIFF))
        return max(map(known_headings, rows), default=0), sum(len(cells) > 1 for cells in rows)

    separator = max(SEPARATORS, key=score)
    return Worksheet("", filled_rows(_split(text, separator)), separator.strip())


def _without_empty_end(text: str) -> str:
    """Return the text without its last, empty rows, of which a spreadsheet can save a million."""
    filled = len(text.rstrip(_BLANK))
    return text[:filled] + re.split(r"[\r\n]", text[filled:], maxsplit=1)[0]


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's cells, with the number of its first line.

    The `csv` module cannot do this: it either refuses a space after a closing quotation mark, or lets a stray one
    swallow the rows below.
    """
    mark = re.escape(separator)
    quoted = rf' *+"(?:[^"]++|"")*+" *+(?![^{mark}\r\n])'
    bare = rf"[^{mark}\r\n]*+"
    cell = re.compile(rf"{mark}(?:({quoted})|({bare}))")
    row = re.compile(rf"(?P<row>(?:{quoted}|{bare})(?:{mark}(?:{quoted}|{bare}))*+)(?:\r\n?|\n|\Z)")
    number = 1
    for count, found in enumerate(row.finditer(text)):
        if count > _MAX_ROWS_WITH_EMPTY:
            raise MalformedError(TOO_LONG)
        line = found["row"].replace("**", "") if separator == "|" else found["row"]  # Markdown's bold.
        if '"' in line:
            cells = (one.groups("") for one in islice(cell.finditer(separator + line), _SPREADSHEET_COLUMNS))
            yield number, [plain or marked.strip()[1:-1].replace('""', '"') for marked, plain in cells]
        elif not _RULED_LINE.fullmatch(line):
            yield number, line.split(separator)
        number += len(_LINE_END.findall(found[0]))
