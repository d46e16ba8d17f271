"""The mix of stances that cannot be exploited: a small zero-sum game, solved in exact fractions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations
from math import lcm
from operator import mul
from typing import NamedTuple

from pyrules.core.dice import Weights
from pyrules.games.excommunicatis.attack import prepare
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario, unhurt
from pyrules.games.excommunicatis.odds import leads_by_stances
from pyrules.games.excommunicatis.resolve import resolve

Payoffs = Sequence[Sequence[Fraction]]
# The stances that are played at all, each with its share.
StanceMix = tuple[tuple[Stance, Fraction], ...]


class Mix(NamedTuple):
    """How often to play each row, and what that is sure to be worth whatever the opponent does."""

    shares: tuple[Fraction, ...]
    value: Fraction


def stance_mixes(scenario: ExcommunicatisScenario) -> tuple[StanceMix, StanceMix]:
    """Return the attacker's mix and the target's, by the stress dealt less that taken."""
    return _mixes(unhurt(scenario))


@lru_cache(maxsize=256)
def _mixes(scenario: ExcommunicatisScenario) -> tuple[StanceMix, StanceMix]:
    attack = prepare(scenario)

    @cache
    def net(lead: int) -> int:
        outcome = resolve(attack, lead)
        return outcome.damage - outcome.damage_back

    def payoff(weights: Weights[int]) -> Fraction:
        return Fraction(sum(net(lead) * weight for lead, weight in weights.items()), sum(weights.values()))

    payoffs = [list(map(payoff, row)) for row in leads_by_stances(attack)]
    return _played(safest_mix(payoffs)), _played(safest_mix(from_the_other_side(payoffs)))


def _played(mix: Mix) -> StanceMix:
    return tuple((stance, share) for stance, share in zip(Stance, mix.shares, strict=True) if share)


def safest_mix(payoffs: Payoffs) -> Mix:
    """Return the row player's optimal mix.

    It is a corner of a linear programme, and there are few, so all are tried.
    """
    # Whole numbers are many times as quick as fractions.
    scale = lcm(*(payoff.denominator for row in payoffs for payoff in row))
    columns = [[int(payoff * scale) for payoff in column] for column in zip(*payoffs, strict=True)]

    def worth(parts: Sequence[int]) -> Fraction:
        return Fraction(min(sum(map(mul, parts, column)) for column in columns), sum(parts) * scale)

    best = max(_corners(columns), key=worth)
    return Mix(tuple(Fraction(part, sum(best)) for part in best), worth(best))


def from_the_other_side(payoffs: Payoffs) -> Payoffs:
    """Return the payoffs as the column player sees them."""
    return [[-payoff for payoff in column] for column in zip(*payoffs, strict=True)]


def _corners(columns: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    """Yield each mix, in whole parts, at which enough columns are worth the same and enough rows are never played."""
    rows = len(columns[0])
    # An equation lists the factors of the parts and of the game's value, whose sum is 0.
    worth_the_value = [[*column, -1] for column in columns]
    never_played = [[int(place == row) for place in range(rows + 1)] for row in range(rows)]
    for chosen in combinations([*worth_the_value, *never_played], rows):
        parts = [(-1) ** place * _determinant(_without(chosen, place)) for place in range(rows)]
        if any(parts) and (min(parts) >= 0 or max(parts) <= 0):
            yield [abs(part) for part in parts]


def _without(matrix: Sequence[list[int]], column: int) -> list[list[int]]:
    return [row[:column] + row[column + 1 :] for row in matrix]


def _determinant(matrix: Sequence[list[int]]) -> int:
    first, *rest = matrix
    if not rest:
        return first[0]
    return sum((-1) ** at * each * _determinant(_without(rest, at)) for at, each in enumerate(first) if each)
