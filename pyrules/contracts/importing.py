"""How a game reads characters from spreadsheets and from Foundry VTT."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import NamedTuple

import attrs

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.skills import SkillLevels
from pyrules.contracts.tables import NAME, TableKind
from pyrules.core.records import JsonObject
from pyrules.core.text import shorten

#: What a choice is about: a topic, such as `armour` or `crit`, and the name that a file gives to the thing.
Mention = tuple[str, str]
NONE_OF_THESE = {"": "None of these"}


class MultipleChoice(NamedTuple):
    """Something that a file leaves open, for the user to settle."""

    label: str
    #: The label of each value.
    options: Mapping[str, str]
    #: What is assumed until the user chooses.
    default: str = ""


@attrs.define
class Intake:
    """What a file says of one character, as it is read."""

    #: The figures that a field knows by a name: the character's own, saved gear's or a preset's. Empty if none.
    find: Callable[[str, str], JsonObject]
    #: For each field that holds gear, the names of the presets and saved gear that fit it.
    gear: Mapping[str, Sequence[str]]
    #: The saved character of this name, with every key. Empty if the character is new.
    saved: JsonObject
    agreed: Container[str]
    #: What the user has answered to each `MultipleChoice`.
    matches: Mapping[Mention, str]
    #: The fields of which the file speaks. In the others, a saved character keeps her own.
    said: JsonObject = attrs.Factory(dict)
    #: What a new character starts with, in fields of which the file does not speak.
    defaults: JsonObject = attrs.Factory(dict)
    #: Whether a new character is a player, if the file shows that without giving a side.
    is_player: bool | None = None
    notes: list[str] = attrs.Factory(list)
    remarks: list[str] = attrs.Factory(list)
    questions: list[str] = attrs.Factory(list)
    choices: dict[Mention, MultipleChoice] = attrs.Factory(dict)

    def agrees(self, statement: str) -> bool:
        """Put a question to the user. Until they agree, the answer is no."""
        self.questions.append(statement)
        return statement in self.agreed

    def choose(self, mention: Mention, choice: MultipleChoice) -> str:
        """Put a choice to the user, and return their answer, or the default until they give one."""
        self.choices[mention] = choice
        answer = self.matches.get(mention)
        return answer if answer is not None and answer in choice.options else choice.default

    def counts_as(self, mention: Mention, known: Iterable[str]) -> str:
        """Ask which of the known names an unknown one stands for. Return that name, or an empty string."""
        options = {name: name for name in known}
        if not options:
            return ""
        return self.choose(mention, MultipleChoice(f"{shorten(mention[1])} counts as", NONE_OF_THESE | options))

    def match(self, key: str, name: str) -> JsonObject:
        """As `find`, but the user is asked what an unknown name stands for."""
        if found := self.find(key, name):
            return found
        found = self.find(key, self.counts_as((key, name), self.gear.get(key, ())))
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
    table: TableKind[BaseCharacter]
    foundry: FoundrySystem
    #: The figures that every sheet should give. A summary lists them, and a missing one is remarked on.
    essentials: tuple[str, ...]
    #: The skills that a list of them may name.
    skills: SkillLevels
    #: Works out what follows from a table's whole row and the saved character, and amends `Intake.said`.
    settle_row: Callable[[Intake], None]
