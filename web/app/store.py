"""The user's saved data: JSON records by key, each in an envelope that names its format."""

import json
import os
import re
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

import attrs

from pyrules.core.errors import MalformedError, PyrulesError
from pyrules.core.records import JsonObject
from pyrules.core.text import parse_json

FORMAT = 1
#: A damaged record moves under this prefix before its key is used again.
DAMAGED = "damaged/"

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
        #: Why saving fails: "blocked", "full", or empty while it works.
        self.trouble = ""
        #: Counts changes to shared records, so that what is derived from them can be cached.
        self.revision = 0
        self._loaded: set[str] = set()
        self._unsaved = _Save()
        self._sent = _Save()

    def require(self, *prefixes: str) -> None:
        """Call before changing anything: the message is sent again once the records are here."""
        if missing := [prefix for prefix in prefixes if not prefix.startswith(tuple(self._loaded))]:
            raise RecordsNeeded(missing)

    def load(self, prefixes: Iterable[str], records: Mapping[str, str], *, stale: bool = False) -> None:
        """Take records from the browser. What is already here is as new, unless another tab has saved."""
        prefixes = tuple(prefixes)
        if stale:
            self._catch_up(prefixes, records)
        else:
            known = tuple(self._loaded)
            self.texts |= {key: text for key, text in records.items() if not key.startswith(known)}
        self.newer = self.newer or any(map(_is_newer, records.values()))
        self._loaded.update(prefixes)
        self.revision += 1

    def _catch_up(self, prefixes: tuple[str, ...], records: Mapping[str, str]) -> None:
        """Work that could not be saved is kept, unless the other tab has changed any of the same records."""
        clashes = any(records.get(key) != text for key, text in self._sent.over.items())
        if clashes or not self.trouble:
            self._sent, self.trouble = _Save(), ""
        others = {key: text for key, text in self.texts.items() if not key.startswith(prefixes)}
        merged = {**others, **records, **self._sent.records}
        texts = {key: text for key, text in merged.items() if text is not None}
        self._keep_damage_in(texts)
        self.texts = texts

    def get(self, key: str, read: Callable[[Any], T]) -> T | None:
        """A record's value through `read`. None if it is missing, or damaged: then it is kept, and named."""
        if key not in self.texts:
            return None
        try:
            return read(opened(self.texts[key]))
        except PyrulesError as error:
            self.damaged[key] = str(error)
            return None

    def each(self, prefix: str, read: Callable[[Any], T]) -> Iterator[tuple[str, T]]:
        """The readable records under a prefix, by the rest of their key."""
        for key in [key for key in self.texts if key.startswith(prefix)]:
            if (value := self.get(key, read)) is not None:
                yield key.removeprefix(prefix), value

    def put(self, key: str, value: object, *, shared: bool = True) -> None:
        """Save a value, or delete it with None. What is not `shared` is this tab's to overwrite, as a draft is."""
        if self.damaged.pop(key, None) is not None:
            self._write(set_aside(key, self.texts[key]), self.texts[key], shared=False)
        self._write(key, None if value is None else sealed(value), shared=shared)

    def replace(self, texts: Mapping[str, str]) -> None:
        """Make these the only records. Every record must have been loaded."""
        self._keep_damage_in(texts)
        for key in sorted(self.texts.keys() | texts.keys()):
            self._write(key, texts.get(key), shared=True)

    def take_save(self) -> JsonObject | None:
        """The effect that saves, in one transaction, everything put since the last call.

        A save that failed goes again with the next shared change, so storage never has an action without those before.
        """
        save, self._unsaved = self._unsaved, _Save()
        has_no_storage = self.trouble and not self._sent.records
        if not save.records or self.newer or has_no_storage:
            return None
        self._sent = self._sent.then(save) if self.trouble else save
        if self.trouble and not save.over:
            return None
        self.trouble = ""
        return {"do": "save", "records": self._sent.records, "shared": bool(save.over)}

    def _keep_damage_in(self, texts: Mapping[str, str]) -> None:
        """What is unchanged is still damaged, and may be written over before anything reads it again."""
        self.damaged = {key: cause for key, cause in self.damaged.items() if texts.get(key) == self.texts.get(key)}

    def _write(self, key: str, text: str | None, *, shared: bool) -> None:
        if self.texts.get(key) == text:
            return
        if shared:
            self._unsaved.over.setdefault(key, self.texts.get(key))
            self.revision += 1
        if text is None:
            del self.texts[key]
        else:
            self.texts[key] = text
        self._unsaved.records[key] = text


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
