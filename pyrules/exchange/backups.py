"""The backup file, which holds every saved record in its envelope: writing, reading, restoring and merging one."""

import json
import zlib
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from pyrules.core.errors import MalformedError, within
from pyrules.core.fields import Text, Whole, whole_number
from pyrules.core.text import parse_json, quote, shorten
from pyrules.records import inventory, receipts
from pyrules.records.entries import MAX_TIME
from pyrules.records.following import LocalId, relinked
from pyrules.records.kinds import DAMAGED, FIGHT, FIGHTER, KEPT, OTHER, Scope, address_of
from pyrules.records.migration import migrate
from pyrules.records.parcels import Item, Parcel, device_id, known_device_id
from pyrules.records.store import FORMAT, Store, format_of, original_key, set_aside
from pyrules.rulesets import TITLES

MAX_MEGABYTES = 64
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024

_NEWER = "it was made by a newer version of pyrules; update, then try again"
_KEYS = ("pyrules", "format", "made", "source", "sent", "records", "damaged")
_MARK = "backup"
_PART = "backup part"
_ROOM_FOR_HEAD = 200
_compact = json.JSONEncoder(separators=(",", ":")).encode


class Backup(NamedTuple):
    """A backup that has been read, with its records in today's format."""

    made: str
    source: str
    sent: int
    store: Store


def is_backup(data: object) -> bool:
    """Return whether a file's JSON says that it is a backup, or a part of one."""
    return isinstance(data, dict) and data.get("pyrules") in (_MARK, _PART)


def write_backup(store: Store, now: datetime) -> str:
    """Return the file's text, with a record on each line. A damaged one goes as a string, since it may not be JSON."""
    head = {"pyrules": _MARK, "format": FORMAT, "made": str(now.date())}
    head |= {"source": device_id(store), "sent": int(now.timestamp() * 1000)}
    texts = {key: text for key, text in sorted(store.texts.items()) if address_of(key).kind.is_backed_up}
    faults = inventory.faults(store)
    records = ",\n".join(f"{json.dumps(key)}:{text}" for key, text in texts.items() if key not in faults)
    damaged = json.dumps({key: text for key, text in texts.items() if key in faults})
    return f'{_compact(head).removesuffix("}")},"records":{{\n{records}\n}},"damaged":{damaged}}}\n'


def split(backup: str, max_bytes: int) -> list[str]:
    """Return the files of a backup: several if it is large. Quoting its text, which is ASCII, at most doubles it."""
    if len(backup) <= max_bytes:
        return [backup]
    size = (max_bytes - _ROOM_FOR_HEAD) // 2
    starts = range(0, len(backup), size)
    head = {"pyrules": _PART, "backup": zlib.crc32(backup.encode()), "of": len(starts)}
    return [json.dumps(head | {"part": n, "text": backup[at : at + size]}) for n, at in enumerate(starts, 1)]


class Reader:
    """Reads the files that the user chooses, and holds a large backup's parts until it has them all."""

    def __init__(self) -> None:
        self._backup = self._count = 0
        self._parts: dict[int, str] = {}

    def read(self, file: object) -> Backup | None:
        """Return the backup, or None while parts are missing. A part of another backup starts afresh."""
        match file:
            case {"backup": int(backup), "of": int(count), "part": int(part), "text": str(text)} if 0 < part <= count:
                if (backup, count) != (self._backup, self._count):
                    self._backup, self._count, self._parts = backup, count, {}
                self._parts[part] = text
            case {"pyrules": mark} if mark == _PART:
                raise MalformedError("this part of a backup is damaged")
            case _:
                return read_backup(file)
        if len(self._parts) < count:
            return None
        parts, self._parts = self._parts, {}
        return read_backup(parse_json("".join(parts[part] for part in sorted(parts))))

    @property
    def progress(self) -> str:
        """A sentence on the parts that have been read, while some are missing."""
        return f"Read {len(self._parts)} of this backup's {self._count} files. Choose the next." if self._parts else ""


def read_backup(data: object) -> Backup:
    """Read a file's JSON. Raises MalformedError unless every record opens, bar those that were damaged already."""
    file = _checked_head(data)
    records, damaged = _section("records", file.get("records")), _section("damaged", file.get("damaged", {}))
    texts = {key: _stored(record) for key, record in records.items() if address_of(key).kind.is_backed_up}
    if any(format_of(text) > FORMAT for text in texts.values()):
        raise MalformedError(_NEWER)
    store = Store(migrate(texts))
    for key, cause in inventory.faults(store).items():
        raise MalformedError(cause, f"record {shorten(original_key(key))}")
    for key, text in damaged.items():
        if key in texts or not isinstance(text, str):
            raise MalformedError("must be text, and not also among the records", f"damaged.{shorten(key)}")
        # An older page that was left open calls the newer page's records damaged.
        is_sound = _format(file["format"]) != FORMAT and key not in store.texts and not Store({key: text}).fault(key)
        if not is_sound:
            store.load({set_aside(key, text): text})
        elif address_of(key).kind.is_backed_up:
            store.load({key: text})
    with within("made"):
        made = shorten(Text("Made").read(file.get("made")))
    with within("source"):
        # A backup of format 1 names no device, so it is a source of its own.
        source = shorten(Text("Source").read(file.get("source"))) or f"{zlib.crc32(repr(texts).encode()):x}"
    with within("sent"):
        return Backup(made, source, Whole("Sent", high=MAX_TIME).read(file.get("sent", 0)), store)


def restore(store: Store, backup: Backup) -> None:
    """Replace the store's records with the backup's. What was kept aside on this device stays."""
    for key in store.texts.keys() - backup.store.texts.keys():
        kind = address_of(key).kind
        if kind.is_backed_up and kind not in (KEPT, OTHER):
            store.put(key, None)
    for key in backup.store.texts:
        _copy(backup.store, key, store)
    if backup.sent and backup.source != known_device_id(store):
        # The other device's next backup, or set, is merged against these.
        for item in _items(backup):
            if item.address.kind.is_sent:
                receipts.keep_receipt(store, backup.source, backup.sent, item, item.address.id)


def parcel_of(backup: Backup, store: Store) -> Parcel:
    """Return the records that a merge takes one by one. A running fight is taken whole or not at all."""
    items, here = _items(backup), known_device_id(store)
    returning = dict(receipts.accepted_from(backup.store, here, (item.address for item in items))) if here else {}
    return Parcel(items, backup.source, backup.sent, is_snapshot=True, returning=returning)


def _items(backup: Backup) -> list[Item]:
    merged = (address for address in map(address_of, backup.store.texts) if address.kind.is_merged)
    return [Item(address, record) for address in merged if (record := backup.store.record(address.key))]


def other_fights(store: Store, backup: Backup) -> dict[str, bool]:
    """Return each game in which the backup holds another fight, and whether this device has one there too."""
    return {
        game: bool(store.of(FIGHTER, game).ids())
        for game in TITLES
        if backup.store.of(FIGHTER, game).ids() and _fight(store, game) != _fight(backup.store, game)
    }


def take_fight(store: Store, backup: Backup, game: str, local_id: LocalId) -> None:
    """Replace a game's running fight with the backup's. `local_id` gives the id here of each of its records."""
    theirs = _fight(backup.store, game)
    for key in _fight(store, game).keys() | theirs.keys():
        value = backup.store.value(key)
        store.put(key, value and relinked(address_of(key).kind, value, local_id))


def take_extras(store: Store, backup: Backup) -> None:
    """Take the backup's attacks where this device has none, and its damaged records in case they can be mended."""
    for key in backup.store.texts:
        if key.startswith(DAMAGED) or (address_of(key).kind.scope is Scope.DRAFT and key not in store.texts):
            _copy(backup.store, key, store)


def _copy(source: Store, key: str, store: Store) -> None:
    if store.texts.get(key) != source.texts[key]:
        store.put(key, None)  # This sets a damaged record aside.
        store.write(key, source.texts[key])


def _fight(store: Store, game: str) -> Mapping[str, str]:
    return {key: text for key, text in store.texts.items() if key.startswith(FIGHT.format(game=game))}


def _checked_head(file: object) -> dict[str, object]:
    if not isinstance(file, dict) or file.get("pyrules") != _MARK:
        raise MalformedError("it is not a pyrules backup; anything else opens with More › Open a link or file")
    number = _format(file.get("format"))
    if isinstance(number, int) and number > FORMAT:
        raise MalformedError(_NEWER)
    if number not in range(1, FORMAT + 1) or number is True:
        raise MalformedError(f"must be from 1 to {FORMAT}, not {quote(number)}", "format")
    if unknown := [key for key in file if key not in _KEYS]:
        raise MalformedError("unknown key", shorten(unknown[0]))
    return file


def _format(raw: object) -> object:
    """Return the format's number. One in quotes counts too, as in a scenario."""
    try:
        return whole_number(raw)
    except MalformedError:
        return raw


def _section(name: str, records: object) -> dict[str, object]:
    if not isinstance(records, dict):
        raise MalformedError(f"must be an object, not {quote(records)}", name)
    if unusable := [key for key in records if not key.isprintable()]:
        raise MalformedError(f"{quote(unusable[0])} is not a record's key", name)
    return records


def _stored(record: object) -> str:
    """Return a record's text with its format first, as storage needs. An editor may have reordered the keys."""
    if isinstance(record, dict):
        record = {"format": None, **record} | {"format": _format(record.get("format"))}
    return _compact(record)
