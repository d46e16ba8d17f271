"""Puts the rules together into a legal attack, with everything worked out that does not depend on the dice."""

from functools import cached_property
from typing import NamedTuple

import attrs

from pyrules.core import dice
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact, tally
from pyrules.games.excommunicatis.model.scenario import Combatant, ExcommunicatisScenario
from pyrules.games.excommunicatis.rules import (
    accessories,
    firing_modes,
    melee,
    mobs,
    multiple_weapons,
    range_and_cover,
    reloading,
    skills,
    stunts,
    suppressing_fire,
)
from pyrules.games.excommunicatis.rules.absorbing import most_absorbed
from pyrules.games.excommunicatis.rules.four_outcomes import target_rolls
from pyrules.games.excommunicatis.rules.invokes import INVOKE_BONUS
from pyrules.games.excommunicatis.rules.resolving_attacks import Hit, hit_with
from pyrules.games.excommunicatis.rules.stunts import Stunts
from pyrules.games.excommunicatis.text.notes import Note, Rule


class Contestant(NamedTuple):
    """What one side rolls. `stance` is its rating if its stance won. A fixed target number does not roll."""

    bonus: Fact
    # Those of its stunts that count in this attack.
    stunts: Stunts
    stance: Fact | None = None
    rolls: bool = True

    @property
    def coloured_dice(self) -> int:
        """How many of its dice are coloured."""
        return self.stance.amount if self.stance else 0

    @property
    def may_reroll(self) -> bool:
        """Whether its stance gives it a free reroll."""
        return self.stance is not None and self.stance.amount == 0

    def total(self, dice: int, invokes: int) -> int:
        """Return its total with these dice and invokes."""
        return dice + self.bonus.amount + invokes * INVOKE_BONUS

    def totals(self) -> dice.Weights[int]:
        """Return the distribution of its dice, after any free reroll."""
        if not self.rolls:
            return {0: 1}
        return dice.fate(self.coloured_dice, reroll_below=melee.REROLL_BELOW if self.may_reroll else None)


@attrs.frozen(slots=False)
class PreparedAttack:
    """A legal scenario with both sides' bonuses worked out, ready for `resolve`."""

    scenario: ExcommunicatisScenario
    attacker: Contestant
    target: Contestant

    @cached_property
    def most_absorbed(self) -> int:
        """The most stress that the target can absorb. [Ruling] Each member of a mob takes a hit on their zone."""
        return most_absorbed(self.scenario.target, by_each=self.scenario.weapon.hits_a_zone)

    @property
    def added_shifts(self) -> list[Fact]:
        """What the grip, focus fire and stunts add to a hit."""
        scenario = self.scenario
        own = (
            multiple_weapons.grip_damage(scenario.attacker, scenario.weapon)
            if scenario.is_melee
            else firing_modes.focus_shifts(scenario)
        )
        return [own, *stunts.terms(self.attacker.stunts, lambda it: it.damage)]

    @property
    def added_armour(self) -> list[Fact]:
        """What cover and stunts add to the target's armour."""
        return [range_and_cover.cover_armour(self.scenario), *stunts.terms(self.target.stunts, lambda it: it.armour)]

    @property
    def added_piercing(self) -> list[Fact]:
        """What stunts add to the weapon's piercing."""
        return stunts.terms(self.attacker.stunts, lambda it: it.piercing)

    @cached_property
    def hit(self) -> Hit:
        """What a hit does to the target."""
        scenario, added = self.scenario, (self.added_shifts, self.added_armour, self.added_piercing)
        return hit_with(scenario.weapon, scenario.target, scenario.rulings.halving, *added)

    @cached_property
    def hit_back(self) -> Hit:
        """What the target does to the attacker by winning a melee.

        [Ruling] The only stunts that change it are the attacker's that give armour against that weapon.
        """
        scenario, weapon = self.scenario, melee.guard(self.scenario.target_weapon)
        added = multiple_weapons.grip_damage(scenario.target, weapon)
        armour = stunts.terms(stunts.applicable(scenario.attacker, weapon), lambda it: it.armour)
        return hit_with(weapon, scenario.attacker, scenario.rulings.halving, [added], armour)


def check(scenario: ExcommunicatisScenario) -> None:
    """Raise ImpossibleError if a rule forbids the attack."""
    if scenario.weapon.uses == 0:
        raise ImpossibleError("This weapon has no uses left.", "weapon.uses", Rule.AREA)
    if scenario.is_melee:
        multiple_weapons.check("attacker", scenario.attacker, scenario.weapon)
        multiple_weapons.check("target", scenario.target, melee.guard(scenario.target_weapon))
        return
    if scenario.weapon.is_firearm:
        firing_modes.check(scenario)
        firing_modes.check_focus(scenario)
        reloading.check(scenario)
    range_and_cover.check_cover(scenario.cover)


def prepare(scenario: ExcommunicatisScenario, *, alignment_passed: bool = True) -> PreparedAttack:
    """Work the attack out, or raise ImpossibleError if the rules forbid it.

    `alignment_passed` is the result of the secret roll, and matters only for combat alignment.
    """
    check(scenario)
    attacker, target, weapon = scenario.attacker, scenario.target, scenario.weapon
    own, theirs = (stunts.applicable(each, weapon, scenario.attack.fire) for each in (attacker, target))
    skill, their_skill = skills.attacking(attacker, weapon), skills.defending(scenario)
    attacking = [skill, mobs.teamwork(attacker, skill.amount), *stunts.terms(own, lambda it: it.bonus)]
    defending = [their_skill, mobs.teamwork(target, their_skill.amount), *stunts.terms(theirs, lambda it: it.defence)]
    if scenario.is_melee:
        ahead, behind = stance_ratings(scenario, attacker, target)
        return PreparedAttack(
            scenario,
            Contestant(tally(Note.ATTACK_BONUS, *attacking, *_in_melee(scenario, attacker)), own, ahead),
            Contestant(tally(Note.DEFENCE_BONUS, *defending, *_in_melee(scenario, target)), theirs, behind),
        )
    aids, hindrances = _at_a_distance(scenario, alignment_passed)
    if target_rolls(scenario):
        against = tally(Note.DEFENCE_BONUS, *defending, Fact(Note.MODIFIER, target.modifier), *hindrances)
    else:
        against = tally(Note.TARGET_NUMBER, Fact(Note.FIXED_TN, scenario.attack.tn or 0), *hindrances)
    return PreparedAttack(
        scenario,
        Contestant(tally(Note.ATTACK_BONUS, *attacking, *aids, Fact(Note.MODIFIER, attacker.modifier)), own),
        Contestant(against, theirs, rolls=target_rolls(scenario)),
    )


def stance_ratings(
    scenario: ExcommunicatisScenario, attacker: Combatant, target: Combatant
) -> tuple[Fact | None, Fact | None]:
    """Return the rating of whichever of these two has the winning stance, with the scenario's weapons."""
    return (
        melee.winning_rating(Note.ATTACKER_COLOURED, attacker, scenario.weapon, target),
        melee.winning_rating(Note.TARGET_COLOURED, target, melee.guard(scenario.target_weapon), attacker),
    )


def _in_melee(scenario: ExcommunicatisScenario, fighter: Combatant) -> tuple[Fact, Fact]:
    hampered = Fact(Note.SUPPRESSED, -suppressing_fire.suppressed_penalty(fighter, scenario.rulings))
    return hampered, Fact(Note.MODIFIER, fighter.modifier)


def _at_a_distance(scenario: ExcommunicatisScenario, alignment_passed: bool) -> tuple[list[Fact], list[Fact]]:
    """Return what adds to a shot or throw, and what adds to its TN."""
    hampered = Fact(Note.SUPPRESSED, suppressing_fire.suppressed_penalty(scenario.attacker, scenario.rulings))
    hindrances = [range_and_cover.past_range(scenario), range_and_cover.cover_tn(scenario.cover), hampered]
    if not scenario.weapon.is_firearm:
        return [], hindrances
    accessory, misaligned = accessories.bonus_and_tn(scenario, roll_passed=alignment_passed)
    hindrances += [suppressing_fire.shooter_penalty(scenario), reloading.quick_reload_penalty(scenario), misaligned]
    return [accessory, firing_modes.sustained_bonus(scenario)], hindrances
