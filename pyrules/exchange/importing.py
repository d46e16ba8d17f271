"""A whole import: the tables and actors of some files, as gear and characters, and what the user must be told."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from pyrules.common.actors import at, objects_at, text_at
from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.importing import NAME, REMARK, Actor, AnyKind, Mention, MultipleChoice
from pyrules.core.errors import MalformedError
from pyrules.core.facts import counted
from pyrules.core.records import Record
from pyrules.core.text import quote, shorten
from pyrules.exchange.finding import Found, find_gear
from pyrules.exchange.gear import kinds_of
from pyrules.exchange.grid import MAX_ROWS
from pyrules.exchange.people import CharacterBuilder
from pyrules.exchange.rows import Figures, Imported, RowReader, read_rows
from pyrules.exchange.sets import RecordSet, read_set
from pyrules.exchange.tables import Headings, Remark, SheetTable
from pyrules.rulesets import TITLES, ruleset


class ImportResult(NamedTuple):
    """The records that an import gives, and the questions that it leaves open."""

    result: Imported
    #: What the files leave open, such as a name that no gear or skill has.
    choices: dict[Mention, MultipleChoice]


def table_kinds(game: str, *, characters_first: bool = False) -> tuple[AnyKind, ...]:
    """Return what a table's rows can be. The first is assumed where its headings do not say."""
    gear, people = kinds_of(game), [ruleset(game).importing().table] if ruleset(game).importing else []
    return (*people, *gear) if characters_first else (*gear, *people)


def holds_characters(table: SheetTable) -> bool:
    """Return whether the table's rows are characters, and not gear."""
    return issubclass(table.layout.kind.record, BaseCharacter)


def find(source: str | bytes, game: str, headings: Headings) -> RecordSet | Found:
    """Return the set, tables or actors in text or a file. Raises MalformedError if there are none of that game's."""
    return find_gear(source, headings, lambda data: from_json(data, game))


def from_json(data: object, game: str) -> RecordSet | Found:
    """Return the set or the actors in JSON data. Raises MalformedError if it is neither."""
    if (isinstance(data, dict) and "format" in data) or not ruleset(game).importing:
        return read_set(data)
    return Found([], [], actors_in(data, game))


def read(
    game: str, found: Found, known: Iterable[Record], agreed: Container[str] = (), matches: Mapping[Mention, str] = {}
) -> ImportResult:
    """Read everything that was found. A character may carry the `known` gear, and any gear in the same files."""
    parts = [read_rows(table, agreed) for table in found.tables if not holds_characters(table)]
    sheets = [table for table in found.tables if holds_characters(table)]
    if not (sheets or found.actors):
        return ImportResult(Imported.joined(parts), {})
    builder = CharacterBuilder(game, [*known, *Imported.joined(parts).items], agreed, matches)
    for table in sheets:
        part = _CharacterReader(table, builder).read_all(agreed)
        parts.append(part._replace(remarks=_once_each(part.remarks)))
    for actor in found.actors:
        try:
            character, intake = builder.from_actor(actor)
        except MalformedError as error:
            parts.append(Imported([], [Remark("", 0, actor.name, str(error))], [], []))
        else:
            remarks = [Remark("", 0, character.name, each) for each in intake.remarks]
            parts.append(Imported([character], [], remarks, intake.questions))
    return ImportResult(Imported.joined(parts), builder.choices)


def _once_each(remarks: list[Remark]) -> list[Remark]:
    """Return the remarks, with what holds of several rows said only of the first."""
    alike: dict[str, list[Remark]] = {}
    for remark in remarks:
        alike.setdefault(remark.cause, []).append(remark)
    return [
        first._replace(cause=f"{first.cause}. Likewise {counted(len(others), 'other row')}") if others else first
        for first, *others in alike.values()
    ]


class _CharacterReader(RowReader):
    def __init__(self, table: SheetTable, builder: CharacterBuilder) -> None:
        super().__init__(table)
        self._builder = builder

    def build(self, name: str, figures: Figures) -> Record:
        if self.is_verbatim:
            return self._builder.as_exported(figures.to_json() | {NAME: name})
        self.infer(name, figures)
        character, intake = self._builder.from_row(figures.to_json() | {NAME: name})
        figures.add((REMARK, each) for each in intake.remarks)
        figures.questions += intake.questions
        return character


MAX_ITEMS = 1000


def is_export(data: object) -> bool:
    """Return whether the JSON looks like something that Foundry exported."""
    return isinstance(data, dict) and "format" not in data and any(key in data for key in ("system", "data", "_stats"))


def actors_in(data: object, game: str) -> list[Actor]:
    """Return the one actor of a file, or its list of them.

    Raises MalformedError if any is no character of that game.
    """
    listed = data if isinstance(data, list) else [data]
    if len(listed) > MAX_ROWS:
        raise MalformedError(f"more than {MAX_ROWS:,} actors, the limit for a file")
    return [_actor_of(each, game) for each in listed]


def _unwrapped(data: object, items: tuple[Actor, ...] = ()) -> Actor:
    figures = next((found for key in ("system", "data") if isinstance(found := at(data, key), dict)), {})
    return Actor(text_at(data, "name") or "Unnamed", text_at(data, "type").lower(), figures, items)


def _actor_of(data: object, game: str) -> Actor:
    if not (is_export(data) and text_at(data, "type")):
        raise MalformedError("not a character: it is neither a Foundry actor nor a set from pyrules")
    if len(items := objects_at(data, "items")) > MAX_ITEMS:
        raise MalformedError(f"more than {MAX_ITEMS:,} items, the limit for an actor")
    actor = _unwrapped(data, tuple(map(_unwrapped, items)))
    named = text_at(data, "_stats.systemId") or text_at(data, "flags.exportSource.system")
    systems = {key: ruleset(key).importing().foundry for key in (game, *TITLES) if ruleset(key).importing}
    owner = next((key for key, one in systems.items() if (named in one.ids if named else one.resembles(actor))), None)
    who, ours = quote(actor.name), systems[game]
    if owner not in (game, None):
        raise MalformedError(f"{who} is from {systems[owner or game].title}: import it into {TITLES[owner or game]}")
    if named and not owner:
        raise MalformedError(f"{who} is from another Foundry system, {shorten(named)}, and not from {ours.title}")
    if actor.type not in ours.types:
        raise MalformedError(f"{who} is not a character, but a Foundry {shorten(actor.type)}")
    if not owner:
        raise MalformedError(f"{who} is from another Foundry system, and not from {ours.title}")
    return actor
