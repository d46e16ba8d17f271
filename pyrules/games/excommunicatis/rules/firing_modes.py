"""Firing modes, and the focus fire that burst and automatic allow.

What that adds to the reload TN is in `reloading`.
"""

from typing import TYPE_CHECKING

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact
from pyrules.games.excommunicatis.model.gear import Feed, Mode, Weapon
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario, Fire
from pyrules.games.excommunicatis.text.notes import Note, Rule

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, FightState

# [Source] The modes that allow each special attack. Single shots allow neither.
_NEEDS = {Fire.SUPPRESS: ("Suppressing", (Mode.SEMI, Mode.AUTO)), Fire.FOCUS: ("Focus", (Mode.BURST, Mode.AUTO))}
BURST_RELIEF = 1  # [Source]
SUSTAINED_BONUS = 1  # [Source]


def check(scenario: ExcommunicatisScenario) -> None:
    """Forbid a mode that the weapon lacks, and a special attack that the mode does not allow."""
    if scenario.mode not in scenario.weapon.modes:
        raise ImpossibleError(f"This weapon has no {scenario.mode} mode.", "attack.mode", Rule.MODES)
    name, modes = _NEEDS.get(scenario.attack.fire, ("", tuple(Mode)))
    if scenario.mode not in modes:
        raise ImpossibleError(f"{name} fire needs the {' or '.join(modes)} mode.", "attack.fire", Rule.MODES)


def burst_relief(scenario: ExcommunicatisScenario) -> Fact:
    """Return what a burst takes off the reload TN.

    [Source] A burst from an automatic weapon lowers the reload TN. [Ruling] So does any focused burst.
    """
    counts = Mode.AUTO in scenario.weapon.modes or scenario.attack.fire is Fire.FOCUS
    return Fact(Note.BURST, -BURST_RELIEF if counts and scenario.mode is Mode.BURST else 0)


def bears_heavy_fire(weapon: Weapon) -> bool:
    """Return whether suppressing and focus fire add nothing to the weapon's reload TN.

    [Source] That holds for an automatic weapon with a box or belt.
    """
    return Mode.AUTO in weapon.modes and weapon.feed in (Feed.BOX, Feed.BELT)


def sustained_bonus(scenario: ExcommunicatisScenario) -> Fact:
    """Return what sustained automatic fire adds to Shoot. [Source] It does not build up."""
    return Fact(Note.SUSTAINED, SUSTAINED_BONUS if scenario.attack.sustained and scenario.mode is Mode.AUTO else 0)


def is_sustained(state: "FightState", me: "Fighter", target: "Fighter") -> bool:
    """Return whether this shot is sustained fire. [Source] It is from the second round in a row at the same target."""
    return me.autofired_at == target.id and me.autofired == state.scene.round - 1


def check_focus(scenario: ExcommunicatisScenario) -> None:
    """Forbid focus fire from too far away. [Source] It works only in the same zone or the next."""
    if scenario.attack.fire is Fire.FOCUS and scenario.attack.zones > 1:
        raise ImpossibleError("Focus fire reaches only the same or the next zone.", "attack.fire", Rule.FOCUS)


def focus_shifts(scenario: ExcommunicatisScenario) -> Fact:
    """Return the free shifts that focus fire adds to a hit. [Source] Automatic fire adds more than a burst."""
    shifts = scenario.rulings.focus_auto if scenario.mode is Mode.AUTO else scenario.rulings.focus_burst
    focused = scenario.weapon.is_firearm and scenario.attack.fire is Fire.FOCUS
    return Fact(Note.FOCUS, shifts if focused else 0)
