"""Action points, the quick, normal and aimed attacks, and stun. All is [Base], unless it is marked otherwise."""

from typing import TYPE_CHECKING

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.core.fields import LIMIT
from pyrules.games.dancer.model.gear import Range
from pyrules.games.dancer.model.scenario import Action, DancerScenario, Rulings
from pyrules.games.dancer.rules import autofire, grappling
from pyrules.games.dancer.text.notes import Rule

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Fighter, FightState

POINTS_A_ROUND = 3
# To move, take cover, drop prone, stand up, draw a weapon or defend.
FAST_POINTS = 1
# [Source] Quick shots never call for a reload. [Ruling] Clearing a jam costs as much as one.
RELOAD_POINTS = 2
ATTACK_POINTS = {
    Action.QUICK: 1,
    Action.NORMAL: 2,
    Action.AIMED: 3,
    Action.AUTOFIRE: autofire.POINTS,
    Action.SUPPRESSING: autofire.POINTS,
    Action.PIN: grappling.POINTS,
}


def dice(action: Action, rulings: Rulings) -> int:
    """Return the dice that this kind of attack adds to the pool."""
    if action.is_automatic:
        return rulings.autofire_dice
    changes = {Action.QUICK: rulings.quick_dice, Action.AIMED: rulings.aimed_dice, Action.PIN: grappling.PIN_DICE}
    return changes.get(action, 0)


def check(scenario: DancerScenario) -> None:
    """Forbid a quick or aimed attack that the weapon or the range does not allow."""
    weapon, distance, key = scenario.weapon, scenario.attack.range, "attack.action"
    match scenario.attack.action:
        case Action.QUICK if weapon.is_melee and not (weapon.light or weapon.unarmed):
            raise ImpossibleError("A quick blow needs a light weapon or bare hands.", key, Rule.ACTIONS)
        case Action.QUICK if not weapon.is_melee and distance.bands_past(Range.SHORT) > 0:
            raise ImpossibleError("A quick shot works only at close or short range.", key, Rule.ACTIONS)
        case Action.AIMED if weapon.is_melee:
            raise ImpossibleError("Only a shot can be aimed.", key, Rule.ACTIONS)
        case Action.AIMED if distance is Range.CLOSE and not scenario.target.unaware:
            raise ImpossibleError("At close range you can aim only at an unaware target.", key, Rule.ACTIONS)


def can_afford(state: "FightState", fighter: "Fighter", cost: int) -> bool:
    """Return whether they have the points. [Ruling] Between fights there are no rounds, and nothing costs any."""
    return cost <= fighter.points or not state.scene.round


def why_unaffordable(fighter: "Fighter", cost: int) -> str:
    """Return the sentence that says the fighter cannot pay this cost."""
    if not fighter.points:
        return f"{fighter.name} has no action points left."
    return f"That takes {counted(cost, 'action point')}, and {fighter.name} has only {fighter.points}."


def spend(state: "FightState", fighter: "Fighter", cost: int) -> None:
    """Take action points from the fighter. Raises ImpossibleError if they have too few."""
    fighter = state.now(fighter)
    if not can_afford(state, fighter, cost):
        raise ImpossibleError(why_unaffordable(fighter, cost))
    if state.scene.round:
        state.change(fighter, points=fighter.points - cost)


def stun(state: "FightState", fighter: "Fighter", turns: int) -> None:
    """Stun the fighter. Each turn of stun takes the rest of this round's points, or else those of the next round."""
    fighter = state.now(fighter)
    now = bool(fighter.points and state.scene.round)
    turns_later = turns - 1 if now else turns
    later = min(LIMIT, fighter.stunned + turns_later)
    state.change(fighter, stunned=later, points=0 if now else fighter.points, dazed=fighter.dazed or now)
    how_long = counted(turns, "turn") if state.is_fighting(fighter) else "a moment"
    state.say(f"{fighter.name} is stunned for {how_long}")


def start_round(state: "FightState", fighter: "Fighter") -> None:
    """Give the fighter the round's action points, or none if they are stunned."""
    stunned = fighter.stunned
    if stunned or fighter.dazed or fighter.points != POINTS_A_ROUND:
        state.change(fighter, points=0 if stunned else POINTS_A_ROUND, dazed=stunned > 0, stunned=max(0, stunned - 1))
