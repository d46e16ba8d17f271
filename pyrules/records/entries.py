"""The records that are about other records: a journal's entry, and the last version that came from a source."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

import attrs

from pyrules.core.errors import MalformedError
from pyrules.core.fields import Kind, Many, Text, Whole
from pyrules.core.records import JsonObject, Record
from pyrules.core.text import quote

#: The latest time that can be written, in milliseconds since 1970.
MAX_TIME = 10**15
_MAX_COUNT = 10**9


class Change(NamedTuple):
    """One record before and after a transaction, as JSON. None means that there was no such record."""

    before: JsonObject | None
    after: JsonObject | None

    def reversed(self) -> "Change":
        """Return the change that takes this one back."""
        return Change(self.after, self.before)

    def trimmed(self) -> "Change":
        """Return the change with only the fields that differ, which keeps a long log small."""
        if self.before is None or self.after is None:
            return self
        return Change(_differing(self.before, self.after), _differing(self.after, self.before))


def _differing(record: JsonObject, other: JsonObject) -> JsonObject:
    return {key: value for key, value in record.items() if key not in other or other[key] != value}


class AnyObject(Kind):
    """Any JSON object."""

    def read(self, raw: object) -> JsonObject:
        if not isinstance(raw, dict):
            raise MalformedError(f"must be an object, not {quote(raw)}")
        return raw


class _Changes(AnyObject):
    """An object of key → [before, after]."""

    def read(self, raw: object) -> dict[str, Change]:
        return {key: self._read_change(pair) for key, pair in super().read(raw).items()}

    def _read_change(self, raw: object) -> Change:
        match raw:
            case [dict() | None as before, dict() | None as after]:
                return Change(before, after)
        raise MalformedError("each must be a record before and after")

    def write(self, value: Mapping[str, Change]) -> JsonObject:
        return {key: list(change) for key, change in value.items()}


@attrs.frozen(kw_only=True)
class Entry(Record):
    """One transaction in the journal. What it did is kept as sentences, so no later change of rules rewrites it."""

    facts: Annotated[tuple[str, ...], Many(Text("Facts"), _MAX_COUNT)]
    # The dice and sums behind the facts.
    steps: Annotated[tuple[str, ...], Many(Text("Steps"), _MAX_COUNT)] = ()
    # A fight's entries have a round. The others have the local date and time, as "2026-12-25 21:40".
    round: Annotated[int, Whole("Round", high=_MAX_COUNT)] = 0
    made: Annotated[str, Text("Made")] = ""
    # What the players may read of a fight's entry.
    public: Annotated[str, Text("Public line")] = ""
    changes: Annotated[Mapping[str, Change], _Changes("Changes")]

    def __attrs_post_init__(self) -> None:
        if not self.facts:
            raise MalformedError("must say what happened", "facts")


@attrs.frozen(kw_only=True)
class Receipt(Record):
    """The last version of a record that was accepted from one source. The next is merged against it."""

    # The id of the record that it became here.
    local_id: Annotated[str, Text("Id")]
    sent: Annotated[int, Whole("Sent", high=MAX_TIME)] = 0
    version: Annotated[JsonObject, AnyObject("Version")]
