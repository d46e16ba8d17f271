"""CSV in which users' text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable

# Without this mark, Excel reads a CSV file in the computer's legacy encoding.
BYTE_ORDER_MARK = "\ufeff"

# Text that only looks guarded is guarded again, so that `unguarded` can tell the two apart.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    """Return the rows as a CSV file. Text that a spreadsheet would run as a formula gains an apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) for cell in row] for row in rows)
    return BYTE_ORDER_MARK + text.getvalue().replace("\0", "")  # Our importer refuses a file with a null.


def unguarded(cell: str) -> str:
    """Return the text that `to_csv` was given for this cell."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
