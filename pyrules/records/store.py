"""The store: every saved record as JSON text by key, changed in transactions, with what is still to be saved."""

import json
import os
import re
import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, Generic, TypeVar

from pyrules.core.errors import MalformedError, PyrulesError
from pyrules.core.records import JsonObject, R, Record, read_record, write_record
from pyrules.core.text import parse_json
from pyrules.records.entries import Change
from pyrules.records.kinds import DAMAGED, RecordKind, Scope, address_of
from pyrules.rulesets import ruleset

FORMAT = 2

# Every version starts its envelope so, which tells a record's format without parsing it.
_FORMAT_OF = re.compile(r'\{\s*"format":\s*([0-9]{1,9})')

T = TypeVar("T")
#: The text of each record by key, where None is no record.
Texts = dict[str, str | None]


class Store:
    """Holds the records. Everything that is derived from them is cached by their text, so nothing goes stale."""

    def __init__(self, texts: Mapping[str, str] | None = None) -> None:
        self.texts: dict[str, str] = {}
        #: What storage holds under each key that has been written since the last save.
        self.saved: Texts = {}
        #: Counts the changes to the user's work, so that what is worked out from it can be cached.
        self.revision = 0
        self._transactions: list[Texts] = []
        self._ids: dict[str, dict[str, None]] = defaultdict(dict)
        self._lists: dict[str, dict[str, Any]] = {}
        self._parsed: dict[str, tuple[str, object, Any]] = {}
        self._faults: dict[str, tuple[str, str]] = {}
        self.load(texts or {})

    def load(self, texts: Mapping[str, str | None]) -> None:
        """Take records as storage has them. That is no change, and is not saved again."""
        for key, text in texts.items():
            self._set(key, text)

    def of(self, kind: RecordKind[R], game: str = "") -> "Records[R]":
        """Return the records of one kind in one game."""
        return Records(self, kind, game)

    def get(self, key: str, read: Callable[[object], T]) -> T | None:
        """Return a record's value through `read`. A missing one is None, and so is a damaged one, which is noted."""
        text = self.texts.get(key)
        if text is None:
            return None
        if self._parsed.get(key, ())[:2] != (text, read):
            try:
                self._parsed[key] = text, read, read(unwrap(text))
            except PyrulesError as error:
                self._parsed[key], self._faults[key] = (text, read, None), (text, str(error))
        value: T | None = self._parsed[key][2]
        return value

    def record(self, key: str) -> Record | None:
        """Return the record at a key, read as its kind says."""
        kind, game, _ = address_of(key)
        return self.get(key, reader(kind, game)) if kind.record_type else None

    def value(self, key: str) -> JsonObject | None:
        """Return the record at a key as JSON. A damaged one counts as none."""
        return None if self.fault(key) else _as_object(self.texts.get(key))

    def fault(self, key: str) -> str:
        """Read the record at a key, and return why that failed, or nothing."""
        if address_of(key).kind.record_type:
            self.record(key)
        elif key not in self._parsed or self._parsed[key][0] != self.texts.get(key):
            self.get(key, _unchanged)
        text, cause = self._faults.get(key, (None, ""))
        return cause if text == self.texts.get(key) else ""

    @property
    def damaged(self) -> dict[str, str]:
        """The cause for each record that has been found unreadable, by key."""
        return {key: cause for key, (text, cause) in self._faults.items() if self.texts.get(key) == text}

    def put(self, key: str, value: object) -> None:
        """Store a JSON value, or delete the record with None. Raises MalformedError if it would not read back."""
        kind, game, _ = address_of(key)
        text = None if value is None else wrap(value)
        if text == self.texts.get(key):
            return
        if key in self.texts and self.fault(key):
            self.write(set_aside(key, self.texts[key]), self.texts[key])
        if text and kind.record_type:
            read = reader(kind, game)
            self._parsed[key] = text, read, read(value)
        self.write(key, text)

    def write(self, key: str, text: str | None) -> None:
        """Store a record's text as it is, or delete it with None."""
        for earlier in (self.saved, *self._transactions):
            earlier.setdefault(key, self.texts.get(key))
        self._set(key, text)

    def replace_all(self, texts: Mapping[str, str]) -> None:
        """Make these the only records."""
        for key in self.texts.keys() | texts.keys():
            self.write(key, texts.get(key))

    @contextmanager
    def transaction(self, *, is_trial: bool = False) -> Iterator[Callable[[], dict[str, Change]]]:
        """Make all the writes within, or none if it raises or is a trial.

        Gives a function that lists the undoable changes so far.
        """
        earlier: Texts = {}
        self._transactions.append(earlier)
        try:
            yield partial(self.changes_since, earlier)
            if is_trial:
                self.load(earlier)
        except BaseException:
            self.load(earlier)
            raise
        finally:
            self._transactions.pop()

    def changes_since(self, earlier: Texts) -> dict[str, Change]:
        """Return how the undoable records differ from these texts. A damaged record counts as none."""
        return {
            key: Change(self._sound_value(key, text), self._sound_value(key, self.texts.get(key)))
            for key, text in earlier.items()
            if text != self.texts.get(key) and address_of(key).kind.is_undoable
        }

    def _sound_value(self, key: str, text: str | None) -> JsonObject | None:
        return None if key in self._faults and self._faults[key][0] == text else _as_object(text)

    def unsaved(self) -> Texts:
        """Return the records that storage lacks or has in another version."""
        differing = (key for key, text in self.saved.items() if text != self.texts.get(key))
        return {key: self.texts.get(key) for key in differing if address_of(key).kind.scope > Scope.TAB}

    def ids(self, prefix: str) -> Collection[str]:
        """Return the ids of the records of the kind that has this prefix, without reading any."""
        return self._ids[prefix].keys()

    def listed(self, prefix: str) -> dict[str, Any]:
        """Return the readable records of the kind that has this prefix, by id and in order of name."""
        if prefix not in self._lists:
            found = [
                (record_id, record) for record_id in self.ids(prefix) if (record := self.record(prefix + record_id))
            ]
            self._lists[prefix] = dict(sorted(found, key=lambda pair: (pair[1].name.casefold(), pair[0])))
        return self._lists[prefix]

    def _set(self, key: str, text: str | None) -> None:
        if self.texts.get(key) == text:
            return
        kind, game, record_id = address_of(key)
        prefix = kind.key(game)
        self._lists.pop(prefix, None)
        if kind.scope is Scope.WORK:
            self.revision += 1
        if text is None:
            del self.texts[key], self._ids[prefix][record_id]
            self._parsed.pop(key, None)
        else:
            self.texts[key], self._ids[prefix][record_id] = text, None


class Records(Generic[R]):
    """The records of one kind in one game, by id. The one record of a single kind has the empty id."""

    def __init__(self, store: Store, kind: RecordKind[R], game: str) -> None:
        self.store, self.kind, self.game = store, kind, game
        self._prefix = kind.key(game)

    def key(self, record_id: str = "") -> str:
        """Return the key under which a record is stored."""
        return self._prefix + record_id

    def ids(self) -> Collection[str]:
        """Return every id, those of damaged records too."""
        return self.store.ids(self._prefix)

    def get(self, record_id: str = "") -> R | None:
        """Return a record, or None if it is missing or damaged."""
        record: R | None = self.store.get(self._prefix + record_id, reader(self.kind, self.game))
        return record

    @property
    def initial(self) -> R | None:
        """The record that stands for a single one until it is saved, if the kind has such a record."""
        record: R | None = _initial(self.kind, self.game)
        return record

    def all(self) -> Mapping[str, R]:
        """Return the records in order of name. It is the same object until one of them changes."""
        return self.store.listed(self._prefix)

    def put(self, record_id: str, record: R | None) -> None:
        """Store a record, or delete it with None."""
        self.store.put(self._prefix + record_id, None if record is None else write_record(record))

    def add(self, record: R) -> str:
        """Store a new record, and return its id."""
        record_id = new_id()
        self.put(record_id, record)
        return record_id


@cache
def reader(kind: RecordKind[Record], game: str) -> Callable[[object], Any]:
    """Return the function that reads a record of this kind from its JSON."""
    return partial(read_record, kind.type_in(game)) if kind.record_type else _unchanged


@cache
def _initial(kind: RecordKind[Record], game: str) -> Any:
    return kind.initial and reader(kind, game)(kind.initial(ruleset(game)))


def new_id() -> str:
    """Return an id that no other tab or device will make. The time in it keeps ids in order."""
    return f"{time.time_ns() // 1000:x}{os.urandom(4).hex()}"


def set_aside(key: str, text: str) -> str:
    """Return a damaged record's new key. The checksum keeps it apart from any that was set aside before."""
    if key.startswith(DAMAGED):
        return key
    return f"{DAMAGED}{zlib.crc32(text.encode(errors='replace')):08x}/{key}"


def original_key(key: str) -> str:
    """Return the key that a record had before it was set aside."""
    return key.split("/", 2)[-1] if key.startswith(DAMAGED) else key


def wrap(value: object) -> str:
    """Return a value's text, in the envelope that names its format."""
    return json.dumps({"format": FORMAT, "value": value}, separators=(",", ":"))


def unwrap(text: str, wanted: int = FORMAT) -> object:
    """Return the value in a record's envelope. Raises MalformedError unless it has that format."""
    if format_of(text) > FORMAT:
        raise MalformedError("was saved by a newer version of pyrules")
    match parse_json(text):
        case {"format": int(number), "value": value} if number == wanted:
            return value
    raise MalformedError("is not a pyrules record")


def format_of(text: str) -> int:
    """Return the format that a record's text names, or 0 if it names none."""
    found = _FORMAT_OF.match(text)
    return int(found[1]) if found else 0


def needs_migration(key: str, text: str) -> bool:
    """Return whether a record is a whole one of format 1."""
    if format_of(text) >= FORMAT or key.startswith(DAMAGED):
        return False
    try:
        unwrap(text, 1)
    except MalformedError:
        return False
    return True


def _as_object(text: str | None) -> JsonObject | None:
    try:
        value = text and unwrap(text)
    except MalformedError:
        return None
    return value if isinstance(value, dict) else None


def _unchanged(value: object) -> object:
    return value
