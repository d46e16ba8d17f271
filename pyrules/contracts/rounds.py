"""The chance that a target is down by each round, found by following every state that a fight can reach."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from pyrules.core.odds import percent

_MILESTONES = (Fraction(1, 2), Fraction(9, 10))


class Rounds(NamedTuple):
    """`down_by[0]` is the chance by the end of round 1."""

    down_by: Sequence[Fraction]
    assumptions: Sequence[str]

    @property
    def sentence(self) -> str:
        """Quotes the first rounds by which down is likely and nearly sure, or else the last round."""
        numbered = list(enumerate(self.down_by, 1))
        reaching = (next((pair for pair in numbered if pair[1] >= mark), numbered[-1]) for mark in _MILESTONES)
        quoted = (f"{percent(chance)} by round {number}" for number, chance in dict.fromkeys(reaching))
        return f"The chance that the target is down is {', and '.join(quoted)}."
