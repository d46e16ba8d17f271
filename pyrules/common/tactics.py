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
_MAX_KEYS = 2048
#: The fields of any fighter that bear on no attack.
BOOKKEEPING = ("id", "name", "notes", "origin", "began", "ended", "aim", "unique")


def cache_key(describe: Callable[[F], Hashable]) -> Callable[[F], Hashable]:
    """Return a function that gives fighters with equal descriptions the same key, which is quick to hash."""
    key_for = lru_cache(maxsize=_MAX_KEYS)(lambda _description: object())
    # Seeing that nothing has changed is far quicker than hashing it all again.
    latest: dict[int, tuple[F, Hashable, Hashable]] = {}

    def key(fighter: F) -> Hashable:
        known = latest.get(fighter.id)
        if known is None or known[0] is not fighter:
            description = describe(fighter)
            found = known[2] if known and known[1] == description else key_for(description)
            known = latest[fighter.id] = fighter, description, found
        return known[2]

    return key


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
