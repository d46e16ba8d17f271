"""How a game reads characters from spreadsheets and from Foundry VTT."""

from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

import attrs

from pyrules.contracts.characters import Persona
from pyrules.contracts.tables import NAME, TableKind
from pyrules.core.records import JsonObject


@attrs.define
class Intake:
    """What a file says of one character, as it is read."""

    #: The figures of the saved gear or the preset that a field, such as `armour`, knows by a name. Empty if none.
    find: Callable[[str, str], JsonObject]
    agreed: Container[str] = ()
    #: The fields of which the file speaks.
    said: JsonObject = attrs.Factory(dict)
    #: What a new character has where the file is silent. One who is saved keeps her own.
    assumed: JsonObject = attrs.Factory(dict)
    notes: list[str] = attrs.Factory(list)
    remarks: list[str] = attrs.Factory(list)
    questions: list[str] = attrs.Factory(list)
    #: The fields whose gear is known only by name, for the user to match.
    unmatched: list[str] = attrs.Factory(list)

    def agrees(self, statement: str) -> bool:
        """Put a question to the user. Until they agree, the answer is no."""
        self.questions.append(statement)
        return statement in self.agreed

    def wear(self, key: str, name: str) -> bool:
        """Give the character the gear of that name, and say whether its figures are known."""
        found = self.find(key, name)
        self.said[key] = found or {NAME: name}
        if not found:
            self.unmatched.append(key)
        return bool(found)


class Actor(NamedTuple):
    """A Foundry actor or one of its items, out of its envelope."""

    name: str
    type: str
    data: JsonObject
    items: tuple["Actor", ...] = ()


class FoundrySystem(NamedTuple):
    title: str
    ids: tuple[str, ...]
    #: The types of actor that are characters, and what to call the others.
    types: tuple[str, ...]
    others: Mapping[str, str]
    #: Whether an actor that names no system has the shape of this one's.
    resembles: Callable[[Actor], bool]
    read: Callable[[Actor, Intake], None]


class Importer(NamedTuple):
    table: TableKind[Persona]
    foundry: FoundrySystem
