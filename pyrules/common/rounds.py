"""The chance that a target is down by each round, found by following every state that a fight can reach."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from sys import getsizeof
from time import monotonic
from typing import TypeVar

from pyrules.contracts.adviser import Rounds
from pyrules.core.odds import percent
from pyrules.core.work import Work

State = TypeVar("State", bound=Hashable)
ROUNDS = 10
MAX_SECONDS = 5
MAX_BYTES = 40_000_000
# What a state takes up beside its weight: more than either game's largest.
_STATE_BYTES = 800
_MILESTONES = (Fraction(1, 2), Fraction(9, 10))


def down_by_round(
    start: State,
    play_round: Callable[[State], Sequence[tuple[State | None, int]]],
    assumptions: Iterable[str],
    clock: Callable[[], float] = monotonic,
) -> Work[Rounds]:
    """Compute the chance that the target is down by each round, for as many rounds as time and memory allow.

    `play_round` returns the weighted states that can follow a state, with None for a target that is down.
    """
    standing = {start: 1}
    down_by: list[Fraction] = []
    up, seconds = Fraction(1), 0.0
    for played in range(ROUNDS):
        # Whole weights are much faster than fractions, but only those out of the same total can be added.
        by_total: dict[int, dict[State | None, int]] = defaultdict(lambda: defaultdict(int))
        for done, (state, weight) in enumerate(standing.items()):
            yield (played + done / len(standing)) / ROUNDS
            # Time spent set aside does not count.
            began = clock()
            results = play_round(state)
            total = sum(share for _, share in results)
            tally = by_total[total]
            for following, share in results:
                tally[following] += weight * share
            seconds += clock() - began
            # Each weight is held twice while a round's tallies are merged.
            size = (len(standing) + sum(map(len, by_total.values()))) * (_STATE_BYTES + 2 * getsizeof(weight * total))
            if played and (seconds > MAX_SECONDS or size > MAX_BYTES):
                need = "too much memory" if size > MAX_BYTES else "too long"
                return Rounds(down_by, (*assumptions, f"The chart stops at round {played}: the next takes {need}."))
        after = _over_one_total(by_total)
        standing = {state: weight for state, weight in after.items() if state is not None}
        up *= Fraction(sum(standing.values()), after.total() or 1)
        down_by.append(1 - up)
    return Rounds(down_by, tuple(assumptions))


def summary(rounds: Rounds) -> str:
    """Return a sentence that names the first rounds by which down is 50% and 90% likely, or else the last round."""
    numbered = list(enumerate(rounds.down_by, 1))
    reaching = (next((pair for pair in numbered if pair[1] >= mark), numbered[-1]) for mark in _MILESTONES)
    quoted = (f"{percent(chance)} by round {number}" for number, chance in dict.fromkeys(reaching))
    return f"The chance that the target is down is {', and '.join(quoted)}."


def _over_one_total(by_total: Mapping[int, Mapping[State, int]]) -> Counter[State]:
    common = lcm(*by_total)
    merged: Counter[State] = Counter()
    for total, tally in by_total.items():
        merged.update({state: weight * (common // total) for state, weight in tally.items()})
    return merged
