"""A set of one game's gear, characters, encounters and house rules, as a link or a file carries it.

A set that the page sends is format 2: each record has its `id`, and the set has its `source` and when it was `sent`.
"""

import re
from collections.abc import Container, Iterable, Mapping
from functools import cache
from typing import NamedTuple

import attrs

from pyrules.contracts.characters import UNNAMED
from pyrules.contracts.saved import Encounter, Foe
from pyrules.core.errors import MalformedError, within
from pyrules.core.fields import Text, Whole
from pyrules.core.records import Gear, JsonObject, Part, Record, write_record
from pyrules.core.text import quote, shorten, suggest
from pyrules.records.entries import MAX_TIME, AnyObject
from pyrules.records.kinds import CHARACTER, Address, RecordKind, gear_kinds, kinds_in
from pyrules.records.parcels import PRINTED_CARD, Item, Parcel, id_from_name
from pyrules.records.store import Store
from pyrules.rulesets import ruleset
from pyrules.scenario import ruleset_named

FORMAT = 2
#: The letter of a link that holds a set.
LINK = "g"
#: What `pyrules characters` prints beside a set. It is passed over.
REMARKS = "remarks"
MAX_ITEMS = 5000

_ID = re.compile(r"[0-9A-Za-z_-]{1,64}")
_TIME = Whole("Sent", high=MAX_TIME)


class RecordSet(NamedTuple):
    """One game's records, with where and when they came from."""

    game: str
    parcel: Parcel

    @classmethod
    def of(cls, game: str, records: Iterable[Record]) -> "RecordSet":
        """Return a set of records that have no ids, such as a spreadsheet's."""
        return cls(game, Parcel([Item(Address(kind_of(game, each), game, ""), each) for each in records]))

    @property
    def records(self) -> list[Record]:
        """The records, without their addresses."""
        return [item.record for item in self.parcel.items]


@cache
def groups(game: str) -> dict[str, RecordKind[Record]]:
    """Return the kinds of record that a game's sets can hold, by their key in a set."""
    tables = ruleset(game).tables() if ruleset(game).tables else ()
    gear: dict[str, RecordKind[Record]] = {table.group: gear_kinds(game)[table.key] for table in tables}
    return gear | {kind.group: kind for kind in kinds_in(game) if kind.group}


def kind_of(game: str, record: Record) -> RecordKind[Record]:
    """Return the kind of a record that a set can hold."""
    return next(kind for kind in groups(game).values() if isinstance(record, kind.type_in(game)))


def sendable(store: Store, game: str) -> list[Item]:
    """Return every saved record that a set can hold. The house rules are among them, even if none is changed."""
    items = []
    for kind in groups(game).values():
        records = store.of(kind, game)
        saved = records.all() or ({"": records.initial} if records.initial else {})
        items += [Item(Address(kind, game, record_id), record) for record_id, record in saved.items()]
    return items


def write_set(record_set: RecordSet) -> JsonObject:
    """Return a set as JSON. Without a source it has no ids, and is format 1."""
    game, items, source = record_set.game, record_set.parcel.items, record_set.parcel.source
    if len(items) > MAX_ITEMS:
        raise MalformedError(f"A set holds at most {MAX_ITEMS:,} things.")
    data: JsonObject = {"format": FORMAT if source else 1, "ruleset": game}
    if source:
        data |= {"source": source, "sent": record_set.parcel.sent}
    if seen := record_set.parcel.seen:
        data["seen"] = dict(seen)
    for group, kind in groups(game).items():
        if listed := [_written(item, has_id=bool(source)) for item in items if item.address.kind is kind]:
            data[group] = listed[0] if kind.is_single else listed
    return data


def _written(item: Item, *, has_id: bool) -> JsonObject:
    figures = write_record(item.record)
    if isinstance(item.record, Gear):
        figures = {"name": UNNAMED} | figures
    return {"id": item.address.id} | figures if has_id and item.address.id else figures


def read_set(data: object) -> RecordSet:
    """Return the set in JSON data, read whole or not at all. Raises MalformedError."""
    body = dict(data) if isinstance(data, Mapping) else {}
    with within("format"):
        number = Whole("Format", low=1, high=10**9).read(body.pop("format", 1))
    if number > FORMAT:
        raise MalformedError("it was made by a newer version of pyrules; update, then open it again")
    if "ruleset" not in body:
        raise MalformedError("not a set of gear and characters, as it names no ruleset")
    game = ruleset_named(body.pop("ruleset")).key
    body.pop(REMARKS, None)
    with within("source"):
        source = _read_id(body.pop("source", ""))
    with within("sent"):
        sent = _TIME.read(body.pop("sent", 0))
    with within("seen"):
        seen = {key: _TIME.read(each) for key, each in AnyObject("Seen").read(body.pop("seen", {})).items()}
    items: list[Item] = []
    for group, listed in body.items():
        with within(shorten(group)):
            items += _read_group(game, group, listed, MAX_ITEMS - len(items))
    if any(isinstance(item.record, Gear) and not item.record.name for item in items):
        raise MalformedError("every piece of gear needs a name")
    return RecordSet(
        game, Parcel(_with_foes_linked(items), source, sent, is_snapshot=source == PRINTED_CARD, seen=seen)
    )


def _read_group(game: str, group: str, listed: object, room: int) -> list[Item]:
    if (kind := groups(game).get(group)) is None:
        raise MalformedError(f"unknown key; {suggest(group, groups(game))}")
    part = Part(group, kind.type_in(game))
    if kind.is_single:
        return [Item(Address(kind, game, ""), attrs.evolve(part.read(listed), name=""))]
    if not isinstance(listed, list):
        raise MalformedError(f"must be a list, not {quote(listed)}")
    if len(listed) > room:
        raise MalformedError(f"may list at most {room}, not {len(listed)}")
    items, ids = [], set()
    for raw in listed:
        figures = dict(raw) if isinstance(raw, Mapping) else raw
        with within("id"):
            record_id = _read_id(figures.pop("id", "")) if isinstance(figures, dict) else ""
            if record_id and record_id in ids:
                raise MalformedError(f"{quote(record_id)} is given twice")
        ids.add(record_id)
        items.append(Item(Address(kind, game, record_id), part.read(figures)))
    return items


def _read_id(raw: object) -> str:
    text = Text("Id").read(raw)
    if text and not _ID.fullmatch(text):
        raise MalformedError(f"{quote(text)} is not an id that pyrules made")
    return text


def _with_foes_linked(items: list[Item]) -> list[Item]:
    """Return the items with each encounter that has no id linked, by name, to the characters that came with it."""
    names = {record.name for address, record in items if address.kind is CHARACTER and not address.id}
    linked = []
    for address, record in items:
        if isinstance(record, Encounter) and not address.id:
            record = attrs.evolve(record, foes=tuple(_linked(foe, names) for foe in record.foes))
        linked.append(Item(address, record))
    return linked


def _linked(foe: Foe, names: Container[str]) -> Foe:
    origin = foe.fighter.origin
    if origin and foe.fighter.name in names:
        origin = id_from_name(foe.fighter.name)
    elif origin.isdecimal():
        origin = ""  # A numbered id was unique only on the sender's device.
    return attrs.evolve(foe, fighter=attrs.evolve(foe.fighter, origin=origin))
