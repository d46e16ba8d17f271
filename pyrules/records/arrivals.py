"""Merging what arrives in a set, an import or a backup into the store.

A record is matched by its id, and merged field by field against the last version that came from the same source.
Where its id is missing or unknown, a namesake is suggested. With no earlier version, every difference is a conflict.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

import attrs

from pyrules.core.records import JsonObject, Record, write_record
from pyrules.records.entries import Receipt
from pyrules.records.following import relinked
from pyrules.records.journal import read_version
from pyrules.records.kinds import CHARACTER, RECEIPT, Address
from pyrules.records.merge import ABSENT, UNKNOWN, Path, three_way
from pyrules.records.names import Names, label_of
from pyrules.records.parcels import Item, Parcel, is_from_name, with_ids
from pyrules.records.store import Store, new_id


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

    @property
    def differs(self) -> bool:
        """Whether it brings anything to a record that is saved here."""
        return self.match is not None and (self.updated != self.match.mine or bool(self.conflicts))

    @property
    def adds(self) -> bool:
        """Whether accepting it makes a new record."""
        return self.match is None or (self.differs and self.choice is Choice.BOTH)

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
        #: What the user has chosen for a record, by its key.
        self.choices: dict[str, Choice] = {}
        #: Whether the user keeps their own value in a conflict, by the record's key and the field's path.
        self.keeps_mine: dict[tuple[str, Path], bool] = {}
        #: The id here of each character that arrived.
        self._characters: dict[str, str] = {}

    def arrivals(self) -> list[Arrival]:
        """Return each item with what would become of it, as the store and the choices now stand."""
        # Characters go first, as other records refer to them.
        items = sorted(with_ids(self.parcel.items), key=lambda item: item.address.kind is not CHARACTER)
        self._characters, found = {}, []
        for item, match in zip(items, self._matches(items), strict=True):
            found.append(arrival := self._arrival(item, match))
            if item.address.kind is CHARACTER:
                self._characters[item.address.id] = arrival.local_id
        return found

    def accept(self) -> list[Arrival]:
        """Store what has arrived, as chosen, and return it."""
        arrivals = self.arrivals()
        names = Names(each.theirs for each in arrivals if not each.match)
        for kind, game in {(each.address.kind, each.address.game) for each in arrivals if each.match and each.adds}:
            names.take(self.store.of(kind, game).all().values())
        for arrival in arrivals:
            records = self.store.of(arrival.address.kind, arrival.address.game)
            if arrival.adds:
                records.put(arrival.local_id, names.claim(arrival.theirs) if arrival.match else arrival.theirs)
            elif arrival.updates:
                records.put(arrival.local_id, arrival.updated)
            self._keep_receipt(arrival)
        return arrivals

    def local_id(self, character_id: str) -> str:
        """Return the id here of one of the sender's characters. Call `arrivals` or `accept` first."""
        if character_id in self._characters:
            return self._characters[character_id]
        for game in {item.address.game for item in self.parcel.items}:
            if receipt := self._receipt(Address(CHARACTER, game, character_id)):
                return receipt.local_id
        return character_id

    def _matches(self, items: Sequence[Item]) -> Iterator[Match | None]:
        """Yield each item's match by id or, failing that, a namesake that no other item has matched."""
        by_id = {item.address: self._match_by_id(item.address) for item in items}
        taken = {address._replace(id=match.id) for address, match in by_id.items() if match}
        namesakes = {
            (kind, game, label_of(saved)): Match(saved_id, saved, is_namesake=True)
            for kind, game in {(address.kind, address.game) for address in by_id if address.kind.is_sent}
            for saved_id, saved in reversed(list(self.store.of(kind, game).all().items()))
            if Address(kind, game, saved_id) not in taken
        }
        for address, record in items:
            yield by_id[address] or namesakes.pop((address.kind, address.game, label_of(record)), None)

    def _match_by_id(self, address: Address) -> Match | None:
        """Return the record that this one became when it last arrived, or else the one with its own id."""
        records, receipt = self.store.of(address.kind, address.game), self._receipt(address)
        base = self.parcel.bases.get(address.key, receipt.version if receipt else None)
        if receipt and (mine := records.get(receipt.local_id) or records.initial):
            is_older = self.parcel.sent < receipt.sent
            return Match(receipt.local_id, mine, None if is_older else base, is_older=is_older)
        if mine := records.get(address.id):
            return Match(address.id, mine, self.parcel.bases.get(address.key))
        return Match("", records.initial, write_record(records.initial)) if records.initial else None

    def _arrival(self, item: Item, match: Match | None) -> Arrival:
        address, theirs = item.address, self._with_local_ids(item)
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
        if match.is_namesake:
            # A spreadsheet's character is nearly always the same person. Other namesakes may well be two things.
            return Choice.UPDATE if address.kind is CHARACTER and is_from_name(address.id) else Choice.BOTH
        return Choice.MINE if match.is_older or (self.parcel.is_backup and match.base is None) else Choice.UPDATE

    def _receipt_id(self, address: Address) -> str:
        return f"{self.parcel.source}:{address.key.replace('/', ':')}"

    def _receipt(self, address: Address) -> Receipt | None:
        return self.store.of(RECEIPT, address.game).get(self._receipt_id(address)) if address.game else None

    def _keep_receipt(self, arrival: Arrival) -> None:
        """Note the version that the next from this source is merged against. One that was declined is asked again."""
        is_declined = arrival.differs and arrival.choice is Choice.MINE
        is_outdated = arrival.match and arrival.match.is_older and not arrival.updates
        if arrival.address.kind.is_sent and not (is_declined or is_outdated):
            receipt = Receipt(local_id=arrival.local_id, sent=self.parcel.sent, version=write_record(arrival.theirs))
            self.store.of(RECEIPT, arrival.address.game).put(self._receipt_id(arrival.address), receipt)


def _is_my_addition(path: Path, mine: object, theirs: object) -> bool:
    """Return whether a conflict is over notes or an item that only I have. Those stay, unless the user says not."""
    return theirs is ABSENT and (isinstance(mine, dict | list) or path[-1] == "notes")
