"""Fate Core's conceding, and what clears when a fight ends."""

from typing import TYPE_CHECKING

from pyrules.common.characters import recast
from pyrules.core.facts import counted
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.model.character import Character
from pyrules.games.excommunicatis.model.scenario import MAX_POINTS
from pyrules.games.excommunicatis.rules import gm_pool
from pyrules.games.excommunicatis.rules.absorbing import Out
from pyrules.games.excommunicatis.rules.recovery import Span, healed, span_of

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, FightState


def concede(state: "FightState", fighter: "Fighter") -> None:
    """[Base] It earns a fate point, and one more for each consequence taken in this fight. An NPC's go to the GM."""
    earned = 1 + max(0, len(fighter.used_consequences) - fighter.old_consequences)
    earned += fighter.took_extreme
    state.change(fighter, out=Out.CONCEDED)
    if fighter.player:
        state.change(fighter, fate_points=min(MAX_POINTS, fighter.fate_points + earned))
        state.say(f"{fighter.name} concedes, and gains {counted(earned, 'fate point')}")
    else:
        gm_pool.carry_over(state, earned)
        state.say(f"{fighter.name} concedes, and the GM gains {counted(earned, 'fate point')} for the next fight")


def leaving(fighter: "Fighter") -> Character:
    """[Base] Stress and boosts clear, and consequences stay, but a fight is a whole scene to one that is recovering.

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
