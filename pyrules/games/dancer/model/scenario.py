"""The keys of a Dancer scenario, with the talents that its combatants may have."""

from enum import StrEnum
from typing import Annotated, ClassVar

import attrs

from pyrules.contracts import characters
from pyrules.contracts.characters import Talented
from pyrules.contracts.ruleset import Scenario
from pyrules.core.fields import MAX_NOTES, Choice, Flag, Labelled, Many, Maybe, Signed, Text, Whole
from pyrules.core.records import Part, Presets, Record, part_changer, read_record
from pyrules.games.dancer.model import presets
from pyrules.games.dancer.model.gear import Armour, Cover, Die, DieSize, Range, Shield, Weapon


class Condition(StrEnum):
    """A circumstance in which a talent counts."""

    RANGED = "ranged"
    MELEE = "melee"
    UNARMED = "unarmed"
    QUICK = "quick"
    AIMED = "aimed"
    AUTOFIRE = "autofire"
    UNAWARE = "unaware"


_MANNERS = (Condition.QUICK, Condition.AIMED, Condition.AUTOFIRE, Condition.UNARMED)
_SHOOTING = {Condition.RANGED, Condition.AIMED, Condition.AUTOFIRE}
_STRIKING = {Condition.MELEE, Condition.UNARMED}


@attrs.frozen(kw_only=True)
class Talent(characters.Talent):
    """A Dancer talent."""

    when: Annotated[tuple[Condition, ...], Many(Choice("Only when", Condition))] = ()
    bonus: Annotated[int, Signed("Attack dice")] = 0
    defence: Annotated[int, Signed("Defence dice")] = 0
    armour: Annotated[int, Whole("Damage reduction")] = 0
    die: Annotated[Die, DieSize("Size of those dice")] = Die.D6

    @property
    def sentence(self) -> str:
        attacking = (self._dice(self.bonus), _more(self.damage, "damage"), _more(self.piercing, "piercing"))
        defending = (self._dice(self.defence, " to defend"), _more(self.armour, "damage reduction"))
        clauses = [
            f"{' and '.join(filter(None, effects))} {link} {self._attacks()}"
            for effects, link in ((attacking, "on"), (defending, "against"))
            if any(effects)
        ]
        if self.skill and self.skill_bonus:
            clauses.append(f"{self._dice(self.skill_bonus)} on {self.skill} rolls")
        return "; ".join(clauses) or "Changes no figure"

    def _dice(self, number: int, purpose: str = "") -> str:
        one, many = ("die", "dice") if self.die is Die.D6 or number < 0 else (f"d{self.die}", f"d{self.die}s")
        return _more(number, (one if abs(number) == 1 else many) + purpose, less="fewer")

    def _attacks(self) -> str:
        shoots, strikes = _SHOOTING.intersection(self.when), _STRIKING.intersection(self.when)
        if shoots and strikes:
            return "nothing, as no attack is both a shot and a blow"
        words = [
            *(each for each in _MANNERS if each in self.when),
            "shots" if shoots else "blows" if strikes else "attacks",
        ]
        if self.weapon:
            words += ["with", "an" if self.weapon[0].lower() in "aeiou" else "a", self.weapon]
        if Condition.UNAWARE in self.when:
            words.append("when the target is unaware")
        return " ".join(words) if self.when or self.weapon else "all attacks"


def _more(number: int, what: str, less: str = "less") -> str:
    return f"{abs(number)} {'more' if number > 0 else less} {what}" if number else ""


#: Our own, to start from: the house rules list no talents.
EXAMPLE_TALENTS: Presets = {
    "Deadeye": {"when": ["aimed"], "bonus": 2},
    "Carbine drill": {"weapon": "carbine", "bonus": 2},
    "Brawler": {"when": ["unarmed"], "bonus": 2},
    "Backstabber": {"when": ["melee", "unaware"], "damage": 1},
    "Fencer's guard": {"when": ["melee"], "defence": 2},
    "At home in zero gravity": {"bonus": 2, "off": True},
}


MAX_POINTS = 999


class ShieldUse(Labelled):
    """The one way in which a bearer has chosen to use a shield."""

    ACTIVE = "active", "to parry"
    COVER = "cover", "as cover"


class Pray(Labelled):
    """When a roller plans to pray."""

    NEVER = "never"
    ON_MISS = "on-miss", "on a miss"
    ALWAYS = "always"


class Size(StrEnum):
    """A target's size."""

    SMALL = "small"
    NORMAL = "normal"
    LARGE = "large"


class Action(StrEnum):
    """The kind of attack."""

    QUICK = "quick"
    NORMAL = "normal"
    AIMED = "aimed"
    AUTOFIRE = "autofire"
    SUPPRESSING = "suppressing"
    PIN = "pin"

    @property
    def is_automatic(self) -> bool:
        """Whether it is autofire or suppressing fire."""
        return self in (Action.AUTOFIRE, Action.SUPPRESSING)


class SpendPlan(StrEnum):
    """What the attacker plans to buy with their successes."""

    DAMAGE = "damage"
    CRIT = "crit"
    STRESS = "stress"
    INTIMIDATE = "intimidate"


class DefencePlan(Labelled):
    """How the target plans to meet a blow."""

    NONE = "none"
    PARRY = "parry"
    COUNTER = "counter"
    COUNTER_CRIT = "counter-crit", "counter + crit"


class Parry(Labelled):
    """The house rule for what a parrying success takes away."""

    DAMAGE = "damage", "1 damage"
    SUCCESS = "success", "1 success"


class BigDice(Labelled):
    """The house rule for how many successes a die larger than a d6 shows."""

    STEPS = "steps", "6, 8, 10, 12 each add one"
    TEN = "ten", "6 is one, 10 is two"
    SIX = "six", "6 or more is one"


class CritGate(Labelled):
    """The house rule for how much damage must get through before a critical injury."""

    BASE = "base", "the weapon's"
    ANY = "any", "at least 1"
    NONE = "none"


class FromBlast(StrEnum):
    """How far the target is from an explosion."""

    CLOSE = "close"
    SHORT = "short"
    BEYOND = "beyond"


@attrs.frozen(kw_only=True)
class Combatant(Talented):
    """One side of an attack."""

    strength: Annotated[int, Whole("Strength", low=1)] = 3
    agility: Annotated[int, Whole("Agility", low=1)] = 3
    wits: Annotated[int, Whole("Wits", low=1)] = 3
    empathy: Annotated[int, Whole("Empathy", low=1)] = 3
    melee: Annotated[int, Signed("Melee Combat")] = 0
    ranged: Annotated[int, Signed("Ranged Combat")] = 0
    hp: Annotated[int | None, Maybe(Whole("Hit points now", high=MAX_POINTS), "Full")] = None
    mp: Annotated[int | None, Maybe(Whole("Mind points now", high=MAX_POINTS), "Full")] = None
    modifier: Annotated[int, Signed("Modifier")] = 0
    armour: Annotated[Armour, Part("Armour", Armour, presets.ARMOURS)] = Armour()
    shield: Annotated[Shield | None, Maybe(Part("Shield", Shield, presets.SHIELDS))] = None
    shield_use: Annotated[ShieldUse | None, Maybe(Choice("Shield's use", ShieldUse), "Best")] = None
    pray: Annotated[Pray, Choice("Prays to reroll", Pray)] = Pray.NEVER
    prayer_bonus: Annotated[int, Whole("Prayer dice", high=2, hint="1 if prepared, 2 in a chapel")] = 0
    stress_resistance: Annotated[int, Whole("Stress resistance", hint="2 for the soldier's talent")] = 0
    size: Annotated[Size, Choice("Size", Size)] = Size.NORMAL
    unaware: Annotated[bool, Flag("Unaware")] = False
    ranged_d8: Annotated[int, Whole("Ranged Combat's d8s", hint="How many of the skill's dice are d8s")] = 0
    melee_d8: Annotated[int, Whole("Melee Combat's d8s", hint="How many of the skill's dice are d8s")] = 0
    talents: Annotated[tuple[Talent, ...], Many(Part("Talents", Talent, EXAMPLE_TALENTS))] = ()

    @property
    def full_hit_points(self) -> int:
        """Their maximum hit points."""
        return self.strength + self.agility

    @property
    def full_mind_points(self) -> int:
        """Their maximum mind points."""
        return self.wits + self.empathy

    @property
    def hit_points(self) -> int:
        """Their current hit points."""
        return self.full_hit_points if self.hp is None else self.hp

    @property
    def mind_points(self) -> int:
        """Their current mind points."""
        return self.full_mind_points if self.mp is None else self.mp

    def is_broken_by(self, damage: int, stress: int) -> bool:
        """Return whether that much damage and stress would break them."""
        return damage >= self.hit_points or stress >= self.mind_points


@attrs.frozen(kw_only=True)
class AttackOptions(Record):
    """How the attack is made, and how it is met."""

    action: Annotated[Action, Choice("Action", Action)] = Action.NORMAL
    range: Annotated[Range, Choice("Range", Range)] = Range.SHORT
    braced: Annotated[bool, Flag("Braced", hint="Firing from cover, or prone")] = False
    nth_target: Annotated[int, Whole("Which target of the burst", low=1)] = 1
    spend: Annotated[SpendPlan, Choice("Spend successes on", SpendPlan)] = SpendPlan.DAMAGE
    defence: Annotated[DefencePlan, Choice("Target's defence", DefencePlan)] = DefencePlan.NONE
    from_blast: Annotated[FromBlast, Choice("Target's range from the blast", FromBlast)] = FromBlast.CLOSE
    points_spent: Annotated[int, Whole("Action points already spent", hint="Advice plans the rest of the turn")] = 0
    defences: Annotated[int | None, Maybe(Whole("Blows that the target can defend", low=1), "All")] = None


@attrs.frozen(kw_only=True)
class OwnSpend(Record):
    """A manoeuvre that the group has added. It is narrated, and changes no figure."""

    cost: Annotated[int, Whole("Cost in successes")] = 1
    repeat: Annotated[bool, Flag("Can be bought again")] = False
    melee_only: Annotated[bool, Flag("Only in melee")] = False
    notes: Annotated[str, Text("What it does", longest=MAX_NOTES)] = ""


@attrs.frozen(kw_only=True)
class Rulings(Record):
    """The group's changes to the rules. [Source] Each number's default is the figure of the rules as written."""

    parry: Annotated[Parry, Choice("Each parrying success takes off", Parry)] = Parry.DAMAGE
    big_dice: Annotated[BigDice, Choice("Successes on a d8, d10 or d12", BigDice)] = BigDice.STEPS
    crit_gate: Annotated[CritGate, Choice("Damage that a critical injury needs", CritGate)] = CritGate.BASE
    untrained_aid: Annotated[bool, Flag("First aid without Medicurgy", hint="It is rolled on Wits alone")] = False
    quick_dice: Annotated[int, Signed("Dice for a quick attack")] = -2
    aimed_dice: Annotated[int, Signed("Dice for an aimed shot")] = 2
    autofire_dice: Annotated[int, Signed("Dice for autofire", hint="Suppressing fire too")] = -2
    next_target_dice: Annotated[int, Signed("Dice for each earlier target")] = -1
    autofire_damage: Annotated[int, Whole("Autofire's extra damage")] = 1
    suppression_stress: Annotated[int, Whole("Stress a turn under suppression")] = 1
    rounds_s: Annotated[int, Whole("Rounds of autofire in class S", low=1)] = 3
    rounds_m: Annotated[int, Whole("Rounds of autofire in class M", low=1)] = 8
    animate: Annotated[int, Whole("Successes that Animate removes")] = 1
    veteran: Annotated[int, Whole("Combat Veteran's bonus")] = 2
    spends: Annotated[tuple[OwnSpend, ...], Many(Part("Your table's own manoeuvres", OwnSpend))] = ()


with_attacker = part_changer("attacker", Combatant)
with_target = part_changer("target", Combatant)
with_attack = part_changer("attack", AttackOptions)

BARE_HANDS = read_record(Weapon, {"name": "Unarmed", **presets.WEAPONS["Unarmed"]})


@attrs.frozen(kw_only=True)
class DancerScenario(Scenario):
    """One Dancer attack."""

    ruleset: ClassVar[str] = "dancer"

    attacker: Annotated[Combatant, Part("Attacker", Combatant)] = Combatant()
    weapon: Annotated[Weapon, Part("Weapon", Weapon, presets.WEAPONS)] = BARE_HANDS
    target: Annotated[Combatant, Part("Target", Combatant)] = Combatant()
    target_weapon: Annotated[Weapon, Part("Target's weapon", Weapon, presets.WEAPONS)] = BARE_HANDS
    cover: Annotated[Cover, Part("Cover", Cover, presets.COVERS)] = Cover()
    attack: Annotated[AttackOptions, Part("Attack", AttackOptions)] = AttackOptions()
    rulings: Annotated[Rulings, Part("House rules", Rulings)] = Rulings()

    @property
    def is_melee(self) -> bool:
        """Whether the attack is a blow."""
        return self.weapon.is_melee

    @property
    def is_defended(self) -> bool:
        """Whether the target rolls a defence."""
        return self.is_melee and self.attack.defence is not DefencePlan.NONE

    @property
    def defending_weapon(self) -> Weapon:
        """The target's melee weapon, or else bare hands."""
        return self.target_weapon if self.target_weapon.is_melee else BARE_HANDS
