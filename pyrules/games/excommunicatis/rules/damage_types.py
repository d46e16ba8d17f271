"""Damage types: what armour does against normal, piercing, impact and other damage."""

from pyrules.core.facts import Fact
from pyrules.games.excommunicatis.model.gear import PLAIN_TYPES, Armour
from pyrules.games.excommunicatis.text.notes import Note


def protection(armour: Armour, damage_type: str, piercing: int, cover: int) -> list[Fact]:
    """What comes off one amount of damage."""
    if damage_type not in PLAIN_TYPES:
        # [Source] Impact, fire, acid and the like meet only a rating against that type. [Ruling] It is subtracted.
        return [Fact(Note.ARMOUR, -dict(armour.against).get(damage_type, 0))]
    return [
        Fact(Note.ARMOUR, -armour.rating),  # [Source] Armour is subtracted from normal and piercing damage.
        Fact(Note.COVER, -cover),  # [Ruling] Cover adds to that armour.
        Fact(Note.PIERCING, min(piercing, armour.rating + cover)),  # [Source] It bypasses armour, and adds no damage.
    ]
