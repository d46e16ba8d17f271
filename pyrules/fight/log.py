"""A log entry: what an action did in words, and each record that it changed, before and after."""

from collections.abc import Mapping
from typing import NamedTuple

from pyrules.core.errors import MalformedError
from pyrules.core.fields import whole_number
from pyrules.core.records import JsonObject


class Change(NamedTuple):
    """The keys of a record that differ. None is no record at all."""

    before: JsonObject | None
    after: JsonObject | None

    @classmethod
    def between(cls, before: JsonObject | None, after: JsonObject | None) -> "Change":
        if before is None or after is None:
            return cls(before, after)
        return cls(_differing(before, after), _differing(after, before))

    def backwards(self) -> "Change":
        return Change(self.after, self.before)

    def applied_to(self, record: JsonObject | None) -> JsonObject | None:
        """The record with the change made. Whatever else has changed in it since then stays."""
        if self.before is None or self.after is None:
            return self.after
        if record is None:
            raise MalformedError("is missing")
        changed = {key: value for key, value in record.items() if key not in self.before} | self.after
        for key in self.before.keys() & self.after.keys() & record.keys():
            if _are_same_items(self.before[key], self.after[key], record[key]):
                items = zip(self.before[key], self.after[key], record[key], strict=False)
                kept = record[key][len(self.before[key]) :]
                changed[key] = [Change.between(old, new).applied_to(now) for old, new, now in items] + kept
        return changed


def _are_same_items(before: object, after: object, now: object) -> bool:
    """Whether these list the same records, such as weapons, and perhaps more of them now."""
    if not (isinstance(before, list) and isinstance(after, list) and isinstance(now, list)) or now == before:
        return False
    if not all(isinstance(item, dict) for item in (*before, *after, *now)):
        return False
    old, new, present = ([item.get("name") for item in items] for items in (before, after, now))
    return old == new == present[: len(old)] and all(old)


def _differing(record: JsonObject, other: JsonObject) -> JsonObject:
    return {key: value for key, value in record.items() if key not in other or other[key] != value}


class Entry(NamedTuple):
    """One action. Its facts are kept as sentences, so that no later change to the rules can rewrite them."""

    round: int
    facts: tuple[str, ...]
    steps: tuple[str, ...]
    changes: Mapping[str, Change]

    def write(self) -> JsonObject:
        changes = {key: list(change) for key, change in self.changes.items()}
        return {"round": self.round, "facts": list(self.facts), "steps": list(self.steps), "changes": changes}

    @classmethod
    def read(cls, raw: object) -> "Entry":
        match raw:
            case {"round": number, "facts": list(facts), "steps": list(steps), "changes": dict(changes), **rest}:
                if facts and not rest and all(isinstance(sentence, str) for sentence in facts + steps):
                    read = {key: _read_change(change) for key, change in changes.items()}
                    return cls(whole_number(number), tuple(facts), tuple(steps), read)
        raise MalformedError("a log entry must hold a round, facts, steps and changes, and nothing else")


def _read_change(raw: object) -> Change:
    match raw:
        case [dict() | None as before, dict() | None as after]:
            return Change(before, after)
    raise MalformedError("each must be a record before and after", "changes")
