"""A game's reference under a table's rulings, and what differs in it from the source's."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from pyrules.common.search import entries_of
from pyrules.contracts.reference import Chapter, Entry, Note, RuleTable, Written
from pyrules.core.records import Record
from pyrules.rulesets import ruleset

# Sentences less alike than this are quoted whole, as their words would not line up.
_ALIKE = 0.7

#: A sentence or a caption alone, or the cells of a row.
Line = tuple[str, ...]


class AuthorsNote(Note):
    """What the author of an edition has to say about a rule."""


class Changes(NamedTuple):
    """How an entry differs from the source's."""

    #: The source's form of each changed line, which is empty for a line of the table's own.
    sources: Mapping[Line, Line]
    dropped: tuple[Line, ...]


class Rulebook(NamedTuple):
    """One game's rules as a table plays them."""

    game: str
    chapters: tuple[Chapter, ...]
    #: By id, for the entries that differ.
    changes: Mapping[str, Changes]


class Stretch(NamedTuple):
    """Some words, and the source's in their place."""

    text: str
    source: str


def rulebook(game: str, rulings: Record, notes: Mapping[str, str]) -> Rulebook:
    """Return a game's reference with these rulings' figures, and an author's notes after the rules of those ids."""

    def noted(entry: Entry) -> Entry:
        paragraphs = filter(str.strip, notes.get(entry.id, "").splitlines())
        return entry._replace(passages=(*entry.passages, *map(AuthorsNote, paragraphs)))

    book = _under(game, rulings)
    return book._replace(chapters=tuple(Chapter(title, tuple(map(noted, rules))) for title, rules in book.chapters))


@lru_cache(maxsize=4)
def _under(game: str, rulings: Record) -> Rulebook:
    reference = ruleset(game).reference()
    chapters = reference.under(rulings) if isinstance(reference, Written) else reference.CHAPTERS
    source = entries_of(reference.CHAPTERS)
    changed = (entry for entry in entries_of(chapters).values() if entry != source[entry.id])
    return Rulebook(game, chapters, {entry.id: _changes(source[entry.id], entry) for entry in changed})


def _changes(source: Entry, entry: Entry) -> Changes:
    old, new = list(_lines(source)), list(_lines(entry))
    pairs = [
        pair
        for tag, old_start, old_end, start, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        if tag != "equal"
        for pair in zip_longest(new[start:end], old[old_start:old_end], fillvalue=())
    ]
    return Changes({line: was for line, was in pairs if line}, tuple(was for line, was in pairs if not line))


def _lines(entry: Entry) -> Iterator[Line]:
    for passage in entry.passages:
        yield from ((passage.caption,), *passage.rows) if isinstance(passage, RuleTable) else [(passage.text,)]


def stretches(text: str, source: str) -> list[Stretch]:
    """Return the text, cut wherever it starts or stops agreeing with the source's."""
    old, new = source.split(), text.split()
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    if matcher.ratio() < _ALIKE:
        return [Stretch(text, source)]
    return [Stretch(" ".join(new[c:d]), " ".join(old[a:b])) for _, a, b, c, d in matcher.get_opcodes()]
