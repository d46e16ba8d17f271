"""The interface through which shared code rolls a game's dice, step by step or all at once."""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import StrEnum
from random import Random
from typing import NamedTuple, Protocol, Self, TypeVar

from pyrules.contracts.ruleset import Scenario
from pyrules.core.facts import Line, Words

S_contra = TypeVar("S_contra", bound=Scenario, contravariant=True)

# Dice as the user gives them: their faces as text, or as numbers.
GivenDice = str | Sequence[int]


class Who(StrEnum):
    """The two sides of a roll."""

    ATTACKER = "attacker"
    TARGET = "target"

    @property
    def other(self) -> "Who":
        """The opposite side."""
        return Who.TARGET if self is Who.ATTACKER else Who.ATTACKER


BOTH = frozenset(Who)
#: The key of a scenario's main kind of roll.
ATTACK = "attack"
#: The answer to a step that this roll does not have, such as a late tap on another's button.
STALE_STEP = "That is no longer part of this roll."


class Rolling(Protocol):
    """A roll in progress. It never changes: each step gives a new one, so keeping the old one takes the step back.

    A step that the rules forbid raises ImpossibleError.
    """

    @property
    def waiting(self) -> frozenset[Who]:
        """The sides that have yet to roll."""

    @property
    def is_decided(self) -> bool:
        """Whether enough dice have been rolled to say what happened."""

    def rolled(self, random: Random, sides: Collection[Who] = BOTH) -> Self:
        """Return a copy with those sides' missing dice rolled, and their choices left open."""

    def played(self, random: Random, sides: Collection[Who] = BOTH) -> Self:
        """Roll as `rolled` does, and also take any prayer or free reroll that the odds assume."""

    def finished(self, random: Random) -> Self:
        """Return a copy with everything rolled that is still missing."""

    def restarted(self) -> Self:
        """Return the roll with no dice thrown, keeping only what was chosen before them."""

    def result(self) -> object:
        """Return what a finished roll did, in its own game's terms."""

    def lines(self) -> tuple[Line, ...]:
        """Return the steps so far, leaving out anything secret."""


class Summary(NamedTuple):
    """A finished roll's results, under the same keys as its odds."""

    amounts: Mapping[str, int]
    happened: Mapping[str, bool]
    lines: tuple[Line, ...]


class RollKind(NamedTuple):
    """One of the rolls that a scenario offers."""

    label: str
    start: Callable[[], Rolling]


class Roller(Protocol[S_contra]):
    """What a game's `roll` package exports.

    Both functions raise ImpossibleError for an attack that the rules forbid.
    """

    def kinds(self, scenario: S_contra, /) -> Mapping[str, RollKind]:
        """Return the rolls that a scenario offers, by key."""

    def take_step(self, roll: Rolling, step: Sequence[str], random: Random, /) -> Rolling:
        """Return the roll after a step in the game's own words. Any other words raise a PyrulesError."""

    def next_target(self, roll: Rolling, scenario: S_contra | None = None, /) -> Rolling | None:
        """Return the roll against a burst's next target, or None if it has no more."""

    def due_from(self, roll: Rolling, /) -> Sequence[Who]:
        """Return who has further dice to throw in a roll that is decided, as for an injury."""

    def commitment(self, roll: Rolling, /) -> str:
        """Return why the roll cannot be taken back any further than `restarted` does, or nothing."""

    def start(self, scenario: S_contra, /) -> Rolling:
        """Return the attack's roll before any dice."""

    def roll_once(
        self, scenario: S_contra, dice: GivenDice | None, target_dice: GivenDice | None, random: Random, /
    ) -> Summary:
        """Resolve the attack with the given dice, and roll any that are not given."""


def said(rule: str, text: str) -> Line:
    """Return a line of explanation that links to one rule."""
    return Line(Words(text, rule))
