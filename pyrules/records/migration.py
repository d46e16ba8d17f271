"""The migration from stored format 1 to format 2, for a browser's storage and for backups.

Every id that it makes is derived from the data, so two tabs, or a device and its old backup, migrate alike.
"""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from pyrules.contracts.characters import BaseCharacter
from pyrules.core.errors import MalformedError
from pyrules.core.records import JsonObject, fields_of, write_record
from pyrules.records import journal
from pyrules.records.entries import Change
from pyrules.records.following import relinked
from pyrules.records.kinds import (
    ATTACK,
    CHARACTER,
    DAMAGED,
    ENCOUNTER,
    FIGHT,
    FIGHTER,
    FINISHED,
    KEPT,
    LOG,
    PICKED,
    POSITION,
    ROLL,
    SCENE,
    gear_kinds,
)
from pyrules.records.merge import theirs_wins, three_way
from pyrules.records.store import Store, set_aside, unwrap, wrap
from pyrules.rulesets import TITLES, ruleset

#: The fields of a fighter that format 1 stored, and that nothing read.
_DEAD_FIELDS = {"dancer": ("burst", "autofired")}
_CAUSES = {
    "restore": "Before a restore or merge",
    "import": "Before an import",
    "clash": "Another tab changed the same thing first",
}
#: What a record of an unexpected shape raises. Such a record is kept as it is, and named as damaged.
_MISSHAPEN = (MalformedError, LookupError, TypeError, ValueError, AttributeError)


def migrate(texts: Mapping[str, str]) -> dict[str, str]:
    """Return the records with all those of format 1 brought up to date. Any others stay as they are."""
    migration = _Migration(texts)
    for key, value in migration.take("replaced/"):
        with migration.converting(key):
            _keep_replaced(migration, texts, key, value)
    for key, value in migration.take(""):
        migration.store.write(key, wrap(value))
    return migration.store.texts


def _keep_replaced(migration: "_Migration", texts: Mapping[str, str], key: str, replaced: JsonObject) -> None:
    """Make a journal entry of the difference between the present records and those with this copy put back."""
    units = tuple(replaced["units"])
    kept = {each: text for each, text in texts.items() if not each.startswith("replaced/")}
    others = {each: text for each, text in kept.items() if each not in units and _fight_of(each) not in units}
    then, now = migrate(others | replaced["records"]), Store(migrate(kept))
    changes = now.changes_since(dict.fromkeys(now.texts) | then)
    for each in then.keys() - now.texts.keys():
        if each.startswith(DAMAGED):
            migration.store.write(each, then[each])
    if changes:
        title = _CAUSES[replaced["cause"]]
        migration.keep(key.removeprefix("replaced/"), title, journal.with_whole_fights(now, changes), replaced["made"])


def _fight_of(key: str) -> str:
    return "/".join([*key.split("/")[:2], ""])


def _checksum(value: object) -> str:
    return f"{zlib.crc32(repr(value).encode(errors='replace')):08x}"


class _Migration:
    """Converts each kind of record whose key or shape has changed. `take` gives out what is still in format 1."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts
        self._old: dict[str, Any] = {}
        for key, text in texts.items():
            with suppress(MalformedError):
                if not key.startswith(DAMAGED):
                    self._old[key] = unwrap(text, 1)
        self.store = Store({key: text for key, text in texts.items() if key not in self._old})
        #: The new id of each character.
        self._ids: dict[str, str] = {}
        self._characters()
        for game in TITLES:
            self._calculator(game)
            self._deleted_gear(game)
            if ruleset(game).fight:
                self._encounters(game)
                self._link_fights_to_encounters(game)
                _Fight(self, game).convert()
            self._rolls(game)

    def take(self, prefix: str) -> Iterator[tuple[str, Any]]:
        """Remove and yield the format 1 records under a prefix."""
        for key in [key for key in self._old if key.startswith(prefix)]:
            yield key, self._old.pop(key)

    @contextmanager
    def converting(self, key: str) -> Iterator[None]:
        """Set the record aside whole if it cannot be converted."""
        try:
            yield
        except _MISSHAPEN:
            self.store.write(set_aside(key, self._texts[key]), self._texts[key])

    def new_id(self, old_id: str) -> str:
        """Return the id that a character has now."""
        return self._ids.get(old_id, old_id)

    def opened(self, game: str) -> object:
        """Return the number of the log entry that ended the last fight, if there was one."""
        scene = self._old.get(SCENE.key(game))
        return scene.get("opened") if isinstance(scene, dict) else None

    def keep(self, entry_id: str, title: str, changes: Mapping[str, Change], made: str = "") -> None:
        """Write an entry among those that the journal keeps."""
        pairs = {key: list(change) for key, change in changes.items()}
        self.store.put(KEPT.key("", entry_id), {"facts": [title], "made": made, "changes": pairs})

    def _characters(self) -> None:
        for key, value in self.take("character/"):
            with self.converting(key):
                figures, old_id = dict(value), key.removeprefix("character/")
                game = ruleset(figures.pop("ruleset")).key
                # Numbered ids were only unique on one device.
                new_id = f"{old_id}-{_checksum([game, figures.get('name')])}" if old_id.isdecimal() else old_id
                self._ids[old_id] = new_id
                self.store.write(CHARACTER.key(game, new_id), wrap(figures))

    def _calculator(self, game: str) -> None:
        sides = self._old.pop(f"app/picked/{game}/sides", [])
        for key, picked in self.take(PICKED.key(game)):
            with self.converting(key):
                sheets = {self.new_id(each): _without(sheet, ("ruleset",)) for each, sheet in picked.items()}
                self.store.put(key, {"sheets": sheets, "sides": [self.new_id(each) for each in sides]})
        for key, value in self.take(f"app/earlier/{game}"):
            with self.converting(key):
                change = Change(value, self._old.get(ATTACK.key(game)))
                self.keep(f"0-{_checksum(key)}", "Your previous attack", {ATTACK.key(game): change})

    def _rolls(self, game: str) -> None:
        """Give each roll in progress a record. One that the fight's log had moved on from was already over."""
        for key, value in self.take(f"app/roll/{game}"):
            with self.converting(key):
                self.store.put(f"app/roll-kind/{game}", value.get("kind"))
                for slot, steps in value.get("steps", {}).items():
                    name = slot.replace("visitor's ", "visitor-") if " " in slot else f"own-{slot}"
                    self.store.put(ROLL.key(game, name), {"steps": {"roll": steps}})
        for slot in ("fight", "rest"):
            for key, value in self.take(f"app/{slot}-roll/{game}"):
                with self.converting(key):
                    if value["after"] == self._old.get(POSITION.key(game), {}).get("done", value["after"]):
                        self.store.put(ROLL.key(game, slot), self._fight_roll(game, value, at_rest=slot == "rest"))

    def _fight_roll(self, game: str, old: JsonObject, *, at_rest: bool) -> JsonObject:
        intent = _without(old["purpose"], ("title",))
        roll = {"name": old["purpose"]["title"], "intent": intent, "is_open": old["is_open"]}
        if "move" not in intent:
            seed, is_declared, targets, replies, steps, *caught = old["steps"]
            choices = {"targets": {str(attacker): target for attacker, target in targets}, "replies": replies}
            return roll | choices | {"seed": seed, "is_declared": is_declared, "steps": steps, "caught": dict(*caught)}
        if at_rest:
            source, number, key = intent["move"].split(maxsplit=2)
            intent["move"] = f"rest 0 {key}" if source == "scene" else f"care {self._resting(game, int(number))} {key}"
        return roll | {"steps": {"roll": old["steps"]}}

    def _resting(self, game: str, number: int) -> str:
        """Return the sheet of whoever had this id between fights. The party's absent members followed the line-up."""
        fighters = self.store.of(FIGHTER, game).all()
        sheets = {int(key): each.origin for key, each in fighters.items()}
        last = max(self._old.get(SCENE.key(game), {}).get("last_id", 0), *sheets, 0)
        party = (key for key, each in self.store.of(CHARACTER, game).all().items() if each.is_in_party)
        absent = [key for key in party if key not in sheets.values()]
        return (sheets | dict(enumerate(absent, last + 1))).get(number) or "nobody"

    def _deleted_gear(self, game: str) -> None:
        for name, kind in gear_kinds(game).items():
            for key, items in self.take(f"deleted/{game}/{name}"):
                with self.converting(key):
                    for place, item in enumerate(reversed(items)):
                        new_id = f"0-{place:02}-{_checksum([key, item])}"
                        self.keep(new_id, f"Deleted {item.get('name')}", {kind.key(game, new_id): Change(item, None)})

    def _encounters(self, game: str) -> None:
        for key, value in self.take(ENCOUNTER.key(game)):
            with self.converting(key):
                for foe in value.get("foes", ()):
                    foe["fighter"] = _without(foe.get("fighter", {}), _DEAD_FIELDS.get(game, ()))
                self.store.write(key, wrap(relinked(ENCOUNTER, value, lambda _, old_id: self.new_id(old_id))))

    def _link_fights_to_encounters(self, game: str) -> None:
        """Give each fight the id of its encounter. Format 1 took the first that had its name."""
        ids = {each.name: key for key, each in reversed(list(self.store.of(ENCOUNTER, game).all().items()))}
        for key, value in self._old.items():
            with suppress(*_MISSHAPEN):  # Such a record is set aside, or named as damaged, when its turn comes.
                if key.startswith(LOG.key(game)):
                    fights = value["changes"].get("scene", ())
                else:
                    fights = [value] if key.startswith((SCENE.key(game), FINISHED.key(game))) else []
                for fight in fights:
                    if fight and fight.get("name") and fight["name"] in ids:
                        fight["encounter"] = ids[fight["name"]]


class _Fight:
    """Converts a running fight. Its fighters held copies of their sheets, and now only refer to them."""

    def __init__(self, migration: _Migration, game: str) -> None:
        self._migration, self._store, self._game = migration, migration.store, game
        self._sheets = self._store.of(CHARACTER, game)
        self._sheet_fields = fields_of(ruleset(game).characters().Character).keys()
        self._prefix = FIGHT.format(game=game)
        self._fighters = dict(migration.take(FIGHTER.key(game)))
        self._log = dict(migration.take(LOG.key(game)))
        self._finished = dict(migration.take(FINISHED.key(game)))
        self._opened = migration.opened(game)
        #: The id of each fighter's sheet, by the fighter's key.
        self._links: dict[str, str] = {}

    def convert(self) -> None:
        """Write the fighters and the log in the new format."""
        joined = self._as_they_joined()
        for key, fighter in self._fighters.items():
            with self._migration.converting(key):
                self._link(key, fighter, joined.get(key, {}))
                self._store.write(key, wrap(self._own_part(key, fighter, is_whole=True)))
        for key, fighter in joined.items():
            if key not in self._fighters and self._sheets.get(sheet_id := self._sheet_named_by(fighter)):
                self._links[key] = sheet_id
        for key, entry in self._log.items():
            with self._migration.converting(key):
                changes = self._changes(entry["changes"]) | self._finished_by(entry)
                self._store.write(key, wrap(entry | {"changes": changes}))
        for key, finished in self._finished.items():
            self._store.write(key, wrap(finished))

    def _finished_by(self, entry: JsonObject) -> JsonObject:
        """Return the finished fight that an entry made, as one of its changes, so that undoing the end removes it."""
        before, after = entry["changes"].get("scene", ({}, {}))
        # The entry that ends a fight is the one that opens the next.
        if not (before and after and before.get("round") and self._opened and after.get("opened") == self._opened):
            return {}
        fight = before.get("name", ""), before["round"]
        like = {
            key: each
            for key, each in self._finished.items()
            if isinstance(each, dict) and (each.get("name", ""), each.get("rounds")) == fight
        }
        latest = max(like, key=lambda key: str(like[key].get("ended")), default="")
        return {latest: [None, like[latest]]} if latest else {}

    def _as_they_joined(self) -> dict[str, JsonObject]:
        """Return the whole fighters that the log holds: as they joined, or else as they left."""
        found: dict[str, JsonObject] = {}
        for entry in self._log.values():
            with suppress(*_MISSHAPEN):  # The entry is set aside when its turn comes.
                for name, (before, after) in entry["changes"].items():
                    if name.startswith("fighter/") and before is None:
                        found[self._prefix + name] = dict(after)
                    elif name.startswith("fighter/") and after is None:
                        found.setdefault(self._prefix + name, dict(before))
        return found

    def _sheet_named_by(self, fighter: JsonObject) -> str:
        """Return the id of the sheet that a fighter was, or was a copy of. A template's copies have none."""
        origin = str(fighter.get("origin", ""))
        sheet_id = self._migration.new_id(origin.removeprefix("character/"))
        sheet = self._sheets.get(sheet_id)
        is_copy = sheet and not sheet.is_template and sheet.name == fighter.get("name", "")
        return sheet_id if origin.startswith("character/") or is_copy else ""

    def _link(self, key: str, fighter: JsonObject, as_joined: JsonObject) -> None:
        """Find a fighter's sheet. A copy is merged into it, and a party member who has none is given one."""
        figures, sheet_id = self._sheet_part(fighter), self._sheet_named_by(fighter)
        character = journal.read_version(self._sheets.key("new"), figures)
        if fighter.get("origin", "").startswith("character/"):
            if self._sheets.get(sheet_id):
                self._links[key] = sheet_id
            return
        if not isinstance(character, BaseCharacter):
            return
        party = {each: sheet for each, sheet in self._sheets.all().items() if sheet.is_in_party}
        if not sheet_id and character.is_in_party:
            namesakes = (each for each, sheet in party.items() if sheet.name == character.name)
            is_example = character.name in ruleset(self._game).characters().EXAMPLE_FIGHT and party
            sheet_id = next(namesakes, "" if is_example else f"0-{_checksum([key, character.name])}")
        if sheet_id and sheet_id not in self._links.values():
            self._links[key] = sheet_id
            self._merge_into_sheet(sheet_id, self._sheet_part(as_joined), write_record(character))

    def _merge_into_sheet(self, sheet_id: str, base: JsonObject, figures: JsonObject) -> None:
        key = self._sheets.key(sheet_id)
        sheet = self._store.value(key)
        merged = three_way(base, sheet, figures, theirs_wins).value
        self._store.put(key, merged if sheet and journal.read_version(key, merged) else figures)
        if sheet and sheet != self._store.value(key):
            title = f"{sheet.get('name', 'A character')}'s sheet took the figures that they had in the fight"
            self._migration.keep(f"0-{_checksum(key)}", title, {key: Change(sheet, self._store.value(key))})

    def _sheet_part(self, fighter: JsonObject) -> JsonObject:
        return {name: value for name, value in fighter.items() if name in self._sheet_fields}

    def _own_part(self, key: str, fighter: JsonObject, *, is_whole: bool) -> JsonObject:
        """Return what a fighter's own record keeps of these fields."""
        own = _without(fighter, ("origin", *_DEAD_FIELDS.get(self._game, ())))
        if key not in self._links:
            return own
        return _without(own, tuple(self._sheet_fields)) | ({"origin": self._links[key]} if is_whole else {})

    def _changes(self, old: JsonObject) -> JsonObject:
        """Return a log entry's changes under their whole keys, with a copy's wounds as changes to their sheet."""
        changes: JsonObject = {}
        for name, pair in old.items():
            key, is_whole = self._prefix + name, None in pair
            if name.startswith("character/"):
                changes[self._sheets.key(self._migration.new_id(name.removeprefix("character/")))] = pair
            elif name.startswith("fighter/"):
                changes[key] = [each if each is None else self._own_part(key, each, is_whole=is_whole) for each in pair]
                if key in self._links and not is_whole and any(on_sheet := list(map(self._sheet_part, pair))):
                    changes.setdefault(self._sheets.key(self._links[key]), on_sheet)
            else:
                changes[key] = pair
        return changes


def _without(record: JsonObject, names: tuple[str, ...]) -> JsonObject:
    return {name: value for name, value in record.items() if name not in names}
