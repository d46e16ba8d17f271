"""Comparing the names of records, and numbering namesakes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

import attrs

from pyrules.core.records import R, Record
from pyrules.core.text import fold

_NUMBER = re.compile(r" \([0-9]+\)$")


def identity(name: str) -> str:
    """Return the form in which names are compared: case, spacing and spelling ("armor") do not count."""
    return fold(unicodedata.normalize("NFC", name))


def label_of(record: Record) -> tuple[type, str]:
    """Return what two namesakes have in common."""
    return type(record), identity(record.name)


def unnumbered(name: str) -> str:
    """Return a name without the number that `Names.claim` gives a namesake."""
    return _NUMBER.sub("", name)


class Names:
    """The names in use. Each type of record has its own."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._taken: set[tuple[type, str]] = set()
        self._repeats: Counter[tuple[type, str]] = Counter()
        self.take(records)

    def __contains__(self, record: Record) -> bool:
        return label_of(record) in self._taken

    def take(self, records: Iterable[Record]) -> None:
        """Mark these records' names as in use."""
        self._taken.update(map(label_of, records))

    def claim(self, record: R) -> R:
        """Return the record, renamed as "Knife (2)" if its name is in use."""
        unique, wanted = record, label_of(record)
        while label_of(unique) in self._taken:
            self._repeats[wanted] += 1
            unique = attrs.evolve(record, name=f"{record.name} ({self._repeats[wanted] + 1})".lstrip())
        self._taken.add(label_of(unique))
        return unique
