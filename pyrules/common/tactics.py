"""What the games' tactics share: caching by situation, clearing a hindrance, and drawing by weight."""

from bisect import bisect
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

from pyrules.contracts.fight import F, Hindrance, Move

T = TypeVar("T")

# Room for the situations that come up often. With more, the rare ones would go on adding to the memory in use.
_MAX_CACHED = 2500
_MAX_KEYS = 4096
#: The fields of any fighter that bear on no attack.
BOOKKEEPING = ("id", "name", "notes", "origin", "began", "ended", "aim", "unique")


@lru_cache(maxsize=_MAX_KEYS)
def key_for(_description: Hashable) -> Hashable:
    """Return a key that only equal descriptions share, and that is quick to hash."""
    return object()


def per_fighter(derive: Callable[[F], T], inputs: Callable[[F], object]) -> Callable[[F], T]:
    """Return `derive`, made to remember its result for each fighter until their `inputs` change.

    Seeing that nothing has changed is far quicker than hashing it all again.
    """
    latest: dict[int, tuple[F, object, T]] = {}

    def derived(fighter: F) -> T:
        known = latest.get(fighter.id)
        if known and known[0] is fighter:
            return known[2]
        values = inputs(fighter)
        result = known[2] if known and known[1] == values else derive(fighter)
        latest[fighter.id] = fighter, values, result
        return result

    return derived


class Cache(dict[Hashable, T]):
    """Results by the situation that they were computed for. It starts again when it is full."""

    def __init__(self, size: int = _MAX_CACHED) -> None:
        self._size = size

    def keep(self, situation: Hashable, result: T) -> T:
        """Store the result for the situation, and return it."""
        if len(self) >= self._size:
            self.clear()
        if self._size:
            self[situation] = result
        return result


def remedy(hindrance: Hindrance | None) -> Move | None:
    """Return the last affordable move that removes the hindrance, or None. Of two, the last is the bolder."""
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
