"""The sheet of an Excommunicatis character or fighter."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

import attrs

from pyrules.common.characters import recast
from pyrules.contracts import fight
from pyrules.contracts.characters import NewSkill
from pyrules.core.fields import Many, Whole
from pyrules.core.records import Record
from pyrules.games.excommunicatis.fight.state import Fighter, Scene
from pyrules.games.excommunicatis.model.character import SKILLS, Carried, Character, Consequence
from pyrules.games.excommunicatis.model.gear import PLAIN_TYPES, Weapon
from pyrules.games.excommunicatis.model.scenario import BARE_HANDS, Combatant
from pyrules.games.excommunicatis.rules import skills
from pyrules.games.excommunicatis.rules.absorbing import consequence_name, without
from web.games.excommunicatis import attack
from web.ui.phrases import summary

Item = Carried | Consequence

LABELS = {**attack.LABELS, "used_boxes": "Stress: filled boxes are used", "talents": "Stunts"}
SECTIONS = {
    "Who they are": ("name", "side", "player", "unique", "aspects"),
    "Stress and fate": (
        "used_boxes",
        "taken",
        "used_consequences",
        "extreme",
        "fate_points",
        "refresh",
        "boosts",
        "out",
        "was_taken_out",
    ),
    "Skills": ("shoot", "fight", "athletics", "notice", "physique", "skills", "new_skill", "modifier"),
    "Stunts": ("talents",),
    "Weapons and armour": ("weapons", "armour", "grip", "other_hand"),
    "Position and conditions": (
        *("zone", "cover", "stance", "initiative", "failed_reloads"),
        *("suppressed", "defending", "acted", "moved", "free_invokes"),
    ),
    "More": ("weak", "resistant", "immune", "boxes", "slots", "mob", "mob_cap", "notes"),
}
ESSENTIALS = ("name", "aspects", "used_boxes", "taken", "used_consequences", "fate_points", "refresh")
ON_ITS_OWN = (
    "Skills",
    "Weapons and armour",
    "Stunts",
    "Stress and fate",
    "Position and conditions",
    "Who they are",
    "More",
)
IN_FIGHT = (
    "Stress and fate",
    "Position and conditions",
    "Weapons and armour",
    "Skills",
    "Stunts",
    "Who they are",
    "More",
)
LISTS = ("weapons", "used_consequences")
_FIREARMS_ONLY = ("modes", "feed", "reload_tn", "empty", "accessory_bonus", "alignment", "ammunition")


@attrs.frozen(kw_only=True)
class Derived(Record):
    """Whole tracks and what is used of them, where a character holds what is free and what is used, and a new skill."""

    boxes: Annotated[tuple[int, ...], Many(Whole("All stress boxes"))] = ()
    slots: Annotated[tuple[int, ...], Many(Whole("All consequences"))] = ()
    taken: Annotated[tuple[int, ...], Many(Whole("Consequences: filled ones are taken"))] = ()
    new_skill: NewSkill = ""


def derived(character: Character) -> Derived:
    taken = tuple(sorted(character.taken_consequences))
    return Derived(boxes=character.all_boxes, slots=character.all_consequences, taken=taken)


def with_derived(character: Character, edited: Record) -> Character:
    """Return the character with the edited tracks. What is used stays used, while the track still has it."""
    tracks = recast(edited, Derived)
    free_boxes, free_slots = without(tracks.boxes, character.used_boxes), without(tracks.slots, tracks.taken)
    wanted, taken = list(without(tracks.slots, free_slots)), []
    for each in character.used_consequences:
        if each.value in wanted:
            wanted.remove(each.value)
            taken.append(each)
    taken += (Consequence(name=consequence_name(value).capitalize(), value=value) for value in wanted)
    return attrs.evolve(
        character,
        stress_boxes=free_boxes,
        used_boxes=without(tracks.boxes, free_boxes),
        consequences=free_slots,
        used_consequences=tuple(taken),
        skills=SKILLS.adding(character.skills, tracks.new_skill),
    )


def offered(character: Character) -> dict[str, Sequence[object]]:
    tracks = {"used_boxes": character.all_boxes, "taken": character.all_consequences}
    return {**attack.offered(), **tracks, "skills": SKILLS.further}


def coined(records: Iterable[Record]) -> dict[str, Sequence[str]]:
    records = list(records)
    types = sorted({word for record in records for word in _damage_types(record)})
    return dict.fromkeys(("weak", "resistant", "immune", "type"), types) | {
        "against": [word for word in types if word not in PLAIN_TYPES],
        "skills": sorted({skill for each in records if isinstance(each, Character) for skill, _ in each.skills}),
    }


def _damage_types(record: Record) -> Iterator[str]:
    if isinstance(record, Weapon):
        yield from (record.type, record.extra.type) if record.extra else (record.type,)
    if isinstance(record, Combatant):
        yield from (*record.weak, *record.resistant, *record.immune)
    if isinstance(record, Character):
        for weapon in record.weapons:
            yield from _damage_types(weapon)


def named(scene: fight.Scene) -> dict[str, Sequence[str]]:
    return {"zone": recast(scene, Scene).zones}


def whereabouts(fighter: fight.Fighter, scene: fight.Scene) -> list[object]:
    foe = recast(fighter, Fighter)
    return [recast(scene, Scene).zone_name(foe.zone), foe.cover.name]


def placeholders(character: Character) -> dict[str, object]:
    return {"initiative": str(character.notice)}


def outline(character: Character, *, with_health: bool = True) -> list[object]:
    first = next(iter(character.weapons), None)
    skill = attack.level(skills.attacking(character, first or BARE_HANDS))
    return [character.mob > 1 and f"Mob of {character.mob}", skill, first and first.name, character.armour.name]


def unused(item: Item | None) -> tuple[str, ...]:
    """Return the item's fields that do not bear on it."""
    if not isinstance(item, Carried):
        return ("waited", "value")  # Its track says what it absorbs.
    if item.is_melee:
        return ("spares", "range", *_FIREARMS_ONLY)
    return ("spares", "reach", "speed", "defence", *(() if item.is_firearm else _FIREARMS_ONLY))


def describe(item: Item) -> tuple[str, str]:
    if isinstance(item, Carried):
        return item.name or "Weapon", summary(
            "Held" if item.held else "Stowed", item.ammunition, *attack.weapon_figures(item)
        )
    return item.title, summary(f"Absorbed {item.value}", item.recovering and "recovering")
