"""The sheet of a Dancer character or fighter."""

from collections.abc import Iterable

import attrs

from pyrules.common.characters import recast
from pyrules.contracts import fight
from pyrules.contracts.characters import NewSkill
from pyrules.core.records import Record
from pyrules.games.dancer.fight.state import Fighter
from pyrules.games.dancer.model.character import SKILLS, Carried, Character
from pyrules.games.dancer.model.durations import duration, time_limit
from pyrules.games.dancer.rules.critical_injuries import Suffered
from web.games.dancer import attack
from web.ui.phrases import summary

LABELS = {**attack.LABELS, "size=small": "Small", "hp": "Hit points", "mp": "Mind points"}
SECTIONS = {
    "Who they are": ("name", "side", "player", "unique"),
    "Health": ("injuries", "hp", "mp", "points", "modifier"),
    "Attributes and skills": (
        *("strength", "agility", "wits", "empathy"),
        *("melee", "ranged", "dexterity", "force", "medicurgy", "skills", "new_skill"),
    ),
    "Talents": ("talents", "veteran"),
    "Weapons and armour": ("weapons", "armour", "shield", "shield_use"),
    "Cover and conditions": (
        *("cover", "prone", "grappled", "disarmed", "unaware", "dazed", "dead"),
        *("stunned", "raised", "raising"),
    ),
    "More": (
        "max_hp",
        "max_mp",
        "pray",
        "prayer_bonus",
        "stress_resistance",
        "size",
        "ranged_d8",
        "melee_d8",
        "notes",
    ),
}
ESSENTIALS = ("name", "hp", "mp", "strength", "agility", "wits", "empathy")
ON_ITS_OWN = (
    "Attributes and skills",
    "Weapons and armour",
    "Talents",
    "Health",
    "Cover and conditions",
    "Who they are",
    "More",
)
IN_FIGHT = (
    "Health",
    "Cover and conditions",
    "Weapons and armour",
    "Attributes and skills",
    "Talents",
    "Who they are",
    "More",
)
LISTS = ("weapons", "injuries")


@attrs.frozen(kw_only=True)
class Additions(Record):
    new_skill: NewSkill = ""


def derived(character: Character) -> Additions:
    return Additions()


def with_derived(character: Character, derived: Record) -> Character:
    return attrs.evolve(character, skills=SKILLS.adding(character.skills, recast(derived, Additions).new_skill))


def offered(character: Character) -> dict[str, list[object]]:
    return {"skills": [*SKILLS.further]}


def coined(records: Iterable[Record]) -> dict[str, list[str]]:
    return {"skills": sorted({skill for each in records if isinstance(each, Character) for skill, _ in each.skills})}


def named(scene: fight.Scene) -> dict[str, list[str]]:
    return {}


def whereabouts(fighter: fight.Fighter, scene: fight.Scene) -> list[object]:
    return [fighter.cover.name or "In cover"] if isinstance(fighter, Fighter) and fighter.in_cover else []


def placeholders(character: Character) -> dict[str, object]:
    hit_points, mind_points = character.full_hit_points, character.full_mind_points
    return {"hp": hit_points, "max_hp": hit_points, "mp": mind_points, "max_mp": mind_points}


def outline(character: Character, *, with_health: bool = True) -> list[object]:
    weapon = next((each.name for each in character.weapons), "")
    return [with_health and f"{character.hit_points} HP", weapon, character.armour.name]


def unused(item: Carried | Suffered | None) -> tuple[str, ...]:
    """Return the item's fields that do not bear on it."""
    if not isinstance(item, Carried):
        return ("name", "d66")  # Another row is another injury, with times of its own to roll.
    return ("range", "autofire", "fired", "empty", "jammed", "blast") if item.is_melee else ("unarmed",)


def describe(item: Carried | Suffered) -> tuple[str, str]:
    if isinstance(item, Carried):
        return item.name or "Weapon", summary("Held" if item.held else "Stowed", *attack.weapon_figures(item))
    return item.injury.name, summary(
        item.fatal_in is not None and f"Fatal in {time_limit(item.fatal_in)}",
        item.out_for and f"unconscious for {duration(item.out_for)}",
        *item.injury.while_healing(is_treated=item.fatal_in is None),
        f"heals in {duration(item.heals_in)}",
    )
