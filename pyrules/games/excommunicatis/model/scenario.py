"""The keys of an Excommunicatis scenario, with the stunts that its combatants may have."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, ClassVar, Self

import attrs

from pyrules.contracts.characters import Talent, Talented
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import MalformedError
from pyrules.core.facts import counted, signed
from pyrules.core.fields import MAX_NOTES, Choice, Flag, Labelled, Many, Maybe, Signed, Text, Whole, Word
from pyrules.core.records import Part, Record, evolve, part_changer, read_record
from pyrules.core.text import quote
from pyrules.games.excommunicatis.model import presets
from pyrules.games.excommunicatis.model.gear import Armour, Cover, Mode, OtherHand, Stance, Weapon


class When(StrEnum):
    """A kind of attack in which a stunt counts."""

    FIREARM = "firearm"
    THROWN = "thrown"
    MELEE = "melee"
    FOCUS = "focus"
    SUPPRESS = "suppress"


# What each condition calls the attack, the narrowest first.
_ATTACKS = {
    When.FOCUS: "focus fire",
    When.SUPPRESS: "suppressing fire",
    When.FIREARM: "shots",
    When.THROWN: "throws",
    When.MELEE: "melee attacks",
}


@attrs.frozen(kw_only=True)
class Stunt(Talent):
    """A stunt, which is this game's talent."""

    when: Annotated[tuple[When, ...], Many(Choice("Only when the attack is", When))] = ()
    damage: Annotated[int, Signed("Free shifts on a hit")] = 0

    @property
    def sentence(self) -> str:
        shifts = counted(abs(self.damage), "more shift" if self.damage > 0 else "fewer shift")
        attacking = {f"{signed(self.bonus)} to hit": self.bonus, shifts: self.damage}
        attacking[f"{self.piercing} more piercing"] = self.piercing
        defending = {f"{signed(self.defence)} to defend": self.defence, f"{self.armour} more armour": self.armour}
        clauses = [
            f"{' and '.join(gains)} {preposition} {self._attacks}"
            for preposition, effects in (("on", attacking), ("against", defending))
            if (gains := [words for words, amount in effects.items() if amount])
        ]
        if self.skill and self.skill_bonus:
            clauses.append(f"{signed(self.skill_bonus)} on {self.skill} rolls")
        return "; ".join(clauses) or "Changes no figure"

    @property
    def _attacks(self) -> str:
        when = set(self.when)
        if when & {When.FOCUS, When.SUPPRESS}:
            when.discard(When.FIREARM)
        kinds = [words for condition, words in _ATTACKS.items() if condition in when]
        if len(kinds) > 1:
            return f"no attack, since none is both {kinds[0]} and {kinds[1]}"
        attacks = kinds[0] if kinds else "attacks"
        article = "an" if self.weapon[:1].lower() in tuple("aeiou") else "a"
        return f"{attacks} with {article} {self.weapon}" if self.weapon else attacks if kinds else "all attacks"


# The most fate points, boosts or free invokes that anyone holds.
MAX_POINTS = 99


class Grip(Labelled):
    """How many hands are on the weapon."""

    ONE = "one", "one hand"
    BOTH = "both", "both hands"


class Fire(StrEnum):
    """An ordinary shot, or one of the special attacks."""

    NORMAL = "normal"
    SUPPRESS = "suppress"
    FOCUS = "focus"


class Alignment(Labelled):
    """The state of a firearm's accessory."""

    ALIGNED = "aligned"
    MISALIGNED = "misaligned"
    COMBAT = "combat", "align in combat"


class Tie(Labelled):
    """The house rule for a tied shot or throw."""

    BOOST = "boost", "a boost"
    HIT = "hit", "a hit of 0 shifts"


class Halving(StrEnum):
    """The house rule for rounding halved damage."""

    DOWN = "down"
    UP = "up"


@attrs.frozen(kw_only=True)
class Combatant(Talented):
    """One side of an attack."""

    aliases: ClassVar[Mapping[str, str]] = {"stunts": "talents"}

    notes: Annotated[str, Text("Notes", longest=MAX_NOTES)] = ""
    shoot: Annotated[int, Signed("Shoot")] = 0
    fight: Annotated[int, Signed("Fight")] = 0
    athletics: Annotated[int, Signed("Athletics")] = 0
    modifier: Annotated[int, Signed("Modifier")] = 0
    armour: Annotated[Armour, Part("Armour", Armour, presets.ARMOURS)] = Armour()
    weak: Annotated[tuple[str, ...], Many(Word("Weak to"))] = ()
    resistant: Annotated[tuple[str, ...], Many(Word("Resistant to"))] = ()
    immune: Annotated[tuple[str, ...], Many(Word("Immune to"))] = ()
    stress_boxes: Annotated[tuple[int, ...], Many(Whole("Free stress boxes"))] = (1, 2)
    consequences: Annotated[tuple[int, ...], Many(Whole("Free consequences"))] = (2, 4, 6)
    suppressed: Annotated[bool, Flag("Suppressed")] = False
    stance: Annotated[Stance, Choice("Stance", Stance)] = Stance.SPEED
    grip: Annotated[Grip | None, Maybe(Choice("Grip", Grip), "As needed")] = None
    other_hand: Annotated[OtherHand | None, Maybe(Part("Other hand", OtherHand, presets.OTHER_HANDS), "Empty")] = None
    talents: Annotated[tuple[Stunt, ...], Many(Part("Stunts", Stunt, presets.STUNTS))] = ()
    mob: Annotated[int, Whole("Mob size", low=1, hint="Like nameless NPCs with one turn and one roll")] = 1
    mob_cap: Annotated[int | None, Maybe(Whole("Most that the mob adds"), "No cap")] = None
    # `stress_boxes` are those of the member in front.
    mob_boxes: Annotated[tuple[int, ...], Many(Whole("Free boxes of the rest of the mob", hint="If they differ"))] = ()

    def __attrs_post_init__(self) -> None:
        if not (self.resistant or self.immune):
            return
        listed_in: dict[str, str] = {}
        for key, types in (("weak", self.weak), ("resistant", self.resistant), ("immune", self.immune)):
            for damage_type in types:
                if (first := listed_in.setdefault(damage_type, key)) != key:
                    raise MalformedError(f"{quote(damage_type)} is also in {first}; a type may be in one only", key)


@attrs.frozen(kw_only=True)
class AttackOptions(Record):
    """How the attack is made."""

    zones: Annotated[int, Whole("Zones away")] = 1
    tn: Annotated[int | None, Maybe(Signed("Difficulty"), "Defender rolls")] = None
    mode: Annotated[Mode | None, Maybe(Choice("Firing mode", Mode), "The weapon's own")] = None
    fire: Annotated[Fire, Choice("Fire", Fire)] = Fire.NORMAL
    sustained: Annotated[bool, Flag("Same target as last round")] = False
    quick_reload: Annotated[bool, Flag("Quick reload this round")] = False
    accessory_bonus: Annotated[int, Signed("Accessory bonus")] = 0
    alignment: Annotated[Alignment, Choice("Accessory", Alignment)] = Alignment.ALIGNED


@attrs.frozen(kw_only=True)
class Rulings(Record):
    """The group's changes to the rules."""

    tie: Annotated[Tie, Choice("A tied shot or throw is", Tie)] = Tie.BOOST
    halving: Annotated[Halving, Choice("Halved damage rounds", Halving)] = Halving.DOWN
    # Each default is the source's figure.
    zone_tn: Annotated[int, Signed("TN for each zone past the range")] = 1
    suppress_tn: Annotated[int, Signed("TN for laying suppressing fire")] = 2
    suppressed_tn: Annotated[int, Signed("TN for being suppressed", hint="Also the penalty in melee")] = 2
    focus_burst: Annotated[int, Whole("Free shifts for a focused burst")] = 1
    focus_auto: Annotated[int, Whole("Free shifts for focused automatic fire")] = 2
    heavy_fire_reload: Annotated[int, Signed("Reload TN for suppressing or focus fire")] = 2


BARE_HANDS = read_record(Weapon, {"name": "Unarmed", **presets.WEAPONS["Unarmed"]})


@attrs.frozen(kw_only=True)
class ExcommunicatisScenario(Scenario):
    """One Excommunicatis attack."""

    ruleset: ClassVar[str] = "excommunicatis"

    attacker: Annotated[Combatant, Part("Attacker", Combatant, presets.CREATURES)] = Combatant()
    weapon: Annotated[Weapon, Part("Weapon", Weapon, presets.WEAPONS)] = BARE_HANDS
    target: Annotated[Combatant, Part("Target", Combatant, presets.CREATURES)] = Combatant()
    target_weapon: Annotated[Weapon, Part("Target's weapon", Weapon, presets.WEAPONS)] = BARE_HANDS
    cover: Annotated[Cover, Part("Cover", Cover, presets.COVERS)] = Cover()
    attack: Annotated[AttackOptions, Part("Attack", AttackOptions)] = AttackOptions()
    rulings: Annotated[Rulings, Part("House rules", Rulings)] = Rulings()

    @property
    def is_melee(self) -> bool:
        """Whether the attack is made in melee."""
        return self.weapon.is_melee

    @property
    def mode(self) -> Mode:
        """The chosen firing mode, or else the weapon's first."""
        return self.attack.mode or self.weapon.modes[0]

    def spelled_out(self) -> Self:
        return evolve(self, attack=evolve(self.attack, mode=self.mode)) if self.weapon.is_firearm else self


with_attacker = part_changer("attacker", Combatant)
with_target = part_changer("target", Combatant)
with_attack = part_changer("attack", AttackOptions)


def unhurt(scenario: ExcommunicatisScenario) -> ExcommunicatisScenario:
    """Return the scenario without names, wounds or stances, so that a result cached for it serves many."""
    usual = Combatant()

    def plain(fighter: Combatant) -> Combatant:
        boxes, consequences, stance = usual.stress_boxes, usual.consequences, usual.stance
        return evolve(fighter, name="", stress_boxes=boxes, consequences=consequences, mob_boxes=(), stance=stance)

    return evolve(scenario, attacker=plain(scenario.attacker), target=plain(scenario.target))
