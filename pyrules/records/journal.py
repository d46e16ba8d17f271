"""The journal: transactions that can be taken back. Undo, what was deleted and earlier attacks are views of it.

Only ordinary edits and a roll's steps are evicted. Work that gave way to other work is kept until it is discarded.
"""

import time
from collections.abc import Iterable, Iterator, Mapping

from pyrules.core.differences import differences
from pyrules.core.errors import ImpossibleError, MalformedError
from pyrules.core.records import JsonObject, Record, write_record
from pyrules.records.entries import Change, Entry
from pyrules.records.kinds import DISCARDED, EDIT, KEPT, LOG, POSITION, RESTORE, STEP, RecordKind, Scope, address_of
from pyrules.records.merge import theirs_wins, three_way
from pyrules.records.store import Store, new_id, reader, set_aside

MAX_EDITS = 100

_UNDID = "Undid: "


class LaterEditError(ImpossibleError):
    """An undo would overwrite something that was changed after it. The user may ask for it all the same."""


def record(store: Store, title: str, changes: Mapping[str, Change], kind: RecordKind[Entry] = EDIT) -> str:
    """Write an entry for changes that have been made, and return its key."""
    entries = store.of(kind)
    whole = with_whole_fights(store, changes)
    entries.put(entry_id := new_id(), Entry(facts=(title,), made=time.strftime("%Y-%m-%d %H:%M"), changes=whole))
    if kind in (EDIT, STEP):
        for old in sorted(entries.ids())[:-MAX_EDITS]:
            entries.put(old, None)
    return entries.key(entry_id)


def entries(store: Store, *kinds: RecordKind[Entry]) -> dict[str, Entry]:
    """Return the entries of these kinds by key, the latest first."""
    found = [
        (entry_id, kind.key("", entry_id), entry) for kind in kinds for entry_id, entry in store.of(kind).all().items()
    ]
    return {key: entry for _, key, entry in sorted(found, key=lambda each: each[0], reverse=True)}


def last_change_to(store: Store, prefix: str) -> str:
    """Return the key of the latest entry that changed a record under this prefix, or nothing."""
    found = entries(store, EDIT, KEPT).items()
    return next((key for key, entry in found if any(each.startswith(prefix) for each in entry.changes)), "")


def earlier_versions(store: Store, prefix: str) -> Iterator[tuple[str, str, Record]]:
    """Yield each kept version of the records under a prefix, the latest first, with its entry's key and its own."""
    for entry_key, entry in entries(store, KEPT).items():
        for key, change in entry.changes.items():
            if key.startswith(prefix) and (version := read_version(key, change.before)):
                yield entry_key, key, version


def deleted(store: Store, prefix: str) -> dict[str, Record]:
    """Return the last version of each deleted record under a prefix, by its own key, the latest first."""
    found: dict[str, Record] = {}
    for _, key, version in earlier_versions(store, prefix):
        if key not in store.texts:
            found.setdefault(key, version)
    return found


def undelete(store: Store, key: str) -> Record:
    """Bring back the deleted record at a key, and return it."""
    if (version := deleted(store, key).get(key)) is None:
        raise ImpossibleError("That is no longer among what was deleted.")
    store.put(key, write_record(version))
    return version


def read_version(key: str, value: JsonObject | None) -> Record | None:
    """Return a version of the record at a key, or None if it is none or does not read."""
    kind, game, _ = address_of(key)
    try:
        version: Record | None = reader(kind, game)(value) if kind.record_type and value is not None else None
    except MalformedError:
        return None
    return version


def undo(store: Store, key: str, *, overwrite: bool = False) -> Entry:
    """Take back the entry at a key, and remove it from the journal."""
    entry = _entry_at(store, key)
    revert(store, _with_later_fight_records(store, entry.changes), overwrite=overwrite)
    store.put(key, None)
    return entry


def put_back(store: Store, key: str) -> str:
    """Take back the entry at a key whatever has changed since, and return the key of the entry that reverses that.

    The new entry takes the place of the old one, so neither version is lost. If nothing changes, there is none.
    """
    entry = _entry_at(store, key)
    reverted, _ = _reverted(store, _with_later_fight_records(store, entry.changes))
    with store.transaction() as changed:
        for each, value in reverted.items():
            store.put(each, value)
        store.put(key, None)
    if not (changes := changed()):
        return ""
    was = entry.facts[0]
    title = was.removeprefix(_UNDID) if was.startswith(_UNDID) else _UNDID + was
    if all(change.before is None for change in changes.values()):
        return record(store, title, changes, EDIT)
    return record(store, title, changes, RESTORE if address_of(key).kind is RESTORE else KEPT)


def discard(store: Store, keys: Iterable[str]) -> None:
    """Remove kept entries or damaged records from storage. This tab can take that back until it discards more."""
    texts = {key: store.texts[key] for key in keys if key in store.texts}
    for key in texts:
        store.write(key, None)
    store.put(DISCARDED.path, texts)


def take_back_discarded(store: Store) -> None:
    """Store again what was last discarded. A damaged record whose key has been used since is set aside."""
    for key, text in (store.value(DISCARDED.path) or {}).items():
        store.write(key if store.texts.get(key, text) == text else set_aside(key, text), text)
    store.put(DISCARDED.path, None)


def _entry_at(store: Store, key: str) -> Entry:
    entry = store.record(key) if address_of(key).kind in (EDIT, STEP, KEPT, RESTORE) else None
    if not isinstance(entry, Entry):
        raise ImpossibleError("That can no longer be undone.")
    return entry


def revert(store: Store, changes: Mapping[str, Change], *, overwrite: bool = False) -> None:
    """Take back these changes, and leave whatever else has changed since.

    Raises LaterEditError where a field has been changed again, unless told to `overwrite`: then that edit is kept.
    """
    reverted, overwritten = _reverted(store, changes)
    if overwritten and not overwrite:
        raise LaterEditError(f"That would replace a later change. {'; '.join(describe(overwritten))}.")
    with store.transaction() as changed:
        for key, value in reverted.items():
            store.put(key, value)
    if overwritten:
        fights = _fights_replaced_by(changes)
        lost = {key: each for key, each in changed().items() if key in overwritten or address_of(key).fight in fights}
        record(store, "An undo replaced a later change", lost, KEPT)


def _reverted(store: Store, changes: Mapping[str, Change]) -> tuple[dict[str, JsonObject | None], dict[str, Change]]:
    """Return each record as it would be without these changes, and what that does to those with a later edit."""
    replaced_fights = _fights_replaced_by(changes)
    reverted: dict[str, JsonObject | None] = {}
    overwritten: dict[str, Change] = {}
    for key, (before, after) in changes.items():
        address, now = address_of(key), store.value(key)
        if not address.kind.is_undoable:
            continue
        if address.fight in replaced_fights:
            reverted[key], clashes = before, now not in (before, after)
        else:
            reverted[key], conflicts = three_way(after, now, before, theirs_wins)
            # Outside its log, a fight's own records change only to follow a sheet or the armoury.
            clashes = bool(conflicts and address.kind.noun) and address.kind.scope >= Scope.DRAFT
        if clashes:
            overwritten[key] = Change(now, reverted[key])
    return reverted, overwritten


def describe(changes: Mapping[str, Change]) -> list[str]:
    """Return in words what these changes do to each record that the user knows by a name."""
    told = ["The fight is replaced" for _ in _fights_replaced_by(changes)]
    for key, change in changes.items():
        noun = address_of(key).kind.noun
        before, after = read_version(key, change.before), read_version(key, change.after)
        if noun and before != after and (either := before or after):
            name = f"{either.name} ({noun})" if either.name else f"Your {noun}"
            if before and after:
                told.append(f"{name}: {', '.join(map(str, differences(before, after)))}")
            else:
                told.append(f"{name} is {'removed' if before else 'added'}")
    return told


def _fights_replaced_by(changes: Mapping[str, Change]) -> set[str]:
    """Return the prefix of each fight whose log these changes rewrite. Such a fight is kept and put back whole."""
    return {address.fight for address in map(address_of, changes) if address.kind in (LOG, POSITION)}


def with_whole_fights(store: Store, changes: Mapping[str, Change]) -> dict[str, Change]:
    """Return the changes, and with them the unchanged records of any fight that they replace."""
    fights = tuple(_fights_replaced_by(changes))
    unchanged = {key: store.value(key) for key in store.texts if key.startswith(fights)} if fights else {}
    return {key: Change(value, value) for key, value in unchanged.items()} | dict(changes)


def _with_later_fight_records(store: Store, changes: Mapping[str, Change]) -> dict[str, Change]:
    fights = tuple(_fights_replaced_by(changes))
    return {key: Change(None, None) for key in store.texts if key.startswith(fights)} | dict(changes)
