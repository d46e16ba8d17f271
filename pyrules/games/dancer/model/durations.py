"""Lengths of time. They are stored in rounds, and worded in minutes, hours and days."""

import math
from collections.abc import Callable
from enum import StrEnum

from pyrules.core.facts import counted
from pyrules.core.fields import Whole

MAX_ROUNDS = 10**9


class Unit(StrEnum):
    """A unit of time in the injury table."""

    MINUTE = "minute"
    HOUR = "hour"
    DAY = "day"


# [Ruling] The base game's round of 10 to 20 seconds is a quarter of a minute.
ROUNDS_IN = {Unit.MINUTE: 4, Unit.HOUR: 4 * 60, Unit.DAY: 4 * 60 * 24}
#: The most of each unit that a form offers. The injury table rolls at most 4d6 days.
_MOST_OFFERED = {Unit.MINUTE: 6, Unit.HOUR: 23, Unit.DAY: 24}


def duration(rounds: int) -> str:
    """Word a wait, as "2 days 5 hours". It is rounded up, so it is over when that much time has passed."""
    return _in_two_units(rounds, math.ceil) or "no time"


def time_limit(rounds: int) -> str:
    """Word the time left to live. It is rounded down, so nobody dies sooner than it says."""
    return _in_two_units(rounds, math.floor) or "under a minute"


def _in_two_units(rounds: int, rounding: Callable[[float], int]) -> str:
    step = ROUNDS_IN[Unit.HOUR if rounds >= ROUNDS_IN[Unit.DAY] else Unit.MINUTE]
    rest, words = rounding(rounds / step) * step, []
    for unit, length in reversed(ROUNDS_IN.items()):
        number, rest = divmod(rest, length)
        if number:
            words.append(counted(number, unit))
    return " ".join(words)


class Duration(Whole):
    """A field that holds a number of rounds, and is picked and worded as a length of time."""

    usual = (0, *(count * ROUNDS_IN[unit] for unit, most in _MOST_OFFERED.items() for count in range(1, most + 1)))

    def __init__(self, label: str, wording: Callable[[int], str] = duration) -> None:
        super().__init__(label, high=MAX_ROUNDS)
        self._wording = wording

    def in_words(self, value: int) -> str:
        return self._wording(value)
