"""What follows from a change to a saved record, in the same transaction: its copies and references keep up."""

from collections.abc import Callable, Container, Iterator, Mapping
from functools import partial
from typing import Any

import attrs

from pyrules.core.records import Gear, JsonObject, Record, values_of
from pyrules.records.entries import Change
from pyrules.records.journal import read_version
from pyrules.records.kinds import Address, RecordKind, address_of, kinds_in
from pyrules.records.store import Store

#: Gives the id here of a record of some kind, from the id that it has elsewhere.
LocalId = Callable[[RecordKind[Record], str], str]


def update_carriers(
    store: Store, changes: Mapping[str, Change], among: Container[str] | None = None
) -> list[tuple[Address, Record]]:
    """Give the new figures of edited gear to whatever carries it unaltered, and return the records that changed.

    `among` limits that to the records with these keys.
    """
    edits: dict[str, dict[str, list[tuple[Gear, Gear]]]] = {}
    for key, change in changes.items():
        if address_of(key).kind.is_gear and change.before and change.after:
            old, new = read_version(key, change.before), read_version(key, change.after)
            if isinstance(old, Gear) and isinstance(new, Gear):
                edits.setdefault(address_of(key).game, {}).setdefault(old.name, []).append((old, new))
    updated = []
    for game, by_name in edits.items():
        for kind in (kind for kind in kinds_in(game) if kind.carries_gear):
            records = store.of(kind, game)
            for record_id, record in list(records.all().items()):
                if among is not None and records.key(record_id) not in among:
                    continue
                if (revised := _with_new_gear(record, by_name)) != record:
                    records.put(record_id, revised)
                    updated.append((Address(kind, game, record_id), revised))
    return updated


def _with_new_gear(value: Any, edits: Mapping[str, list[tuple[Gear, Gear]]]) -> Any:
    """Return a value with each piece of edited gear within it replaced. What only a carrier adds, as `held`, stays."""
    if isinstance(value, tuple):
        return tuple(_with_new_gear(item, edits) for item in value)
    if not isinstance(value, Record):
        return value
    for old, new in edits.get(value.name, ()):
        if isinstance(value, type(old)) and _is_copy(value, old):
            return attrs.evolve(value, **dict(_edited_fields(old, new)))
    parts: JsonObject = {field.key: _with_new_gear(each, edits) for field, each in values_of(value)}
    return attrs.evolve(value, **parts)


def _is_copy(carried: Gear, gear: Gear) -> bool:
    """Return whether carried gear has the same figures as the armoury's, apart from the uses that are left."""
    return all(getattr(carried, field.key) == figure for field, figure in values_of(gear) if field.key != "uses")


def _edited_fields(old: Gear, new: Gear) -> Iterator[tuple[str, Any]]:
    return ((field.key, figure) for field, figure in values_of(new) if figure != getattr(old, field.key))


def relinked(kind: RecordKind[Record], value: JsonObject, local_id: LocalId) -> JsonObject:
    """Return a record's JSON with each other record's id in it replaced, as when it comes from another device."""
    for path, referred in kind.references.items():
        value = _replace_at(value, path.split("."), partial(local_id, referred))
    if isinstance(changes := value.get("changes"), dict):
        value = value | {"changes": dict(_relinked_changes(changes, local_id))}
    return value


def _relinked_changes(changes: JsonObject, local_id: LocalId) -> Iterator[tuple[str, object]]:
    for key, pair in changes.items():
        kind, game, record_id = address_of(key)
        new_key = kind.key(game, local_id(kind, record_id)) if kind.is_sent else key
        yield new_key, [version and relinked(kind, version, local_id) for version in pair]


def _replace_at(value: Any, path: list[str], replace: Callable[[str], str]) -> Any:
    if isinstance(value, list):
        return [_replace_at(item, path, replace) for item in value]
    if not path:
        return replace(value)
    if isinstance(value, dict) and path[0] in value:
        return value | {path[0]: _replace_at(value[path[0]], path[1:], replace)}
    return value
