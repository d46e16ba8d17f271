"""What this device remembers of records that it has exchanged. A merge starts from the last version that both had."""

import json
import zlib
from collections.abc import Iterable, Iterator

import attrs

from pyrules.core.records import JsonObject, write_record
from pyrules.records.entries import Receipt
from pyrules.records.kinds import CHARACTER, RECEIPT, Address, address_of
from pyrules.records.parcels import IMPORT, Item, Parcel, is_from_name
from pyrules.records.store import Store

#: Stands for the source in the receipt for what this device last sent.
_SENT = "sent"


def receipt_for(store: Store, source: str, address: Address) -> Receipt | None:
    """Return the last version that was accepted of the record that a source keeps at this address."""
    return store.of(RECEIPT, address.game).get(_receipt_id(source, address)) if address.game else None


def keep_receipt(store: Store, source: str, sent: int, item: Item, local_id: str) -> None:
    """Note that a source's item has been accepted, as the record with this id."""
    receipt = Receipt(local_id=local_id, sent=sent, version=write_record(item.record))
    store.of(RECEIPT, item.address.game).put(_receipt_id(source, item.address), receipt)


def known_only_by_name(store: Store, game: str) -> dict[Address, Receipt]:
    """Return the receipt of each record that came without an id, in an old link or on a card, and never with one.

    Each is under its address at the sender, where an id made from its name stands in.
    """
    by_name, with_id = {}, set()
    for receipt_id, receipt in store.of(RECEIPT, game).all().items():
        source, _, key = receipt_id.partition(":")
        if source in (_SENT, IMPORT):
            continue
        if is_from_name((address := address_of(key.replace(":", "/"))).id):
            by_name[address] = receipt
        else:
            with_id.add((address.kind, receipt.local_id))
    return {address: each for address, each in by_name.items() if (address.kind, each.local_id) not in with_id}


def note_sent(store: Store, parcel: Parcel) -> None:
    """Remember the characters that are sent, as they may come back changed."""
    for item in parcel.items:
        if item.address.kind is CHARACTER:
            keep_receipt(store, _SENT, parcel.sent, item, item.address.id)


def versions_seen(store: Store, game: str, items: Iterable[Item]) -> dict[str, int]:
    """Return when each version of these characters that was last accepted from a device was sent, by its checksum."""
    ids = {address.id for address, _ in items if address.kind is CHARACTER}
    receipts = store.of(RECEIPT, game).all().items()
    accepted = [each for key, each in receipts if each.local_id in ids and not key.startswith(f"{_SENT}:")]
    return {_checksum(each.version): each.sent for each in sorted(accepted, key=lambda each: each.sent) if each.sent}


def last_sent(store: Store, parcel: Parcel, address: Address) -> Receipt | None:
    """Return the version of a saved record that was last sent, if this parcel's sender has accepted it."""
    receipt = receipt_for(store, _SENT, address)
    # It may have been sent again since, so the time that counts is that of the copy which they have.
    sent = receipt and parcel.seen.get(_checksum(receipt.version))
    return attrs.evolve(receipt, sent=sent) if receipt and sent else None


def accepted_from(store: Store, source: str, addresses: Iterable[Address]) -> Iterator[tuple[str, Receipt]]:
    """Yield the key of each of these records that came from a source, and its receipt with the id that it has there."""
    wanted = set(addresses)
    for kind, game in {(address.kind, address.game) for address in wanted if address.kind.is_sent}:
        prefix = _receipt_id(source, Address(kind, game, ""))
        for key, receipt in store.of(RECEIPT, game).all().items():
            if key.startswith(prefix) and Address(kind, game, receipt.local_id) in wanted:
                at_source = Receipt(local_id=key.removeprefix(prefix), sent=receipt.sent, version=receipt.version)
                yield kind.key(game, receipt.local_id), at_source


def _receipt_id(source: str, address: Address) -> str:
    return f"{source}:{address.key.replace('/', ':')}"


def _checksum(version: JsonObject) -> str:
    return f"{zlib.crc32(json.dumps(version, sort_keys=True).encode()):x}"
