"""Facts that the rules note as they apply, and their wording as lines of an explanation."""

from collections.abc import Iterable, Mapping
from enum import Enum
from functools import lru_cache
from typing import NamedTuple


class Fact(NamedTuple):
    """A note that a rule applied, and by how much. A sum also has the `terms` that make it up."""

    note: Enum
    amount: int = 0
    detail: str = ""
    terms: tuple["Fact", ...] = ()


def tally(note: Enum, *terms: Fact, floor: int | None = None, detail: str = "") -> Fact:
    """Return the sum of the terms as a fact, which lists only the terms that are not 0."""
    total, listed = 0, []
    for term in terms:
        if term.amount:
            total += term.amount
            listed.append(term)
    return Fact(note, total if floor is None else max(floor, total), detail, tuple(listed))


class Phrase(NamedTuple):
    """A note's wording: `{n}` is the amount, `{n:die/dice}` counts it, `{n:+}` signs it."""

    rule: str
    template: str


class Words(NamedTuple):
    """A run of text, and the id of the rule that it links to."""

    text: str
    rule: str


class Line(NamedTuple):
    """One sentence of an explanation. Each run of words leads to the rule behind it."""

    head: Words
    terms: tuple[Words, ...] = ()

    def __str__(self) -> str:
        return " ".join(words.text for words in (self.head, *self.terms))


def signed(number: int) -> str:
    """Return a number with its sign, as "+2", "−1" or "0"."""
    return f"{number:+}".replace("-", "−") if number else "0"


@lru_cache(maxsize=256)
def counted(number: int, one: str, many: str = "") -> str:
    """Return a number with its noun, as "1 die" or "3 dice". The plural adds an s unless `many` gives it."""
    return f"{_figure(number)} {one if number == 1 else many or one + 's'}"


def _figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


class _Amount(int):
    def __format__(self, spec: str) -> str:
        if spec == "+":
            return signed(int(self))
        return counted(int(self), *spec.split("/")) if spec else _figure(int(self))


def explain(facts: Iterable[Fact], phrases: Mapping[Enum, Phrase]) -> tuple[Line, ...]:
    """Return one line of explanation for each fact."""
    return tuple(_line(fact, phrases) for fact in facts)


def _line(fact: Fact, phrases: Mapping[Enum, Phrase]) -> Line:
    def worded(fact: Fact, before: str = "") -> Words:
        rule, template = phrases[fact.note]
        return Words(before + template.format(n=_Amount(fact.amount), detail=fact.detail), rule)

    terms = []
    for place, term in enumerate(fact.terms):
        text, rule = worded(term, "= " if place == 0 else "− " if term.amount < 0 else "+ ")
        terms.append(Words(f"{text} {_Amount(term.amount if place == 0 else abs(term.amount))}", rule))
    return Line(worded(fact), tuple(terms))
