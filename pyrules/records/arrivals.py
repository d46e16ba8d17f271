"""Merging what arrives in a set, an import or a backup into the store.

A record is matched by its id, and merged field by field against the last version that came from the same source.
Where its id is missing or unknown, a namesake is suggested. With no earlier version, every difference is a conflict.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

import attrs

from pyrules.core.fields import Text
from pyrules.core.records import JsonObject, R, Record, write_record
from pyrules.core.text import fold
from pyrules.records.entries import Receipt
from pyrules.records.following import relinked
from pyrules.records.journal import read_version
from pyrules.records.kinds import CHARACTER, KINDS, RECEIPT, Address
from pyrules.records.merge import UNKNOWN, Path, three_way
from pyrules.records.store import Store, new_id

_NAMED = "named-"
_DEVICE_ID = "device/id"


class Item(NamedTuple):
    """A record, and where its sender keeps it. A spreadsheet's row has no id."""

    address: Address
    record: Record


class Parcel(NamedTuple):
    """Records that arrive together."""

    items: Sequence[Item]
    #: The id of the device that sent them, and when it did, in milliseconds since 1970. A spreadsheet has neither.
    source: str = ""
    sent: int = 0
    #: A backup only adds to this device's work, so where there is no telling which is newer, mine is suggested.
    is_backup: bool = False


class Choice(StrEnum):
    """What to do with a record that differs from one saved here."""

    UPDATE = "update"
    MINE = "mine"
    BOTH = "both"


class Arrival(NamedTuple):
    """One item, with what accepting it would do."""

    #: Names it among the others, for the user's choices.
    key: str
    address: Address
    theirs: Record
    #: The saved record that it matches, and that record after an update. Both are None for a new one.
    mine: Record | None
    updated: Record | None
    choice: Choice
    #: The id that it has here once the choice is carried out.
    local_id: str
    #: Each field that both sides have changed, with the updated record as it would be with my value and with theirs.
    conflicts: dict[Path, tuple[Record, Record]]
    #: Whether only its name suggests the match, and whether it is older than a version that was accepted before.
    is_namesake: bool = False
    is_older: bool = False

    @property
    def differs(self) -> bool:
        """Whether it brings anything to a record that is saved here."""
        return self.mine is not None and (self.updated != self.mine or bool(self.conflicts))

    @property
    def adds(self) -> bool:
        return self.mine is None or (self.differs and self.choice is Choice.BOTH)

    @property
    def updates(self) -> bool:
        return self.choice is Choice.UPDATE and self.mine is not None and self.updated != self.mine


class Merge:
    """A parcel under review. Nothing is stored until `accept`."""

    def __init__(self, store: Store, parcel: Parcel) -> None:
        self.store, self.parcel = store, parcel
        #: What the user has chosen, by an arrival's key.
        self.choices: dict[str, Choice] = {}
        #: The conflicts that they have settled for their own value. The rest go to the sender's.
        self.kept_fields: set[tuple[str, Path]] = set()
        #: The id here of each character that arrived.
        self._characters: dict[str, str] = {}

    def arrivals(self) -> list[Arrival]:
        """Return each item with what would become of it, as the store and the choices now stand."""
        items = sorted(_with_ids(self.parcel.items), key=_place_in_table)
        matches = {item.address: self._match_by_id(item.address) for item in items}
        taken = {address._replace(id=local_id) for address, local_id in matches.items() if local_id is not None}
        namesakes: dict[Address, dict[str, str]] = {}
        self._characters, found = {}, []
        for address, record in items:
            folder, local_id, is_namesake = address._replace(id=""), matches[address], False
            if local_id is None and address.kind.noun:
                if folder not in namesakes:
                    saved = self.store.of(address.kind, address.game).all().items()
                    namesakes[folder] = {
                        _identity(it): each for each, it in saved if folder._replace(id=each) not in taken
                    }
                local_id = namesakes[folder].pop(_identity(record), None)
                is_namesake = local_id is not None
            found.append(arrival := self._arrival(address, record, local_id, is_namesake=is_namesake))
            if address.kind is CHARACTER:
                self._characters[address.id] = arrival.local_id
        return found

    def accept(self) -> list[Arrival]:
        """Store what has arrived, as chosen, and return it."""
        arrivals = self.arrivals()
        saved = {each.address._replace(id="") for each in arrivals if each.mine}
        names = Names(record for kind, game, _ in saved for record in self.store.of(kind, game).all().values())
        names.take(each.theirs for each in arrivals)
        for arrival in arrivals:
            kind, game, _ = arrival.address
            if arrival.adds:
                added = names.claim(arrival.theirs) if arrival.mine else arrival.theirs
                self.store.of(kind, game).put(arrival.local_id, added)
            elif arrival.updates:
                self.store.of(kind, game).put(arrival.local_id, arrival.updated)
            is_declined = arrival.differs and arrival.choice is Choice.MINE
            if kind.noun and not (is_declined or (arrival.is_older and not arrival.updates)):
                version = write_record(arrival.theirs)
                receipt = Receipt(local_id=arrival.local_id, sent=self.parcel.sent, version=version)
                self.store.of(RECEIPT, game).put(self._receipt_id(arrival.address), receipt)
        return arrivals

    def local_id(self, character_id: str) -> str:
        """Return the id here of one of the sender's characters. Call `arrivals` or `accept` first."""
        if character_id in self._characters:
            return self._characters[character_id]
        for game in {item.address.game for item in self.parcel.items if item.address.game}:
            if receipt := self._receipt(Address(CHARACTER, game, character_id)):
                return receipt.local_id
        return character_id

    def _receipt_id(self, address: Address) -> str:
        return f"{self.parcel.source}:{address.key.replace('/', ':')}"

    def _receipt(self, address: Address) -> Receipt | None:
        return self.store.of(RECEIPT, address.game).get(self._receipt_id(address)) if address.game else None

    def _match_by_id(self, address: Address) -> str | None:
        """Return the id of the record that this one became when it last arrived, or else its own if that is here."""
        records, receipt = self.store.of(address.kind, address.game), self._receipt(address)
        if address.kind.is_single:
            return ""
        if receipt and records.get(receipt.local_id):
            return receipt.local_id
        return address.id if records.get(address.id) else None

    def _arrival(self, address: Address, record: Record, local_id: str | None, *, is_namesake: bool) -> Arrival:
        key, records = address.key, self.store.of(address.kind, address.game)
        written = write_record(record)
        linked = relinked(address.kind, written, self.local_id)
        theirs = record if linked == written else read_version(key, linked) or record
        free_id = new_id() if address.id.startswith(_NAMED) or address.id in records.ids() else address.id
        if local_id is None:
            return Arrival(key, address, theirs, None, None, Choice.UPDATE, free_id, {})

        mine, receipt = records.get(local_id) or type(theirs)(), self._receipt(address)
        is_older = receipt is not None and self.parcel.sent < receipt.sent
        base: JsonObject | None = receipt.version if receipt and receipt.local_id == local_id else None
        if address.kind.is_single and not receipt and records.get() is None:
            base = {}
        compared = attrs.evolve(theirs, name=mine.name) if is_namesake else theirs
        updated, conflicts = self._merged(key, None if is_older else base, mine, compared)
        suggested = self._suggestion(address, is_namesake=is_namesake, is_known=base is not None, is_older=is_older)
        choice = self.choices.get(key, suggested)
        if choice is Choice.BOTH and address.kind.is_single:
            choice = Choice.MINE
        arrival = Arrival(key, address, theirs, mine, updated, choice, local_id, conflicts, is_namesake, is_older)
        return arrival._replace(local_id=free_id) if arrival.adds else arrival

    def _merged(
        self, key: str, base: JsonObject | None, mine: Record, theirs: Record
    ) -> tuple[Record, dict[Path, tuple[Record, Record]]]:
        """Return the updated record and its conflicts. If the fields make no sense together, the whole is one."""
        if mine == theirs:
            return mine, {}
        versions = UNKNOWN if base is None else base, write_record(mine), write_record(theirs)

        def keeping(kept: set[Path]) -> Record | None:
            return read_version(key, three_way(*versions, lambda path: path not in kept).value)

        paths = three_way(*versions).conflicts
        kept = {path for path in paths if (key, path) in self.kept_fields}
        pairs = {path: (keeping(kept | {path}), keeping(kept - {path})) for path in paths}
        if (updated := keeping(kept)) is None:
            return theirs, {(): (mine, theirs)}
        return updated, {path: (one, other) for path, (one, other) in pairs.items() if one and other}

    def _suggestion(self, address: Address, *, is_namesake: bool, is_known: bool, is_older: bool) -> Choice:
        if is_namesake:
            # A spreadsheet's character is nearly always the same person. Other namesakes may well be two things.
            return Choice.UPDATE if address.kind is CHARACTER and address.id.startswith(_NAMED) else Choice.BOTH
        return Choice.MINE if is_older or (self.parcel.is_backup and not is_known) else Choice.UPDATE


class Names:
    """The names in use. Each type of record has its own."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._taken: set[tuple[type, str]] = set()
        self._repeats: Counter[tuple[type, str]] = Counter()
        self.take(records)

    def take(self, records: Iterable[Record]) -> None:
        """Mark these records' names as in use."""
        self._taken.update(map(label_of, records))

    def claim(self, record: R) -> R:
        """Return the record, renamed as "Knife (2)" if its name is in use."""
        unique, wanted = record, label_of(record)
        while label_of(unique) in self._taken:
            self._repeats[wanted] += 1
            unique = attrs.evolve(record, name=f"{record.name} ({self._repeats[wanted] + 1})")
        self._taken.add(label_of(unique))
        return unique


def device_id(store: Store) -> str:
    """Return the id by which other devices know this one, as the source of what it sends."""
    if not (found := store.get(_DEVICE_ID, Text("Id").read)):
        store.put(_DEVICE_ID, found := new_id())
    return found


def identity(name: str) -> str:
    """Return the form in which names are compared: case, spacing and spelling ("armor") do not count."""
    return fold(unicodedata.normalize("NFC", name))


def label_of(record: Record) -> tuple[type, str]:
    """Return what two namesakes have in common."""
    return type(record), identity(record.name)


def id_from_name(name: str) -> str:
    """Return the id that stands in for a missing one, so that the same row is known again in the next import."""
    return _NAMED + identity(name).encode().hex()


def _identity(record: Record) -> str:
    # Finished fights share their encounter's name, and are told apart by their time.
    return identity(record.name) + getattr(record, "ended", "")


def _with_ids(items: Iterable[Item]) -> list[Item]:
    """Return the items with an id for each. Namesakes among those that had none are numbered, so each is kept."""
    names, found = Names(), []
    for address, record in items:
        if not (address.id or address.kind.is_single):
            record = names.claim(record)
            address = address._replace(id=id_from_name(record.name))
        found.append(Item(address, record))
    return found


def _place_in_table(item: Item) -> int:
    """Characters come before the encounters that refer to them."""
    kind = item.address.kind
    return KINDS.index(kind) if kind in KINDS else -1
