"""Critical injuries: the d66 table, and what an injury does at once. All is [Base], unless it is marked otherwise."""

from collections.abc import Iterator
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING, Annotated

import attrs

from pyrules.core.dice import SIX, roll_d6
from pyrules.core.errors import MalformedError
from pyrules.core.facts import counted, signed
from pyrules.core.fields import Maybe, Whole
from pyrules.core.records import Record
from pyrules.games.dancer.model.durations import ROUNDS_IN, Duration, Unit, time_limit
from pyrules.games.dancer.rules import actions, health, spends

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Fighter, FightState


class Trait(StrEnum):
    """An attribute or skill that an injury can lower."""

    STRENGTH = "Strength"
    AGILITY = "Agility"
    WITS = "Wits"
    EMPATHY = "Empathy"
    MELEE = "Melee Combat"
    RANGED = "Ranged Combat"
    DEXTERITY = "Dexterity"
    FORCE = "Force"
    INFILTRATION = "Infiltration"
    MANIPULATION = "Manipulation"
    OBSERVATION = "Observation"
    ADVANCED = "advanced skills"


class Shock(StrEnum):
    """What an injury does at once."""

    DROPS_ITEM = "drops what is held"
    FALLS = "falls down"
    OUT = "unconscious for d6 hours"
    OUT_UNTIL_HEALED = "unconscious until healed"


class Effect(StrEnum):
    """What an injury does while it heals, besides its penalties."""

    STRAIN = "1 damage on each Force, Dexterity or Melee Combat roll"
    HALF_MOVE = "moves at half speed"
    SCAR = "leaves a scar"
    NO_TWO_HANDERS = "no two-handed weapons"
    BLEEDS_HOURLY = "1 damage an hour until first aid"
    BLEEDS_EACH_TURN = "1 damage a turn until first aid"
    LEGS_PARALYSED = "legs paralysed, for good if untreated"
    BODY_PARALYSED = "body paralysed, for good if untreated"
    ARM_LOST = "the arm is lost"
    LEG_LOST = "the leg is lost"


Penalties = tuple[tuple[Trait, int], ...]


@attrs.frozen
class Injury:
    """A row of the table. It kills after d6 of `fatal_in`, and `aid` modifies the Medicurgy roll that stops it."""

    d66: int
    name: str
    healing_dice: int
    penalties: Penalties = ()
    effects: tuple[Effect, ...] = ()
    stun: int = 0
    shock: Shock | None = None
    fatal_in: Unit | None = None
    aid: int = 0

    def penalty(self, *traits: Trait) -> int:
        """Return the dice, 0 or fewer, that it adds to a roll of that attribute and skill."""
        return sum(dice for trait, dice in self.penalties if trait in traits)

    def while_healing(self, *, is_treated: bool = False) -> Iterator[str]:
        """Yield its penalties and lasting effects, in words. Once it is treated, it no longer bleeds."""
        yield from (f"{trait} {signed(dice)}" for trait, dice in self.penalties)
        stopped = (Effect.BLEEDS_HOURLY, Effect.BLEEDS_EACH_TURN) if is_treated else ()
        yield from (effect for effect in self.effects if effect not in stopped)


def _less(dice: int, *traits: Trait) -> Penalties:
    return tuple((trait, -dice) for trait in traits)


_ARMS = Trait.RANGED, Trait.MELEE
_LEGS = Trait.DEXTERITY, Trait.INFILTRATION
_MIGHT = Trait.FORCE, Trait.MELEE
_LAME = (Effect.HALF_MOVE,)
_STRAIN = (Effect.STRAIN,)


def _dire(d66: int, name: str, healing_dice: int, dexterity: int, *effects: Effect) -> Injury:
    """Return one of the rows from 54 to 64, which all knock out, kill in minutes, and are hard to treat."""
    penalties = _less(dexterity, Trait.DEXTERITY) if dexterity else ()
    return Injury(d66, name, healing_dice, penalties, effects, shock=Shock.OUT, fatal_in=Unit.MINUTE, aid=-1)


def _gravest(d66: int, name: str, penalties: Penalties) -> Injury:
    """Return one of the last two rows.

    [Source] They leave minutes for help to come, where the base game kills at once.
    """
    return Injury(d66, name, 4, penalties, shock=Shock.OUT_UNTIL_HEALED, fatal_in=Unit.MINUTE, aid=-2)


_ROWS = (
    Injury(11, "Wind knocked out", 0, stun=1),
    Injury(12, "Disorientated", 0, stun=1),
    Injury(13, "Sprained wrist", 1, _less(1, *_ARMS), shock=Shock.DROPS_ITEM),
    Injury(14, "Sprained ankle", 1, _less(1, *_LEGS), shock=Shock.FALLS),
    Injury(15, "Concussion", 1, _less(1, Trait.ADVANCED), stun=1),
    Injury(16, "Bruised lower leg", 2, _less(1, *_LEGS), shock=Shock.FALLS),
    Injury(21, "Broken nose", 1, _less(2, Trait.MANIPULATION), stun=1),
    Injury(22, "Broken fingers", 2, _less(2, *_ARMS), shock=Shock.DROPS_ITEM),
    Injury(23, "Broken toes", 2, _less(2, *_LEGS), stun=1),
    Injury(24, "Teeth knocked out", 2, _less(2, Trait.MANIPULATION), stun=1),
    Injury(25, "Groin hit", 2, (), _STRAIN, stun=2),
    Injury(26, "Dislocated shoulder", 1, _less(3, *_MIGHT), stun=1),
    Injury(31, "Broken ribs", 2, _less(2, Trait.DEXTERITY, Trait.MELEE), stun=1),
    Injury(32, "Broken arm", 3, _less(3, *_ARMS), stun=1),
    Injury(33, "Broken leg", 3, _less(2, *_LEGS), _LAME, shock=Shock.FALLS),
    Injury(34, "Shredded ear", 3, _less(2, Trait.OBSERVATION), (Effect.SCAR,), stun=1),
    Injury(35, "Gouged eye", 3, _less(2, Trait.RANGED, Trait.OBSERVATION), stun=1),
    Injury(36, "Punctured lung", 2, _less(3, Trait.DEXTERITY), stun=1, fatal_in=Unit.DAY),
    Injury(41, "Lacerated kidney", 3, (), _STRAIN, stun=2, fatal_in=Unit.DAY),
    Injury(42, "Crushed foot", 4, _less(3, *_LEGS), _LAME, shock=Shock.FALLS, fatal_in=Unit.DAY),
    Injury(43, "Crushed elbow", 4, _less(2, *_MIGHT), (Effect.NO_TWO_HANDERS,), stun=1, fatal_in=Unit.DAY),
    Injury(44, "Crushed knee", 4, _less(3, *_LEGS), _LAME, stun=1, shock=Shock.FALLS, fatal_in=Unit.HOUR),
    Injury(45, "Crushed face", 4, _less(2, Trait.MANIPULATION), shock=Shock.OUT, fatal_in=Unit.HOUR),
    Injury(46, "Pierced intestines", 2, (), (Effect.BLEEDS_HOURLY,), stun=1, fatal_in=Unit.HOUR),
    Injury(51, "Broken spine", 4, (), (Effect.LEGS_PARALYSED,), shock=Shock.OUT, fatal_in=Unit.HOUR),
    Injury(52, "Broken neck", 4, (), (Effect.BODY_PARALYSED,), shock=Shock.OUT, fatal_in=Unit.HOUR),
    Injury(53, "Bleeding gut", 1, (), (Effect.BLEEDS_EACH_TURN,), fatal_in=Unit.MINUTE),
    _dire(54, "Internal bleeding", 2, 0, Effect.STRAIN),
    _dire(55, "Severed artery (arm)", 1, 1),
    _dire(56, "Severed artery (leg)", 1, 2),
    _dire(61, "Destroyed arm", 3, 2, Effect.ARM_LOST, Effect.NO_TWO_HANDERS),
    _dire(62, "Destroyed leg", 3, 2, Effect.LEG_LOST, Effect.HALF_MOVE),
    _dire(63, "Severed jugular", 1, 1),
    _dire(64, "Severed aorta", 2, 2),
    _gravest(65, "Crushed chest", _less(2, Trait.STRENGTH, Trait.AGILITY)),
    _gravest(66, "Head trauma", _less(1, Trait.WITS, Trait.EMPATHY) + _less(2, Trait.AGILITY)),
)
INJURIES = {injury.d66: injury for injury in _ROWS}


@attrs.frozen
class Wound:
    """An injury with its times rolled. `time_limit` counts the injury's `fatal_in`; what does not apply is 0."""

    injury: Injury
    time_limit: int
    hours_out: int
    healing_days: int

    def consequences(self) -> Iterator[str]:
        """Yield the full effect, as sentences."""
        injury = self.injury
        if injury.stun:
            yield f"Stunned for {counted(injury.stun, 'turn')}"
        if injury.shock:
            yield injury.shock.replace("d6 hours", counted(self.hours_out, "hour")).capitalize()
        if injury.fatal_in:
            modifier = f" at {signed(injury.aid)}" if injury.aid else ""
            yield f"Fatal in {counted(self.time_limit, injury.fatal_in)}, unless someone passes Medicurgy{modifier}"
        if lasting := "; ".join(injury.while_healing()):
            yield f"While healing: {lasting}"
        if self.healing_days:
            yield f"Heals in {counted(self.healing_days, 'day')}"


@attrs.frozen(kw_only=True)
class Suffered(Record):
    """A critical injury on a sheet. Its times are counted in rounds, and run down as time passes."""

    d66: Annotated[int, Whole("Result on the d66", low=11, high=66)]
    fatal_in: Annotated[int | None, Maybe(Duration("Fatal in", time_limit), "Not fatal")] = None
    out_for: Annotated[int, Duration("Unconscious for")] = 0
    heals_in: Annotated[int, Duration("Heals in")] = 0

    def __attrs_post_init__(self) -> None:
        check_d66(self.d66)

    @property
    def injury(self) -> Injury:
        """Its row of the table."""
        return INJURIES[self.d66]


def check_d66(d66: int) -> None:
    """Raise MalformedError unless the number is a row of the table."""
    if d66 not in INJURIES:
        raise MalformedError("each digit must be from 1 to 6", "d66")


def roll_d66(random: Random) -> int:
    """Roll a row of the table."""
    tens, ones = roll_d6(2, random)
    return tens * 10 + ones


def suffer(d66: int, random: Random) -> Wound:
    """Return the injury of that row, with its times rolled."""
    injury = INJURIES[d66]
    return Wound(
        injury,
        time_limit=random.randint(1, SIX) if injury.fatal_in else 0,
        hours_out=random.randint(1, SIX) if injury.shock is Shock.OUT else 0,
        healing_days=sum(roll_d6(injury.healing_dice, random)),
    )


def injure(state: "FightState", fighter: "Fighter", wound: Wound) -> None:
    """Give the fighter the injury, and carry out what it does at once."""
    injury, healing = wound.injury, wound.healing_days * ROUNDS_IN[Unit.DAY]
    state.say(f"{fighter.name} suffers {injury.name} ({injury.d66})")
    if healing:
        suffered = Suffered(
            name=injury.name,
            d66=injury.d66,
            fatal_in=wound.time_limit * ROUNDS_IN[injury.fatal_in] if injury.fatal_in else None,
            out_for=healing if injury.shock is Shock.OUT_UNTIL_HEALED else wound.hours_out * ROUNDS_IN[Unit.HOUR],
            heals_in=healing,
        )
        state.change(fighter, injuries=(*state.now(fighter).injuries, suffered))
    if injury.stun:
        actions.stun(state, fighter, injury.stun)
    if injury.shock is Shock.DROPS_ITEM:
        spends.disarm(state, fighter)
    elif injury.shock:
        spends.knock_down(state, fighter)


def strain(state: "FightState", fighter: "Fighter") -> None:
    """Deal the damage that some injuries do on a Force, Dexterity or Melee Combat roll."""
    if strains := sum(Effect.STRAIN in each.injury.effects for each in fighter.injuries):
        state.say(f"The effort strains {fighter.name}'s injury")
        health.hurt(state, fighter, strains)
