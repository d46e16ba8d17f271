"""The interface through which shared code asks a game for advice: measures, goals, topics and their findings."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from pyrules.contracts.ruleset import Scenario
from pyrules.core.odds import average, percent
from pyrules.core.work import Work


class Measure(NamedTuple):
    """A chance or an average by which moves are compared.

    `aim` completes "none of these moves can …", and `claim` is a template for what a move achieves.
    """

    key: str
    label: str
    aim: str = ""
    claim: str = ""
    is_risk: bool = False

    @property
    def is_chance(self) -> bool:
        """Whether it is a chance, and not an average."""
        return not self.key.startswith("mean_")

    def written(self, value: Fraction) -> str:
        """Format a value of this measure."""
        size = (percent if self.is_chance else average)(abs(value))
        return size if value >= 0 else _signed("−", size)

    def change(self, difference: Fraction) -> str:
        """Format a difference in this measure, with its sign."""
        return _signed("+", self.written(difference)) if difference > 0 else self.written(difference)

    def claimed(self, value: Fraction) -> str:
        """Word what a move with this value achieves, as in "hits 75% of the time"."""
        return self.claim.format(self.written(value))


def _signed(sign: str, size: str) -> str:
    return "about 0" if size.startswith("<") else sign + size


Figures = Mapping[Measure, Fraction]

DOWN = Measure("down", "Takes them out", "put the target down", "puts the target down {} of the time")
DAMAGE = Measure("mean_damage", "Damage", "deal damage", "deals {} damage on average")
HIT = Measure("hit", "Hit", "hit", "hits {} of the time")
HURT = Measure("hurt", "Hurt", "hurt the target", "hurts the target {} of the time")
DOWN_BACK = Measure("down_back", "Attacker taken out", is_risk=True)
DAMAGE_BACK = Measure("mean_damage_back", "Damage back", is_risk=True)


class Goal(NamedTuple):
    """What a player wants from the turn: the first measure, with ties settled by those after it."""

    key: str
    order: tuple[Measure, ...]

    @property
    def label(self) -> str:
        """The label of its first measure."""
        return self.order[0].label

    def score(self, figures: Figures) -> tuple[Fraction, ...]:
        """Return the key by which moves are sorted. Higher is better for the attacker."""
        return tuple(-figures[measure] if measure.is_risk else figures[measure] for measure in self.order)


class Rounds(NamedTuple):
    """The chance that the target is down by the end of each round, from round 1, and what that assumes."""

    down_by: Sequence[Fraction]
    assumptions: Sequence[str]


S = TypeVar("S", bound=Scenario)
S_co = TypeVar("S_co", bound=Scenario, covariant=True)


class AdvisedMove(NamedTuple, Generic[S_co]):
    """A way to spend a turn. Each attack is against the target's health at the start of it."""

    label: str
    attacks: tuple[S_co, ...]
    remark: str = ""


class Option(NamedTuple, Generic[S_co]):
    """A move, with the exact figures of its attacks all together."""

    move: AdvisedMove[S_co]
    figures: Figures


class Cell(NamedTuple):
    """One square of an advice grid."""

    text: str
    detail: str = ""
    value: Fraction | None = None
    # The move that a tap takes to the calculator.
    move: AdvisedMove[Scenario] | None = None
    # How strongly the cell is shaded, from 0 to 1.
    heat: float = 0
    # A word that singles the cell out, such as "best".
    mark: str = ""


class Grid(NamedTuple):
    """A table of cells. The headings say what its rows and its columns stand for."""

    row_heading: str
    column_heading: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]


class Finding(NamedTuple):
    """The answer to one question: a sentence, then the options or the grid that bear it out."""

    verdict: str
    options: Sequence[Option[Scenario]] = ()
    grid: Grid | None = None
    notes: Sequence[str] = ()


class Question(NamedTuple, Generic[S_co]):
    """What a topic studies: an attack, the goal, and the best move by it."""

    scenario: S_co
    goal: Goal
    best: Option[S_co]


class Place(Enum):
    """Where a topic belongs: beside the ranking, folded away under it, or with the preparation of a game."""

    BESIDE = auto()
    FOLDED = auto()
    PREPARATION = auto()


class Topic(NamedTuple, Generic[S]):
    """A question that advice can answer about an attack, such as what a prayer would add."""

    key: str
    title: str
    place: Place
    study: Callable[[Question[S]], Work[Finding]]
    # Whether it helps to tune a rule, and so is studied under the source's rules as well as the table's.
    tunes: bool = False


class Adviser(NamedTuple, Generic[S]):
    """The functions that give a game's advice. Its `advice` package exports one as `ADVISER`."""

    # The first goal is the default.
    goals: Callable[[S], Sequence[Goal]]
    # The legal moves. Raises ImpossibleError if there is none.
    moves: Callable[[S], Sequence[AdvisedMove[S]]]
    # Likewise, without the moves that another is sure to match by every goal. They hold for any armour of the target's.
    contenders: Callable[[S], Sequence[AdvisedMove[S]]]
    assess: Callable[[AdvisedMove[S]], Option[S]]
    assumptions: Callable[[S], Iterable[str]]
    topics: Callable[[S], Iterable[Topic[S]]]
    rounds: Callable[[AdvisedMove[S]], Work[Rounds]]
    # The scenario with another plan for its successes, if its own cannot serve the goal.
    better_plan: Callable[[S, Goal], AdvisedMove[S] | None] = lambda _scenario, _goal: None
    # Armours for which this is equal give the same figures against the scenario's weapon.
    armour_key: Callable[[S], Hashable] = lambda scenario: scenario.target
