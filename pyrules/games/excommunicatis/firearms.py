"""Shots and throws: what each side adds to its dice, firing modes, accessories and the reload roll."""

from collections.abc import Iterator

from pyrules.core.facts import Fact, tally
from pyrules.games.excommunicatis.model.gear import Feed, Mode
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario, Fire
from pyrules.games.excommunicatis.text.notes import Note

SUPPRESSING_MODES = (Mode.SEMI, Mode.AUTO)
FOCUS_SHIFTS = {Mode.BURST: 1, Mode.AUTO: 2}
FOCUS_ZONES = 1
SUPPRESSION = 2
HEAVY_FIRE_RELOAD = 2
ALIGNMENT_TN = 4


def shot_bonus(scenario: ExcommunicatisScenario, *, aligned: bool) -> Fact:
    attacker, options = scenario.attacker, scenario.attack
    modifier = Fact(Note.MODIFIER, attacker.modifier)
    if not scenario.weapon.is_firearm:
        return tally(Note.ATTACK_BONUS, Fact(Note.ATHLETICS, attacker.athletics), modifier)
    return tally(
        Note.ATTACK_BONUS,
        Fact(Note.SHOOT, attacker.shoot),
        Fact(Note.ACCESSORY, options.accessory_bonus if aligned else 0),
        Fact(Note.SUSTAINED, int(options.sustained and scenario.mode is Mode.AUTO)),
        modifier,
    )


def opposition(scenario: ExcommunicatisScenario, *, aligned: bool) -> Fact:
    """The fixed target number, or what the target adds to its dice."""
    target, fixed = scenario.target, scenario.attack.tn
    modifiers = _tn_modifiers(scenario, aligned=aligned)
    if fixed is not None:
        return tally(Note.TARGET_NUMBER, Fact(Note.FIXED_TN, fixed), *modifiers)
    dodge = Fact(Note.ATHLETICS, target.athletics), Fact(Note.MODIFIER, target.modifier)
    return tally(Note.DEFENCE_BONUS, *dodge, *modifiers)


def _tn_modifiers(scenario: ExcommunicatisScenario, *, aligned: bool) -> Iterator[Fact]:
    options = scenario.attack
    yield Fact(Note.PAST_RANGE, max(0, options.zones - scenario.weapon.range))
    yield Fact(Note.COVER, scenario.cover.tn)
    yield Fact(Note.SUPPRESSED, SUPPRESSION if scenario.attacker.suppressed else 0)
    if scenario.weapon.is_firearm:
        yield Fact(Note.SUPPRESSING, SUPPRESSION if options.fire is Fire.SUPPRESS else 0)
        yield Fact(Note.QUICK_RELOAD, int(options.quick_reload))
        yield Fact(Note.MISALIGNED, int(not aligned))


def free_shifts(scenario: ExcommunicatisScenario) -> Fact:
    focused = scenario.weapon.is_firearm and scenario.attack.fire is Fire.FOCUS
    return Fact(Note.FOCUS, FOCUS_SHIFTS[scenario.mode] if focused else 0)


def reload_tn(scenario: ExcommunicatisScenario) -> Fact:
    weapon, fire = scenario.weapon, scenario.attack.fire
    automatic = Mode.AUTO in weapon.modes
    strained = fire is not Fire.NORMAL and not (automatic and weapon.feed in (Feed.BOX, Feed.BELT))
    eased = scenario.mode is Mode.BURST and (automatic or fire is Fire.FOCUS)
    return tally(
        Note.RELOAD_TN,
        Fact(Note.WEAPON_RELOAD_TN, weapon.reload_tn),
        Fact(Note.HEAVY_FIRE, HEAVY_FIRE_RELOAD * strained, "focus" if fire is Fire.FOCUS else "suppressing"),
        Fact(Note.BURST, -eased),
    )


def passes(shoot: int, dice: int, tn: int) -> bool:
    """A reload or alignment roll: only the bare skill counts, and a tie passes."""
    return shoot + dice >= tn
