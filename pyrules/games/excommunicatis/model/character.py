"""An Excommunicatis character: a combatant with their other skills, weapons, aspects and whole stress track."""

from typing import Annotated, Self

import attrs

from pyrules.common.characters import holding_only, recast
from pyrules.contracts.characters import MAX_WEAPONS, BaseCharacter, Holdable, Levels, SkillLevels
from pyrules.core.fields import MAX_ITEMS, Choice, Flag, Many, Maybe, Signed, Text, Whole
from pyrules.core.records import JsonObject, Part, Record, evolve, write_record
from pyrules.games.excommunicatis.model import presets
from pyrules.games.excommunicatis.model.gear import MIXED_DAMAGE, Extra, Weapon
from pyrules.games.excommunicatis.model.scenario import MAX_POINTS, Alignment, Combatant
from pyrules.games.excommunicatis.rules.absorbing import Absorption, Extreme, Track, consequence_name, tracks, without
from pyrules.games.excommunicatis.rules.multiple_weapons import wielding

# [Base] Each is 0 unless the sheet says otherwise.
DEFAULT_SKILLS = (
    *("athletics", "burglary", "contacts", "crafts", "deceive", "drive", "empathy", "fight", "investigate"),
    *("lore", "notice", "physique", "provoke", "rapport", "resources", "shoot", "stealth", "will"),
)
SKILLS = SkillLevels(
    DEFAULT_SKILLS, keyed={each: each for each in ("shoot", "fight", "athletics", "notice", "physique")}
)


MAX_ZONES = 12
MAX_SPARES = 4
# A full list of used ones must still have room for every free one.
_MAX_USED = 2 * MAX_ITEMS
# The fate points that a player starts with.
_REFRESH = 3


@attrs.frozen(kw_only=True)
class Ammunition(Record):
    """The figures of a firearm that depend on what it is loaded with."""

    damage: Annotated[int, Whole("Damage")] = 0
    piercing: Annotated[int, Whole("Piercing", hint="2 points cost about 1 damage")] = 0
    extra: Annotated[Extra | None, MIXED_DAMAGE] = None

    def __str__(self) -> str:
        figures = self.piercing and f"piercing {self.piercing}", self.extra and f"{self.extra.type} {self.extra.rating}"
        return f"{self.name or 'ammunition'} ({', '.join([f'damage {self.damage}', *map(str, filter(None, figures))])})"


@attrs.frozen(kw_only=True)
class Carried(Weapon, Holdable):
    """A weapon that a character carries, with its ammunition and accessory."""

    held: Annotated[bool, Flag("Held")] = False
    empty: Annotated[bool, Flag("Needs reloading")] = False
    accessory_bonus: Annotated[int, Signed("Accessory bonus")] = 0
    alignment: Annotated[Alignment, Choice("Accessory", Alignment, hint="In combat, the GM rolls in secret")] = (
        Alignment.ALIGNED
    )
    ammunition: Annotated[str, Text("Kind of ammunition")] = ""
    # What it has been loaded with before, the latest first.
    spares: Annotated[tuple[Ammunition, ...], Many(Part("Spare ammunition", Ammunition), MAX_SPARES)] = ()

    @property
    def title(self) -> str:
        """What to call it in a sentence."""
        return self.name or "weapon"

    @property
    def load(self) -> Ammunition:
        """The ammunition that is in it."""
        return recast(self, Ammunition, name=self.ammunition)

    def loaded_with(self, load: Ammunition) -> Self:
        """Return the weapon with other ammunition, and with the old kind among its spares."""
        spares = tuple(each for each in (self.load, *self.spares) if each != load)[:MAX_SPARES]
        return evolve(
            self, ammunition=load.name, damage=load.damage, piercing=load.piercing, extra=load.extra, spares=spares
        )


@attrs.frozen(kw_only=True)
class Consequence(Record):
    """A consequence that a character has taken."""

    value: Annotated[int, Whole("Absorbs")] = 2
    recovering: Annotated[bool, Flag("Recovering", hint="It has been treated, and clears in time")] = False
    waited: Annotated[bool, Flag("Its whole evening or scenario has begun")] = False

    @property
    def title(self) -> str:
        """Its name, or else its severity."""
        return self.name or consequence_name(self.value).capitalize()


class _ZonePlace(Whole):
    """A place in the row of zones. It is stored from 0, and people count from 1."""

    def in_words(self, value: int) -> str:
        return str(value + 1)


@attrs.frozen(kw_only=True)
class Character(Combatant, BaseCharacter):
    """An Excommunicatis character sheet. `stress_boxes` and `consequences` are the free ones, as in a scenario."""

    notice: Annotated[int, Signed("Notice")] = 0
    physique: Annotated[int, Signed("Physique")] = 0
    skills: Annotated[Levels, SKILLS] = ()
    fate_points: Annotated[int, Whole("Fate points", high=MAX_POINTS)] = 0
    refresh: Annotated[int, Whole("Refresh", hint="The fate points that an evening of play starts with")] = _REFRESH
    aspects: Annotated[tuple[str, ...], Many(Text("Aspects"))] = ()
    zone: Annotated[int, _ZonePlace("Zone", high=MAX_ZONES - 1)] = 0
    weapons: Annotated[tuple[Carried, ...], Many(Part("Weapons", Carried, presets.WEAPONS), MAX_WEAPONS)] = ()
    used_boxes: Annotated[tuple[int, ...], Many(Whole("Used stress boxes"), _MAX_USED)] = ()
    used_consequences: Annotated[tuple[Consequence, ...], Many(Part("Consequences taken", Consequence), _MAX_USED)] = ()
    extreme: Annotated[Extreme | None, Maybe(Choice("Extreme consequence", Extreme), "Free")] = None
    was_taken_out: Annotated[bool, Flag("Was taken out", hint="It stays until the GM clears it")] = False

    @property
    def skill_levels(self) -> dict[str, int]:
        """Every skill's rating, by name."""
        return SKILLS.of(self, self.skills)

    def rating(self, skill: str) -> int:
        """Return their rating in a skill, which is 0 if they lack it."""
        return self.skill_levels.get(skill, 0)

    @property
    def own_aspects(self) -> tuple[str, ...]:
        """Their aspects, with each consequence as one, such as "Ana's mild consequence"."""
        return (*self.aspects, *(f"{self.name}'s {consequence_name(each.value)}" for each in self.used_consequences))

    @property
    def may_take_extreme(self) -> bool:
        """Whether their extreme consequence is free. [Base] Only a player character has the slot."""
        return self.player and self.extreme is None and self.mob == 1

    @property
    def track(self) -> Track:
        """What they have free to absorb stress."""
        return Track.of(self)

    @property
    def marked_boxes(self) -> list[tuple[int, bool]]:
        """Each stress box's value, lowest first, and whether it is used."""
        return sorted([(box, False) for box in self.stress_boxes] + [(box, True) for box in self.used_boxes])

    @property
    def all_boxes(self) -> tuple[int, ...]:
        """Their stress boxes, free or used."""
        return tuple(sorted((*self.stress_boxes, *self.used_boxes)))

    @property
    def taken_consequences(self) -> tuple[int, ...]:
        """The value of each consequence that they have taken."""
        return tuple(each.value for each in self.used_consequences)

    @property
    def all_consequences(self) -> tuple[int, ...]:
        """Their consequence slots, free or used."""
        return tuple(sorted((*self.consequences, *self.taken_consequences)))

    def following(self, before: Self) -> Self:
        """Return the character made consistent after an edit.

        Each box or consequence is either free or used, and a standard track follows Physique.
        """
        self = super().following(before)
        if self.used_boxes != before.used_boxes:
            return evolve(self, stress_boxes=without(before.all_boxes, self.used_boxes))
        if freed := without(self.stress_boxes, before.stress_boxes):
            return evolve(self, used_boxes=without(self.used_boxes, freed))
        if self.taken_consequences != before.taken_consequences:
            return evolve(self, consequences=without(before.all_consequences, self.taken_consequences))
        if self.physique == before.physique or (self.all_boxes, self.all_consequences) != tracks(before.physique):
            return self
        boxes, consequences = tracks(self.physique)
        return evolve(
            self,
            stress_boxes=without(boxes, self.used_boxes),
            used_boxes=tuple(box for box in self.used_boxes if box in boxes),
            consequences=without(consequences, self.taken_consequences),
        )

    def brought_by(self, weapon: Holdable | None, side: str) -> JsonObject:
        """Return the weapon's accessory, and any second weapon that they hold as their other hand."""
        carried = weapon if isinstance(weapon, Carried) else Carried(damage=0)
        brought: JsonObject = {}
        if side == "attacker":
            brought |= {"attack.accessory_bonus": carried.accessory_bonus, "attack.alignment": carried.alignment.value}
        if not self.other_hand and sum(each.held for each in self.weapons) > 1:
            other = wielding(self, carried).other_hand
            brought[f"{side}.other_hand"] = other and write_record(other)
        return brought

    def unstressed(self) -> Self:
        """Return the character with their stress cleared.

        If more boxes than a list holds would be free, the lowest stay used.
        """
        boxes = self.all_boxes
        return evolve(self, stress_boxes=boxes[-MAX_ITEMS:], used_boxes=boxes[:-MAX_ITEMS], mob_boxes=())

    def with_track(self, track: Track) -> Self:
        """Return the character with only that track free, and every other box used."""
        return evolve(
            self,
            stress_boxes=track.boxes,
            used_boxes=without((*self.used_boxes, *self.stress_boxes), track.boxes),
            consequences=track.consequences,
            mob=track.mob,
            mob_boxes=() if track.others == track.boxes else track.others,
        )

    def absorbing(self, way: Absorption) -> Self:
        """Return the character with that way's box and consequences used. Each consequence is named by its severity."""
        taken = [Consequence(name=consequence_name(value).capitalize(), value=value) for value in way.consequences]
        hurt = self.with_track(self.track.after(way))
        return evolve(hurt, used_consequences=(*self.used_consequences, *taken)) if taken else hurt

    @classmethod
    def new_player(cls) -> Self:
        return evolve(super().new_player(), fate_points=_REFRESH)

    @classmethod
    def of(cls, combatant: Record, weapon: Record) -> Self:
        """Return the character that one side of a scenario describes."""
        carried = recast(weapon, Carried)
        weapons = holding_only((carried,), 0) if carried.hands or not carried.is_melee else ()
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
        "skills": {"investigate": 3, "lore": 1, "stealth": 2, "will": 2},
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
        "skills": {"lore": 2, "provoke": 2, "rapport": 1, "will": 3},
        "stress_boxes": [1, 2, 3, 4],
        "aspects": ["Sworn to the last"],
        "armour": "Ballistic vest",
        "weapons": _armed("Sword", "Revolver"),
    },
    "Thug": _creature("Nameless thug", weapons=_armed("Standard Handgun", "Knife")),
    "Mob of cultists": _creature("Nameless thug", mob=4, weapons=_armed("Knife")),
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
