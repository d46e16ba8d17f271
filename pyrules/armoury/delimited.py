"""Tables in text: comma-, semicolon-, tab- or bar-separated."""

import contextlib
import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from pyrules.armoury.grid import MAX_COLUMNS, MAX_ROWS, TOO_LONG, Sheet, filled_rows
from pyrules.core.errors import MalformedError

SEPARATORS = "\t;,|"

_BLANK = f"{SEPARATORS} \r\n"
_LINES_TO_SNIFF = 100
_MAX_LINES = 20 * MAX_ROWS
_MAX_LINES_IN_A_ROW = 200
_FENCE = re.compile(r"```[a-z]*\s*")
_EXCEL_HINT = re.compile(r'\A"?sep=.?"?(?=[\r\n])', re.IGNORECASE)


def read_text(text: str, known_headings: Callable[[Sequence[str]], int]) -> Sheet:
    """The separator is the one that gives the most known headings, or failing that the most cells."""
    if "\0" in text:
        raise MalformedError("not a table; use a CSV, tab-separated or xlsx file")
    text = _without_empty_end(_EXCEL_HINT.sub("", text.lstrip("\ufeff")))
    lines = list(islice(io.StringIO(text, newline=""), _MAX_LINES + 1))
    if len(lines) > _MAX_LINES:
        raise MalformedError(TOO_LONG)
    opening = list(islice((line for line in lines if line.strip(_BLANK)), _LINES_TO_SNIFF))

    def merit(separator: str) -> tuple[int, int]:
        rows = [cells[:MAX_COLUMNS] for _, cells in _split(opening, separator)]
        return max(map(known_headings, rows), default=0), sum(len(cells) > 1 for cells in rows)

    separator = max(SEPARATORS, key=merit)
    return Sheet("", filled_rows(_split(lines, separator)), separator.strip())


def _without_empty_end(text: str) -> str:
    """A spreadsheet can save a million empty rows under a table."""
    filled = len(text.rstrip(_BLANK))
    return text[:filled] + re.split(r"[\r\n]", text[filled:], maxsplit=1)[0]


def _split(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    at = 0
    while at < len(lines):
        cells, used = _row(lines, at, separator)
        if not _is_ruled_line(lines[at]):
            yield at + 1, cells
        at += used


def _row(lines: list[str], at: int, separator: str) -> tuple[list[str], int]:
    """The cells of the row that starts on this line, and how many lines it takes."""
    if '"' in lines[at]:
        source = lines[at : at + _MAX_LINES_IN_A_ROW]
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
        # A stray quotation mark is part of the text. It must not swallow the rows below.
        with contextlib.suppress(csv.Error):
            return next(reader), reader.line_num
    line = lines[at].replace("**", "") if separator == "|" else lines[at]  # Markdown's bold.
    return line.split(separator), 1


def _is_ruled_line(line: str) -> bool:
    """Markdown draws one under the headings, and chat apps fence a table in with backticks."""
    return bool(_FENCE.fullmatch(line)) or ("---" in line and not line.strip("-=:|+ \r\n"))
