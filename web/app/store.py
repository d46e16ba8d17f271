"""The user's saved data: JSON records by key, each in an envelope that names its format."""

import json
import os
import re
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import suppress
from typing import TypeVar, cast

import attrs

from pyrules.core.errors import MalformedError, PyrulesError
from pyrules.core.records import JsonObject
from pyrules.core.text import parse_json
from web.app.store_merging import changed_units, lost_with, merged, unit_of

FORMAT = 1
#: A damaged record moves under this prefix before its key is used again.
DAMAGED = "damaged/"
#: What a restore or another tab's work has replaced is under this prefix, until the user discards it.
REPLACED = "replaced/"

# Every version starts its envelope so, which tells newer data without parsing it.
_FORMAT_OF = re.compile(r'\{\s*"format":\s*([0-9]{1,9})')

T = TypeVar("T")


class RecordsNeeded(Exception):  # noqa: N818 (a request, not a fault)
    """These prefixes must be read from the browser's storage before this message can be handled."""

    def __init__(self, prefixes: list[str]) -> None:
        super().__init__(prefixes)
        self.prefixes = prefixes


@attrs.define
class _Save:
    """Records on their way to storage. None deletes one."""

    records: dict[str, str | None] = attrs.Factory(dict)
    #: What storage holds under the shared ones' keys until then.
    over: dict[str, str | None] = attrs.Factory(dict)

    def then(self, later: "_Save") -> "_Save":
        return _Save(self.records | later.records, later.over | self.over)


class Store:
    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        #: Why each unreadable record could not be read, by key.
        self.damaged: dict[str, str] = {}
        #: Set once a newer version's record is met. From then on nothing is saved.
        self.newer = False
        #: Whether the browser offers any storage.
        self.exists = True
        #: Why the last save failed: "blocked", "full", or empty if it did not.
        self.trouble = ""
        #: Set when a change made here has given way to another tab's, for whoever tells the user.
        self.clashed = False
        #: Counts changes to shared records, so that what is derived from them can be cached.
        self.revision = 0
        # The loads, under "", and the writes under each first word of a key.
        self._editions: Counter[str] = Counter()
        self._loaded: set[str] = set()
        self._kept: dict[str, object] = {}
        self._checks: dict[str, Callable[[object], object]] = {}
        # What was put since the last reply, what the last save held, and what is known not to be in storage.
        self._fresh, self._sent, self._unsaved = _Save(), _Save(), _Save()

    @property
    def obstacle(self) -> str:
        """Why work is not being saved: "newer", "blocked", "full", or empty while it is."""
        return "newer" if self.newer else self.trouble if self.exists else "blocked"

    @property
    def loses_work(self) -> bool:
        """Whether a shared record has changed since the last reply, and no save will even be tried."""
        return bool(self._fresh.over) and (self.newer or not self.exists)

    def edition(self, prefix: str) -> int:
        """A number that differs whenever the records under this prefix may have changed."""
        return self._editions[""] + self._editions[prefix.partition("/")[0]]

    def require(self, *prefixes: str) -> None:
        """Call before changing anything: the message is sent again once the records are here."""
        if missing := [prefix for prefix in prefixes if not prefix.startswith(tuple(self._loaded))]:
            raise RecordsNeeded(missing)

    def load(self, prefixes: Iterable[str], records: Mapping[str, str], *, stale: bool = False) -> None:
        """Take records from the browser. What is already here is as new, unless another tab has saved.

        Then they are `stale`, and are all the records under every prefix that has been read.
        """
        if stale:
            self._catch_up(records)
        else:
            known = tuple(self._loaded)
            self.texts |= {key: text for key, text in records.items() if not key.startswith(known)}
        self.newer = self.newer or any(map(_is_newer, records.values()))
        self._loaded.update(prefixes)
        self._editions[""] += 1
        self.revision += 1

    def _catch_up(self, records: Mapping[str, str]) -> None:
        """Lay unsaved work over the other tab's. What cannot be joined to that is kept among the replaced."""
        work, self._unsaved, self._fresh = self._unsaved.then(self._fresh), _Save(), _Save()
        mine = self.texts
        base = {key: text for key, text in (mine | work.over).items() if text is not None}
        theirs = dict(records)
        self._keep_damage_in(theirs)
        self._kept.clear()
        self.texts = theirs
        contested = changed_units(base, theirs) & changed_units(mine, theirs) & set(map(unit_of, work.over))
        lost = lost_with(contested, work.over)
        contested |= lost
        for key, text in work.records.items():
            if unit_of(key) not in contested:
                self._write(key, text, shared=key in work.over)
            elif key in lost:
                continue
            elif joined := self._joined(key, base.get(key), text):
                self._write(key, joined, shared=True)
                contested.remove(key)
        if contested:
            self.keep_replaced("clash", mine, contested)
            self.clashed = True
        if not self._fresh.records:
            self.trouble = ""

    def _joined(self, key: str, base: str | None, mine: str | None) -> str | None:
        """A record with both tabs' changes, if they are to different fields and it still reads."""
        if key in self._checks and mine and key in self.texts:
            with suppress(PyrulesError):
                old, my, their = opened(base) if base else {}, opened(mine), opened(self.texts[key])
                if isinstance(old, dict) and isinstance(my, dict) and isinstance(their, dict):
                    self._checks[key](both := merged(old, my, their))
                    return sealed(both) if both == merged(old, their, my) else None
        return None

    def get(self, key: str, read: Callable[[object], T]) -> T | None:
        """A record's value through `read`. None if it is missing, or damaged: then it is kept, and named."""
        if key not in self.texts:
            return None
        try:
            return read(opened(self.texts[key]))
        except PyrulesError as error:
            self.damaged[key] = str(error)
            return None

    def each(self, prefix: str, read: Callable[[object], T]) -> Iterator[tuple[str, T]]:
        """The readable records under a prefix, by the rest of their key."""
        for key in [key for key in self.texts if key.startswith(prefix)]:
            if (value := self.get(key, read)) is not None:
                yield key.removeprefix(prefix), value

    def kept(self, name: str, make: Callable[[], T]) -> T:
        """What screens share of the records: made once, and again after another tab or a restore has changed them."""
        if name not in self._kept:
            self._kept[name] = make()
        return cast(T, self._kept[name])

    def put(
        self, key: str, value: object, *, shared: bool = True, check: Callable[[object], object] | None = None
    ) -> None:
        """Save a value, or delete it with None. What is not `shared` is this tab's to overwrite, as a draft is.

        Given the record's reader as `check`, another tab's change to its other fields is merged, and is no clash.
        """
        if check:
            self._checks[key] = check
        if self.damaged.pop(key, None) is not None:
            self._write(set_aside(key, self.texts[key]), self.texts[key], shared=False)
        self._write(key, None if value is None else sealed(value), shared=shared)

    def replace(self, texts: Mapping[str, str]) -> None:
        """Make these the only records. Every record must have been loaded."""
        self._keep_damage_in(texts)
        self._kept.clear()
        for key in sorted(self.texts.keys() | texts.keys()):
            self._write(key, texts.get(key), shared=True)

    def keep_replaced(self, cause: str, texts: Mapping[str, str], units: Set[str]) -> None:
        """Keep these units as they are in `texts`, for the user to put back or discard."""
        records = {key: text for key, text in texts.items() if unit_of(key) in units}
        made = time.strftime("%Y-%m-%d %H:%M")
        self.put(REPLACED + new_id(), {"cause": cause, "made": made, "units": sorted(units), "records": records})

    def take_save(self) -> JsonObject | None:
        """The effect that saves, in one transaction, everything put since the last call.

        A save that failed goes again with the next, so storage never has an action without those before it.
        """
        fresh, self._fresh = self._fresh, _Save()
        if not fresh.records:
            return None
        self._unsaved = self._unsaved.then(fresh)
        if self.newer or not self.exists:
            return None
        self._sent, self._unsaved, self.trouble = self._unsaved, _Save(), ""
        return {"do": "save", "records": self._sent.records, "shared": bool(self._sent.over)}

    def fail(self, cause: str) -> None:
        """The last save was not written. After a "conflict", the other tab's records follow."""
        self._sent, self._unsaved = _Save(), self._sent.then(self._unsaved)
        self.trouble = "" if cause == "conflict" else cause

    def _keep_damage_in(self, texts: Mapping[str, str]) -> None:
        """What is unchanged is still damaged, and may be written over before anything reads it again."""
        self.damaged = {key: cause for key, cause in self.damaged.items() if texts.get(key) == self.texts.get(key)}

    def _write(self, key: str, text: str | None, *, shared: bool) -> None:
        if self.texts.get(key) == text:
            return
        self._editions[key.partition("/")[0]] += 1
        if shared:
            self._fresh.over.setdefault(key, self.texts.get(key))
            self.revision += 1
        if text is None:
            del self.texts[key]
        else:
            self.texts[key] = text
        self._fresh.records[key] = text


def new_id() -> str:
    """The end of a new record's key, which no other tab can make too. The time in it keeps such keys in order."""
    return f"{time.time_ns() // 1000:x}{os.urandom(4).hex()}"


def set_aside(key: str, text: str) -> str:
    """A damaged record's new key. Its checksum keeps it apart from any set aside before, which may not be loaded."""
    if key.startswith(DAMAGED):
        return key
    return f"{DAMAGED}{zlib.crc32(text.encode(errors='replace')):08x}/{key}"


def sealed(value: object) -> str:
    return json.dumps({"format": FORMAT, "value": value}, separators=(",", ":"))


def opened(text: str) -> object:
    """The value in a record's envelope. Raises MalformedError."""
    if _is_newer(text):
        raise MalformedError("was saved by a newer version of pyrules")
    match parse_json(text):
        case {"format": int(number), "value": value} if number == FORMAT:
            return value
    raise MalformedError("is not a pyrules record")


def _is_newer(text: str) -> bool:
    found = _FORMAT_OF.match(text)
    return found is not None and int(found[1]) > FORMAT
