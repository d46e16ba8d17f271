"""The dice of both games, rolled or as exact distributions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from math import prod
from operator import itemgetter
from random import Random
from typing import TypeVar

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

# Each result with its whole-number weight; its probability is that over the sum.
Weights = Mapping[T, int]
# A die, as what each of its faces is worth.
Worths = tuple[int, ...]

SIX = 6
FATE_DICE = 4
FATE_FACES = (-1, 0, 1)


def coloured_value(face: int) -> int:
    """Return what a face of a coloured Fate die is worth: a plus counts double."""
    return 2 if face > 0 else face


@lru_cache(maxsize=256)
def total(pool: tuple[Worths, ...]) -> Weights[int]:
    """Return the distribution of the dice's total, lowest first."""
    sums: Weights[int] = {0: 1}
    for die in pool:
        sums = mapped(sum, pairs(sums, Counter(die)))
    return dict(sorted(sums.items()))


@lru_cache(maxsize=256)
def rerolled(pool: tuple[Worths, ...], extra: tuple[Worths, ...], below: int | None) -> Weights[tuple[int, int]]:
    """Return the joint distribution of the total before and after the dice worth 0 are rerolled, with `extra` added.

    Only first rolls that total less than `below` are included. With None all are, and their first total counts as 0.
    """
    results: Weights[tuple[int, int]] = {(0, worth): weight for worth, weight in total(extra).items()}
    for die in pool:
        throws = Counter((first if below else 0, first or second) for first in die for second in die)
        sums: dict[tuple[int, int], int] = defaultdict(int)
        for (kept, ended), ways in throws.items():
            for (before, after), weight in results.items():
                if below is None or before + kept < below:
                    sums[before + kept, after + ended] += weight * ways
        results = sums
    return results


@lru_cache(maxsize=256)
def total_with_reroll(pool: tuple[Worths, ...], extra: tuple[Worths, ...], below: int | None) -> Weights[int]:
    """Return the distribution of the final total, if a first total under `below` is rerolled.

    With None, every one is.
    """
    ends = Counter(mapped(itemgetter(1), rerolled(pool, extra, below).items()))
    if below is not None:
        scale = prod(map(len, (*pool, *extra)))
        ends.update({worth: weight * scale for worth, weight in total(pool).items() if worth >= below})
    return ends


@cache
def fate(coloured: int = 0, *, reroll_below: int | None = None) -> Weights[int]:
    """Return the distribution of four Fate dice, some of them coloured. A total under `reroll_below` is rerolled."""
    sums = total((tuple(map(coloured_value, FATE_FACES)),) * coloured + (FATE_FACES,) * (FATE_DICE - coloured))
    if reroll_below is None:
        return sums
    return mapped(lambda rolls: rolls[0] if rolls[0] >= reroll_below else rolls[1], pairs(sums, sums))


def pairs(first: Weights[T], second: Weights[U]) -> Iterator[tuple[tuple[T, U], int]]:
    """Yield every pair of results of two independent rolls, with its weight."""
    for one, one_weight in first.items():
        for other, other_weight in second.items():
            yield (one, other), one_weight * other_weight


def mapped(function: Callable[[T], U], results: Iterable[tuple[T, int]]) -> Weights[U]:
    """Return the distribution of a function of weighted results."""
    merged: dict[U, int] = {}
    for result, weight in results:
        value = function(result)
        merged[value] = merged.get(value, 0) + weight
    return merged


def roll(sides: Iterable[int], random: Random) -> tuple[int, ...]:
    """Roll one die of each given size."""
    return tuple(random.randint(1, each) for each in sides)


def roll_d6(dice: int, random: Random) -> tuple[int, ...]:
    """Roll that many six-sided dice."""
    return roll([SIX] * dice, random)


def roll_fate(random: Random) -> tuple[int, ...]:
    """Roll four Fate dice."""
    return tuple([random.choice(FATE_FACES) for _ in range(FATE_DICE)])


def fate_total(faces: tuple[int, ...], coloured: int = 0) -> int:
    """Return the total of rolled Fate dice, the coloured ones first."""
    return sum(map(coloured_value, faces[:coloured])) + sum(faces[coloured:])
