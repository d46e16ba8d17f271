"""The sheet of an Excommunicatis character or fighter."""

from collections.abc import Sequence

from pyrules.games.excommunicatis.model.character import Carried, Character, Consequence
from pyrules.games.excommunicatis.model.scenario import BARE_HANDS
from pyrules.games.excommunicatis.model.stunt import Stunt
from pyrules.games.excommunicatis.rules import skills
from web.games.excommunicatis import attack
from web.ui.phrases import summary

Item = Carried | Consequence | Stunt

LABELS = {**attack.LABELS, "zone": "Zone, counting from 0"}
SECTIONS = {
    "Basics": ("name", "side", "player", "aspects"),
    "Stress and fate": (
        "used_consequences",
        "stress_boxes",
        "used_boxes",
        "consequences",
        "fate_points",
        "boosts",
        "out",
    ),
    "Skills": ("shoot", "fight", "athletics", "notice", "physique", "modifier", "talents"),
    "Weapons and armour": ("weapons", "armour", "grip", "other_hand"),
    "Position and conditions": (
        *("cover", "stance", "initiative", "failed_reloads"),
        *("suppressed", "defending", "acted", "moved", "free_invokes"),
    ),
    "More": ("weak", "resistant", "immune", "zone", "notes"),
}
ON_ITS_OWN = ("Basics", "Skills", "Weapons and armour", "Stress and fate", "Position and conditions", "More")
IN_FIGHT = ("Stress and fate", "Position and conditions", "Weapons and armour", "Skills", "Basics", "More")
LISTS = ("weapons", "talents", "used_consequences")
_FIREARMS_ONLY = ("modes", "feed", "reload_tn", "empty", "accessory_bonus", "alignment", "ammunition")


def offered(character: Character) -> dict[str, Sequence[object]]:
    return {**attack.offered(*character.weapons), "used_boxes": character.all_boxes}


def placeholders(character: Character) -> dict[str, object]:
    return {"initiative": str(character.notice)}


def outline(character: Character) -> list[object]:
    first = next(iter(character.weapons), None)
    return [attack.level(skills.attacking(character, first or BARE_HANDS)), first and first.name, character.armour.name]


def unused(item: Item | None) -> tuple[str, ...]:
    """The item's fields that do not bear on it."""
    if not isinstance(item, Carried):
        return ("spares",)
    if item.is_melee:
        return ("spares", "range", *_FIREARMS_ONLY)
    return ("spares", "reach", "speed", "defence", *(() if item.is_firearm else _FIREARMS_ONLY))


def describe(item: Item) -> tuple[str, str]:
    if isinstance(item, Stunt):
        return item.name or "Stunt", summary(item.off and "Off", item.sentence)
    if isinstance(item, Carried):
        return item.name or "Weapon", summary(
            "Held" if item.held else "Stowed", item.ammunition, *attack.weapon_figures(item)
        )
    return item.name or "Consequence", f"Absorbed {item.value}. Tap to name it"
