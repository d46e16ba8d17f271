"""Tables in text: comma-, semicolon-, tab- or bar-separated."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from pyrules.core.errors import MalformedError
from pyrules.exchange.grid import MAX_COLUMNS, MAX_ROWS, TOO_LONG, Worksheet, filled_rows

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
    """The text as rows, split at whatever gives the most known headings, or failing that the most cells."""
    if "\0" in text:
        raise MalformedError("not a table; use a CSV, tab-separated or xlsx file")
    text = _without_empty_end(_EXCEL_HINT.sub("", text.lstrip("\ufeff")))
    opening = text.lstrip(_BLANK)[:_CHARACTERS_TO_SNIFF]

    def merit(separator: str) -> tuple[int, int]:
        filled = (cells[:MAX_COLUMNS] for _, cells in _split(opening, separator) if "".join(cells).strip(_BLANK))
        rows = list(islice(filled, _ROWS_TO_SNIFF))
        return max(map(known_headings, rows), default=0), sum(len(cells) > 1 for cells in rows)

    separator = max(SEPARATORS, key=merit)
    return Worksheet("", filled_rows(_split(text, separator)), separator.strip())


def _without_empty_end(text: str) -> str:
    """The text without its last, empty rows, of which a spreadsheet can save a million."""
    filled = len(text.rstrip(_BLANK))
    return text[:filled] + re.split(r"[\r\n]", text[filled:], maxsplit=1)[0]


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, by the number of its first line.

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
