"""Building characters from imported files.

A character who is already saved changes only in the fields that a file gives.
"""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import partial

from pyrules.common.actors import any_gear, equip, keep_talent, leave_out
from pyrules.common.character_columns import GEAR, HAS_PLAYER, OTHER_SKILLS, assign_skills, part_of
from pyrules.common.columns import figures_in
from pyrules.contracts.characters import BaseCharacter, Side, title
from pyrules.contracts.importing import HINT, NAME, NOTES, Actor, Intake, Mention, MultipleChoice
from pyrules.core.errors import MalformedError
from pyrules.core.fields import MAX_NAME, MAX_NOTES, Many, Ratings
from pyrules.core.records import Field, Gear, JsonObject, Record, fields_of, read_record, write_record
from pyrules.core.text import quote, shorten
from pyrules.exchange.gear import kinds_of
from pyrules.exchange.tables import bare
from pyrules.records.names import Names, identity, label_of
from pyrules.rulesets import ruleset

_JOINERS = re.compile(r"[/&+]| and ", re.IGNORECASE)
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_COUNTED = re.compile(r"(?P<count>[0-9]+) ?[x×] ?(?P<name>.+)|(?P<named>.+?) ?[x×] ?(?P<counted>[0-9]+)")


class CharacterBuilder:
    """Reads one import's characters, against the gear and characters that are already `known`."""

    def __init__(
        self, game: str, known: Iterable[Record], agreed: Container[str] = (), matches: Mapping[Mention, str] = {}
    ) -> None:
        self._importer = ruleset(game).importing()
        self._shape = self._importer.table.record
        self._fields = fields_of(self._shape)
        self._known = {label_of(item): item for item in known}
        self._agreed, self._matches, self._names = agreed, matches, Names()
        self._gear: dict[str, dict[str, JsonObject]] = {}
        self._kinds = {
            key: kind
            for kind in kinds_of(game)
            for key, field in self._fields.items()
            if (part := part_of(field.kind)) and issubclass(part.record, kind.record)
        }
        self._gear_names = {key: [each[NAME] for each in self.gear_for(key).values()] for key in self._kinds}
        #: What the files leave open, for the user to settle.
        self.choices: dict[Mention, MultipleChoice] = {}

    def gear_for(self, key: str) -> dict[str, JsonObject]:
        """Return the presets and the known gear that a field can hold, by the `identity` of their names."""
        if key not in self._gear:
            part = part_of(self._fields[key].kind)
            presets = [part.preset(name) for name in part.presets] if part and issubclass(part.record, Gear) else []
            own = (item for item in self._known.values() if part and issubclass(part.record, type(item)))
            self._gear[key] = {identity(each[NAME]): each for each in (*presets, *map(write_record, own))}
        return self._gear[key]

    def from_actor(self, actor: Actor) -> tuple[BaseCharacter, Intake]:
        """Return the character that a Foundry actor describes, and what was noted while reading it."""
        name, saved, intake = self._begin(actor.name)
        self._importer.foundry.read(actor, intake)
        return self._finish(name, saved, intake), intake

    def from_row(self, figures: JsonObject) -> tuple[BaseCharacter, Intake]:
        """Return the character of a table's row, whose gear and talents may be names."""
        name, saved, intake = self._begin(figures.pop(NAME))
        intake.notes += filter(None, [figures.pop(NOTES)])
        intake.is_player = figures.pop(HAS_PLAYER, None)
        gear, other_skills = figures.pop(GEAR, ()), dict(figures.pop(OTHER_SKILLS, ()))
        for key, value in figures.items():
            if key in self._kinds and isinstance(value, dict) and len(value) == 2 and NAME in value:
                # A name in one column and a figure in another: the gear of that name, amended.
                intake.said[key] = intake.find(key, value[NAME]) | value
            elif not part_of(self._fields[key].kind) or isinstance(value, list | dict | None):
                intake.said[key] = value
            elif isinstance(value, str):
                intake.said.update((key, found) for found in self._named(key, [value], intake))
            elif key == "talents":
                for talent in value:
                    keep_talent(intake, talent)
            else:
                intake.said[key] = list(self._named(key, value, intake))
        self._equip_all(gear, intake)
        assign_skills(intake, other_skills, self._importer.skills)
        self._importer.settle_row(intake)
        return self._finish(name, saved, intake), intake

    def as_exported(self, figures: JsonObject) -> BaseCharacter:
        """Return the character in a row of our own export, which gives every field.

        A gear name there means a preset first.
        """
        for key, value in figures.items():
            if (part := part_of(self._fields[key].kind)) and isinstance(value, str | tuple):
                names = [value] if isinstance(value, str) else value
                known = [{} if name in part.presets else self._find({}, key, name) for name in names]
                items = [found or part.preset(name) for found, name in zip(known, names, strict=True)]
                if key == "weapons":
                    _hold_first(items)
                figures[key] = items[0] if isinstance(value, str) else items
        return read_record(self._shape, figures)

    def _named(self, key: str, names: Iterable[str], intake: Intake) -> Iterator[JsonObject]:
        label = self._fields[key].kind.label
        for name in names:
            joined = [] if intake.find(key, name) else [intake.find(key, part) for part in _JOINERS.split(name)]
            if len(joined) > 1 and all(joined):
                yield from joined
            elif found := _counted_gear(key, name, intake):
                yield self._amended(key, name, found, intake)
            else:
                intake.notes.append(f"{label}: {name}")
                intake.remarks.append(f"{quote(name)} is no preset or saved gear, so it is only a note")

    def _equip_all(self, names: Iterable[str], intake: Intake) -> None:
        """Give the character each piece of gear that is known, and note the rest."""
        spare = []
        for name in names:
            key, found = any_gear(intake, name)
            if not (found and equip(intake, key, self._amended(key, name, found, intake))):
                spare.append(name)
                intake.notes.append(f"Gear: {name}")
        leave_out(intake, "they are no known gear, or there is no place for them", spare)

    def _amended(self, key: str, name: str, gear: JsonObject, intake: Intake) -> JsonObject:
        """Return the gear with the features that its name adds in brackets, as in "Knife (AP 1)"."""
        words = ", ".join(_BRACKETED.findall(name))
        if not words or key not in self._kinds or identity(name) in self.gear_for(key):
            return gear
        figures = figures_in(self._kinds[key], words, intake.remarks)
        figures.pop(HINT, None)
        if not figures:
            intake.remarks.append(f"in {quote(name)}, the words in brackets change no figure")
            return gear
        return gear | figures | {NAME: name}

    def _begin(self, name: str) -> tuple[str, BaseCharacter | None, Intake]:
        claimed = self._names.claim(self._shape(name=name))
        found = self._known.get(label_of(claimed))
        saved = found if isinstance(found, BaseCharacter) else None
        find = partial(self._find, write_record(saved) if saved else {})
        figures = write_record(saved, defaults=True) if saved else {}
        return (saved or claimed).name, saved, Intake(find, self._gear_names, figures, self._agreed, self._matches)

    def _find(self, character: JsonObject, key: str, name: str) -> JsonObject:
        own = character.get(key) or []
        for each in own if isinstance(own, list) else [own]:
            if name and identity(each.get(NAME, "")) == identity(name):
                return dict(each)
        gear = self.gear_for(key)
        return dict(gear.get(identity(name)) or gear.get(bare(name), {}))

    def _finish(self, name: str, saved: BaseCharacter | None, intake: Intake) -> BaseCharacter:
        self.choices |= intake.choices
        said = self._valid(intake.said, intake)
        _hold_first(said.get("weapons", []))
        before = saved or self._newcomer(said, intake)
        given = write_record(before) | said | {NAME: name, NOTES: _joined(before.notes, intake)}
        followed = read_record(self._shape, given).following(before)
        return read_record(self._shape, write_record(followed) | said)

    def _valid(self, figures: JsonObject, intake: Intake) -> JsonObject:
        return dict(pair for key, raw in figures.items() for pair in _checked(self._fields[key], raw, intake))

    def _newcomer(self, said: JsonObject, intake: Intake) -> BaseCharacter:
        missing = [self._fields[key] for key in self._importer.essentials if key not in said]
        if assumed := ", ".join(f"{field.kind.label} {field.default}" for field in missing):
            intake.remarks.append(f"assumed, as the file does not say: {assumed}")
        is_player = said.get("player", said["side"] == Side.PARTY if "side" in said else intake.is_player)
        if is_player is None:
            intake.remarks.append("no side is given, so it is assumed to be a player's character")
        blank = self._shape() if is_player is False else self._shape.new_player()
        return read_record(self._shape, write_record(blank) | self._valid(intake.defaults, intake))


def _hold_first(weapons: list[JsonObject]) -> None:
    """Mark the first weapon as held, if none is."""
    if weapons and not any(each.get("held") for each in weapons):
        weapons[0]["held"] = True


def _counted_gear(key: str, text: str, intake: Intake) -> JsonObject:
    """Return the gear that the text names. In "Grenade ×2" the number is its uses, if it has limited uses."""
    found = None if intake.find(key, text) else _COUNTED.fullmatch(text[:MAX_NAME])
    if not found:
        return intake.match(key, text)
    gear = intake.match(key, found["name"] or found["named"])
    if gear and "uses" not in gear:
        intake.remarks.append(f"{quote(text)} is read as one: only what is used up has a number")
    return gear | {"uses": found["count"] or found["counted"]} if "uses" in gear else gear


def _checked(field: Field, raw: object, intake: Intake) -> Iterator[tuple[str, object]]:
    """Yield a field's key and value without whatever a sheet cannot hold, and remark on what was left out."""
    kind = field.kind
    if isinstance(kind, Many) and isinstance(raw, list):
        alone = field._replace(kind=kind.item)
        items = [item for each in raw for _, item in _checked(alone, each, intake)]
        if len(items) > kind.most:
            intake.remarks.append(f"{kind.label}: a sheet holds {kind.most}, so {len(items) - kind.most} are left out")
        yield field.key, items[: kind.most]
        return
    try:
        yield field.key, kind.write(kind.read(raw))
    except MalformedError as error:
        name = raw.get(NAME) if isinstance(raw, dict) else None
        intake.remarks.append(f"{shorten(name or kind.label)} is left out: {error}")


def _joined(notes: str, intake: Intake) -> str:
    """Return the character's notes, followed by as many new ones as there is room for."""
    for note in (each for each in dict.fromkeys(intake.notes) if each not in notes):
        if len(notes) + len(note) >= MAX_NOTES:
            intake.remarks.append(f"the notes are full at {MAX_NOTES:,} characters, so {quote(note)} is left out")
        else:
            notes = f"{notes}\n{note}".strip()
    return notes


def essentials(game: str, character: BaseCharacter) -> str:
    """Return a character in one line: their side, main figures, and what they have."""
    fields, figures = fields_of(type(character)), write_record(character, defaults=True)
    main = ruleset(game).importing().essentials if ruleset(game).importing else ()
    words = ["Player" if character.player else character.side.title()]
    words += [f"{fields[key].kind.label} {figures[key]}" for key in main]
    for key, value in write_record(character).items():
        label = fields[key].kind.label
        if key not in (*main, NAME, NOTES, "side", "player"):
            if isinstance(fields[key].kind, Ratings):
                words += (f"{title(skill)} {level}" for skill, level in value.items())
                continue
            items = value if isinstance(value, list) else [value]
            names = ", ".join(map(_item_in_words, items))
            words.append(
                label if value is True else f"{label}{'' if isinstance(value, int) else ':'} {names or 'none'}"
            )
    return " · ".join(words)


def _item_in_words(item: object) -> str:
    """Return a value, or the name of a piece of gear with any uses that it has left."""
    if not isinstance(item, dict):
        return str(item)
    return str(item.get(NAME, "custom")) + ("" if item.get("uses") is None else f" ×{item['uses']}")
