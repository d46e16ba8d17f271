"""Varying, ranking and comparing the moves that advice offers."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Concatenate, ParamSpec, TypeVar

from pyrules.contracts.adviser import AdvisedMove, Option
from pyrules.contracts.measures import HIT, HURT, Figures, Goal, Measure
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError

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
