"""The rules on paper: a cheat sheet of two pages, or all of them."""

from collections.abc import Collection

from pyrules.common.search import entries_of
from pyrules.contracts.reference import Entry, Note, Origin, RuleTable
from pyrules.core.differences import differences
from pyrules.core.records import Record
from pyrules.rulesets import ruleset
from web.games import game_views
from web.ui import html as h
from web.ui.passages import key, passages
from web.ui.rulebook import Rulebook

# A table with a row of more characters than this does not fit a column of the page.
_LONGEST_ROW = 55


def cheat_sheet(book: Rulebook, rulings: Record, title: str) -> h.Element:
    """Return the odds and the rules that a table needs most, with its own numbers and no remarks."""
    views, rules = game_views(book.game).printing(), entries_of(book.chapters)
    odds = Entry("odds", "Exact odds", tuple(views.odds_tables(rulings)))
    chosen = [odds, *(_abridged(rules[rule], views.LEFT_OUT) for rule in views.CHEAT_SHEET)]
    changes = "; ".join(map(str, differences(type(rulings)(), rulings)))
    return h.article(".cheat-sheet")[
        h.h2[f"{title}: cheat sheet"],
        changes and h.p[h.strong["Changed from the source. "], changes],
        h.div(".paper-columns")[(_rule(book, entry) for entry in chosen if not _is_large(entry))],
        (_rule(book, entry) for entry in chosen if _is_large(entry)),
        _credit(book),
    ]


def all_rules(book: Rulebook, title: str) -> h.Element:
    """Return the whole reference, with nothing folded."""
    return h.article(".all-rules")[
        h.h2[f"{title}: the rules"],
        key(ruleset(book.game).reference().SOURCES, "this table" if book.changes else ""),
        [h.section[h.h3[name], [_rule(book, entry, h.h4) for entry in entries]] for name, entries in book.chapters],
        _credit(book),
    ]


def _rule(book: Rulebook, entry: Entry, heading: h.Element = h.h3) -> h.Element:
    return h.section(".paper-rule")[heading[entry.title], passages(book, entry, may_stack=False)]


def _abridged(entry: Entry, left_out: Collection[RuleTable]) -> Entry:
    kept = (each for each in entry.passages if not isinstance(each, Note) and each not in left_out)
    return entry._replace(passages=tuple(kept))


def _is_large(entry: Entry) -> bool:
    tables = (each for each in entry.passages if isinstance(each, RuleTable))
    return any(len("".join(row)) > _LONGEST_ROW for table in tables for row in table.rows)


def _credit(book: Rulebook) -> h.Element:
    sources = ruleset(book.game).reference().SOURCES
    told = f"House rules {sources[Origin.HOUSE]}. Base game: {sources[Origin.BASE]}."
    return h.p(".paper-credit")[told, " Put in other words by pyrules, which is unofficial, with rulings of its own."]
