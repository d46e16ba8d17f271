"""The counts over many fights, which take no more room as they grow."""

from collections import Counter
from collections.abc import Collection, Mapping
from math import sqrt
from typing import NamedTuple

import attrs

from pyrules.contracts.characters import Side
from pyrules.simulation.fight import Ending

DOWN = "down"
# The id that stands for anyone in the party.
ANYONE = 0
# The standard deviations that hold 95% of estimates.
_Z = 1.96
# One fight in so many goes as badly as the bad one, or worse.
BAD_ONE_IN = 20


class Course(NamedTuple):
    """How a fight went for the party. The greater is the worse."""

    is_lost: bool
    is_drawn: bool
    down: int
    misfortunes: int
    rounds: int


@attrs.define
class Tally:
    fights: int = 0
    # By the side that won, where None is a draw.
    winners: Counter[Side | None] = attrs.Factory(Counter)
    rounds: Counter[int] = attrs.Factory(Counter)
    # By a fighter's id and a fate's key.
    fates: Counter[tuple[int, str]] = attrs.Factory(Counter)
    harm: Counter[int] = attrs.Factory(Counter)
    courses: Counter[Course] = attrs.Factory(Counter)
    # The number of the first fight that took each course.
    examples: dict[Course, int] = attrs.Factory(dict)

    def add(self, number: int, ending: Ending, fates: Mapping[int, list[str]], party: Collection[int]) -> None:
        suffered = [(each, DOWN) for each in ending.down] + [
            (each, key) for each, keys in fates.items() for key in keys
        ]
        ours = [key for each, key in suffered if each in party]
        self.fights += 1
        self.winners[ending.winner] += 1
        self.rounds[ending.rounds] += 1
        self.fates.update(suffered + [(ANYONE, key) for key in set(ours)])
        self.harm.update(ending.harm)
        course = Course(ending.winner is Side.ENEMY, not ending.winner, ours.count(DOWN), len(ours), ending.rounds)
        self.courses[course] += 1
        self.examples.setdefault(course, number)

    def absorb(self, later: "Tally") -> None:
        self.fights += later.fights
        self.winners += later.winners
        self.rounds += later.rounds
        self.fates += later.fates
        self.harm += later.harm
        self.courses += later.courses
        self.examples = later.examples | self.examples

    @property
    def chance(self) -> float:
        """That the party wins."""
        return self.winners[Side.PARTY] / self.fights

    @property
    def margin(self) -> float:
        """The true chance is this near to `chance` 19 times in 20: the further end of Wilson's interval."""
        chance, spread = self.chance, _Z**2 / self.fights
        middle = (chance + spread / 2) / (1 + spread)
        return abs(middle - chance) + sqrt(spread * chance * (1 - chance) + spread**2 / 4) / (1 + spread)

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.rounds.items()) / self.fights

    @property
    def typical(self) -> int:
        """The number of a fight that as many went better than as worse."""
        return self._worse_than(self.fights // 2)

    @property
    def bad(self) -> int:
        return self._worse_than(self.fights - 1 - self.fights // BAD_ONE_IN)

    def _worse_than(self, others: int) -> int:
        return self.examples[sorted(self.courses.elements())[others]]
