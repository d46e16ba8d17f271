"""An Excommunicatis character: a combatant with their other skills, weapons, aspects and whole stress track."""

from typing import Annotated, Self

import attrs

from pyrules.common.characters import recast
from pyrules.contracts.characters import MAX_WEAPONS, Persona
from pyrules.core.fields import MAX_ITEMS, Choice, Flag, Many, Signed, Text, Whole
from pyrules.core.records import JsonObject, Part, Record
from pyrules.games.excommunicatis.absorbing import without
from pyrules.games.excommunicatis.model import presets
from pyrules.games.excommunicatis.model.gear import MIXED_DAMAGE, Extra, OtherHand, Role, Weapon
from pyrules.games.excommunicatis.model.scenario import Alignment, Combatant

MAX_POINTS = 99
MAX_ZONES = 12
MAX_SPARES = 4
# A full list of used ones must still have room for every free one.
_MAX_USED = 2 * MAX_ITEMS
_BOX_AT_PHYSIQUE = {3: 1, 4: 3}
_SECOND_MILD_AT_PHYSIQUE = 5
# The fate points that a player starts with.
_REFRESH = 3


@attrs.frozen(kw_only=True)
class Ammunition(Record):
    """The figures of a firearm that depend on what it is loaded with."""

    damage: Annotated[int, Whole("Damage")] = 0
    piercing: Annotated[int, Whole("Piercing", hint="2 points cost about 1 damage")] = 0
    extra: Annotated[Extra | None, MIXED_DAMAGE] = None


@attrs.frozen(kw_only=True)
class Carried(Weapon):
    held: Annotated[bool, Flag("Held")] = False
    empty: Annotated[bool, Flag("Needs reloading")] = False
    accessory_bonus: Annotated[int, Signed("Accessory bonus")] = 0
    alignment: Annotated[Alignment, Choice("Accessory", Alignment, hint="Combat: rolled for in secret")] = (
        Alignment.ALIGNED
    )
    ammunition: Annotated[str, Text("Kind of ammunition")] = ""
    # What it has been loaded with before, the latest first.
    spares: Annotated[tuple[Ammunition, ...], Many(Part("Spare ammunition", Ammunition), MAX_SPARES)] = ()

    @property
    def load(self) -> Ammunition:
        return recast(self, Ammunition, name=self.ammunition)

    def loaded_with(self, load: Ammunition) -> Self:
        spares = tuple(each for each in (self.load, *self.spares) if each != load)[:MAX_SPARES]
        return attrs.evolve(
            self, ammunition=load.name, damage=load.damage, piercing=load.piercing, extra=load.extra, spares=spares
        )


@attrs.frozen(kw_only=True)
class Consequence(Record):
    value: Annotated[int, Whole("Absorbs")] = 2


def tracks(physique: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The stress boxes and consequences of a named character."""
    boxes = (1, 2, *(box for box, needed in _BOX_AT_PHYSIQUE.items() if physique >= needed))
    return boxes, (2, 2, 4, 6) if physique >= _SECOND_MILD_AT_PHYSIQUE else (2, 4, 6)


@attrs.frozen(kw_only=True)
class Character(Combatant, Persona):
    """`stress_boxes` and `consequences` are the free ones, as in a scenario."""

    notice: Annotated[int, Signed("Notice")] = 0
    physique: Annotated[int, Signed("Physique")] = 0
    fate_points: Annotated[int, Whole("Fate points", high=MAX_POINTS)] = 0
    aspects: Annotated[tuple[str, ...], Many(Text("Aspects"))] = ()
    zone: Annotated[int, Whole("Zone", high=MAX_ZONES - 1)] = 0
    weapons: Annotated[tuple[Carried, ...], Many(Part("Weapons", Carried, presets.WEAPONS), MAX_WEAPONS)] = ()
    used_boxes: Annotated[tuple[int, ...], Many(Whole("Used stress boxes"), _MAX_USED)] = ()
    used_consequences: Annotated[tuple[Consequence, ...], Many(Part("Consequences taken", Consequence), _MAX_USED)] = ()

    @property
    def all_boxes(self) -> tuple[int, ...]:
        return tuple(sorted((*self.stress_boxes, *self.used_boxes)))

    @property
    def taken_consequences(self) -> tuple[int, ...]:
        return tuple(each.value for each in self.used_consequences)

    @property
    def all_consequences(self) -> tuple[int, ...]:
        return tuple(sorted((*self.consequences, *self.taken_consequences)))

    def following(self, before: Self) -> Self:
        """A box or consequence is free or used, and a track that was the usual one for their Physique stays so."""
        self = super().following(before)
        if self.used_boxes != before.used_boxes:
            return attrs.evolve(self, stress_boxes=without(before.all_boxes, self.used_boxes))
        if freed := without(self.stress_boxes, before.stress_boxes):
            return attrs.evolve(self, used_boxes=without(self.used_boxes, freed))
        if self.taken_consequences != before.taken_consequences:
            return attrs.evolve(self, consequences=without(before.all_consequences, self.taken_consequences))
        if self.physique == before.physique or (self.all_boxes, self.all_consequences) != tracks(before.physique):
            return self
        boxes, consequences = tracks(self.physique)
        return attrs.evolve(
            self,
            stress_boxes=without(boxes, self.used_boxes),
            used_boxes=tuple(box for box in self.used_boxes if box in boxes),
            consequences=without(consequences, self.taken_consequences),
        )

    def unstressed(self) -> Self:
        """With their stress cleared. Of more boxes than may be free at once, the lowest stay used."""
        return attrs.evolve(self, stress_boxes=self.all_boxes[-MAX_ITEMS:], used_boxes=self.all_boxes[:-MAX_ITEMS])

    def wielding(self, weapon: Weapon) -> Self:
        """With any second weapon that they hold in their other hand. One that is not for melee only fills it."""
        held = [each for each in self.weapons if each.held and each.hands]
        others = [each for each in held if each is not weapon]
        if self.other_hand or not 0 < len(others) < len(held):
            return self
        second = others[0]
        filled = OtherHand(name=second.name, role=Role.OFF_HAND)
        return attrs.evolve(self, other_hand=recast(second, OtherHand) if second.is_melee else filled)

    @classmethod
    def new_player(cls) -> Self:
        return attrs.evolve(super().new_player(), fate_points=_REFRESH)

    @classmethod
    def of(cls, combatant: Combatant, weapon: Weapon) -> Self:
        """From one side of a scenario."""
        weapons = (recast(weapon, Carried, held=True),) if weapon.hands or not weapon.is_melee else ()
        return recast(combatant, cls, weapons=weapons, suppressed=False)


def _armed(held: str, *stowed: str) -> list[object]:
    return [{"name": held, **presets.WEAPONS[held], "held": True}, *stowed]


def _creature(name: str, **figures: object) -> JsonObject:
    return {**presets.CREATURES[name], "zone": 1, **figures}


_PLAYER = {"side": "party", "player": True, "fate_points": _REFRESH}

EXAMPLES: dict[str, JsonObject] = {
    "Hunter": {
        **_PLAYER,
        "shoot": 4,
        "fight": 1,
        "athletics": 2,
        "notice": 3,
        "physique": 1,
        "stress_boxes": [1, 2, 3],
        "aspects": ["Never misses twice"],
        "armour": "Leather coat",
        "weapons": _armed("Assault rifle", "Knife"),
    },
    "Templar": {
        **_PLAYER,
        "shoot": 1,
        "fight": 4,
        "athletics": 2,
        "notice": 1,
        "physique": 3,
        "stress_boxes": [1, 2, 3, 4],
        "aspects": ["Sworn to the last"],
        "armour": "Ballistic vest",
        "weapons": _armed("Sword", "Revolver"),
    },
    "Thug": _creature("Nameless thug", weapons=_armed("Standard Handgun", "Knife")),
    "Walking corpse": _creature("Walking corpse"),
    "Cult leader": {
        "shoot": 3,
        "fight": 2,
        "athletics": 2,
        "notice": 2,
        "fate_points": 2,
        "zone": 2,
        "weapons": _armed("Burst pistol", "Acid flask"),
    },
}
# Who takes part in the example fight, and how many of each.
EXAMPLE_FIGHT = {"Hunter": 1, "Templar": 1, "Thug": 3}
