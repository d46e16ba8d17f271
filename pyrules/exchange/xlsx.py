"""Excel workbooks. Only this module and `xlsx_limits` import openpyxl, so import it late."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from functools import cached_property
from typing import cast

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._read_only import ReadOnlyWorksheet
from openpyxl.worksheet.formula import ArrayFormula, DataTableFormula

from pyrules.core.errors import MalformedError
from pyrules.exchange.grid import (
    MAX_BYTES,
    MAX_FILLED_LINES,
    TOO_LARGE,
    SheetRow,
    Worksheet,
    filled_rows,
)
from pyrules.exchange.xlsx_limits import DAMAGED, check_size

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')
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
    """A formula's saved result, or else the formula, so that its row is refused and not given a default."""
    return result if result.value is not None or result.data_type == "str" else formula


def _text(value: object) -> str:
    """A value as the spreadsheet shows it: 15 digits hide what a formula's arithmetic leaves over."""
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
    """The rows, with a cell that is merged down over several of them repeated in each."""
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
