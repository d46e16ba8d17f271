"""Firearms and accessories: a sight's bonus, and aligning it in combat."""

from enum import Enum
from typing import TYPE_CHECKING

from pyrules.core.facts import Fact
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.model.scenario import Alignment, ExcommunicatisScenario
from pyrules.games.excommunicatis.rules.four_outcomes import STYLE_SHIFTS, passes
from pyrules.games.excommunicatis.rules.suppressing_fire import provoke
from pyrules.games.excommunicatis.text.notes import Note

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, FightState

ALIGNMENT_TN = 4  # [Source] The GM rolls the character's Shoot against it, in secret.
MISALIGNED_TN = 1  # [Source]


class Aligned(Enum):
    """What the secret roll leaves the accessory as."""

    MISALIGNED = "misaligned until it is aligned or removed"
    FOR_THE_ROUND = "aligned for this round"
    FOR_GOOD = "aligned for good"


def needs_alignment_roll(scenario: ExcommunicatisScenario) -> bool:
    """Return whether the shot needs the GM's secret roll."""
    return scenario.weapon.is_firearm and scenario.attack.alignment is Alignment.COMBAT


def aligning(shoot: int, dice: int) -> Aligned:
    """Return the result of the secret roll. [Source] A success lasts for the round, and one with style for good."""
    if passes(shoot, dice, ALIGNMENT_TN + STYLE_SHIFTS):
        return Aligned.FOR_GOOD
    return Aligned.FOR_THE_ROUND if passes(shoot, dice, ALIGNMENT_TN) else Aligned.MISALIGNED


def bonus_and_tn(scenario: ExcommunicatisScenario, *, roll_passed: bool) -> tuple[Fact, Fact]:
    """Return what the accessory adds to the roll, and to its TN.

    [Source] A misaligned accessory gives no bonus, and adds to the TN.
    """
    options = scenario.attack
    aligned = roll_passed if needs_alignment_roll(scenario) else options.alignment is Alignment.ALIGNED
    bonus, tn = (options.accessory_bonus, 0) if aligned else (0, MISALIGNED_TN)
    return Fact(Note.ACCESSORY, bonus), Fact(Note.MISALIGNED, tn)


def record_alignment(state: "FightState", me: "Fighter", place: int, aligned: Aligned) -> None:
    """Record the result of the secret roll on the weapon.

    [Source] The shooter notices how the roll went only after firing.
    """
    lasting = {Aligned.MISALIGNED: Alignment.MISALIGNED, Aligned.FOR_GOOD: Alignment.ALIGNED}
    me = state.change(me, aligned=0 if aligned in lasting else state.scene.round)
    state.put_weapon(me, place, evolve(me.weapons[place], alignment=lasting.get(aligned, Alignment.COMBAT)))
    news = "turns out to be misaligned" if aligned is Aligned.MISALIGNED else f"is {aligned.value}"
    state.say(f"{me.name}'s accessory {news}")


def realign(state: "FightState", me: "Fighter", place: int) -> None:
    """Start to realign the accessory. [Ruling] In a fight, the secret roll comes with the next shot."""
    alignment = Alignment.COMBAT if state.scene.round else Alignment.ALIGNED
    state.put_weapon(me, place, evolve(me.weapons[place], alignment=alignment))
    state.say(f"{me.name} realigns the accessory")
    provoke(state, me)


def take_off(state: "FightState", me: "Fighter", place: int) -> None:
    """Remove the accessory. [Source] That too ends the penalty."""
    state.put_weapon(me, place, evolve(me.weapons[place], alignment=Alignment.ALIGNED, accessory_bonus=0))
    state.say(f"{me.name} takes off the accessory")
    provoke(state, me)
