"""The skill that attacks with each kind of weapon. That is all of the heading Throwing weapons."""

from pyrules.core.facts import Fact
from pyrules.games.excommunicatis.model.gear import Weapon
from pyrules.games.excommunicatis.model.scenario import Combatant, ExcommunicatisScenario
from pyrules.games.excommunicatis.text.notes import Note


def attacking(fighter: Combatant, weapon: Weapon) -> Fact:
    """[Source] Fight in melee, Shoot for a firearm, and Athletics for a throw."""
    if weapon.is_melee:
        return Fact(Note.FIGHT, fighter.fight)
    return Fact(Note.SHOOT, fighter.shoot) if weapon.is_firearm else Fact(Note.ATHLETICS, fighter.athletics)


def defending(scenario: ExcommunicatisScenario) -> Fact:
    """[Source] Fight in melee. [Ruling] Athletics against a shot or throw."""
    target = scenario.target
    return Fact(Note.FIGHT, target.fight) if scenario.is_melee else Fact(Note.ATHLETICS, target.athletics)
