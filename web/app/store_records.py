"""The saved records of one kind. Each is parsed once, and again only when its text has changed."""

from collections.abc import Callable
from typing import Generic

from pyrules.core.records import JsonObject, R
from web.app.store import Store, new_id


class SavedRecords(Generic[R]):
    """`read` gives None for a record that is sound but belongs elsewhere. `rank` says which are listed first."""

    def __init__(
        self,
        store: Store,
        prefix: str,
        read: Callable[[object], R | None],
        write: Callable[[R], JsonObject],
        rank: Callable[[R], tuple[object, ...]],
    ) -> None:
        self._store, self._prefix, self._read, self._write, self._rank = store, prefix, read, write, rank
        self._parsed: dict[str, tuple[str, R | None]] = {}
        self._listed: dict[str, R] = {}
        self._edition = -1

    def get(self, key: str) -> R | None:
        text = self._store.texts.get(self._prefix + key)
        if text is None:
            return None
        if key not in self._parsed or self._parsed[key][0] != text:
            self._parsed[key] = text, self._store.get(self._prefix + key, self._read)
        return self._parsed[key][1]

    def all(self) -> dict[str, R]:
        """By id, in order. It is the same object until one of them changes."""
        if self._edition != (edition := self._store.edition(self._prefix)):
            keys = [key.removeprefix(self._prefix) for key in self._store.texts if key.startswith(self._prefix)]
            found = [(key, each) for key in keys if (each := self.get(key))]
            self._edition, self._listed = edition, dict(sorted(found, key=lambda pair: (self._rank(pair[1]), pair[0])))
        return self._listed

    def add(self, record: R) -> str:
        self.put(key := new_id(), record)
        return key

    def put(self, key: str, record: R | None) -> None:
        old = self._listed.get(key) if self._edition == self._store.edition(self._prefix) else None
        self._store.put(self._prefix + key, record and self._write(record), check=self._read)
        # Most edits leave the order as it is, and so need not cost more as the list grows.
        if old and (new := self.get(key)) and self._rank(new) == self._rank(old):
            self._edition, self._listed = self._store.edition(self._prefix), self._listed | {key: new}
