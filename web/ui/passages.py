"""A reference's entries as HTML."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from pyrules.contracts.reference import Entry, Note, Origin, Passage, RuleTable
from pyrules.core.text import mid_sentence
from web.ui import html as h
from web.ui.rulebook import AuthorsNote, Changes, Line, Rulebook, stretches
from web.ui.widgets import spaced, table

# A table with more columns, or longer figures, would not fit a phone, so its rows are stacked.
MAX_COLUMNS = 3
LONGEST_CELL = 20
CHANGED = h.span(".badge.origin", data_origin="table")["Changed"]


def _mark(origin: str, label: str) -> h.Element:
    return h.span(".badge.origin", data_origin=origin.lower())[label]


def _mark_of(passage: Passage) -> h.Element:
    if isinstance(passage, AuthorsNote):
        return _mark("table", "Author's note")
    return _mark("note", "Note") if isinstance(passage, Note) else _mark(passage.origin.name, passage.origin)


def key(sources: Mapping[Origin, str], changed_by: str) -> h.Element:
    """Return the key to the marks that say where each rule comes from."""
    meanings = {**sources, Origin.RULING: "where neither says"}
    return h.ul(".origins.note")[
        [h.li[_mark(origin.name, origin), " ", meaning] for origin, meaning in meanings.items()],
        changed_by and h.li[CHANGED, f" by {changed_by}"],
    ]


def passages(book: Rulebook, entry: Entry, *, may_stack: bool = True) -> h.Element:
    """Return a rule's text, with what differs from the source's marked. Paper has room for tables as they are."""
    changes = book.changes.get(entry.id)
    return _passages(entry, changes, may_stack) if changes else _unchanged(entry, may_stack)


@lru_cache(maxsize=128)
def _unchanged(entry: Entry, may_stack: bool) -> h.Element:
    return _passages(entry, Changes({}, ()), may_stack)


def _passages(entry: Entry, changes: Changes, may_stack: bool) -> h.Element:
    """Draw an entry's text. Neighbours of one origin share their mark."""
    runs = groupby(entry.passages, key=_mark_of)
    return h.fragment[
        [h.div(".passages")[mark, [_passage(one, changes, may_stack) for one in run]] for mark, run in runs],
        [h.p(".note")["The source also has: ", " ".join(line)] for line in changes.dropped],
    ]


def _passage(passage: Passage, changes: Changes, may_stack: bool) -> h.Node:
    if not isinstance(passage, RuleTable):
        return h.p[_marked((passage.text,), changes)]
    caption, rows = h.p(".caption")[_marked((passage.caption,), changes)], passage.rows
    is_brief = all(len(cell) <= LONGEST_CELL for _, *cells in rows for cell in cells)
    if not may_stack or (is_brief and len(passage.columns) <= MAX_COLUMNS):
        drawn = table(passage.caption, passage.columns, (_marked(row, changes) for row in rows))
        return passage.caption not in passage.columns and caption, drawn
    return caption, h.ul(".stacked-rows")[(_stacked(passage.columns, _marked(row, changes)) for row in rows)]


def _stacked(columns: Line, row: Sequence[h.Node]) -> h.Element:
    (_, name), *cells = zip(columns, row, strict=True)
    return h.li[h.strong[name], h.dl[(h.div[h.dt[column], h.dd[cell]] for column, cell in cells if cell)]]


def _marked(line: Line, changes: Changes) -> Sequence[h.Node]:
    """Return a line's cells, with what the table has changed picked out, and the source's words after it."""
    source = changes.sources.get(line, line)
    if len(source) != len(line):
        return [_changed(line[0], "your table's own"), *line[1:]]
    return [cell if cell == was else _compared(cell, was) for cell, was in zip(line, source, strict=True)]


def _compared(cell: str, source: str) -> h.Element:
    return spaced(
        text if text == was else _changed(text, f"source: {was.rstrip('.,;')}" if was else "not in the source")
        for text, was in stretches(cell, source)
    )


def _changed(text: str, remark: str) -> h.Element:
    words = text.rstrip(".,;")
    return h.fragment[h.mark[words], h.small(".source")[f" ({remark})"], text[len(words) :]]


def plain_text(entry: Entry) -> str:
    """Return a rule as lines of text for a chat."""
    lines = [entry.title]
    for passage in entry.passages:
        if isinstance(passage, RuleTable):
            lines += [f"{passage.caption}:", *(f"• {_row_in_words(passage.columns, row)}" for row in passage.rows)]
        else:
            lines.append(f"• {passage.text}")
    return "\n".join(lines)


def _row_in_words(columns: Line, row: Line) -> str:
    (_, name), *cells = zip(columns, row, strict=True)
    return f"{name}: " + ", ".join(f"{mid_sentence(column)} {cell}" for column, cell in cells if cell)
