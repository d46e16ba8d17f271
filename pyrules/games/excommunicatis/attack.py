"""Puts the rules together into a legal attack, with everything worked out that does not depend on the dice."""

from typing import NamedTuple

from pyrules.core import dice
from pyrules.core.facts import Fact, tally
from pyrules.games.excommunicatis.model.gear import Weapon
from pyrules.games.excommunicatis.model.scenario import Combatant, ExcommunicatisScenario
from pyrules.games.excommunicatis.rules import (
    accessories,
    firing_modes,
    focus_fire,
    melee,
    multiple_weapons,
    range_and_cover,
    reloading,
    skills,
    suppressing_fire,
)
from pyrules.games.excommunicatis.rules.four_outcomes import target_rolls
from pyrules.games.excommunicatis.rules.resolving_attacks import Dealt, dealt
from pyrules.games.excommunicatis.text.notes import Note


class Contestant(NamedTuple):
    """What one of the two rolls. `stance` is its rating if its stance won; a fixed target number does not roll."""

    bonus: Fact
    stance: Fact | None = None
    rolls: bool = True

    @property
    def coloured_dice(self) -> int:
        return self.stance.amount if self.stance else 0

    @property
    def may_reroll(self) -> bool:
        return self.stance is not None and self.stance.amount == 0

    def totals(self) -> dice.Weights[int]:
        if not self.rolls:
            return {0: 1}
        return dice.fate(self.coloured_dice, reroll_below=melee.REROLL_BELOW if self.may_reroll else None)


class Attack(NamedTuple):
    scenario: ExcommunicatisScenario
    attacker: Contestant
    target: Contestant

    @property
    def added_shifts(self) -> Fact:
        scenario = self.scenario
        if scenario.is_melee:
            return multiple_weapons.grip_damage(scenario.attacker, scenario.weapon)
        return focus_fire.free_shifts(scenario)

    def dealt_to_target(self, *shifts: Fact) -> Dealt:
        scenario = self.scenario
        shelter = 0 if scenario.is_melee else scenario.cover.armour
        return dealt(scenario.weapon, scenario.target, (*shifts, self.added_shifts), scenario.rulings.halving, shelter)

    def dealt_to_attacker(self, *shifts: Fact) -> Dealt:
        scenario, weapon = self.scenario, melee.guard(self.scenario.target_weapon)
        added = multiple_weapons.grip_damage(scenario.target, weapon)
        return dealt(weapon, scenario.attacker, (*shifts, added), scenario.rulings.halving)


def check(scenario: ExcommunicatisScenario) -> None:
    """Raise ImpossibleError if a rule forbids the attack."""
    if scenario.is_melee:
        multiple_weapons.check("attacker", scenario.attacker, scenario.weapon)
        multiple_weapons.check("target", scenario.target, melee.guard(scenario.target_weapon))
        return
    if scenario.weapon.is_firearm:
        firing_modes.check(scenario)
        focus_fire.check(scenario)
        reloading.check(scenario)
    range_and_cover.check_cover(scenario.cover)


def prepare(scenario: ExcommunicatisScenario, *, alignment_passed: bool = True) -> Attack:
    """The attack, or ImpossibleError if the rules forbid it. Only combat alignment heeds `alignment_passed`."""
    check(scenario)
    if not scenario.is_melee:
        return _shot_or_throw(scenario, alignment_passed)
    attacker, target, guard = scenario.attacker, scenario.target, melee.guard(scenario.target_weapon)
    return Attack(
        scenario,
        _in_melee(attacker, scenario.weapon, target, Note.ATTACK_BONUS, Note.ATTACKER_COLOURED),
        _in_melee(target, guard, attacker, Note.DEFENCE_BONUS, Note.TARGET_COLOURED),
    )


def _in_melee(fighter: Combatant, weapon: Weapon, opponent: Combatant, bonus: Note, rating: Note) -> Contestant:
    hampered = Fact(Note.SUPPRESSED, -suppressing_fire.hampering(fighter))
    terms = skills.attacking(fighter, weapon), hampered, Fact(Note.MODIFIER, fighter.modifier)
    return Contestant(tally(bonus, *terms), melee.winning_rating(rating, fighter, weapon, opponent))


def _shot_or_throw(scenario: ExcommunicatisScenario, alignment_passed: bool) -> Attack:
    attacker, hampered = scenario.attacker, Fact(Note.SUPPRESSED, suppressing_fire.hampering(scenario.attacker))
    aids = [skills.attacking(attacker, scenario.weapon)]
    hindrances = [range_and_cover.past_range(scenario), range_and_cover.cover_tn(scenario.cover), hampered]
    if scenario.weapon.is_firearm:
        accessory, misaligned = accessories.bonus_and_tn(scenario, roll_passed=alignment_passed)
        aids += [accessory, firing_modes.sustained_bonus(scenario)]
        hindrances += [suppressing_fire.laying(scenario), reloading.haste(scenario), misaligned]
    if target_rolls(scenario):
        dodge = skills.defending(scenario), Fact(Note.MODIFIER, scenario.target.modifier)
        target = Contestant(tally(Note.DEFENCE_BONUS, *dodge, *hindrances))
    else:
        fixed = Fact(Note.FIXED_TN, scenario.attack.tn or 0)
        target = Contestant(tally(Note.TARGET_NUMBER, fixed, *hindrances), rolls=False)
    return Attack(scenario, Contestant(tally(Note.ATTACK_BONUS, *aids, Fact(Note.MODIFIER, attacker.modifier))), target)
