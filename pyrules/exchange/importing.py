"""A whole import: the tables and actors of some files, as gear and characters, and what the user must be told."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.importing import Mention, MultipleChoice
from pyrules.contracts.tables import NAME, REMARK, AnyKind
from pyrules.core.errors import MalformedError
from pyrules.core.facts import counted
from pyrules.core.records import Record
from pyrules.exchange import foundry
from pyrules.exchange.finding import Found, find_gear
from pyrules.exchange.gear import kinds_of
from pyrules.exchange.headings import Headings
from pyrules.exchange.people import Casting
from pyrules.exchange.rows import Figures, Imported, RowReader, read_rows
from pyrules.exchange.sets import RecordSet, read_set
from pyrules.exchange.tables import Remark, SheetTable
from pyrules.rulesets import ruleset


class Reading(NamedTuple):
    result: Imported
    #: What the files leave open, such as a name that no gear or skill has.
    choices: dict[Mention, MultipleChoice]


def table_kinds(game: str, *, characters_first: bool = False) -> tuple[AnyKind, ...]:
    """What a table's rows can be. The first is assumed where its headings do not say."""
    gear, people = kinds_of(game), [ruleset(game).importing().table] if ruleset(game).importing else []
    return (*people, *gear) if characters_first else (*gear, *people)


def holds_characters(table: SheetTable) -> bool:
    return issubclass(table.layout.kind.record, BaseCharacter)


def find(source: str | bytes, game: str, headings: Headings) -> RecordSet | Found:
    """The set, tables or actors in text or a file. Raises MalformedError if there are none of that game's."""
    return find_gear(source, headings, lambda data: from_json(data, game))


def from_json(data: object, game: str) -> RecordSet | Found:
    """Return the set or the actors in JSON data. Raises MalformedError if it is neither."""
    if (isinstance(data, dict) and "format" in data) or not ruleset(game).importing:
        return read_set(data)
    return Found([], [], foundry.actors_in(data, game))


def read(
    game: str, found: Found, known: Iterable[Record], agreed: Container[str] = (), matches: Mapping[Mention, str] = {}
) -> Reading:
    """Everything that was found. A character may carry the `known` gear, and any that comes with her."""
    parts = [read_rows(table, agreed) for table in found.tables if not holds_characters(table)]
    sheets = [table for table in found.tables if holds_characters(table)]
    if not (sheets or found.actors):
        return Reading(Imported.joined(parts), {})
    casting = Casting(game, [*known, *Imported.joined(parts).items], agreed, matches)
    for table in sheets:
        part = _CharacterReader(table, casting).read_all(agreed)
        parts.append(part._replace(remarks=_once_each(part.remarks)))
    for actor in found.actors:
        try:
            character, intake = casting.from_actor(actor)
        except MalformedError as error:
            parts.append(Imported([], [Remark("", 0, actor.name, str(error))], [], []))
        else:
            remarks = [Remark("", 0, character.name, each) for each in intake.remarks]
            parts.append(Imported([character], [], remarks, intake.questions))
    return Reading(Imported.joined(parts), casting.choices)


def _once_each(remarks: list[Remark]) -> list[Remark]:
    """The remarks, with what holds of several rows said only of the first."""
    alike: dict[str, list[Remark]] = {}
    for remark in remarks:
        alike.setdefault(remark.cause, []).append(remark)
    return [
        first._replace(cause=f"{first.cause}. Likewise {counted(len(others), 'other row')}") if others else first
        for first, *others in alike.values()
    ]


class _CharacterReader(RowReader):
    def __init__(self, table: SheetTable, casting: Casting) -> None:
        super().__init__(table)
        self._casting = casting

    def build(self, name: str, figures: Figures) -> Record:
        if self.is_verbatim:
            return self._casting.as_exported(figures.to_json() | {NAME: name})
        self.infer(name, figures)
        character, intake = self._casting.from_row(figures.to_json() | {NAME: name})
        figures.add((REMARK, each) for each in intake.remarks)
        figures.questions += intake.questions
        return character
