"""Recognising a table's heading row, and what each heading means."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from pyrules.common.columns import LONGEST_TERM, term
from pyrules.contracts.tables import NAME, AnyKind, Column
from pyrules.core.text import fold

#: What a column means when it is not one of its kind's: text for the notes, or nothing.
UNKNOWN = "unknown"
LEFT_OUT = "left-out"

_FIGURE = re.compile(r"'?[-+−–]? ?[0-9]+(?:[.,][0-9]*)?|[-−–—]")
_NOT_LETTERS = re.compile(r"[\W_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


class ColumnLayout(NamedTuple):
    kind: AnyKind
    #: For each column of the table: a `Column.key` of the kind, UNKNOWN or LEFT_OUT.
    meanings: tuple[str, ...]

    @property
    def known(self) -> int:
        return len(set(self.meanings) - {UNKNOWN})


def bare(text: str) -> str:
    """The `term`, without an aside such as "(dice)"."""
    return term(_ASIDE.sub("", text[: 2 * LONGEST_TERM]))


def preset_named(kind: AnyKind, name: str) -> str:
    """The kind's preset that goes by this name in any spelling, or else nothing."""
    return _by_spelling(tuple(kind.presets)).get(bare(name), "")


@cache
def _by_spelling(names: tuple[str, ...]) -> dict[str, str]:
    return {bare(name): name for name in names}


def has_figure(cells: Sequence[str]) -> bool:
    """Whether a cell holds a number, or a dash for none, as no row of headings does."""
    return any(map(_FIGURE.fullmatch, cells))


class Headings:
    """The headings that these kinds answer to. `synonyms` maps one of the user's own to one that is known."""

    def __init__(self, kinds: Sequence[AnyKind], synonyms: Mapping[str, str] | None = None) -> None:
        self.kinds = kinds
        self._synonyms = {term(theirs): term(ours) for theirs, ours in (synonyms or {}).items()}
        self._any_sign = re.compile(rf"\b(?:{'|'.join(kind.signs for kind in kinds)})\b")
        self._columns: dict[tuple[str, str], list[Column]] = {}

    def recognise(self, cells: Sequence[str]) -> ColumnLayout | None:
        """The layout that this row announces, if it is a heading row."""
        if has_figure(cells) or sum(map(bool, cells)) < 2 or not self._may_have_sign(cells):
            return None
        kinds = [kind for kind in self.kinds if any(self._is_sign(kind, cell) for cell in set(cells))]
        return max((self.layout(kind, cells) for kind in kinds), key=lambda layout: layout.known, default=None)

    def count_known(self, cells: Sequence[str]) -> int:
        layout = self.recognise([cell.strip() for cell in cells])
        return layout.known if layout else 0

    def layout(self, kind: AnyKind, cells: Sequence[str]) -> ColumnLayout:
        options = [[column.key for column in self.columns_for(kind, cell)] for cell in cells]
        # "Armour" heads the names, unless another column plainly does: then it heads the ratings.
        naming = [place for place, keys in enumerate(options) if NAME in keys]
        name = min(naming, key=lambda place: (term(cells[place]) != NAME, len(options[place])), default=None)
        others = (next((key for key in keys if key != NAME), UNKNOWN) for keys in options)
        return ColumnLayout(kind, tuple(NAME if place == name else key for place, key in enumerate(others)))

    def columns_for(self, kind: AnyKind, heading: str) -> list[Column]:
        key = kind.key, heading
        if key not in self._columns:
            words = self._spellings(kind, heading)
            meant = ([column for column in kind.columns if re.fullmatch(column.headings, word)] for word in words)
            self._columns[key] = next(filter(None, meant), [])
        return self._columns[key]

    def _may_have_sign(self, cells: Sequence[str]) -> bool:
        """Whether the row is worth a look at every cell, by one quick search of all of it."""
        words = _NOT_LETTERS.sub(" ", " ".join(cells))
        return bool(self._synonyms or self._any_sign.search(fold(f"{words} {_CAMEL_HUMP.sub(' ', words)}")))

    def _is_sign(self, kind: AnyKind, heading: str) -> bool:
        return any(re.fullmatch(kind.signs, spelling) for spelling in self._spellings(kind, heading))

    def _spellings(self, kind: AnyKind, heading: str) -> list[str]:
        """Return the forms to look a heading up in, the most literal first. "weaponRange" ends as "range"."""
        whole, words = term(heading), bare(_CAMEL_HUMP.sub(" ", heading[:LONGEST_TERM]))
        stem = re.sub(rf"^(?:item|{term(kind.label)}) | value$", "", words)
        return [self._synonyms.get(whole, whole), bare(heading), words, stem]
