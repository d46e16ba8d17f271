"""Fate Core's aftermath of a fight: conceding, what clears when it ends, recovery from consequences, and refresh."""

from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING

from pyrules.common.characters import recast
from pyrules.core.facts import counted
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.model.character import Character, Consequence
from pyrules.games.excommunicatis.model.scenario import MAX_POINTS
from pyrules.games.excommunicatis.rules import invokes
from pyrules.games.excommunicatis.rules.absorbing import CONSEQUENCE_NAMES, Out

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, FightState

SELF_TREATMENT = 2  # [Base] Added to the difficulty of treating oneself.
HEALING_SKILL = "lore"  # [Ruling] What a healer rolls, unless the table gives another rating.


class Span(IntEnum):
    """A stretch of play, the shortest first."""

    SCENE = 0
    EVENING = 1
    SCENARIO = 2


def difficulty(consequence: Consequence, *, is_own: bool) -> int:
    """Return the difficulty of treating a consequence.

    [Base] Recovery starts with an overcome roll against the consequence's value.
    """
    return consequence.value + (SELF_TREATMENT if is_own else 0)


def span_of(consequence: Consequence) -> Span:
    """Return how long a treated consequence takes to clear.

    [Base] That is one whole scene if it is mild, an evening if moderate, and a scenario if severe.
    """
    spans = zip(Span, CONSEQUENCE_NAMES, strict=True)
    return next((span for span, value in spans if consequence.value <= value), Span.SCENARIO)


def healed(fighter: "Fighter", clears: Callable[[int, Consequence], bool]) -> "Fighter":
    """Return the fighter without the consequences for which `clears` is true, given each one's place and itself."""
    kept = {place: each for place, each in enumerate(fighter.used_consequences) if not clears(place, each)}
    older = sum(place < fighter.old_consequences for place in kept)
    return evolve(fighter, used_consequences=tuple(kept.values()), old_consequences=older).following(fighter)


def pass_time(state: "FightState", fighter: "Fighter", span: Span) -> None:
    """Let a scene go by, or an evening or a scenario begin.

    [Base] No boost outlasts its scene.
    A consequence that was treated part-way through a span waits for the whole of the next.
    """

    def is_due(each: Consequence) -> bool:
        needed = span_of(each)
        return each.recovering and (needed is Span.SCENE or (needed <= span and (each.waited or needed < span)))

    state.say(*(f"{fighter.name} recovers from {each.title}" for each in fighter.used_consequences if is_due(each)))
    fighter = state.put(healed(fighter, lambda _, each: is_due(each)))
    waiting = (
        evolve(each, waited=True) if each.recovering and span_of(each) is span else each
        for each in fighter.used_consequences
    )
    _refresh(state, state.change(fighter, used_consequences=tuple(waiting), boosts=0), span)


def _refresh(state: "FightState", fighter: "Fighter", span: Span) -> None:
    """[Base] An evening raises fate points to the refresh, and a scenario resets them to it."""
    points = {Span.EVENING: max(fighter.fate_points, fighter.refresh), Span.SCENARIO: fighter.refresh}
    if points.get(span, fighter.fate_points) != fighter.fate_points:
        state.change(fighter, fate_points=points[span])
        state.say(f"{fighter.name} has {counted(points[span], 'fate point')}")


def concede(state: "FightState", fighter: "Fighter") -> None:
    """Take the fighter out of the fight by conceding.

    [Base] It earns a fate point, and one more for each consequence taken in this fight. An NPC's go to the GM.
    """
    earned = 1 + max(0, len(fighter.used_consequences) - fighter.old_consequences)
    if fighter.took_extreme:
        earned += 1
    state.change(fighter, out=Out.CONCEDED)
    if fighter.player:
        state.change(fighter, fate_points=min(MAX_POINTS, fighter.fate_points + earned))
        state.say(f"{fighter.name} concedes, and gains {counted(earned, 'fate point')}")
    else:
        invokes.carry_over_gm_points(state, earned)
        state.say(f"{fighter.name} concedes, and the GM gains {counted(earned, 'fate point')} for the next fight")


def leaving(fighter: "Fighter") -> Character:
    """Return the character that a fighter is once the fight ends.

    [Base] Stress and boosts clear, and consequences stay, but a fight is a whole scene to one that is recovering.
    [Base] The fate points that others spent on their aspects become theirs.
    [Ruling] Weapons are reloaded, and whoever was taken out stays marked.
    """
    if fighter.began:
        fighter = healed(fighter, lambda _, each: each.recovering and span_of(each) is Span.SCENE)
    loaded = tuple(evolve(weapon, empty=False) for weapon in fighter.weapons)
    marked = fighter.was_taken_out or fighter.out is Out.TAKEN_OUT
    fate_points = min(MAX_POINTS, fighter.fate_points + fighter.fate_points_due)
    return recast(
        fighter.unstressed(),
        Character,
        suppressed=False,
        weapons=loaded,
        zone=0,
        was_taken_out=marked,
        fate_points=fate_points,
    )
