"""Focus fire. What it adds to the reload TN is in `reloading`."""

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact
from pyrules.games.excommunicatis.model.gear import Mode
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario, Fire
from pyrules.games.excommunicatis.text.notes import Note, Rule

FOCUS_SHIFTS = {Mode.BURST: 1, Mode.AUTO: 2}  # [Source] The free shifts on a hit.


def check(scenario: ExcommunicatisScenario) -> None:
    """[Source] It works only in the same zone or the next."""
    if scenario.attack.fire is Fire.FOCUS and scenario.attack.zones > 1:
        raise ImpossibleError("Focus fire reaches only the same or the next zone.", "attack.fire", Rule.FOCUS)


def free_shifts(scenario: ExcommunicatisScenario) -> Fact:
    focused = scenario.weapon.is_firearm and scenario.attack.fire is Fire.FOCUS
    return Fact(Note.FOCUS, FOCUS_SHIFTS[scenario.mode] if focused else 0)
