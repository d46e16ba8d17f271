"""Defending against a blow. All is [Base], unless it is marked otherwise. What it buys is in `spends`."""

from typing import TYPE_CHECKING

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact
from pyrules.games.dancer.model.scenario import Action, DancerScenario
from pyrules.games.dancer.rules import darkness, shields, talents
from pyrules.games.dancer.rules.actions import FAST_POINTS
from pyrules.games.dancer.rules.dice import Pool, Term, skill
from pyrules.games.dancer.text.notes import Note, Rule

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import FightState, Strike

# For bare hands against a weapon.
UNARMED_DICE = -2


def check(scenario: DancerScenario) -> None:
    """Forbid a defence by [Ruling] the unaware, or [Source] someone in a pin."""
    if scenario.is_defended and scenario.target.unaware:
        raise ImpossibleError("An unaware target cannot defend.", "attack.defence", Rule.DEFENCE)
    if scenario.is_defended and scenario.attack.action is Action.PIN:
        raise ImpossibleError("A pinned target cannot defend.", "attack.defence", Rule.PIN)


def pool(scenario: DancerScenario) -> Pool:
    """Return the target's defence pool."""
    target, weapon = scenario.target, scenario.defending_weapon
    outmatched = weapon.unarmed and not scenario.weapon.unarmed and not shields.counts_as_armed(target)
    return Pool.of(
        Note.DEFENCE_POOL,
        target,
        scenario.rulings.big_dice,
        Fact(Note.STRENGTH, target.strength),
        skill(Note.MELEE, target.melee, target.melee_d8),
        Term(Fact(Note.WEAPON_BONUS, weapon.bonus), weapon.die),
        *talents.dice(talents.applicable(target, scenario), lambda each: each.defence),
        shields.defence_dice(target),
        Fact(Note.UNARMED, UNARMED_DICE if outmatched else 0),
        Fact(Note.MODIFIER, target.modifier),
    )


def why_not(state: "FightState", strike: "Strike") -> str:
    """Return why the target cannot react to a blow, or an empty string. [Ruling] Nobody who is down or grappled can."""
    target = strike.target
    if target.is_down:
        return f"{target.name} is down."
    if target.unaware:
        return f"{target.name} is unaware."
    if target.grappled or strike.aim.attack.action is Action.PIN:
        return f"{target.name} is grappled."
    if target.points < FAST_POINTS:
        return f"{target.name} has no action point left."
    if not darkness.can_pay(target, state.scene.darkness):
        return f"{target.name} is an NPC, and the GM has no Darkness Point."
    return ""
