"""The interface through which shared code asks a game for advice, and the shapes of its answers."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import Any, NamedTuple

from pyrules.contracts.measures import Figures, Goal
from pyrules.contracts.rounds import Rounds
from pyrules.core.work import Work


class Move(NamedTuple):
    """A way to spend a turn. Each attack is against the target's health at the start of it."""

    label: str
    attacks: tuple[Any, ...]
    remark: str = ""


class Option(NamedTuple):
    """A move, with the exact figures of its attacks all together."""

    move: Move
    figures: Figures


class Cell(NamedTuple):
    text: str
    detail: str = ""
    value: Fraction | None = None
    # The move that a tap takes to the calculator.
    move: Move | None = None
    # How strongly the cell is shaded, from 0 to 1.
    heat: float = 0
    is_best: bool = False


class Grid(NamedTuple):
    """A table of cells. The headings say what its rows and its columns stand for."""

    row_heading: str
    column_heading: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]


class Finding(NamedTuple):
    """The answer to one question: a sentence, then the options or the grid that bear it out."""

    verdict: str
    options: Sequence[Option] = ()
    grid: Grid | None = None
    notes: Sequence[str] = ()


class Question(NamedTuple):
    scenario: Any
    goal: Goal
    best: Option


class Place(Enum):
    """Where a topic belongs: beside the ranking, folded away under it, or with the preparation of a game."""

    BESIDE = auto()
    FOLDED = auto()
    PREPARATION = auto()


class Topic(NamedTuple):
    key: str
    title: str
    place: Place
    study: Callable[[Question], Work[Finding]]


class Adviser(NamedTuple):
    """A game's `advice` module holds one of these as `ADVISER`."""

    # The first goal is the default.
    goals: Callable[[Any], Sequence[Goal]]
    # The legal moves. Raises ImpossibleError if there is none.
    moves: Callable[[Any], Sequence[Move]]
    # Likewise, without the moves that another is sure to match by every goal.
    contenders: Callable[[Any], Sequence[Move]]
    assess: Callable[[Move], Option]
    assumptions: Callable[[Any], Iterable[str]]
    topics: Callable[[Any], Iterable[Topic]]
    rounds: Callable[[Move], Work[Rounds]]
    # The scenario with another plan for its successes, if its own cannot serve the goal.
    better_plan: Callable[[Any, Goal], Move | None] = lambda _scenario, _goal: None
