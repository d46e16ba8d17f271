"""The figures of the rounds chart."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple


class Rounds(NamedTuple):
    """The chance that the target is down by the end of each round, from round 1, and what that assumes."""

    down_by: Sequence[Fraction]
    assumptions: Sequence[str]
