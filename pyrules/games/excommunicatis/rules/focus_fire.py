"""Focus fire. What it adds to the reload TN is in `reloading`."""

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact
from pyrules.games.excommunicatis.model.gear import Mode
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario, Fire
from pyrules.games.excommunicatis.text.notes import Note, Rule


def check(scenario: ExcommunicatisScenario) -> None:
    """[Source] It works only in the same zone or the next."""
    if scenario.attack.fire is Fire.FOCUS and scenario.attack.zones > 1:
        raise ImpossibleError("Focus fire reaches only the same or the next zone.", "attack.fire", Rule.FOCUS)


def free_shifts(scenario: ExcommunicatisScenario) -> Fact:
    """[Source] A hit gains free shifts: more from automatic fire than from a burst."""
    shifts = scenario.rulings.focus_auto if scenario.mode is Mode.AUTO else scenario.rulings.focus_burst
    focused = scenario.weapon.is_firearm and scenario.attack.fire is Fire.FOCUS
    return Fact(Note.FOCUS, shifts if focused else 0)
