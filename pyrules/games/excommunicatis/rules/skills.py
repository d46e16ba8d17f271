"""The ladder, teamwork, and the skill that attacks with each kind of weapon, which is all of Throwing weapons."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pyrules.core.facts import Fact, signed
from pyrules.games.excommunicatis.model.gear import Weapon
from pyrules.games.excommunicatis.model.scenario import Combatant, ExcommunicatisScenario
from pyrules.games.excommunicatis.rules.mobs import TEAMWORK
from pyrules.games.excommunicatis.text.notes import Note

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter

_RUNGS = "Terrible Poor Mediocre Average Fair Good Great Superb Fantastic Epic Legendary"
LADDER = dict(enumerate(_RUNGS.split(), start=-2))  # [Base]


def on_ladder(rating: int) -> str:
    """Return a rating with its name, as "Good (+3)". One that is off the ladder has only its number."""
    return f"{LADDER[rating]} ({signed(rating)})" if rating in LADDER else signed(rating)


def teamwork(team: Sequence["Fighter"], skill: str) -> tuple["Fighter", Fact]:
    """Return who rolls, and what the others add. [Base] The best rolls, and each other with +1 or more adds 1."""
    best = max(team, key=lambda each: each.rating(skill))
    helping = sum(each.mob for each in team if each is not best and each.rating(skill) > 0)
    return best, Fact(Note.TEAMWORK, TEAMWORK * helping)


def attacking(fighter: Combatant, weapon: Weapon) -> Fact:
    """Return the attacker's skill. [Source] It is Fight in melee, Shoot for a firearm, and Athletics for a throw."""
    if weapon.is_melee:
        return Fact(Note.FIGHT, fighter.fight)
    return Fact(Note.SHOOT, fighter.shoot) if weapon.is_firearm else Fact(Note.ATHLETICS, fighter.athletics)


def defending(scenario: ExcommunicatisScenario) -> Fact:
    """Return the target's skill. [Source] It is Fight in melee. [Ruling] It is Athletics against a shot or throw."""
    target = scenario.target
    return Fact(Note.FIGHT, target.fight) if scenario.is_melee else Fact(Note.ATHLETICS, target.athletics)
