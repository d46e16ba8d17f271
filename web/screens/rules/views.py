"""A reference's entries as HTML."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby

import htpy as h
from markupsafe import Markup

from pyrules.contracts.reference import Chapter, Entry, Note, Origin, Passage, RuleTable
from pyrules.core.facts import counted
from web.ui.widgets import button, card, fold, table

# A table with more columns, or longer figures, would not fit a phone, so its rows are stacked.
MAX_COLUMNS = 3
LONGEST_CELL = 20


def _mark(origin: Origin | None) -> h.Element:
    return h.span(".badge.origin", data_origin=origin.name.lower() if origin else "note")[origin or "Note"]


def key(sources: Mapping[Origin, str]) -> h.Element:
    meanings = {**sources, Origin.RULING: "where neither says"}
    return h.ul(".origins.note")[[h.li[_mark(origin), " ", meaning] for origin, meaning in meanings.items()]]


def element_id(game: str, entry: Entry) -> str:
    return f"rule-{game}-{entry.id}"


def count(found: Sequence[Entry]) -> str:
    return counted(len(found), "match", "matches") if found else "No rule mentions that"


@cache
def contents(game: str, chapters: tuple[Chapter, ...]) -> Markup:
    def folded(entry: Entry) -> h.Element:
        return fold(element_id(game, entry), entry.title, passages(entry))

    cards = (h.section(".card.stack.chapter")[h.h3[title], [*map(folded, entries)]] for title, entries in chapters)
    return Markup(h.fragment[cards])


def result(game: str, entry: Entry, *, whole: bool) -> h.Element:
    rest = not whole and button("In full", "rules.show", f"{game}/{entry.id}", look="quiet")
    return card(None, h.div(".row")[h.h3(".grow")[entry.title], rest], passages(entry))


def passages(entry: Entry) -> h.Node:
    """An entry's text. Neighbours of one origin share their mark."""
    runs = groupby(entry.passages, key=lambda passage: None if isinstance(passage, Note) else passage.origin)
    return [h.div(".passages")[_mark(origin), [*map(_passage, run)]] for origin, run in runs]


def _passage(passage: Passage) -> h.Node:
    if not isinstance(passage, RuleTable):
        return h.p[passage.text]
    caption = h.p(".caption")[passage.caption]
    is_brief = all(len(cell) <= LONGEST_CELL for _, *cells in passage.rows for cell in cells)
    if is_brief and len(passage.columns) <= MAX_COLUMNS:
        return passage.caption not in passage.columns and caption, table(passage.caption, passage.columns, passage.rows)
    return caption, h.ul(".stacked-rows")[(_stacked(passage.columns, row) for row in passage.rows)]


def _stacked(columns: tuple[str, ...], row: tuple[str, ...]) -> h.Element:
    (_, name), *cells = zip(columns, row, strict=True)
    return h.li[h.strong[name], h.dl[(h.div[h.dt[column], h.dd[cell]] for column, cell in cells if cell)]]
