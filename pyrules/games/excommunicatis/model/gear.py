"""Weapons, armour, cover, and what the other hand holds."""

from enum import StrEnum
from typing import Annotated

import attrs

from pyrules.core.errors import MalformedError
from pyrules.core.fields import Choice, Flag, Many, Maybe, Ratings, Signed, Whole, Word
from pyrules.core.records import Gear, Part, Presets, Record

NORMAL = "normal"
PIERCING = "piercing"
# Armour's plain rating stops these. Any other type, named by the rules or by the user, ignores it.
PLAIN_TYPES = (NORMAL, PIERCING)
NAMED_TYPES = (*PLAIN_TYPES, "impact", "fire", "acid")


class WeaponKind(StrEnum):
    """How a weapon attacks."""

    FIREARM = "firearm"
    THROWN = "thrown"
    MELEE = "melee"


class Mode(StrEnum):
    """A firing mode."""

    SINGLE = "single"
    SEMI = "semi"
    BURST = "burst"
    AUTO = "auto"


class Feed(StrEnum):
    """How a firearm is fed, which decides how it is reloaded."""

    MAGAZINE = "magazine"
    REVOLVER = "revolver"
    INTERNAL = "internal"
    BOX = "box"
    BELT = "belt"


class Stance(StrEnum):
    """A melee stance."""

    REACH = "reach"
    SPEED = "speed"
    DEFENCE = "defence"


class Role(StrEnum):
    """What the item in the other hand is used as."""

    WEAPON = "weapon"
    SHIELD = "shield"
    OFF_HAND = "off-hand"


@attrs.frozen(kw_only=True)
class Held(Gear):
    """Something with a rating in each stance."""

    reach: Annotated[int, Whole("Reach")] = 0
    speed: Annotated[int, Whole("Speed")] = 0
    defence: Annotated[int, Whole("Defence")] = 0

    def rating(self, stance: Stance) -> int:
        """Return its rating in that stance."""
        return {Stance.REACH: self.reach, Stance.SPEED: self.speed, Stance.DEFENCE: self.defence}[stance]


@attrs.frozen(kw_only=True)
class Extra(Record):
    """The second damage type of a weapon with mixed damage."""

    type: Annotated[str, Word("Added damage type")]
    rating: Annotated[int, Whole("Added damage")] = 0

    def __attrs_post_init__(self) -> None:
        if self.type == PIERCING:
            raise MalformedError("piercing is no second type; give the weapon a piercing rating", "type")


# At a rating of 0 the second type would deal nothing, and still cancel a resistance.
_USUAL_RATING = 1
# These have no name, so that a weapon is the same whether its second type was picked or typed.
_SPECIAL_AMMUNITION: Presets = {
    label: {"name": "", "type": damage_type, "rating": _USUAL_RATING}
    for label, damage_type in (("Incendiary", "fire"), ("Acid", "acid"), ("Concussive", "impact"))
}
MIXED_DAMAGE = Maybe(Part("Special ammunition", Extra, _SPECIAL_AMMUNITION, fresh={"rating": _USUAL_RATING}))


@attrs.frozen(kw_only=True)
class Weapon(Held):
    """A weapon's figures."""

    kind: Annotated[WeaponKind, Choice("Kind", WeaponKind)] = WeaponKind.FIREARM
    damage: Annotated[int, Whole("Damage")] = 0
    type: Annotated[str, Word("Damage type")] = NORMAL
    piercing: Annotated[int, Whole("Piercing", hint="2 points cost about 1 damage")] = 0
    extra: Annotated[Extra | None, MIXED_DAMAGE] = None
    range: Annotated[int, Whole("Range in zones")] = 1
    modes: Annotated[tuple[Mode, ...], Many(Choice("Firing modes", Mode))] = (Mode.SEMI,)
    feed: Annotated[Feed, Choice("Feed", Feed)] = Feed.MAGAZINE
    reload_tn: Annotated[int, Signed("Reload TN")] = 4
    hands: Annotated[int, Whole("Hands", high=2, hint="0 is unarmed")] = 1
    area: Annotated[bool, Flag("Hits a whole zone", hint="The odds are for one victim")] = False
    uses: Annotated[int | None, Maybe(Whole("Uses left", hint="Such as three grenades"), "No limit")] = None

    def __attrs_post_init__(self) -> None:
        if not self.modes:
            raise MalformedError("needs at least one firing mode", "modes")
        if self.extra and self.extra.type == self.type:
            raise MalformedError("must differ from the weapon's main type", "extra.type")

    @property
    def is_melee(self) -> bool:
        """Whether it is a melee weapon."""
        return self.kind is WeaponKind.MELEE

    @property
    def hits_a_zone(self) -> bool:
        """Whether it hits everyone in the target's zone."""
        return self.area and not self.is_melee

    @property
    def is_firearm(self) -> bool:
        """Whether it is a firearm."""
        return self.kind is WeaponKind.FIREARM


@attrs.frozen(kw_only=True)
class OtherHand(Held):
    """A second weapon or a shield."""

    role: Annotated[Role, Choice("Used as", Role)] = Role.WEAPON


@attrs.frozen(kw_only=True)
class Armour(Gear):
    """An armour's plain rating, and its ratings against other damage types."""

    rating: Annotated[int, Whole("Armour rating")] = 0
    against: Annotated[tuple[tuple[str, int], ...], Ratings(Whole("Against"))] = ()

    def __attrs_post_init__(self) -> None:
        for damage_type, _ in self.against:
            if damage_type in PLAIN_TYPES:
                raise MalformedError(f"{damage_type} damage meets the plain rating", f"against.{damage_type}")


@attrs.frozen(kw_only=True)
class Cover(Gear):
    """What a target is behind."""

    tn: Annotated[int, Signed("Added TN")] = 0
    armour: Annotated[int, Whole("Added armour")] = 0
    complete: Annotated[bool, Flag("Complete cover")] = False
