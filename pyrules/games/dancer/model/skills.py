"""Dancer's skills, and the attribute of each. All is [Base]."""

from pyrules.contracts.skills import SkillLevels

GENERAL = {
    "dexterity": "agility",
    "force": "strength",
    "infiltration": "agility",
    "manipulation": "empathy",
    "melee combat": "strength",
    "observation": "wits",
    "ranged combat": "agility",
    "survival": "wits",
}
ADVANCED = {
    "command": "empathy",
    "culture": "empathy",
    "data djinn": "wits",
    "medicurgy": "wits",
    "mystic powers": "empathy",
    "pilot": "agility",
    "science": "wits",
    "technology": "wits",
}
SKILLS = SkillLevels(
    [*GENERAL, *ADVANCED],
    keyed={
        "melee combat": "melee",
        "ranged combat": "ranged",
        "dexterity": "dexterity",
        "force": "force",
        "medicurgy": "medicurgy",
    },
)
