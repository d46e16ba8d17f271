"""What an author has decided to publish, and the edition file that follows from it."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.saved import Encounter
from pyrules.core.errors import MalformedError
from pyrules.core.records import JsonObject, Record, write_record
from pyrules.exchange.sets import RecordSet, sendable, write_set
from pyrules.records.kinds import RULINGS, gear_parts
from pyrules.records.parcels import Item, Parcel
from web.app.session import Session
from web.kit.ticks import as_it_stands
from web.publishing.edition_file import DETAILS

#: A set that has ids names its source. The id of the author's device stays private.
_SOURCE = "edition"


class Plan(NamedTuple):
    """The Publish page's form. It is saved as it was typed, so that the next edition starts from it."""

    #: The text of each of `DETAILS`, and the author's notes by rule.
    details: Mapping[str, str]
    notes: Mapping[str, str]
    #: The records that the author has ticked or unticked, by key. The rest follow `is_public`.
    ticks: Mapping[str, bool]
    #: Whether the notes on characters, gear and encounters are published with them.
    with_notes: bool


def read_plan(raw: object) -> Plan:
    """Return a saved plan. Raises MalformedError."""
    match raw:
        case {"details": dict(details), "notes": dict(notes), "ticks": dict(ticks), "with_notes": bool(with_notes)}:
            return Plan(details, notes, ticks, with_notes)
    raise MalformedError("is no plan for an edition")


def first_plan(session: Session) -> Plan:
    """Return the plan before any change. On an edition's site, it is the one that makes that edition again."""
    edition = session.calculator.edition_of(session.game)
    details = {key: value for key, value in edition._asdict().items() if key in DETAILS and value}
    return Plan(details, edition.notes, dict.fromkeys(edition.records, True), with_notes=False)


class Contents:
    """The open game's records, divided by a plan into what becomes public and what does not."""

    def __init__(self, session: Session, plan: Plan) -> None:
        self._session, self._plan, self._game = session, plan, session.game
        self.items = sendable(session.store, self._game)
        self.public = [item for item in self.items if self.is_public(item)]

    def is_public(self, item: Item) -> bool:
        """Return whether a record is published. A foe or an encounter is only if it has been ticked."""
        record = item.record
        is_secret = isinstance(record, Encounter) or (isinstance(record, BaseCharacter) and not record.is_in_party)
        return self._plan.ticks.get(item.address.key, not is_secret)

    def rulings(self) -> Record:
        """Return the house rules that visitors will get: the author's, or the source's if those are left out."""
        published = (record for address, record in self.public if address.kind is RULINGS)
        return next(published, RULINGS.type_in(self._game)())

    def attack(self) -> JsonObject:
        """Return the author's own attack to open on, or nothing if it would give away something that is left out."""
        scenario = self._session.calculator.own(self._game).last_good
        attack = {key: part for key, part in write_record(scenario).items() if key != "rulings"} if scenario else {}
        return {} if _values_at("name", attack) & self._private_names() else attack

    def _private_names(self) -> set[str]:
        """Return the names of what is left out, and of whatever is only in that, such as a foe's own weapon."""
        private = [item.record for item in self.items if not self.is_public(item)]
        within = _values_at("name", [write_record(record) for record in private])
        known = _values_at("name", [write_record(item.record) for item in self.public]) | _preset_names(self._game)
        return ({record.name for record in private} | (within - known)) - {""}

    def file(self) -> JsonObject:
        """Return the edition file as JSON. Its details are as typed, so it has yet to be read."""
        items = [as_it_stands(self._session.store, item) for item in self.public]
        records = write_set(RecordSet(self._game, Parcel(items, _SOURCE)))
        records = {key: value for key, value in records.items() if key not in ("source", "sent")}
        body = records | {"attack": self.attack()}
        if not self._plan.with_notes:
            body = _without_notes(body, self._public_notes())
        own = {**self._plan.details, "notes": {rule: note for rule, note in self._plan.notes.items() if note.strip()}}
        return {key: value for key, value in (own | body).items() if value}

    def _public_notes(self) -> set[str]:
        """Return the notes that anyone can read already: the presets', and those of this site's edition."""
        edition = self._session.calculator.edition_of(self._game)
        return _preset_notes(self._game) | _values_at("notes", edition.records)


@cache
def _preset_notes(game: str) -> set[str]:
    return _values_at("notes", [part.presets for part in gear_parts(game).values()])


@cache
def _preset_names(game: str) -> set[str]:
    return {name for part in gear_parts(game).values() for name in part.presets}


def _values_at(key: str, value: object) -> set[str]:
    """Return the text under this key, at any depth of some JSON."""
    if isinstance(value, Mapping):
        return _values_at(key, list(value.values())) | ({value[key]} if isinstance(value.get(key), str) else set())
    return {text for item in value for text in _values_at(key, item)} if isinstance(value, list) else set()


def _without_notes(value: Any, public: set[str]) -> Any:
    """Return some JSON without its notes, at any depth, but for those that are public."""
    if isinstance(value, list):
        return [_without_notes(item, public) for item in value]
    if not isinstance(value, dict):
        return value
    is_private = isinstance(value.get("notes"), str) and value["notes"] not in public
    return {key: _without_notes(item, public) for key, item in value.items() if not (key == "notes" and is_private)}
