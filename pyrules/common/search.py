"""Searches a rules reference for words in any order, with other endings and near spellings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import compress

from pyrules.contracts.reference import Chapter, Entry, Passage, RuleTable, Statement
from pyrules.core.text import fold

MAX_QUERY = 200
_TITLE_WORTH = 3
_SHORTEST_ROOT = 4
_NEARNESS = 0.8
_WORD = re.compile(r"[^\W_]+")
_STOP_WORDS = re.compile(r"an?|and|are|can|do|does|for|how|i|if|in|is|it|my|of|on|s|the|to|what|when|why|with|works?")
_ENDINGS = ((r"(?<=..)ie[sd]$", "y"), (r"(?<=...)(ing|ed|es|e|(?<!s)s)$", ""), (r"(?<=..)(.)\1$", r"\1"))

# The words of the reference that one word of a query may mean.
Term = frozenset[str]


def entries_of(chapters: Iterable[Chapter]) -> dict[str, Entry]:
    """Return every entry of the reference, by its id."""
    return {rule.id: rule for part in chapters for rule in part.entries}


def search(chapters: Iterable[Chapter], query: str) -> list[Entry]:
    """Return the entries that match, best first.

    Each has only its matching passages, unless its title was asked for.
    """
    entries = entries_of(chapters).values()
    known = {word for entry in entries for word in _words_of(entry)}
    asked = dict.fromkeys(_WORD.findall(fold(query[:MAX_QUERY])))
    wanted = [word for word in asked if not _STOP_WORDS.fullmatch(word)] or asked
    terms = [term for word in wanted if (term := _meanings(word, known))]
    matches = [_match(entry, terms) for entry in entries]
    most = max(in_title + in_text for in_title, in_text, _ in matches)
    found = [
        (-_TITLE_WORTH * in_title - in_text, len(entry.title) if in_title else 0, place, entry)
        for place, (in_title, in_text, entry) in enumerate(matches)
        if in_title or 0 < in_text == most
    ]
    return [entry for *_, entry in sorted(found)]


def _meanings(word: str, known: set[str]) -> Term:
    """Return the known words that start with this one or share its stem, or else those that contain or resemble it."""
    stem = _stem(word)
    starts = (word, stem) if len(stem) >= _SHORTEST_ROOT else word
    if found := [other for other in known if other.startswith(starts) or _stem(other) == stem]:
        return frozenset(found)
    if len(word) < _SHORTEST_ROOT:
        return frozenset()
    # People seldom slip in the first letters, and this keeps "prayer" from finding "player".
    alike = [other for other in known if other.startswith(word[:2])]
    return frozenset([*(other for other in known if word in other), *get_close_matches(word, alike, cutoff=_NEARNESS)])


def _match(entry: Entry, terms: Sequence[Term]) -> tuple[int, int, Entry]:
    """Return how many terms the title has, how many more its best passages have, and the entry with only those."""
    missing = [term for term in terms if term.isdisjoint(_words(entry.title))]
    counts = {line: sum(not term.isdisjoint(_words(line)) for term in missing) for line in _lines_of(entry)}
    most = max(counts.values())
    kept = tuple(_passages_with(entry, {line for line, count in counts.items() if count == most}))
    is_named = all(any(word in term for term in terms) for word in _words(entry.title))
    return len(terms) - len(missing), most, entry if is_named else entry._replace(passages=kept)


def _passages_with(entry: Entry, wanted: set[str]) -> Iterator[Passage]:
    for passage in entry.passages:
        is_wanted = [line in wanted for line in _lines(passage)]
        if any(is_wanted) and isinstance(passage, RuleTable):
            yield passage._replace(rows=tuple(compress(passage.rows, is_wanted)))
        elif any(is_wanted):
            yield passage


def _lines(passage: Passage) -> list[str]:
    """Return a passage's text, or that of each row of a table."""
    if isinstance(passage, RuleTable):
        return [" ".join((passage.caption, *compress(passage.columns, row), *row)) for row in passage.rows]
    return [f"{passage.origin} {passage.text}" if isinstance(passage, Statement) else passage.text]


@lru_cache(maxsize=256)
def _lines_of(entry: Entry) -> list[str]:
    return [line for passage in entry.passages for line in _lines(passage)]


@lru_cache(maxsize=256)
def _words_of(entry: Entry) -> frozenset[str]:
    return _words(entry.title).union(*map(_words, _lines_of(entry)))


@lru_cache(maxsize=4096)
def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(fold(text)))


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    for ending, plain in _ENDINGS:
        word = re.sub(ending, plain, word)
    return word
