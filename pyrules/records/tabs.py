"""Catching up with another tab: this tab's unsaved work is merged into what that one has saved."""

from collections.abc import Mapping

from pyrules.core.errors import MalformedError
from pyrules.core.records import write_record
from pyrules.records import following, journal
from pyrules.records.entries import Change, Entry
from pyrules.records.kinds import IN_VIEW, KEPT, Scope, address_of
from pyrules.records.merge import theirs_wins, three_way
from pyrules.records.store import FORMAT, Store, format_of, needs_migration


def catch_up(store: Store, prefixes: tuple[str, ...], stored: Mapping[str, str]) -> bool:
    """Take the records that storage now holds under these prefixes, and redo this tab's unsaved changes on them.

    Where both tabs have changed the same thing, the saved version stands, and the journal keeps this tab's.
    Returns whether that happened.
    """
    unsaved, mine = store.unsaved(), Store(store.texts)
    base = Store(store.texts)
    base.load(store.saved)
    store.load({key: store.saved[key] for key in unsaved})
    gone = (key for key in store.texts if key.startswith(prefixes) and address_of(key).kind.scope > Scope.TAB)
    store.load(dict.fromkeys(gone) | dict(stored))
    store.saved = {}
    is_newer = any(format_of(text) > FORMAT for text in stored.values())
    if not is_newer and any(needs_migration(key, base.texts.get(key, "")) for key in unsaved):
        # This tab's migration was never saved, and the other tab may be an older release. Compare like with like.
        from pyrules.records.migration import migrate

        base = Store(migrate(base.texts))
        store.replace_all(migrate(store.texts))
        unsaved = {key: mine.texts.get(key) for key in _differing(base, mine)}

    theirs = Store(store.texts)
    lost_keys = _lost_with_fights(base, mine, theirs, unsaved)
    lost = {key: Change(mine.value(key), store.value(key)) for key in lost_keys}
    for key, text in unsaved.items():
        kind = address_of(key).kind
        if key in lost_keys:
            continue
        if store.texts.get(key) in (base.texts.get(key), text) or not (kind.scope >= Scope.DRAFT and kind.is_undoable):
            store.write(key, text)
        elif clash := _merge(store, key, base, mine):
            lost[key] = clash
    store.load({key: mine.texts.get(key) for key in _differing(mine, store) if key.startswith(IN_VIEW)})
    if unsaved:
        for tab in (mine, theirs):
            _follow_armoury(store, base, tab)
    if lost:
        journal.record(store, "Another tab changed the same thing first", lost, KEPT)
    return bool(lost)


def _follow_armoury(store: Store, base: Store, tab: Store) -> None:
    """Update the gear in the records that a tab has changed, with the armoury's edits that it had not seen."""
    gear = (key for key in _differing(tab, store) if address_of(key).kind.is_gear)
    edits = {key: Change(tab.value(key), store.value(key)) for key in gear}
    following.update_carriers(store, edits, among=_differing(base, tab))


def _differing(one: Store, other: Store) -> set[str]:
    return {key for key, _ in one.texts.items() ^ other.texts.items()}


def _merge(store: Store, key: str, base: Store, mine: Store) -> Change | None:
    """Store a record with both tabs' changes. If they conflict, return this tab's version and the stored one."""
    kind, game, _ = address_of(key)
    earlier = base.value(key)
    if earlier is None and (initial := store.of(kind, game).initial):
        earlier = write_record(initial)
    merged, conflicts = three_way(earlier, mine.value(key), store.value(key), theirs_wins)
    try:
        store.put(key, merged)
    except MalformedError:
        return Change(mine.value(key), store.value(key))
    return Change(mine.value(key), merged) if conflicts else None


def _lost_with_fights(base: Store, mine: Store, theirs: Store, unsaved: Mapping[str, object]) -> set[str]:
    """Return the keys of each fight that both tabs have played, and of what its unsaved actions did to sheets.

    Two runs of one fight cannot be merged, and no wound may outlive the attack that dealt it.
    """
    changed = _differing(base, theirs)
    contested = {address_of(key).fight for key in changed} & {address_of(key).fight for key in unsaved} - {""}
    keys = {key for key in (*mine.texts, *theirs.texts) if key.startswith(tuple(contested))}
    for key in keys & unsaved.keys():
        if isinstance(entry := mine.record(key), Entry):
            keys |= entry.changes.keys() & unsaved.keys()
    return keys
