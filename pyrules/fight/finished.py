"""A fight's log as text, which is all that is kept of one that has finished."""

import zlib
from itertools import groupby, islice
from typing import Annotated

import attrs

from pyrules.contracts.fight import Count
from pyrules.core.fields import Text
from pyrules.core.records import Record
from pyrules.core.text import printable
from pyrules.fight.log import Entry
from pyrules.fight.running import Fight

PREFIX = "finished/"


@attrs.frozen(kw_only=True)
class Finished(Record):
    # The local date and time, as "2026-12-25 21:40:07".
    ended: Annotated[str, Text("Ended")] = ""
    rounds: Count = 0
    log: Annotated[str, Text("Log")] = ""


def entries(encounter: Fight, since: int) -> list[Entry]:
    """Those that follow the one with this number, the oldest first."""
    return list(islice(encounter.history(), max(0, encounter.done - since)))[::-1]


def key_of(entries: list[Entry]) -> str:
    """An id drawn from how the fight began, so that one whose end is undone is not kept twice."""
    start = next((place for place, entry in enumerate(entries) if entry.round), len(entries))
    return f"{zlib.crc32(repr([entry.write() for entry in entries[: start + 1]]).encode(errors='replace')):08x}"


def as_text(entries: list[Entry]) -> str:
    """A paragraph for each round, and in it a line for each action, with its dice and sums indented beneath."""

    def told(entry: Entry) -> str:
        return "\n    ".join(map(printable, [f"- {'. '.join(entry.facts)}.", *entry.steps]))

    paragraphs: list[str] = []
    for number, group in groupby(entries, key=lambda entry: entry.round):
        heading = f"Round {number}" if number else "The end" if paragraphs else "Before the fight"
        paragraphs.append("\n".join([heading, *map(told, group)]))
    return "\n\n".join(paragraphs)
