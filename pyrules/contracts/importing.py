"""How a game reads gear and characters from spreadsheets and from Foundry VTT."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

import attrs

from pyrules.contracts.characters import BaseCharacter, SkillLevels
from pyrules.core.records import Gear, JsonObject, Presets, Record
from pyrules.core.text import shorten

R_co = TypeVar("R_co", bound=Record, covariant=True)

#: What a cell says, as pairs of a key path and its value. NOTES and the keys under it may come more than once.
Reading = Iterable[tuple[str, object]]
NAME = "name"
NOTES = "notes"
#: Tells the user of something that was inferred. Like HINT and QUESTION, it is no part of the item.
REMARK = "remark"
#: A word that settles nothing by itself, for `TableKind.infer` to weigh.
HINT = "hint"
QUESTION = "question"


class YesOrNo(NamedTuple):
    """A statement for the user to confirm, and the reading for each answer. Until they confirm it, the answer is no."""

    statement: str
    yes: Reading
    no: Reading


class Clues(NamedTuple):
    """What `TableKind.infer` is told about a whole row."""

    name: str
    figures: JsonObject
    hints: list[str]
    #: The `term` of the title or subheading that it stands under.
    caption: str
    #: The figures of the preset of its name, if there is one.
    preset: JsonObject


class SheetCell(NamedTuple):
    """A cell's text, and the heading of its column."""

    text: str
    heading: str


class Column(NamedTuple):
    """One column that a table may have, and how its cells are read."""

    key: str
    label: str
    #: A regular expression for the `term` of each heading that means this column.
    headings: str
    read: Callable[[SheetCell], Reading]


class TableKind(NamedTuple, Generic[R_co]):
    """What a table's rows can be: a kind of gear, or characters."""

    record: type[R_co]
    label: str
    plural: str
    #: Its key in the output of `pyrules gear`, and in a set.
    group: str
    presets: Presets
    #: A regular expression for the headings that show a table to be of this kind.
    signs: str
    columns: tuple[Column, ...]
    #: How a summary words each figure, as a format string. The others go by their label.
    wording: Mapping[str, str] = {}
    #: For each value of a weapon's `kind`, the fields that do not bear on it.
    unused: Mapping[str, tuple[str, ...]] = {}
    #: For its form, by key path: the labels that differ from a field's own, and the values to suggest.
    labels: Mapping[str, str] = {}
    offered: Mapping[str, Sequence[object]] = {}
    #: The fields that most gear does without. A summary gives one only if it is set, and an export may lack its column.
    rare: tuple[str, ...] = ()
    #: What follows from a whole row.
    infer: Callable[[Clues], Reading] = lambda _: ()

    @property
    def key(self) -> str:
        """The name of its record type, in lower case."""
        return self.record.__name__.lower()


GearKind = TableKind[Gear]
AnyKind = TableKind[Record]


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
    """Collects what a file says about one character, with the remarks and questions for the user."""

    #: The figures that a field knows by a name: the character's own, saved gear's or a preset's. Empty if none.
    find: Callable[[str, str], JsonObject]
    #: For each field that holds gear, the names of the presets and saved gear that fit it.
    gear: Mapping[str, Sequence[str]]
    #: The saved character of this name, with every key. Empty if the character is new.
    saved: JsonObject
    agreed: Container[str]
    #: What the user has answered to each `MultipleChoice`.
    matches: Mapping[Mention, str]
    #: The fields that the file gives. A saved character keeps their own values in the others.
    said: JsonObject = attrs.Factory(dict)
    #: What a new character starts with, in fields that the file does not give.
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
        """Return the gear of that name, as `find` does, but ask the user what an unknown name stands for."""
        if found := self.find(key, name):
            return found
        found = self.find(key, self.counts_as((key, name), self.gear.get(key, ())))
        return found and found | {NAME: name}

    def add(self, key: str, item: object) -> None:
        """Append an item to a field that holds a list."""
        self.said.setdefault(key, []).append(item)


class Actor(NamedTuple):
    """A Foundry actor, or one of its items."""

    name: str
    type: str
    data: JsonObject
    items: tuple["Actor", ...] = ()


class FoundrySystem(NamedTuple):
    """How to recognise and read the actors of one Foundry game system."""

    title: str
    ids: tuple[str, ...]
    #: The types of actor that are characters.
    types: tuple[str, ...]
    #: Whether an actor that names no system has the shape of this one's.
    resembles: Callable[[Actor], bool]
    read: Callable[[Actor, Intake], None]


class Importer(NamedTuple):
    """All that a game provides for importing characters."""

    table: TableKind[BaseCharacter]
    foundry: FoundrySystem
    #: The figures that every sheet should give. A summary lists them, and a missing one is remarked on.
    essentials: tuple[str, ...]
    #: The skills that a list of them may name.
    skills: SkillLevels
    #: Works out what follows from a table's whole row and the saved character, and amends `Intake.said`.
    settle_row: Callable[[Intake], None]
