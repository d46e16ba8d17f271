"""Firearm firing modes: single-shot, semi-automatic, burst and automatic."""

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
    if scenario.mode not in scenario.weapon.modes:
        raise ImpossibleError(f"This weapon has no {scenario.mode} mode.", "attack.mode", Rule.MODES)
    name, modes = _NEEDS.get(scenario.attack.fire, ("", tuple(Mode)))
    if scenario.mode not in modes:
        raise ImpossibleError(f"{name} fire needs the {' or '.join(modes)} mode.", "attack.fire", Rule.MODES)


def burst_relief(scenario: ExcommunicatisScenario) -> Fact:
    """[Source] A burst from an automatic weapon lowers the reload TN. [Ruling] So does any focused burst."""
    counts = Mode.AUTO in scenario.weapon.modes or scenario.attack.fire is Fire.FOCUS
    return Fact(Note.BURST, -BURST_RELIEF if counts and scenario.mode is Mode.BURST else 0)


def bears_heavy_fire(weapon: Weapon) -> bool:
    """[Source] Suppressing and focus fire add nothing to the reload TN of an automatic weapon with a box or belt."""
    return Mode.AUTO in weapon.modes and weapon.feed in (Feed.BOX, Feed.BELT)


def sustained_bonus(scenario: ExcommunicatisScenario) -> Fact:
    """[Source] Sustained automatic fire adds to Shoot, and does not build up."""
    return Fact(Note.SUSTAINED, SUSTAINED_BONUS if scenario.attack.sustained and scenario.mode is Mode.AUTO else 0)


def is_sustained(state: "FightState", me: "Fighter", target: "Fighter") -> bool:
    """[Source] Fire is sustained from the second round in a row at the same target."""
    return (me.autofired, me.autofired_at) == (state.scene.round - 1, target.id)
