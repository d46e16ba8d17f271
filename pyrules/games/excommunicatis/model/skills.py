"""Fate Core's default skills. [Base] Each is 0 unless the sheet says otherwise."""

from pyrules.contracts.skills import SkillLevels

DEFAULT = (
    *("athletics", "burglary", "contacts", "crafts", "deceive", "drive", "empathy", "fight", "investigate"),
    *("lore", "notice", "physique", "provoke", "rapport", "resources", "shoot", "stealth", "will"),
)
SKILLS = SkillLevels(DEFAULT, keyed={each: each for each in ("shoot", "fight", "athletics", "notice", "physique")})
