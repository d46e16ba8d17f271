"""The mix of stances that cannot be exploited: a small zero-sum game, solved in exact fractions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from pyrules.games.excommunicatis.attack import prepare
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario, with_attacker, with_target
from pyrules.games.excommunicatis.odds import leads
from pyrules.games.excommunicatis.resolve import resolve

Payoffs = Sequence[Sequence[Fraction]]
# The stances that are played at all, each with its share.
StanceMix = tuple[tuple[Stance, Fraction], ...]


class Mix(NamedTuple):
    """How often to play each row, and what that is sure to be worth whatever the opponent does."""

    shares: tuple[Fraction, ...]
    value: Fraction


@lru_cache(maxsize=256)
def stance_mixes(scenario: ExcommunicatisScenario) -> tuple[StanceMix, StanceMix]:
    """The attacker's mix and the target's, by the stress dealt less that taken."""
    attack = prepare(scenario)

    # A stance changes the dice, and nothing after them.
    @cache
    def net(lead: int) -> int:
        outcome = resolve(attack, lead)
        return outcome.damage - outcome.damage_back

    def payoff(own: Stance, theirs: Stance) -> Fraction:
        weights = leads(prepare(with_target(with_attacker(scenario, stance=own), stance=theirs)))
        return Fraction(sum(net(lead) * weight for lead, weight in weights.items()), sum(weights.values()))

    payoffs = [[payoff(own, theirs) for theirs in Stance] for own in Stance]
    return _played(safest_mix(payoffs)), _played(safest_mix(from_the_other_side(payoffs)))


def _played(mix: Mix) -> StanceMix:
    return tuple((stance, share) for stance, share in zip(Stance, mix.shares, strict=True) if share)


def safest_mix(payoffs: Payoffs) -> Mix:
    """The row player's mix. The best one is a corner of the linear programme, and there are few, so all are tried."""
    columns = list(zip(*payoffs, strict=True))
    mixes = (Mix(shares, min(_dot(shares, column) for column in columns)) for shares in _corners(columns))
    return max(mixes, key=lambda mix: mix.value)


def from_the_other_side(payoffs: Payoffs) -> Payoffs:
    return [[-payoff for payoff in column] for column in zip(*payoffs, strict=True)]


def _dot(shares: Sequence[Fraction], column: Sequence[Fraction]) -> Fraction:
    return sum((share * payoff for share, payoff in zip(shares, column, strict=True)), Fraction())


def _corners(columns: Payoffs) -> Iterator[tuple[Fraction, ...]]:
    """Each equation lists the factors of the shares and of the game's value, and then their sum."""
    rows = len(columns[0])
    whole: list[Fraction | int] = [*[1] * rows, 0, 1]
    worth_the_value: list[Sequence[Fraction | int]] = [[*column, -1, 0] for column in columns]
    never_played = [[int(place == row) for place in range(rows + 2)] for row in range(rows)]
    for chosen in combinations([*worth_the_value, *never_played], rows):
        solution = _solve([list(map(Fraction, equation)) for equation in (whole, *chosen)])
        if solution and min(solution[:rows]) >= 0:
            yield tuple(solution[:rows])


def _solve(equations: list[list[Fraction]]) -> list[Fraction] | None:
    """Gauss–Jordan elimination. None if there is no single solution."""
    for place in range(len(equations)):
        found = next((row for row in range(place, len(equations)) if equations[row][place]), None)
        if found is None:
            return None
        equations[place], equations[found] = equations[found], equations[place]
        pivot = [factor / equations[place][place] for factor in equations[place]]
        equations = [[own - row[place] * other for own, other in zip(row, pivot, strict=True)] for row in equations]
        equations[place] = pivot
    return [equation[-1] for equation in equations]
