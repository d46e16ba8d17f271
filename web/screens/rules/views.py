"""A reference's entries as HTML."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby

import htpy as h
from markupsafe import Markup

from pyrules.common.search import entries_of
from pyrules.contracts.reference import Entry, Note, Origin, Passage, RuleTable
from pyrules.core.facts import counted
from web.screens.rules.edition import Changes, Edition, Line, stretches
from web.ui.widgets import button, card, fold, table

# A table with more columns, or longer figures, would not fit a phone, so its rows are stacked.
MAX_COLUMNS = 3
LONGEST_CELL = 20
_CHANGED = h.span(".badge.origin", data_origin="table")["Changed"]


def _mark(origin: Origin | None) -> h.Element:
    return h.span(".badge.origin", data_origin=origin.name.lower() if origin else "note")[origin or "Note"]


def key(sources: Mapping[Origin, str], changed_by: str) -> h.Element:
    meanings = {**sources, Origin.RULING: "where neither says"}
    return h.ul(".origins.note")[
        [h.li[_mark(origin), " ", meaning] for origin, meaning in meanings.items()],
        changed_by and h.li[_CHANGED, f" by {changed_by}"],
    ]


def element_id(game: str, entry: Entry) -> str:
    return f"rule-{game}-{entry.id}"


def count(found: Sequence[Entry]) -> str:
    return counted(len(found), "match", "matches") if found else "No rule mentions that"


def contents(book: Edition) -> h.Node:
    def folded(entry: Entry) -> h.Element:
        title = entry.title, entry.id in book.changes and _CHANGED
        return fold(element_id(book.game, entry), title, passages(book, entry))

    return h.div(".columns")[
        (h.section(".card.stack.chapter")[h.h3[title], [*map(folded, entries)]] for title, entries in book.chapters)
    ]


def result(book: Edition, entry: Entry) -> h.Element:
    is_whole = entry == entries_of(book.chapters)[entry.id]
    rest = not is_whole and button("In full", "rules.show", f"{book.game}/{entry.id}", look="quiet")
    return card(None, h.div(".row")[h.h3(".grow")[entry.title], rest], passages(book, entry))


def passages(book: Edition, entry: Entry) -> Markup:
    changes = book.changes.get(entry.id)
    return _passages(entry, changes) if changes else _unchanged(entry)


@lru_cache(maxsize=128)
def _unchanged(entry: Entry) -> Markup:
    return _passages(entry, Changes({}, ()))


def _passages(entry: Entry, changes: Changes) -> Markup:
    """An entry's text. Neighbours of one origin share their mark."""
    runs = groupby(entry.passages, key=lambda passage: None if isinstance(passage, Note) else passage.origin)
    return Markup(
        h.fragment[
            [h.div(".passages")[_mark(origin), [_passage(one, changes) for one in run]] for origin, run in runs],
            [h.p(".note")["The source also has: ", " ".join(line)] for line in changes.dropped],
        ]
    )


def _passage(passage: Passage, changes: Changes) -> h.Node:
    if not isinstance(passage, RuleTable):
        return h.p[_marked((passage.text,), changes)]
    caption, rows = h.p(".caption")[_marked((passage.caption,), changes)], passage.rows
    is_brief = all(len(cell) <= LONGEST_CELL for _, *cells in rows for cell in cells)
    if is_brief and len(passage.columns) <= MAX_COLUMNS:
        drawn = table(passage.caption, passage.columns, (_marked(row, changes) for row in rows))
        return passage.caption not in passage.columns and caption, drawn
    return caption, h.ul(".stacked-rows")[(_stacked(passage.columns, _marked(row, changes)) for row in rows)]


def _stacked(columns: Line, row: Sequence[h.Node]) -> h.Element:
    (_, name), *cells = zip(columns, row, strict=True)
    return h.li[h.strong[name], h.dl[(h.div[h.dt[column], h.dd[cell]] for column, cell in cells if cell)]]


def _marked(line: Line, changes: Changes) -> Sequence[h.Node]:
    """A line's cells, with what the table has changed picked out, and the source's words after it."""
    source = changes.sources.get(line, line)
    if len(source) != len(line):
        return [_changed(line[0], "your table's own"), *line[1:]]
    return [cell if cell == was else _compared(cell, was) for cell, was in zip(line, source, strict=True)]


def _compared(cell: str, source: str) -> Markup:
    return Markup(" ").join(
        text if text == was else _changed(text, f"source: {was.rstrip('.,;')}" if was else "not in the source")
        for text, was in stretches(cell, source)
    )


def _changed(text: str, remark: str) -> Markup:
    words = text.rstrip(".,;")
    return Markup(h.fragment[h.mark[words], h.small(".source")[f" ({remark})"], text[len(words) :]])
