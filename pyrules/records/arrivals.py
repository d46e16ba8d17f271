"""Merging what arrives in a set, an import or a backup into the store.

A record is matched by its id, and merged field by field against the last version that both devices had.
Where its id is missing or unknown, it is matched by name. With no earlier version, every difference is a conflict.
"""

from collections.abc import Sequence, Set
from enum import StrEnum
from typing import NamedTuple

import attrs

from pyrules.core.records import JsonObject, Record, write_record
from pyrules.records import receipts
from pyrules.records.entries import Receipt
from pyrules.records.following import relinked
from pyrules.records.journal import deleted, read_version
from pyrules.records.kinds import CHARACTER, Address, RecordKind
from pyrules.records.merge import ABSENT, UNKNOWN, Path, three_way
from pyrules.records.names import Names, label_of, unnumbered
from pyrules.records.parcels import Item, Parcel, id_from_name, is_from_name, known_device_id, with_ids
from pyrules.records.store import Records, Store, new_id


class Choice(StrEnum):
    """What to do with a record that differs from one saved here."""

    UPDATE = "update"
    MINE = "mine"
    BOTH = "both"


class Match(NamedTuple):
    """The saved record that an item is taken to be a version of."""

    id: str
    mine: Record
    #: The version that both have changed, if it is known.
    base: JsonObject | None = None
    #: Whether only its name suggests the match.
    is_namesake: bool = False
    #: Whether the item is older than a version that was accepted before.
    is_older: bool = False


class Conflict(NamedTuple):
    """A field that both sides have changed, and the updated record as it would be with either value."""

    path: Path
    with_mine: Record
    with_theirs: Record
    keeps_mine: bool


@attrs.frozen(kw_only=True)
class Arrival:
    """One item, with what accepting it would do."""

    #: Where the sender keeps it. Its key names it among the others, for the user's choices.
    address: Address
    theirs: Record
    #: The id that it gets here if it is added.
    free_id: str
    #: None for a record that is new here.
    match: Match | None = None
    #: The saved record as an update would leave it.
    updated: Record
    conflicts: Sequence[Conflict] = ()
    choice: Choice = Choice.UPDATE
    #: Whether the user has deleted it here. Then it has no match, and "mine" leaves it deleted.
    was_deleted: bool = False

    @property
    def differs(self) -> bool:
        """Whether it brings anything to a record that is saved here."""
        return self.match is not None and (self.updated != self.match.mine or bool(self.conflicts))

    @property
    def adds(self) -> bool:
        """Whether accepting it makes a new record."""
        if self.match is None:
            return self.choice is not Choice.MINE
        return self.differs and self.choice is Choice.BOTH

    @property
    def updates(self) -> bool:
        """Whether accepting it changes a saved record."""
        return self.match is not None and self.choice is Choice.UPDATE and self.updated != self.match.mine

    @property
    def local_id(self) -> str:
        """The id that it has here once it is accepted."""
        return self.match.id if self.match and not self.adds else self.free_id


class Merge:
    """A parcel under review. Nothing is stored until `accept`."""

    def __init__(self, store: Store, parcel: Parcel) -> None:
        self.store, self.parcel = store, parcel
        self._games = {item.address.game for item in parcel.items}
        #: What the user has chosen for a record, by its key.
        self.choices: dict[str, Choice] = {}
        #: Whether the user keeps their own value in a conflict, by the record's key and the field's path.
        self.keeps_mine: dict[tuple[str, Path], bool] = {}
        #: The id here of each record that arrived, by its kind and its id at the sender.
        self._local_ids: dict[tuple[RecordKind[Record], str], str] = {}

    def arrivals(self) -> list[Arrival]:
        """Return each item with what would become of it, as the store and the choices now stand."""
        # What other records refer to goes first.
        items = sorted(with_ids(self.parcel.items), key=lambda item: _rank(item.address.kind))
        self._local_ids, found = {}, []
        matches = {item.address: match for item in items if (match := self._match_by_id(item))}
        deleted_ids = self._deleted_ids([item.address for item in items if item.address not in matches])
        for find in (self._matches_by_old_link, self._namesakes):
            unmatched = [item for item in items if item.address not in matches and item.address not in deleted_ids]
            matches |= find(unmatched, {address._replace(id=match.id) for address, match in matches.items()})
        for item in items:
            arrival = self._arrival(item, matches.get(item.address))
            if deleted_id := deleted_ids.get(item.address):
                choice = self.choices.get(item.address.key, Choice.MINE)
                arrival = attrs.evolve(arrival, free_id=deleted_id, choice=choice, was_deleted=True)
            found.append(arrival)
            self._local_ids[item.address.kind, item.address.id] = arrival.local_id
        return found

    def accept(self) -> list[Arrival]:
        """Store what has arrived, as chosen, and return it."""
        arrivals = self.arrivals()
        for arrival in arrivals:
            if arrival.updates:
                self._records(arrival).put(arrival.local_id, arrival.updated)
            self._keep_receipt(arrival)
        for arrival in arrivals:
            if arrival.updates and arrival.address.kind.is_gear:
                self._keep_name_apart(arrival)
        self._add([each for each in arrivals if each.adds])
        return arrivals

    def _keep_name_apart(self, arrival: Arrival) -> None:
        """Number gear that an update has given another's name, as a picker tells gear apart by name alone."""
        if arrival.match and arrival.match.mine.name != arrival.updated.name:
            records = self._records(arrival)
            others = Names(each for key, each in records.all().items() if key != arrival.local_id)
            records.put(arrival.local_id, others.claim(arrival.updated))

    def _add(self, arrivals: Sequence[Arrival]) -> None:
        """Store new records. One that is kept beside its match is numbered, as is any namesake but a character."""
        names = Names()
        for kind, game in {(each.address.kind, each.address.game) for each in arrivals}:
            names.take(self.store.of(kind, game).all().values())

        def is_numbered(arrival: Arrival) -> bool:
            kind = arrival.address.kind
            return bool(arrival.match) or (kind.is_sent and kind is not CHARACTER and arrival.theirs in names)

        numbered = {each.address for each in arrivals if is_numbered(each)}
        names.take(each.theirs for each in arrivals if not each.match)
        for each in arrivals:
            self._records(each).put(
                each.local_id, names.claim(each.theirs) if each.address in numbered else each.theirs
            )

    def _records(self, arrival: Arrival) -> Records[Record]:
        return self.store.of(arrival.address.kind, arrival.address.game)

    def local_id(self, kind: RecordKind[Record], record_id: str) -> str:
        """Return the id here of one of the sender's records. Call `arrivals` or `accept` first."""
        if (kind, record_id) in self._local_ids:
            return self._local_ids[kind, record_id]
        for game in self._games:
            if receipt := self._receipt(Address(kind, game, record_id)):
                return receipt.local_id
        return record_id

    def _deleted_ids(self, addresses: Sequence[Address]) -> dict[Address, str]:
        """Return the id here of each of a backup's records that the user has deleted, by its address in the backup."""
        if not self.parcel.is_snapshot:
            return {}
        prefixes = {address.kind.key(address.game) for address in addresses}
        deleted_keys = {key for prefix in prefixes for key in deleted(self.store, prefix)}
        found = {}
        for address in addresses:
            receipt = self._receipt(address) or self.parcel.returning.get(address.key)
            here = address._replace(id=receipt.local_id) if receipt else address
            # A receipt shows that the record was here, even if its deletion has been discarded since.
            was_here = receipt is not None or here.key in deleted_keys
            if was_here and here.key not in self.store.texts and not is_from_name(address.id):
                found[address] = here.id
        return found

    def _matches_by_old_link(self, items: Sequence[Item], taken: Set[Address]) -> dict[Address, Match]:
        """Return a match for each item that came before without an id, and became a record that is not `taken`."""
        games = {address.game for address, _ in items if address.kind.is_sent}
        earlier = {game: receipts.known_only_by_name(self.store, game) for game in games}
        found = {}
        for address, record in items:
            if not address.kind.is_sent or is_from_name(address.id):
                continue
            receipt = earlier[address.game].pop(address._replace(id=id_from_name(record.name)), None)
            if receipt is None or (here := address._replace(id=receipt.local_id)) in taken:
                continue
            if mine := self.store.record(here.key):
                found[address] = Match(here.id, mine, receipt.version)
        return found

    def _namesakes(self, items: Sequence[Item], taken: Set[Address]) -> dict[Address, Match]:
        """Return a match for each item that has a saved namesake which is not `taken`. None is matched twice."""
        namesakes = {
            (kind, game, label_of(saved)): Match(saved_id, saved, is_namesake=True)
            for kind, game in {(address.kind, address.game) for address, _ in items if address.kind.is_sent}
            for saved_id, saved in reversed(list(self.store.of(kind, game).all().items()))
            if Address(kind, game, saved_id) not in taken
        }
        return {
            address: match
            for address, record in items
            if (match := namesakes.pop((address.kind, address.game, label_of(record)), None))
        }

    def _match_by_id(self, item: Item) -> Match | None:
        """Return the record that this one became here or was made from, or else the one with its own id."""
        address = item.address
        records, receipt = self.store.of(address.kind, address.game), self._receipt(address)
        returning = self.parcel.returning.get(address.key)
        for saved_id in (*(each.local_id for each in (receipt, returning) if each), address.id):
            if mine := records.get(saved_id):
                break
        else:
            if (mine := records.initial) is None:
                return None
            if receipt is None:
                return Match("", mine, write_record(mine))
        if receipt and receipt.local_id == saved_id and self.parcel.sent < receipt.sent:
            return Match(saved_id, mine, is_older=True)
        sent = receipts.last_sent(self.store, self.parcel, address._replace(id=saved_id))
        shared = [each for each in (receipt, returning, sent) if each and each.local_id == saved_id]
        return Match(saved_id, mine, self._base(item, shared))

    def _base(self, item: Item, shared: Sequence[Receipt]) -> JsonObject | None:
        """Return the version that an item is merged against: the latest that both devices have had."""
        if item.address.key in self.parcel.bases:
            return self.parcel.bases[item.address.key]
        # A snapshot with no date, or one that this device made, may be older than any version that both have had.
        may_be_older = not self.parcel.sent or self.parcel.source == known_device_id(self.store)
        if not shared or (self.parcel.is_snapshot and may_be_older):
            return None
        latest = max(shared, key=lambda each: each.sent)
        is_same_name = unnumbered(item.record.name) == unnumbered(str(latest.version.get("name")))
        if is_same_name and latest is not self._receipt(item.address):
            return latest.version | {"name": item.record.name}  # One device numbered it beside a namesake of its own.
        return latest.version

    def _arrival(self, item: Item, match: Match | None) -> Arrival:
        # A record that is the same on both devices goes on referring to this one's records.
        address = item.address
        is_same = match and match.mine == item.record and not match.is_namesake
        theirs = item.record if is_same else self._with_local_ids(item)
        is_free = not is_from_name(address.id) and address.key not in self.store.texts
        arrival = Arrival(address=address, theirs=theirs, free_id=address.id if is_free else new_id(), updated=theirs)
        if match is None:
            return arrival
        compared = attrs.evolve(theirs, name=match.mine.name) if match.is_namesake else theirs
        updated, conflicts = self._merged(address, match, compared)
        choice = self.choices.get(address.key, self._suggestion(address, match))
        if choice is Choice.BOTH and address.kind.is_single:
            choice = Choice.MINE
        return attrs.evolve(arrival, match=match, updated=updated, conflicts=conflicts, choice=choice)

    def _with_local_ids(self, item: Item) -> Record:
        written = write_record(item.record)
        linked = relinked(item.address.kind, written, self.local_id)
        return item.record if linked == written else read_version(item.address.key, linked) or item.record

    def _merged(self, address: Address, match: Match, theirs: Record) -> tuple[Record, list[Conflict]]:
        """Return the updated record and its conflicts. If the fields make no sense together, the whole is one."""
        if match.mine == theirs:
            return theirs, []
        versions = UNKNOWN if match.base is None else match.base, write_record(match.mine), write_record(theirs)

        def keeping(kept: set[Path]) -> Record | None:
            return read_version(address.key, three_way(*versions, lambda path: path not in kept).value)

        contested = three_way(*versions).conflicts
        kept = {
            path
            for path, values in contested.items()
            if self.keeps_mine.get((address.key, path), not address.kind.is_single and _is_my_addition(path, *values))
        }
        if (updated := keeping(kept)) is None:
            keeps_mine = self.keeps_mine.get((address.key, ()), False)
            return match.mine if keeps_mine else theirs, [Conflict((), match.mine, theirs, keeps_mine)]
        pairs = {path: (keeping(kept | {path}), keeping(kept - {path})) for path in contested}
        return updated, [
            Conflict(path, one, other, path in kept) for path, (one, other) in pairs.items() if one and other
        ]

    def _suggestion(self, address: Address, match: Match) -> Choice:
        # A character who has no id is nearly always the same person. Other namesakes may well be two things.
        if match.is_namesake and not (address.kind is CHARACTER and is_from_name(address.id)):
            return Choice.BOTH
        return Choice.MINE if match.is_older or (self.parcel.is_snapshot and match.base is None) else Choice.UPDATE

    def _receipt(self, address: Address) -> Receipt | None:
        return receipts.receipt_for(self.store, self.parcel.source, address)

    def _keep_receipt(self, arrival: Arrival) -> None:
        """Note the version that the next from this source is merged against. One that was declined is asked again."""
        is_declined = (arrival.differs or arrival.was_deleted) and arrival.choice is Choice.MINE
        is_outdated = arrival.match and arrival.match.is_older and not arrival.updates
        if arrival.address.kind.is_sent and not (is_declined or is_outdated):
            item = Item(arrival.address, arrival.theirs)
            receipts.keep_receipt(self.store, self.parcel.source, self.parcel.sent, item, arrival.local_id)


def _rank(kind: RecordKind[Record]) -> tuple[bool, bool, bool]:
    """Order the kinds so that each comes after those that it refers to, and characters first."""
    return kind is not CHARACTER, not kind.is_sent, bool(kind.references)


def _is_my_addition(path: Path, mine: object, theirs: object) -> bool:
    """Return whether a conflict is over notes or an item that only I have. Those stay, unless the user says not."""
    return theirs is ABSENT and (isinstance(mine, dict | list) or path[-1] == "notes")
