"""The attacks that Excommunicatis forbids."""

from pyrules.core.errors import ImpossibleError
from pyrules.games.excommunicatis.firearms import FOCUS_SHIFTS, FOCUS_ZONES, SUPPRESSING_MODES
from pyrules.games.excommunicatis.model.gear import Weapon
from pyrules.games.excommunicatis.model.scenario import Combatant, ExcommunicatisScenario, Fire, Grip
from pyrules.games.excommunicatis.text.notes import Rule


def check(scenario: ExcommunicatisScenario) -> None:
    if scenario.is_melee:
        _check_hands("attacker", scenario.attacker, scenario.weapon)
        _check_hands("target", scenario.target, scenario.defending_weapon)
        return
    if scenario.weapon.is_firearm:
        _check_firearm(scenario)
    if scenario.cover.complete:
        raise ImpossibleError("The target is in complete cover.", "cover.complete", Rule.COVER)


def _check_hands(side: str, fighter: Combatant, weapon: Weapon) -> None:
    if fighter.other_hand and fighter.grip_on(weapon) is Grip.BOTH:
        reason = f"The {side} cannot grip with both hands while the other hand holds something."
        raise ImpossibleError(reason, f"{side}.grip", Rule.GRIPS)


def _check_firearm(scenario: ExcommunicatisScenario) -> None:
    options, mode = scenario.attack, scenario.mode
    if mode not in scenario.weapon.modes:
        raise ImpossibleError(f"This weapon has no {mode} mode.", "attack.mode", Rule.MODES)
    if options.fire is Fire.SUPPRESS and mode not in SUPPRESSING_MODES:
        raise ImpossibleError("Suppressing fire needs the semi or auto mode.", "attack.fire", Rule.MODES)
    if options.fire is Fire.FOCUS and mode not in FOCUS_SHIFTS:
        raise ImpossibleError("Focus fire needs the burst or auto mode.", "attack.fire", Rule.MODES)
    if options.fire is Fire.FOCUS and options.zones > FOCUS_ZONES:
        raise ImpossibleError("Focus fire reaches only the same or the next zone.", "attack.fire", Rule.FOCUS)
    if options.quick_reload and not scenario.weapon.reloads_quickly:
        raise ImpossibleError("Only a magazine can be reloaded quickly.", "attack.quick_reload", Rule.RELOAD)
