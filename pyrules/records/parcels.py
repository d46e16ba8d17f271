"""Records on their way from one device to another: in a set, an import or a backup."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pyrules.contracts.characters import BaseCharacter
from pyrules.core.fields import Text
from pyrules.core.records import JsonObject, Record
from pyrules.records.entries import Receipt
from pyrules.records.kinds import Address
from pyrules.records.names import Names, identity
from pyrules.records.store import Store, new_id

#: Starts an id that stands in for a missing one. No real id has it.
_STAND_IN = "~"
_DEVICE_ID = "device/id"
#: The sources that are no device: the set in a printed card's QR code, and a spreadsheet or a Foundry actor.
PRINTED_CARD, IMPORT = "card", "import"


class Item(NamedTuple):
    """A record, and where its sender keeps it. A spreadsheet's row has no id."""

    address: Address
    record: Record

    @property
    def is_in_party(self) -> bool:
        """Whether it is a character of the party."""
        return isinstance(self.record, BaseCharacter) and self.record.is_in_party


class Parcel(NamedTuple):
    """Records that travel together."""

    items: Sequence[Item]
    #: The id of the device that sent them, and when it did, in milliseconds since 1970. An old link has neither.
    source: str = ""
    sent: int = 0
    #: Whether it may be long out of date, as a backup or a printed card may. Then, in doubt, this device's work stays.
    is_snapshot: bool = False
    #: By key, the version that the sender started from, where they say. It stands in for the last one accepted.
    bases: Mapping[str, JsonObject] = {}
    #: By checksum, when each version that the sender has accepted from others was sent. A set has no room for more.
    seen: Mapping[str, int] = {}
    #: By key, the version that the sender last accepted from this device, with its id here. A backup holds those.
    returning: Mapping[str, Receipt] = {}


def known_device_id(store: Store) -> str | None:
    """Return this device's id, or None if it has never sent anything."""
    return store.get(_DEVICE_ID, Text("Id").read)


def device_id(store: Store) -> str:
    """Return the id by which other devices know this one, as the source of what it sends."""
    if not (found := known_device_id(store)):
        store.put(_DEVICE_ID, found := new_id())
    return found


def id_from_name(name: str) -> str:
    """Return the id that stands in for a missing one, so that the same row is known again in the next import."""
    return _STAND_IN + identity(name).encode().hex()


def is_from_name(record_id: str) -> bool:
    """Return whether an id only stands in for a missing one."""
    return record_id.startswith(_STAND_IN)


def with_ids(items: Iterable[Item]) -> list[Item]:
    """Return the items with an id for each. Namesakes among those that had none are numbered, so each is kept."""
    names, found = Names(), []
    for address, record in items:
        if not (address.id or address.kind.is_single):
            record = names.claim(record)
            address = address._replace(id=id_from_name(record.name))
        found.append(Item(address, record))
    return found
