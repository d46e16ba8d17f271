"""The chance that a target is down by each round, found by following every state that a fight can reach."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import TypeVar

from pyrules.contracts.rounds import Rounds
from pyrules.core.work import Work

State = TypeVar("State", bound=Hashable)
ROUNDS = 10
# Hundreds of hit points against scores of dice give more cases than are worth the wait.
MAX_CASES = 1_000_000
# A case counts again for each so many bits in its weight, as long numbers are slow to multiply.
_BITS_IN_A_CASE = 1000


def follow(
    start: State,
    play_round: Callable[[State], Sequence[tuple[State | None, int]]],
    assumptions: Iterable[str],
    most_cases: int = MAX_CASES,
) -> Work[Rounds]:
    """`play_round` gives the weighted states that can follow one, with None for a target that is down."""
    standing = {start: 1}
    down_by: list[Fraction] = []
    up, cases = Fraction(1), 0
    for played in range(ROUNDS):
        # Whole weights are much faster than fractions, but only those out of the same total can be added.
        by_total: dict[int, dict[State | None, int]] = defaultdict(lambda: defaultdict(int))
        for done, (state, weight) in enumerate(standing.items()):
            yield (played + done / len(standing)) / ROUNDS
            results = play_round(state)
            cases += len(results) * (1 + weight.bit_length() // _BITS_IN_A_CASE)
            if cases > most_cases:
                limit = f"The chart stops at round {played}: the next would pass its limit of {most_cases:,} cases."
                return Rounds(down_by, (*assumptions, limit))
            tally = by_total[sum(share for _, share in results)]
            for following, share in results:
                tally[following] += weight * share
        after = _over_one_total(by_total)
        standing = {state: weight for state, weight in after.items() if state is not None}
        up *= Fraction(sum(standing.values()), after.total() or 1)
        down_by.append(1 - up)
    return Rounds(down_by, tuple(assumptions))


def _over_one_total(by_total: Mapping[int, Mapping[State, int]]) -> Counter[State]:
    common = lcm(*by_total)
    merged: Counter[State] = Counter()
    for total, tally in by_total.items():
        merged.update({state: weight * (common // total) for state, weight in tally.items()})
    return merged
