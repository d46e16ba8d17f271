"""An author's edition of the site. Its records lie beneath storage, which holds only what a visitor has changed."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import attrs

from pyrules.core.records import JsonObject, write_record
from pyrules.records.entries import Change
from pyrules.records.journal import deleted, entries, read_version
from pyrules.records.kinds import CHARACTER, FIGHTER, KEPT, SCENE, address_of
from pyrules.records.merge import three_way
from pyrules.records.store import Store, Texts, wrap

#: The edition's records as this device last met them. A visitor's changes are their differences from these.
BASE = "app/edition"
#: Stored in place of one of the edition's records that the visitor has deleted.
_DELETED = wrap(None)


class Edition(NamedTuple):
    """An edition that has been checked. `web/publishing/edition_file.py` makes one, and the site holds it as JSON."""

    game: str
    title: str
    #: The address of the author's own page, their colour as "#rrggbb", and their relay. Any may be empty.
    home: str = ""
    accent: str = ""
    relay: str = ""
    #: The attack that a newcomer sees, without its rulings. If it is empty, they see the game's example.
    attack: Mapping[str, object] = {}
    #: The author's notes, by the id of the rule that each stands beside.
    notes: Mapping[str, str] = {}
    #: Its gear, characters, encounters and rulings, by their key in the store.
    records: Mapping[str, JsonObject] = {}


class Layer:
    """Translates between what storage holds and what the store holds. With no records, it changes nothing."""

    def __init__(self, records: Mapping[str, JsonObject]) -> None:
        self._records = records
        self._texts = {key: wrap(value) for key, value in records.items()}
        self._base = wrap(records) if records else None

    def beneath(self, stored: Mapping[str, str]) -> "Layer":
        """Return the layer that these stored records lie on. Another tab may have moved on to the next edition."""
        if self._base is None or stored.get(BASE, self._base) == self._base:
            return self
        records = Store({BASE: stored[BASE]}).value(BASE)
        return Layer(records) if records else self

    def loaded(self, prefixes: Iterable[str], stored: Mapping[str, str]) -> dict[str, str]:
        """Return the records under these prefixes: those from storage, and the edition's that it leaves unchanged."""
        wanted = tuple(prefixes)
        texts = {key: text for key, text in self._texts.items() if key.startswith(wanted)} | dict(stored)
        return {key: text for key, text in texts.items() if text != _DELETED}

    def to_save(self, changed: Texts) -> Texts:
        """Return what storage should hold for these changed records: nothing, for one that is as the edition has it."""
        return {key: None if text == self._texts.get(key) else text or _DELETED for key, text in changed.items()}

    def is_base_of(self, store: Store) -> bool:
        """Return whether the visitor's changes were made on this very edition."""
        return self._base is None or store.texts.get(BASE) == self._base

    def rebase(self, store: Store, loaded: tuple[str, ...]) -> dict[str, Change]:
        """Redo on this edition what the visitor changed in an earlier one. Where both changed a field, theirs stays.

        Only the records under the `loaded` prefixes are merged. Returns how they change for the visitor.
        """
        earlier = store.value(BASE) or {}
        changes = {}
        for key, new in self._records.items():
            old = earlier.get(key)
            if old == new or not key.startswith(loaded):
                continue
            if store.texts.get(key) == self._texts[key]:
                changes[key] = Change(old, new)
                continue
            if (mine := store.value(key)) is None:
                _rebase_deleted(store, key, old, new)
            if merged := read_version(key, three_way(old, mine, new).value):
                store.put(key, write_record(merged))
                changes[key] = Change(mine, write_record(merged))
        store.put(BASE, self._records)
        dropped = {key: Change(old, None) for key, old in earlier.items() if key not in self._records}
        for key, change in dropped.items():
            if key not in store.texts and _is_fighting(store, key) and not deleted(store, key):
                store.put(key, change.before)
        return changes | {key: change for key, change in dropped.items() if key not in store.texts}


def _is_fighting(store: Store, key: str) -> bool:
    """Return whether the record at this key is a character in a running fight."""
    kind, game, record_id = address_of(key)
    scene = store.of(SCENE, game).get() if kind is CHARACTER else None
    if not (scene and scene.round):
        return False
    return any(each.origin == record_id for each in store.of(FIGHTER, game).all().values())


def _rebase_deleted(store: Store, key: str, old: JsonObject | None, new: JsonObject) -> None:
    """Carry the author's changes into a record that the visitor has deleted, which they may yet bring back."""
    for entry_key, entry in entries(store, KEPT).items():
        change = entry.changes.get(key)
        if change and change.after is None and (merged := read_version(key, three_way(old, change.before, new).value)):
            changes = {**entry.changes, key: Change(write_record(merged), None)}
            store.put(entry_key, write_record(attrs.evolve(entry, changes=changes)))
