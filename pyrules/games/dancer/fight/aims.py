"""Aiming in a fight: the range between two fighters, whom else an attack reaches, and how its target may meet it."""

from pyrules.contracts.fight import Reply, Spread, Suppression
from pyrules.contracts.ruleset import Scenario
from pyrules.core.facts import counted
from pyrules.games.dancer.fight.state import Aim, Fighter, FightState, Gap, Strike
from pyrules.games.dancer.model.gear import Range
from pyrules.games.dancer.model.scenario import (
    Action,
    AttackOptions,
    DancerScenario,
    DefencePlan,
    FromBlast,
    with_attack,
)
from pyrules.games.dancer.roll import Throw
from pyrules.games.dancer.rules import defence, grappling
from pyrules.games.dancer.rules.actions import FAST_POINTS

_DEFENCES = {
    DefencePlan.NONE: "No defence",
    DefencePlan.PARRY: "Parry",
    DefencePlan.COUNTER: "Counterattack",
    DefencePlan.COUNTER_CRIT: "Counterattack for a crit",
}
_PLACES = {FromBlast.CLOSE: "Close to the blast", FromBlast.SHORT: "At short range", FromBlast.BEYOND: "Clear of it"}


def known_range(fighter: Fighter, other: Fighter) -> Range | None:
    """Return the remembered range between the two, or None."""
    for gap in fighter.gaps:
        if gap.to == other.id:
            return gap.range
    return None


def keep_range(state: FightState, first: Fighter, second: Fighter, distance: Range) -> None:
    """Remember the range for the pair, whichever of them attacks next."""
    for fighter, other in ((state.now(first), second), (state.now(second), first)):
        if known_range(fighter, other) is not distance:
            aim, gaps = fighter.aim, [gap for gap in fighter.gaps if gap.to != other.id and gap.to in state.fighters]
            if aim.target == other.id and aim.attack.range is not distance:
                aim = with_attack(aim, range=distance)
            state.change(fighter, gaps=(*gaps, Gap(to=other.id, range=distance)), aim=aim)


def aim_at(state: FightState, attacker: Fighter, aim: Aim, target: Fighter) -> Aim:
    """Return the aim at that target, at the pair's remembered range.

    A pair with none yet keeps the aim's range, or is at short range if the target is a new one.
    """
    turns = aim.target != target.id
    if turns or aim != attacker.aim:
        distance = known_range(attacker, target) or (Range.SHORT if turns else aim.attack.range)
        aim = with_attack(aim.turned_on(target.id), range=distance)
    if aim.attack.action is Action.PIN and not grappling.can_pin(attacker, target):
        return with_attack(aim.armed_with(attacker.in_hand), action=Action.NORMAL)
    return aim


def aim_for(state: FightState, strike: Strike, advised: Scenario) -> Aim:
    """Return the strike's aim with the options of an advised attack."""
    if not isinstance(advised, DancerScenario):
        raise TypeError(advised)
    options = advised.attack
    return with_attack(strike.aim, action=options.action, range=options.range, spend=options.spend)


def triggered_aim(state: FightState, fire: Suppression, target: Fighter) -> Aim:
    """Return the aim of a shot from suppressing fire or overwatch."""
    shooter = state.fighters[fire.shooter]
    if fire.watch:
        attack = AttackOptions(range=known_range(shooter, target) or Range.SHORT)
    else:
        attack = AttackOptions(action=Action.SUPPRESSING, range=shooter.aim.attack.range)
    return Aim(target=target.id, weapon=fire.weapon, attack=attack)


def spread(state: FightState, strike: Strike) -> Spread | None:
    """Return how a blast or autofire reaches others, or None for any other attack."""
    if strike.attacker.wielding(strike.aim.weapon).explodes:
        return Spread("Also in the blast", has_throw=True)
    return Spread("Further targets") if strike.aim.attack.action is Action.AUTOFIRE else None


def replies(state: FightState, strike: Strike) -> list[Reply[Aim]]:
    """Return the defences against a blow, or the places where a blast may find its victim.

    [Ruling] A stray blast catches nobody, unless the GM says so.
    """
    aim, weapon = strike.aim, strike.attacker.wielding(strike.aim.weapon)
    if weapon.explodes and strike.nth:
        strays = isinstance(strike.lead, Throw) and not strike.lead.lands
        places = reversed(_PLACES) if strays else iter(_PLACES)
        return [Reply(_PLACES[place], with_attack(aim, from_blast=place)) for place in places]
    # An NPC's defence is the GM's to choose with the attack, unless a player made that on their own.
    if not (weapon.is_melee and (strike.target.player or aim.from_phone)) or defence.why_not(state, strike):
        return []
    price = counted(FAST_POINTS, "action point")
    return [
        Reply(_DEFENCES[plan], with_attack(aim, defence=plan), "" if plan is DefencePlan.NONE else price)
        for plan in sorted(_DEFENCES, key=lambda plan: plan is not aim.attack.defence)
    ]
