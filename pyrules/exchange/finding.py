"""Finding the tables in a file: one under another, side by side, or mixed in one list."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import attrs

from pyrules.common.columns import term
from pyrules.contracts.importing import NAME, Actor, AnyKind, SheetCell
from pyrules.core.errors import MalformedError
from pyrules.core.fields import Text
from pyrules.core.records import Gear, fields_of
from pyrules.core.text import decode, parse_json
from pyrules.exchange.grid import MAX_ROWS, TOO_LONG, SheetRow, Worksheet, is_workbook, read_text
from pyrules.exchange.sets import RecordSet, read_set
from pyrules.exchange.tables import UNKNOWN, ColumnLayout, Headings, Remark, SheetTable, has_figure, preset_named

_SORTING_HEADINGS = ("type", "kind", "category", "class")
#: Fate Core's "Weapon:2" and "Armor:1" say what a row is, in the column for either figure.
_RATINGS = ("damage", "rating")
_RATED_KIND = re.compile(r"(weapon|armou?r) ?: ?\+?[0-9]+", re.IGNORECASE)
#: A sheet's first headings are within so many rows of its top.
_TOP_ROWS = 10
#: JSON in a code fence, or under a comment, goes to the reader that can say what is wrong with it.
_JSON = re.compile(r"\ufeff?\s*(?:(?:```|//).*\n\s*)?(?:\[\s*)?\{")


class Found(NamedTuple):
    """The tables and Foundry actors that were found in a file."""

    tables: list[SheetTable]
    #: Titles, and other text that is in no table.
    skipped: list[Remark]
    actors: Sequence[Actor] = ()


def find_gear(
    source: str | bytes, headings: Headings, from_json: Callable[[object], RecordSet | Found] = read_set
) -> RecordSet | Found:
    """Return the set or the tables in text, or in a file's bytes.

    Raises MalformedError if there are none, or past a limit.
    """
    if is_workbook(source) and isinstance(source, bytes):
        from pyrules.exchange.xlsx import read_workbook

        return _tables(read_workbook(source), headings)
    text = source if isinstance(source, str) else decode(source)
    if is_json(text):
        return from_json(parse_json(text))
    return _tables([read_text(text, headings.count_known)], headings)


def is_json(text: str) -> bool:
    """Return whether a text is meant as JSON, and not as a table."""
    return bool(_JSON.match(text))


def _tables(sheets: list[Worksheet], headings: Headings) -> Found:
    found, room = Found([], []), MAX_ROWS
    for sheet in (part for whole in sheets for part in _side_by_side(whole, headings)):
        pieces = list(_pieces(sheet, headings))
        if not any(isinstance(piece, SheetTable) for piece in pieces):
            pieces = _lists_of_names(sheet, headings) or _unrecognised(sheet, headings)
        for piece in pieces:
            if isinstance(piece, SheetRow):
                found.skipped.append(Remark(sheet.name, piece.number, piece.filled[0], "not part of a table"))
            elif (room := room - len(piece.rows)) < 0:
                raise MalformedError(TOO_LONG)
            else:
                found.tables.extend(_by_kind(piece, headings))
    if not found.tables:
        example = "Damage" if issubclass(headings.kinds[0].record, Gear) else "Side"
        advice = (
            f"it needs headings such as Name and {example}, and rows under them, parted by tabs, commas or semicolons"
        )
        raise MalformedError(f"no table found; {advice}" if found.skipped else "it is empty")
    return found


def _side_by_side(sheet: Worksheet, headings: Headings) -> Iterator[Worksheet]:
    """Yield the sheet cut at each empty column that has a table's headings on both sides."""
    filled = {place for row in sheet.rows for place, cell in enumerate(row.cells) if cell}

    def has_table(start: int, end: int) -> bool:
        layouts = (headings.recognise(row.cells[start:end]) for row in sheet.rows[:_TOP_ROWS])
        return any(layout and layout.known > 1 and NAME in layout.meanings for layout in layouts)

    edges = [*(place for place in sorted(filled) if place - 1 not in filled), max(filled, default=0) + 1]
    starts = [start for start, end in pairwise(edges) if has_table(start, end)] if len(edges) > 2 else []
    if len(starts) < 2:
        yield sheet
        return
    for start, end in pairwise([0, *starts[1:], edges[-1]]):
        rows = [SheetRow(number, cells[start:end]) for number, cells in sheet.rows if any(cells[start:end])]
        yield sheet._replace(rows=rows)


def _pieces(sheet: Worksheet, headings: Headings) -> Iterator[SheetTable | SheetRow]:
    """Yield the sheet cut at each heading row, into tables and the rows that belong to none."""
    layouts = dict(_heading_rows(sheet, headings))
    starts = [*layouts, len(sheet.rows)]
    loose = sheet.rows[: starts[0]]
    for start, end in pairwise(starts):
        top, *rows = sheet.rows[start:end]
        title = loose[-1].filled[0] if loose else ""
        yield from loose
        # A lone cell just above the next heading row is that table's title, unless it names a preset.
        lone = rows[-1].filled if rows and end < len(sheet.rows) else []
        loose = [rows.pop()] if len(lone) == 1 and not preset_named(layouts[start].kind, lone[0]) else []
        yield attrs.evolve(_table(sheet, top.cells, rows, layouts[start]), title=title) if rows else top
    yield from loose


def _heading_rows(sheet: Worksheet, headings: Headings) -> Iterator[tuple[int, ColumnLayout]]:
    """Yield each row that starts a table, by its place in the sheet."""
    above: SheetTable | None = None
    for place, row in enumerate(sheet.rows):
        layout = headings.recognise(row.cells)
        if layout and not (above and _continues(above, row, layout)):
            above = SheetTable(sheet, row.cells, (), layout)
            yield place, layout


def _continues(table: SheetTable, row: SheetRow, as_headings: ColumnLayout) -> bool:
    """Return whether a row that looks like headings is data of the table above, like "Buckler, Shield, special"."""
    kind, meanings = table.layout
    figures = {key for key, field in fields_of(kind.record).items() if not isinstance(field.kind, Text)}
    readers = {column.key: column.read for column in kind.columns if column.key in figures}
    for text, heading, key in zip(row.cells, table.headings, meanings, strict=False):
        with suppress(MalformedError):
            if text and key in readers and list(readers[key](SheetCell(text, heading))):
                return True
    names = meanings.index(NAME) if NAME in meanings else 0
    if as_headings.meanings[names : names + 1] == (NAME,):
        return False
    pairs = zip(table.headings, as_headings.meanings, strict=False)
    says_its_kind = any(term(heading) in _SORTING_HEADINGS and meaning == NAME for heading, meaning in pairs)
    return as_headings.known - says_its_kind < 2


def _lists_of_names(sheet: Worksheet, headings: Headings) -> list[SheetTable | SheetRow]:
    """Read a sheet that only lists presets' names, as a table for each kind. Headings such as "Armour" are optional."""
    lone = [SheetRow(row.number, (*row.filled,)) for row in sheet.rows if len(row.filled) == 1]
    presets = (preset_named(kind, row.cells[0]) for row in lone for kind in headings.kinds)
    if len(lone) < len(sheet.rows) or not any(presets):
        return []
    kind = headings.kinds[0]
    lists: dict[str, tuple[AnyKind, list[SheetRow]]] = {}
    for row in lone:
        owners = [one for one in (kind, *headings.kinds) if preset_named(one, row.cells[0])]
        headed = [one for one in headings.kinds if NAME in headings.layout(one, row.cells).meanings]
        kind = next(iter(owners or headed), kind)
        if not headed or (owners and row is not lone[0]):
            lists.setdefault(kind.key, (kind, []))[1].append(row)
    return [SheetTable(sheet, (kind.label,), tuple(rows), ColumnLayout(kind, (NAME,))) for kind, rows in lists.values()]


def _unrecognised(sheet: Worksheet, headings: Headings) -> list[SheetTable | SheetRow]:
    """Return a table whose headings are unknown or missing, for the user to explain."""
    start = next((place for place, row in enumerate(sheet.rows) if len(row.filled) > 1), len(sheet.rows))
    rows = sheet.rows[start:]
    if rows and has_figure(rows[0].cells):
        cells = ("",) * len(rows[0].cells)
    elif len(rows) > 1:
        cells = rows.pop(0).cells
    else:
        return [*sheet.rows]
    table = _table(sheet, cells, rows, headings.layout(headings.kinds[0], cells))
    return [*sheet.rows[:start], attrs.evolve(table, recognised=False)]


def _table(sheet: Worksheet, cells: tuple[str, ...], rows: list[SheetRow], layout: ColumnLayout) -> SheetTable:
    # Where a stray comma cannot be the cause, cells past the last heading are columns without one.
    unheaded = 0 if sheet.separator else max(len(row.cells) for row in rows) - len(cells)
    padded = ColumnLayout(layout.kind, layout.meanings + (UNKNOWN,) * unheaded)
    return SheetTable(sheet, cells + ("",) * unheaded, tuple(rows), padded).with_names()


def _by_kind(table: SheetTable, headings: Headings) -> Iterator[SheetTable]:
    """Split a table by kind of gear, where a column such as Type says whether each row is a weapon or armour."""
    sorting = [place for place, heading in enumerate(table.headings) if term(heading) in _SORTING_HEADINGS]
    own = table.layout.kind
    kinds = {term(label): kind for kind in headings.kinds for label in (kind.label, kind.plural)}
    rows: dict[str, list[SheetRow]] = {}
    for row in table.rows:
        words = [term(cell) for place in sorting for cell in row.cells[place : place + 1]]
        ratings = (cell for cell, meaning in zip(row.cells, table.layout.meanings, strict=False) if meaning in _RATINGS)
        words += [term(found[1]) for found in map(_RATED_KIND.fullmatch, ratings) if found]
        rows.setdefault(next((kinds[word] for word in words if word in kinds), own).key, []).append(row)
    for kind in headings.kinds:
        if kind.key in rows:
            layout = table.layout if kind is own else headings.layout(kind, table.headings)
            yield attrs.evolve(table, rows=tuple(rows[kind.key]), layout=layout).with_names()
