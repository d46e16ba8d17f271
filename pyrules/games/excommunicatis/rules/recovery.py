"""Fate Core's recovery from consequences, and the refresh of fate points."""

from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING

from pyrules.core.facts import counted
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.model.character import Consequence
from pyrules.games.excommunicatis.rules.absorbing import CONSEQUENCE_NAMES

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, FightState

SELF_TREATMENT = 2  # [Base] Added to the difficulty of treating oneself.


class Span(IntEnum):
    SCENE = 0
    EVENING = 1
    SCENARIO = 2


def difficulty(consequence: Consequence, *, is_own: bool) -> int:
    """[Base] Recovery starts with an overcome roll against the consequence's value."""
    return consequence.value + SELF_TREATMENT * is_own


def span_of(consequence: Consequence) -> Span:
    """[Base] It then clears after one whole scene if it is mild, evening if moderate, and scenario if severe."""
    spans = zip(Span, CONSEQUENCE_NAMES, strict=True)
    return next((span for span, value in spans if consequence.value <= value), Span.SCENARIO)


def healed(fighter: "Fighter", clears: Callable[[int, Consequence], bool]) -> "Fighter":
    """The fighter without the consequences that clear, each asked by its place."""
    kept = {place: each for place, each in enumerate(fighter.used_consequences) if not clears(place, each)}
    older = sum(place < fighter.old_consequences for place in kept)
    return evolve(fighter, used_consequences=tuple(kept.values()), old_consequences=older).following(fighter)


def pass_time(state: "FightState", fighter: "Fighter", span: Span) -> None:
    """A scene goes by, or an evening or a scenario begins. One that was treated part-way through waits for the next."""

    def is_due(each: Consequence) -> bool:
        needed = span_of(each)
        return each.recovering and (needed is Span.SCENE or (needed <= span and (each.waited or needed < span)))

    state.say(*(f"{fighter.name} recovers from {each.title}" for each in fighter.used_consequences if is_due(each)))
    fighter = state.put(healed(fighter, lambda _, each: is_due(each)))
    waiting = (
        evolve(each, waited=True) if each.recovering and span_of(each) is span else each
        for each in fighter.used_consequences
    )
    _refresh(state, state.change(fighter, used_consequences=tuple(waiting)), span)


def _refresh(state: "FightState", fighter: "Fighter", span: Span) -> None:
    """[Base] An evening raises fate points to the refresh, and a scenario resets them to it."""
    points = {Span.EVENING: max(fighter.fate_points, fighter.refresh), Span.SCENARIO: fighter.refresh}
    if points.get(span, fighter.fate_points) != fighter.fate_points:
        state.change(fighter, fate_points=points[span])
        state.say(f"{fighter.name} has {counted(points[span], 'fate point')}")
