"""What the games' tactics share: telling like situations, picking a weapon, and drawing by weight."""

from bisect import bisect
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import attrgetter
from random import Random
from typing import Generic, TypeVar

from pyrules.contracts.fight import Fighter, Hindrance, Move
from pyrules.core.records import fields_of

T = TypeVar("T")

# How many times as much another weapon must do for them to put away the one in hand.
WORTH_A_CHANGE = 2
CHANGING_WEAPONS = "They keep to the weapon in hand, unless another that they carry would do twice as much."
_MAX_KINDS = 2048
_BOOKKEEPING = ("id", "name", "notes", "origin", "began", "ended", "aim", "unique")


def likeness(fighter: type[Fighter], *ignored: str) -> Callable[[Fighter], Hashable]:
    """A key on which fighters agree if they differ only in those fields. A new field counts until it is listed."""
    values_of = attrgetter(*(key for key in fields_of(fighter) if key not in (*_BOOKKEEPING, *ignored)))
    token_for = lru_cache(maxsize=_MAX_KINDS)(lambda _values: object())
    # Seeing that nothing has changed is far quicker than hashing it all again.
    latest: dict[int, tuple[object, Hashable]] = {}

    def key(fighter: Fighter) -> Hashable:
        values, known = values_of(fighter), latest.get(fighter.id)
        if known is None or known[0] != values:
            known = latest[fighter.id] = values, token_for(values)
        return known[1]

    return key


def best_weapon(worths: Mapping[int, float], held: Collection[int]) -> int | None:
    """The place of the weapon to use, given what each would do. None if none would do anything."""
    useful = (place for place, worth in worths.items() if worth > 0)
    return max(useful, key=lambda place: worths[place] * (WORTH_A_CHANGE if place in held else 1), default=None)


def remedy(hindrance: Hindrance | None) -> Move | None:
    """The last on offer, which is the bolder of two."""
    return next((each for each in reversed(hindrance.remedies if hindrance else ()) if each.affordable), None)


class Lottery(Generic[T]):
    """Draws one of some weighted results, with one random number."""

    def __init__(self, weighted: Iterable[tuple[T, int | Fraction]]) -> None:
        self.results, weights = zip(*weighted, strict=True)
        *sums, total = accumulate(weights)
        self._bounds = [float(each / total) for each in sums]

    def draw(self, random: Random) -> T:
        result: T = self.results[bisect(self._bounds, random.random())]
        return result
