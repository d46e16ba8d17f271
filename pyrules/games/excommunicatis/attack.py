"""A legal attack, with everything worked out that does not depend on the dice."""

from typing import NamedTuple

from pyrules.core import dice
from pyrules.core.facts import Fact
from pyrules.games.excommunicatis import firearms, melee
from pyrules.games.excommunicatis.damage import Harm, harm
from pyrules.games.excommunicatis.legality import check
from pyrules.games.excommunicatis.model.gear import Weapon
from pyrules.games.excommunicatis.model.scenario import Alignment, Combatant, ExcommunicatisScenario, Tie
from pyrules.games.excommunicatis.text.notes import Note

# A player with the free reroll is taken to use it on any total below this.
REROLL_BELOW = 0


class Side(NamedTuple):
    """One side's roll. `stance` is its rating if its stance won; a fixed target number does not roll."""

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
        return dice.fate(self.coloured_dice, reroll_below=REROLL_BELOW if self.may_reroll else None)


class Attack(NamedTuple):
    scenario: ExcommunicatisScenario
    attacker: Side
    target: Side

    @property
    def tie_hits(self) -> bool:
        return self.scenario.rulings.tie is Tie.HIT and not self.scenario.is_melee

    def harm_to_target(self, *shifts: Fact) -> Harm:
        scenario = self.scenario
        if scenario.is_melee:
            bonus, cover = melee.grip_damage(scenario.attacker, scenario.weapon), 0
        else:
            bonus, cover = firearms.free_shifts(scenario), scenario.cover.armour
        return harm(scenario.weapon, scenario.target, (*shifts, bonus), scenario.rulings.halving, cover)

    def harm_to_attacker(self, *shifts: Fact) -> Harm:
        scenario, weapon = self.scenario, self.scenario.defending_weapon
        bonus = melee.grip_damage(scenario.target, weapon)
        return harm(weapon, scenario.attacker, (*shifts, bonus), scenario.rulings.halving)


def needs_alignment_roll(scenario: ExcommunicatisScenario) -> bool:
    return scenario.weapon.is_firearm and scenario.attack.alignment is Alignment.COMBAT


def prepare(scenario: ExcommunicatisScenario, *, alignment_passed: bool = True) -> Attack:
    """Raises ImpossibleError if the rules forbid the attack. Only combat alignment heeds `alignment_passed`."""
    check(scenario)
    attacker, target = scenario.attacker, scenario.target
    if scenario.is_melee:
        return Attack(
            scenario,
            _melee_side(attacker, scenario.weapon, target, Note.ATTACK_BONUS, Note.ATTACKER_COLOURED),
            _melee_side(target, scenario.defending_weapon, attacker, Note.DEFENCE_BONUS, Note.TARGET_COLOURED),
        )
    alignment = scenario.attack.alignment
    aligned = alignment_passed if alignment is Alignment.COMBAT else alignment is Alignment.ALIGNED
    return Attack(
        scenario,
        Side(firearms.shot_bonus(scenario, aligned=aligned)),
        Side(firearms.opposition(scenario, aligned=aligned), rolls=scenario.attack.tn is None),
    )


def _melee_side(fighter: Combatant, weapon: Weapon, opponent: Combatant, bonus: Note, rating: Note) -> Side:
    wins = melee.BEATS[fighter.stance] is opponent.stance
    return Side(melee.fight_bonus(bonus, fighter), melee.stance_rating(rating, fighter, weapon) if wins else None)
