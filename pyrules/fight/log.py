"""A fight's log as text, for a chat or for the list of finished fights."""

from collections.abc import Iterable
from itertools import groupby

from pyrules.core.text import printable
from pyrules.records.entries import Entry


def as_text(entries: Iterable[Entry]) -> str:
    """Return a paragraph for each round, with a line for each action and its dice and sums indented beneath."""

    def told(entry: Entry) -> str:
        return "\n    ".join(map(printable, [f"- {'. '.join(entry.facts)}.", *entry.steps]))

    paragraphs: list[str] = []
    for number, group in groupby(entries, key=lambda entry: entry.round):
        heading = f"Round {number}" if number else "The end" if paragraphs else "Before the fight"
        paragraphs.append("\n".join([heading, *map(told, group)]))
    return "\n\n".join(paragraphs)
