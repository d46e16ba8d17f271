"""What the games' advice shares: ranking and comparing moves, and the chance that a target is down by each round."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from sys import getsizeof
from time import monotonic
from typing import Concatenate, ParamSpec, TypeVar

from pyrules.contracts.adviser import HIT, HURT, AdvisedMove, Figures, Goal, Measure, Option, Rounds
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.core.odds import percent
from pyrules.core.work import Work

S = TypeVar("S", bound=Scenario)
P = ParamSpec("P")
_NOTICEABLE = Fraction(1, 1000)


def altered(
    move: AdvisedMove[S], label: str, change: Callable[Concatenate[S, P], S], *args: P.args, **values: P.kwargs
) -> AdvisedMove[S]:
    """Return the move with the same change to each of its attacks."""
    return AdvisedMove(label, tuple(change(attack, *args, **values) for attack in move.attacks))


def objection(check: Callable[[S], None], scenario: S) -> ImpossibleError | None:
    """Return the error for which the rules forbid the attack, or None if it is legal."""
    try:
        check(scenario)
    except ImpossibleError as error:
        return error
    return None


def best_first(options: Iterable[Option[S]], goal: Goal) -> list[Option[S]]:
    """Return the options sorted by the goal, the best first."""
    return sorted(options, key=lambda option: goal.score(option.figures), reverse=True)


def shown_measures(options: Sequence[Option[Scenario]]) -> list[Measure]:
    """Return the measures to show in a table of these options."""
    return informative_measures([option.figures for option in options])


def informative_measures(candidates: Sequence[Figures]) -> list[Measure]:
    """Return the measures that are not 0 for every candidate.

    The chance to hurt is kept only if it differs from that to hit.
    """
    by_key = [{measure.key: value for measure, value in figures.items()} for figures in candidates]
    is_repeat = all(figures.get(HURT.key) == figures.get(HIT.key) for figures in by_key)
    return [
        measure
        for measure in next(iter(candidates), ())
        if any(figures.get(measure) for figures in candidates) or measure.key == HURT.key
        if not (is_repeat and measure.key == HURT.key)
    ]


def worth_quoting(goal: Goal, candidates: Iterable[Figures]) -> list[Measure]:
    """Return the goal's measures, other than risks, that are not 0 for every candidate."""
    figures = list(candidates)
    return [measure for measure in goal.order if not measure.is_risk and any(one[measure] for one in figures)]


def leading_measure(goal: Goal, candidates: Iterable[Figures]) -> Measure:
    """Return the first of the goal's measures that is worth quoting, or else its first."""
    return next(iter(worth_quoting(goal, candidates)), goal.order[0])


def gain(goal: Goal, before: Option[S], after: Option[S]) -> str:
    """Word what a change does for the goal, as in "takes the chance to hit from 50% to 75%"."""
    measure = _showing_change(goal, before.figures, after.figures)
    old, new = before.figures[measure], after.figures[measure]
    if old == new:
        return f"leaves {measure.label.lower()} at {measure.written(old)}"
    what = f"the chance to {measure.aim}" if measure.is_chance else f"the average {measure.label.lower()}"
    if measure.written(old) == measure.written(new):
        return f"barely changes {what}, {measure.written(old)}"
    return f"takes {what} from {measure.written(old)} to {measure.written(new)}"


def _showing_change(goal: Goal, before: Figures, after: Figures) -> Measure:
    """Return the first measure that visibly moves the way that the goal does, or else the goal's leading one."""
    improves = goal.score(after) > goal.score(before)
    for measure in worth_quoting(goal, (before, after)):
        old, new = before[measure], after[measure]
        if (new - old if improves else old - new) >= _NOTICEABLE and measure.written(old) != measure.written(new):
            return measure
    return leading_measure(goal, (before, after))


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


def rounds_summary(rounds: Rounds) -> str:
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
