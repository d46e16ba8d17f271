"""The attacks that Dancer forbids."""

from pyrules.core.errors import ImpossibleError
from pyrules.games.dancer.model.gear import Range
from pyrules.games.dancer.model.scenario import Action, DancerScenario, SpendPlan
from pyrules.games.dancer.text.notes import Rule

_ACTION = "attack.action"


def check(scenario: DancerScenario) -> None:
    if scenario.attack.action is Action.PIN and not scenario.weapon.unarmed:
        raise ImpossibleError("Only an unarmed attacker can hurt someone in a pin.", _ACTION, Rule.PIN)
    if scenario.is_melee:
        _check_blow(scenario)
    else:
        _check_action_of_shot(scenario)
        _check_line_of_fire(scenario)
    if scenario.attack.spend is SpendPlan.STRESS and not can_deal_stress(scenario):
        reason = "Only autofire, suppressing fire or a stun weapon can deal its damage as stress."
        raise ImpossibleError(reason, "attack.spend", Rule.STRESS)


def can_deal_stress(scenario: DancerScenario) -> bool:
    return scenario.attack.action.is_automatic or scenario.weapon.stun


def _check_blow(scenario: DancerScenario) -> None:
    action, weapon = scenario.attack.action, scenario.weapon
    if action is Action.AIMED:
        raise ImpossibleError("Only a shot can be aimed.", _ACTION, Rule.ACTIONS)
    if action.is_automatic:
        raise ImpossibleError("A melee weapon cannot fire.", _ACTION, Rule.AUTOFIRE)
    if action is Action.QUICK and not (weapon.light or weapon.unarmed):
        raise ImpossibleError("A quick blow needs a light weapon or bare hands.", _ACTION, Rule.ACTIONS)
    if scenario.is_defended and scenario.target.unaware:
        raise ImpossibleError("An unaware target cannot defend.", "attack.defence", Rule.DEFENCE)
    if scenario.is_defended and action is Action.PIN:
        raise ImpossibleError("A pinned target cannot defend.", "attack.defence", Rule.PIN)


def _check_action_of_shot(scenario: DancerScenario) -> None:
    action, distance = scenario.attack.action, scenario.attack.range
    if action is Action.QUICK and distance.bands_past(Range.SHORT) > 0:
        raise ImpossibleError("A quick shot works only at close or short range.", _ACTION, Rule.ACTIONS)
    if action is Action.AIMED and distance is Range.CLOSE and not scenario.target.unaware:
        raise ImpossibleError("At close range you can aim only at an unaware target.", _ACTION, Rule.ACTIONS)
    if action.is_automatic and scenario.weapon.autofire is None:
        raise ImpossibleError("This weapon has no autofire.", _ACTION, Rule.AUTOFIRE)
    if action.is_automatic and distance.bands_past(Range.LONG) > 0:
        raise ImpossibleError("Autofire reaches long range at most.", _ACTION, Rule.AUTOFIRE)


def _check_line_of_fire(scenario: DancerScenario) -> None:
    distance, reach = scenario.attack.range, scenario.weapon.range
    if distance.bands_past(reach) > 1:
        reason = f"A weapon of {reach} range cannot reach {distance} range: one band further is the limit."
        raise ImpossibleError(reason, "attack.range", Rule.RANGE)
    if scenario.cover.complete and scenario.cover.pop_out is None:
        reason = "The target is in complete cover, and does not pop out."
        raise ImpossibleError(reason, "cover.complete", Rule.COVER)
