"""Skill rolls: their pools, advanced skills, help, and how well a roll goes. All is [Base], unless it is marked."""

from collections.abc import Sequence
from enum import StrEnum

from pyrules.common.characters import recast
from pyrules.common.skills import NO_SKILL, talents_for
from pyrules.contracts.characters import title
from pyrules.core.facts import Fact
from pyrules.games.dancer.model.character import ADVANCED, GENERAL, Character
from pyrules.games.dancer.model.gear import Die
from pyrules.games.dancer.model.scenario import BigDice, Combatant, Pray
from pyrules.games.dancer.rules import talents
from pyrules.games.dancer.rules.critical_injuries import Trait
from pyrules.games.dancer.rules.dice import Pool, Term
from pyrules.games.dancer.text.notes import Note

CRITICAL_SUCCESSES = 3
MAX_HELPERS = 3  # [Ruling] Each adds a die.
# The rolls on which some injuries do damage.
STRENUOUS = ("force", "dexterity", "melee combat")
_ATTRIBUTES = GENERAL | ADVANCED


class Degree(StrEnum):
    """How well a skill roll went."""

    CRITICAL = "Critical success"
    LIMITED = "Limited success"
    FAILURE = "Failure"

    @classmethod
    def of(cls, successes: int) -> "Degree":
        """Return the degree that these successes give."""
        if not successes:
            return cls.FAILURE
        return cls.CRITICAL if successes >= CRITICAL_SUCCESSES else cls.LIMITED


def attribute_of(skill: str) -> str:
    """Return a skill's attribute. [Ruling] A table's own uses Wits, unless it is named like "gambling (empathy)"."""
    named = (each for each in _ATTRIBUTES.values() if skill.endswith(f"({each})"))
    return _ATTRIBUTES.get(skill) or next(named, "wits")


def is_untrained(roller: Character, skill: str) -> bool:
    """Return whether it is an advanced skill without a level, which cannot be rolled."""
    return skill in ADVANCED and roller.skill_levels[skill] <= 0


def injury_dice(roller: Character, skill: str) -> int:
    """Return the dice, 0 or fewer, that critical injuries add to a roll of the skill."""
    if not roller.injuries:
        return 0
    names = attribute_of(skill), skill, Trait.ADVANCED if skill in ADVANCED else ""
    return roller.injury_dice(*(trait for trait in Trait if trait.lower() in names))


def pool(roller: Character, skill: str, scale: BigDice, *extras: Fact, switched_on: Sequence[str] = ()) -> Pool:
    """Return attribute + skill + modifiers, or with no skill only the `extras`. Praying is left to the roller."""
    who = recast(roller, Combatant, pray=Pray.NEVER)
    if skill == NO_SKILL:
        return Pool.of(Note.POOL, who, scale, *extras)
    attribute, d8s = attribute_of(skill), {"melee combat": roller.melee_d8, "ranged combat": roller.ranged_d8}
    return Pool.of(
        Note.POOL,
        who,
        scale,
        Fact(Note.SKILL, getattr(roller, attribute), attribute.title()),
        Term(Fact(Note.SKILL, roller.skill_levels.get(skill, 0), title(skill)), Die.D8, d8s.get(skill, 0)),
        *talents.dice(talents_for(roller.talents, skill, switched_on), lambda each: each.skill_bonus),
        Fact(Note.INJURIES, injury_dice(roller, skill)),
        Fact(Note.MODIFIER, roller.modifier),
        *extras,
    )
