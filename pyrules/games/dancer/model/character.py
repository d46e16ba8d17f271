"""A Dancer character: a combatant with their other skills, weapons, injuries and conditions."""

from typing import Annotated, Self

import attrs

from pyrules.common.characters import holding_only, recast, with_item
from pyrules.contracts.characters import MAX_WEAPONS, BaseCharacter, Holdable, Levels, SkillLevels
from pyrules.core.fields import LIMIT, MAX_ITEMS, Flag, Many, Maybe, Signed, Whole
from pyrules.core.records import JsonObject, Part, Record, evolve
from pyrules.games.dancer.model import presets
from pyrules.games.dancer.model.durations import ROUNDS_IN, Unit
from pyrules.games.dancer.model.gear import Weapon
from pyrules.games.dancer.model.scenario import MAX_POINTS, Combatant, Condition, Size, Talent
from pyrules.games.dancer.rules.autofire import SOLDIER_RESISTANCE
from pyrules.games.dancer.rules.critical_injuries import Effect, Suffered, Trait
from pyrules.games.dancer.rules.ranges import SIZE_WHEN_PRONE

# [Base] Each skill, with its attribute.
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


MAX_INJURIES = 100
_LONGEST_WAIT = ROUNDS_IN[Unit.DAY]
BLOW = Trait.STRENGTH, Trait.MELEE
SHOT = Trait.AGILITY, Trait.RANGED


@attrs.frozen(kw_only=True)
class Carried(Weapon, Holdable):
    """A weapon that a character carries, with the state of its ammunition."""

    two_handed: Annotated[bool, Flag("Two-handed")] = False
    fired: Annotated[int, Whole("Rounds of autofire since loading")] = 0
    empty: Annotated[bool, Flag("Empty")] = False
    jammed: Annotated[bool, Flag("Jammed")] = False

    @property
    def noun(self) -> str:
        """What to call it in a sentence."""
        return self.name or "weapon"

    def reloaded(self) -> Self:
        """Return the weapon fully loaded and cleared of any jam."""
        return evolve(self, fired=0, empty=False, jammed=False)


@attrs.frozen(kw_only=True)
class Character(Combatant, BaseCharacter):
    """A Dancer character sheet."""

    dexterity: Annotated[int, Signed("Dexterity")] = 0
    force: Annotated[int, Signed("Force")] = 0
    medicurgy: Annotated[int, Signed("Medicurgy")] = 0
    skills: Annotated[Levels, SKILLS] = ()
    veteran: Annotated[bool, Flag("Combat Veteran")] = False
    max_hp: Annotated[int | None, Maybe(Whole("Max HP", 1, MAX_POINTS), "Usual")] = None
    max_mp: Annotated[int | None, Maybe(Whole("Max MP", 1, MAX_POINTS), "Usual")] = None
    weapons: Annotated[tuple[Carried, ...], Many(Part("Weapons", Carried, presets.WEAPONS), MAX_WEAPONS)] = ()
    injuries: Annotated[tuple[Suffered, ...], Many(Part("Critical injuries", Suffered), MAX_INJURIES)] = ()
    prone: Annotated[bool, Flag("Prone")] = False
    grappled: Annotated[bool, Flag("Grappled")] = False
    disarmed: Annotated[bool, Flag("Disarmed")] = False
    stunned: Annotated[int, Whole("Rounds still to lose to stun")] = 0
    dead: Annotated[bool, Flag("Dead")] = False
    # Until the next hit point comes back, or the broken get up. At 0 that wait has not begun.
    recovers_in: Annotated[int, Whole("Rounds until a point comes back", high=_LONGEST_WAIT)] = 0

    @property
    def skill_levels(self) -> dict[str, int]:
        """Every skill's level, by name."""
        return SKILLS.of(self, self.skills)

    @property
    def full_hit_points(self) -> int:
        return self.max_hp or super().full_hit_points

    @property
    def full_mind_points(self) -> int:
        return self.max_mp or super().full_mind_points

    @property
    def hit_points(self) -> int:
        return self.full_hit_points if self.hp is None else min(self.hp, self.full_hit_points)

    @property
    def mind_points(self) -> int:
        return self.full_mind_points if self.mp is None else min(self.mp, self.full_mind_points)

    def capped(self) -> Self:
        """Return the character with hit and mind points no higher than their maximums."""
        hp, mp = self.hp and self.hit_points, self.mp and self.mind_points
        return self if (hp, mp) == (self.hp, self.mp) else evolve(self, hp=hp, mp=mp)

    def following(self, before: Self) -> Self:
        return super().following(before).capped()

    @property
    def is_dead(self) -> bool:
        return self.dead

    @property
    def is_broken(self) -> bool:
        """Whether their hit points or mind points are at 0."""
        return self.hp == 0 or self.mp == 0

    @property
    def is_hurt(self) -> bool:
        """Whether they have lost any hit or mind points."""
        return self.hit_points < self.full_hit_points or self.mind_points < self.full_mind_points

    @property
    def is_unconscious(self) -> bool:
        """Whether an injury has knocked them out."""
        return any(each.out_for for each in self.injuries)

    @property
    def most_urgent(self) -> Suffered | None:
        """The untreated injury that will kill first. [Ruling] It is the one that first aid treats."""
        fatal = (each for each in self.injuries if each.fatal_in is not None)
        return min(fatal, key=lambda each: each.fatal_in or 0, default=None)

    @property
    def dies_in(self) -> int | None:
        """The rounds until an untreated injury kills them, or None."""
        return worst.fatal_in if (worst := self.most_urgent) else None

    @property
    def is_down(self) -> bool:
        """Whether they cannot act: dead, broken, unconscious or paralysed."""
        if self.dead or self.is_broken:
            return True
        return bool(self.injuries) and (self.is_unconscious or self.suffers(Effect.BODY_PARALYSED))

    def suffers(self, effect: Effect) -> bool:
        """Return whether any of their injuries has this effect."""
        return any(effect in each.injury.effects for each in self.injuries)

    def holding(self, place: int | None) -> Self:
        """Return the character with only that weapon in hand, or none for None."""
        return evolve(self, weapons=holding_only(self.weapons, place))

    def with_weapon(self, place: int, weapon: Carried) -> Self:
        """Return the character with the weapon at that place replaced."""
        return evolve(self, weapons=with_item(self.weapons, place, weapon))

    def cannot_wield(self, weapon: Carried) -> bool:
        """Return whether an injury stops them from using the weapon."""
        return weapon.two_handed and bool(self.injuries) and self.suffers(Effect.NO_TWO_HANDERS)

    def injury_dice(self, *traits: Trait) -> int:
        """Return the dice, 0 or fewer, that their injuries add to a roll of that attribute and skill."""
        return sum(each.injury.penalty(*traits) for each in self.injuries)

    def dice_for(self, *traits: Trait) -> int:
        """Return what their injuries and their own modifier add to a roll of that attribute and skill."""
        return self.modifier + self.injury_dice(*traits)

    @property
    def exposed_size(self) -> Size:
        """Their size as a target, which is smaller when they are prone."""
        return SIZE_WHEN_PRONE[self.size] if self.prone else self.size

    def with_wounds_counted(self) -> Self:
        """Return the character with explicit points, and with their injuries as talents, so that a pool names them."""
        blow, shot = (max(-LIMIT, self.injury_dice(*traits)) for traits in (BLOW, SHOT))
        injuries = []
        if blow:
            injuries.append(Talent(name="injuries", when=(Condition.MELEE,), bonus=blow, defence=blow))
        if shot:
            injuries.append(Talent(name="injuries", when=(Condition.RANGED,), bonus=shot))
        who = evolve(
            self,
            hp=self.hit_points if self.max_hp else self.hp,
            mp=self.mind_points if self.max_mp else self.mp,
            size=self.exposed_size,
            unaware=self.unaware or self.is_unconscious,
        )
        if len(self.talents) + len(injuries) > MAX_ITEMS:
            return evolve(who, melee=max(-LIMIT, self.melee + blow), ranged=max(-LIMIT, self.ranged + shot))
        return evolve(who, talents=(*self.talents, *injuries))

    @classmethod
    def of(cls, combatant: Record, weapon: Record) -> Self:
        """Return the character on one side of a scenario, where points above the usual stand for a higher maximum."""
        who, carried = recast(combatant, Combatant), recast(weapon, Carried)
        return recast(
            who,
            cls,
            weapons=() if carried.unarmed else holding_only((carried,), 0),
            max_hp=who.hp if who.hit_points > who.full_hit_points else None,
            max_mp=who.mp if who.mind_points > who.full_mind_points else None,
        )


def _armed(held: str, *stowed: str, two_handed: bool = False) -> list[object]:
    return [{"name": held, **presets.WEAPONS[held], "held": True, "two_handed": two_handed}, *stowed]


_PLAYER = {"side": "party", "player": True}

EXAMPLES: dict[str, JsonObject] = {
    "Soldier": {
        **_PLAYER,
        "strength": 4,
        "agility": 4,
        "ranged": 3,
        "melee": 2,
        "dexterity": 1,
        "force": 1,
        "empathy": 2,
        "skills": {"command": 1, "observation": 2, "survival": 1},
        "veteran": True,
        "stress_resistance": SOLDIER_RESISTANCE,
        "armour": "Heavy armour",
        "weapons": _armed("Vulcan carbine", "Dura knife", two_handed=True),
    },
    "Medic": {
        **_PLAYER,
        "strength": 2,
        "wits": 5,
        "empathy": 4,
        "ranged": 1,
        "dexterity": 1,
        "medicurgy": 3,
        "skills": {"manipulation": 1, "observation": 1, "science": 2},
        "armour": "Protective clothing",
        "weapons": _armed("Accelerator pistol"),
    },
    "Duellist": {
        **_PLAYER,
        "strength": 4,
        "agility": 4,
        "melee": 3,
        "ranged": 1,
        "dexterity": 2,
        "force": 2,
        "armour": "Light armour",
        "weapons": _armed("Dura sword", "Vulcan cricket"),
    },
    "Corsair": {"ranged": 1, "melee": 1, "armour": "Light armour", "weapons": _armed("Vulcan pistol", "Knife")},
    "Riot guard": {
        "strength": 4,
        "melee": 2,
        "force": 1,
        "armour": "Heavy armour",
        "shield": "Riot shield",
        "weapons": _armed("Baton", "Stun gun"),
    },
}
# Who takes part in the example fight, and how many of each.
EXAMPLE_FIGHT = {"Soldier": 1, "Medic": 1, "Corsair": 3}
