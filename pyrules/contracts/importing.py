"""How a game reads characters from spreadsheets and from Foundry VTT."""

from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

import attrs

from pyrules.contracts.characters import Persona
from pyrules.contracts.tables import NAME, TableKind
from pyrules.core.records import JsonObject

#: A field of a character, such as `armour`, and a name that a file gives for what is in it.
Mention = tuple[str, str]


@attrs.define
class Intake:
    """What a file says of one character, as it is read."""

    #: The figures that a field knows by a name: the character's own, saved gear's or a preset's. Empty if none.
    find: Callable[[str, str], JsonObject]
    agreed: Container[str] = ()
    #: The known name that the user has given to each unknown one.
    matches: Mapping[Mention, str] = attrs.Factory(dict)
    #: The fields of which the file speaks. In the others, a saved character keeps her own.
    said: JsonObject = attrs.Factory(dict)
    #: Whether a new character is a player, if the file shows that without giving a side.
    is_player: bool | None = None
    notes: list[str] = attrs.Factory(list)
    remarks: list[str] = attrs.Factory(list)
    questions: list[str] = attrs.Factory(list)
    unknown: list[Mention] = attrs.Factory(list)

    def agrees(self, statement: str) -> bool:
        """Put a question to the user. Until they agree, the answer is no."""
        self.questions.append(statement)
        return statement in self.agreed

    def match(self, key: str, name: str) -> JsonObject:
        """As `find`, but the user is asked what an unknown name stands for."""
        if found := self.find(key, name):
            return found
        self.unknown.append((key, name))
        found = self.find(key, self.matches.get((key, name), ""))
        return found and found | {NAME: name}

    def add(self, key: str, item: object) -> None:
        self.said.setdefault(key, []).append(item)


class Actor(NamedTuple):
    """A Foundry actor or one of its items, out of its envelope."""

    name: str
    type: str
    data: JsonObject
    items: tuple["Actor", ...] = ()


class FoundrySystem(NamedTuple):
    title: str
    ids: tuple[str, ...]
    #: The types of actor that are characters.
    types: tuple[str, ...]
    #: Whether an actor that names no system has the shape of this one's.
    resembles: Callable[[Actor], bool]
    read: Callable[[Actor, Intake], None]


class Importer(NamedTuple):
    table: TableKind[Persona]
    foundry: FoundrySystem
    #: The figures that every sheet should give. A summary lists them, and a missing one is remarked on.
    essentials: tuple[str, ...]
