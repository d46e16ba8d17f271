"""Searching a rules reference."""

from collections.abc import Iterable, Iterator

from pyrules.contracts.reference import (
    Chapter,
    Entry,
    Passage,
    RuleTable,
    Statement,
    entries_of,
)
from pyrules.core.text import fold


def search(chapters: Iterable[Chapter], query: str) -> list[Entry]:
    """Whole entries whose title has every word, closest first, then the others cut down to what has."""
    words = fold(query).split()
    titled, mentioning = [], []
    for rule in entries_of(chapters).values():
        missing = [word for word in words if not _mentions([word], rule.title)]
        if not missing:
            titled.append(rule)
        elif passages := tuple(_matching(rule.passages, missing)):
            mentioning.append(rule._replace(passages=passages))
    return sorted(titled, key=lambda rule: len(rule.title)) + mentioning


def _matching(passages: Iterable[Passage], words: list[str]) -> Iterator[Passage]:
    for passage in passages:
        if isinstance(passage, RuleTable):
            if rows := tuple(row for row in passage.rows if _mentions(words, passage.caption, *row)):
                yield passage._replace(rows=rows)
        elif _mentions(words, passage.text, passage.origin if isinstance(passage, Statement) else ""):
            yield passage


def _mentions(words: list[str], *texts: str) -> bool:
    folded = fold(" ".join(texts).replace("−", "-"))
    return all(word in folded for word in words)
