"""The keys of a Dancer scenario."""

from enum import StrEnum
from typing import Annotated, ClassVar

import attrs

from pyrules.common.parts import part_changer
from pyrules.contracts.ruleset import Scenario
from pyrules.core.fields import Choice, Flag, Maybe, Signed, Whole
from pyrules.core.records import Part, Record, read_record
from pyrules.games.dancer.model import presets
from pyrules.games.dancer.model.gear import Armour, Cover, Range, Shield, Weapon

MAX_POINTS = 999


class ShieldUse(StrEnum):
    ACTIVE = "active"
    COVER = "cover"


class Pray(StrEnum):
    NEVER = "never"
    ON_MISS = "on-miss"
    ALWAYS = "always"


class Size(StrEnum):
    SMALL = "small"
    NORMAL = "normal"
    LARGE = "large"


class Action(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    AIMED = "aimed"
    AUTOFIRE = "autofire"
    SUPPRESSING = "suppressing"
    PIN = "pin"

    @property
    def is_automatic(self) -> bool:
        return self in (Action.AUTOFIRE, Action.SUPPRESSING)


class SpendPlan(StrEnum):
    DAMAGE = "damage"
    CRIT = "crit"
    STRESS = "stress"
    INTIMIDATE = "intimidate"


class DefencePlan(StrEnum):
    NONE = "none"
    PARRY = "parry"
    COUNTER = "counter"
    COUNTER_CRIT = "counter-crit"


class Parry(StrEnum):
    DAMAGE = "damage"
    SUCCESS = "success"


@attrs.frozen(kw_only=True)
class Combatant(Record):
    strength: Annotated[int, Whole("Strength", low=1)] = 3
    agility: Annotated[int, Whole("Agility", low=1)] = 3
    wits: Annotated[int, Whole("Wits", low=1)] = 3
    empathy: Annotated[int, Whole("Empathy", low=1)] = 3
    melee: Annotated[int, Signed("Melee Combat")] = 0
    ranged: Annotated[int, Signed("Ranged Combat")] = 0
    hp: Annotated[int | None, Maybe(Whole("Hit points now", high=MAX_POINTS), "Full")] = None
    mp: Annotated[int | None, Maybe(Whole("Mind points now", high=MAX_POINTS), "Full")] = None
    modifier: Annotated[int, Signed("Other dice")] = 0
    armour: Annotated[Armour, Part("Armour", Armour, presets.ARMOURS)] = Armour()
    shield: Annotated[Shield | None, Maybe(Part("Shield", Shield, presets.SHIELDS))] = None
    shield_use: Annotated[ShieldUse | None, Maybe(Choice("Shield's use", ShieldUse), "Best")] = None
    pray: Annotated[Pray, Choice("Prays to reroll", Pray)] = Pray.NEVER
    prayer_bonus: Annotated[int, Whole("Prayer dice", high=2, hint="1 if prepared, 2 in a chapel")] = 0
    stress_resistance: Annotated[int, Whole("Stress resistance", hint="2 for the soldier's talent")] = 0
    size: Annotated[Size, Choice("Size", Size)] = Size.NORMAL
    unaware: Annotated[bool, Flag("Unaware")] = False

    @property
    def full_hit_points(self) -> int:
        return self.strength + self.agility

    @property
    def full_mind_points(self) -> int:
        return self.wits + self.empathy

    @property
    def hit_points(self) -> int:
        return self.full_hit_points if self.hp is None else self.hp

    @property
    def mind_points(self) -> int:
        return self.full_mind_points if self.mp is None else self.mp

    def is_broken_by(self, damage: int, stress: int) -> bool:
        return damage >= self.hit_points or stress >= self.mind_points


@attrs.frozen(kw_only=True)
class AttackOptions(Record):
    action: Annotated[Action, Choice("Action", Action)] = Action.NORMAL
    range: Annotated[Range, Choice("Range", Range)] = Range.SHORT
    braced: Annotated[bool, Flag("Braced", hint="Firing from cover, or prone")] = False
    nth_target: Annotated[int, Whole("Which target of the burst", low=1)] = 1
    spend: Annotated[SpendPlan, Choice("Spend successes on", SpendPlan)] = SpendPlan.DAMAGE
    defence: Annotated[DefencePlan, Choice("Target's defence", DefencePlan)] = DefencePlan.NONE


@attrs.frozen(kw_only=True)
class Rulings(Record):
    parry: Annotated[Parry, Choice("Each parrying success takes off", Parry)] = Parry.DAMAGE


with_attacker = part_changer("attacker", Combatant)
with_target = part_changer("target", Combatant)
with_attack = part_changer("attack", AttackOptions)

BARE_HANDS = read_record(Weapon, {"name": "Unarmed", **presets.WEAPONS["Unarmed"]})


@attrs.frozen(kw_only=True)
class DancerScenario(Scenario):
    ruleset: ClassVar[str] = "dancer"

    attacker: Annotated[Combatant, Part("Attacker", Combatant)] = Combatant()
    weapon: Annotated[Weapon, Part("Weapon", Weapon, presets.WEAPONS)] = BARE_HANDS
    target: Annotated[Combatant, Part("Target", Combatant)] = Combatant()
    target_weapon: Annotated[Weapon, Part("Target's weapon", Weapon, presets.WEAPONS)] = BARE_HANDS
    cover: Annotated[Cover, Part("Cover", Cover, presets.COVERS)] = Cover()
    attack: Annotated[AttackOptions, Part("Attack", AttackOptions)] = AttackOptions()
    rulings: Annotated[Rulings, Part("Rulings", Rulings)] = Rulings()

    @property
    def is_melee(self) -> bool:
        return self.weapon.is_melee

    @property
    def is_defended(self) -> bool:
        return self.is_melee and self.attack.defence is not DefencePlan.NONE

    @property
    def defending_weapon(self) -> Weapon:
        return self.target_weapon if self.target_weapon.is_melee else BARE_HANDS
