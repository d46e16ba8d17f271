"""Whatever waits for one player, as plain data that a phone can draw in any game."""

import json
import zlib
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cached_property
from typing import Annotated, NamedTuple

import attrs

from pyrules.contracts.fight import MAX_FIGHTERS
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import Choice, Flag, Many, Maybe, Text, Whole
from pyrules.core.records import Part, Record, write_record
from pyrules.table.view import MAX_LINES, Lines

#: The sides of a Fate die, whose faces are −1, 0 and 1.
FATE = 3
OUTDATED = "The table had moved on before that arrived, so nothing was done."
_MAX_OPTIONS = 10 * MAX_FIGHTERS


class Look(StrEnum):
    """How a group of options is drawn."""

    #: Each does something.
    ACTIONS = "actions"
    #: The usual way on, as one large button.
    MAIN = "main"
    #: Any that are `chosen` are marked.
    CHOICES = "choices"
    #: A keypad for real dice.
    NUMBERS = "numbers"
    #: A count, between the options that lower and raise it.
    COUNTER = "counter"
    #: The prompt's one text field. It has no options: what it holds is sent with a tap on any other.
    TEXT = "text"


@attrs.frozen(kw_only=True)
class Option(Record):
    """One button. Its name is its label."""

    detail: Annotated[str, Text("Detail")] = ""
    chosen: Annotated[bool, Flag("Chosen")] = False
    barred: Annotated[bool, Flag("Barred")] = False


@attrs.frozen(kw_only=True)
class Group(Record):
    look: Annotated[Look, Choice("Look", Look)] = Look.ACTIONS
    options: Annotated[tuple[Option, ...], Many(Part("Options", Option), _MAX_OPTIONS)] = ()
    note: Annotated[str, Text("Note")] = ""
    # What a counter or a text field holds.
    value: Annotated[str, Text("Value")] = ""
    # The title of the fold that it is in. Neighbours with the same title share one.
    fold: Annotated[str, Text("Fold")] = ""


@attrs.frozen(kw_only=True)
class Die(Record):
    sides: Annotated[int, Whole("Sides", low=FATE)] = 6
    face: Annotated[int | None, Maybe(Whole("Face", low=-1))] = None
    lit: Annotated[bool, Flag("Lit")] = False


@attrs.frozen(kw_only=True)
class Prompt(Record):
    # A checksum of what the player saw. A request names it, and is refused if it is no longer on offer.
    basis: Annotated[str, Text("Basis")] = ""
    lines: Lines = ()
    dice: Annotated[tuple[Die, ...], Many(Part("Dice", Die), MAX_LINES)] = ()
    groups: Annotated[tuple[Group, ...], Many(Part("Groups", Group), MAX_LINES)] = ()
    # Whether the table is waiting for it.
    is_due: Annotated[bool, Flag("Is due")] = False


#: Carries out an option on the GM's device.
Deed = Callable[[], None]


class Offer(NamedTuple):
    """An option with what it does. One with no deed is barred."""

    label: str
    deed: Deed | None
    detail: str = ""
    chosen: bool = False


class Menu:
    """A prompt as the GM's device builds it: the data to send, and the deed behind each option.

    `moment` is public data that goes into the checksum, so that a tap does not outlive the moment it was made in.
    """

    def __init__(self, title: str, moment: object = None, *, is_due: bool = False) -> None:
        self.title, self.is_due, self._moment = title, is_due, moment
        self.lines: list[str] = []
        self.dice: list[Die] = []
        self._groups: list[Group] = []
        self._deeds: list[Deed | None] = []
        #: Takes what the player has typed, if the menu has a text field.
        self.take_text: Callable[[str], None] | None = None

    @property
    def has_options(self) -> bool:
        return bool(self._deeds)

    def add(
        self, title: str, look: Look, offers: Iterable[Offer], *, note: str = "", value: str = "", fold: str = ""
    ) -> None:
        """Add a group of options, unless there are none."""
        if listed := list(offers):
            options = tuple(
                Option(name=each.label, detail=each.detail, chosen=each.chosen, barred=each.deed is None)
                for each in listed
            )
            self._groups.append(Group(name=title, look=look, options=options, note=note, value=value, fold=fold))
            self._deeds += (each.deed for each in listed)

    def add_text(self, title: str, value: str, take: Callable[[str], None]) -> None:
        """Add the menu's text field."""
        self._groups.append(Group(name=title, look=Look.TEXT, value=value))
        self.take_text = take

    @cached_property
    def prompt(self) -> Prompt:
        """The data that the phone is sent. Read it only once the menu is whole."""
        prompt = Prompt(
            name=self.title,
            lines=tuple(self.lines),
            dice=tuple(self.dice),
            groups=tuple(self._groups),
            is_due=self.is_due,
        )
        checksum = zlib.crc32(json.dumps([self._moment, write_record(prompt)]).encode())
        return attrs.evolve(prompt, basis=f"{checksum:x}")

    def choose(self, option: int) -> None:
        """Do the deed of an option, counted through all the groups. Raises ImpossibleError if there is none."""
        if option >= len(self._deeds) or (deed := self._deeds[option]) is None:
            raise ImpossibleError("That is not on offer.")
        deed()
