"""Multiple weapons: what the grip and the other hand do to a weapon."""

from typing import TYPE_CHECKING, TypeVar

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.model.gear import OtherHand, Role, Stance, Weapon
from pyrules.games.excommunicatis.model.scenario import Combatant, Grip
from pyrules.games.excommunicatis.text.notes import Note, Rule

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.model.character import Character

C = TypeVar("C", bound="Character")

FREE_HAND_RATING = 1  # [Source] For a one-handed weapon with nothing in the other hand.
BOTH_HANDS_DAMAGE = 1  # [Source] For a one-handed weapon in both hands.
BOTH_HANDS_SLOWING = 1  # [Ruling] The source's "speed penalty" for that comes off the Speed rating.


def grip_on(fighter: Combatant, weapon: Weapon) -> Grip:
    """Return the fighter's chosen grip, or else the one that the weapon needs."""
    return fighter.grip or (Grip.BOTH if weapon.hands == 2 and fighter.other_hand is None else Grip.ONE)


def check(who: str, fighter: Combatant, weapon: Weapon) -> None:
    """Forbid a two-handed grip while the other hand holds something."""
    if fighter.other_hand and grip_on(fighter, weapon) is Grip.BOTH:
        reason = f"The {who} cannot grip with both hands while the other hand holds something."
        raise ImpossibleError(reason, f"{who}.grip", Rule.GRIPS)


def change_to_rating(fighter: Combatant, weapon: Weapon) -> Fact:
    """Return what the grip or the other hand adds to the weapon's rating in the fighter's stance."""
    stance, other = fighter.stance, fighter.other_hand
    if other and other.role is Role.WEAPON:  # [Source] Of two weapons, the worse rating counts.
        return Fact(Note.SECOND_WEAPON, min(0, other.rating(stance) - weapon.rating(stance)))
    if other:  # [Source] A shield or an off-hand weapon adds its bonus. [Ruling] It has one for each stance.
        return Fact(Note.OTHER_HAND, other.rating(stance), other.role)
    if _doubles_grip(fighter, weapon):
        return Fact(Note.BOTH_HANDS, -BOTH_HANDS_SLOWING if stance is Stance.SPEED else 0)
    return Fact(Note.FREE_HAND, FREE_HAND_RATING if weapon.hands == 1 else 0)


def grip_damage(fighter: Combatant, weapon: Weapon) -> Fact:
    """Return the damage that both hands add to a one-handed weapon."""
    return Fact(Note.BOTH_HANDS, BOTH_HANDS_DAMAGE if _doubles_grip(fighter, weapon) else 0)


def _doubles_grip(fighter: Combatant, weapon: Weapon) -> bool:
    return weapon.hands == 1 and grip_on(fighter, weapon) is Grip.BOTH


def unbalanced(who: str, fighter: Combatant, weapon: Weapon) -> list[Fact]:
    """Return the fact that the fighter is Unbalanced, if they are.

    [Source] A two-handed weapon in one hand gives the aspect Unbalanced.
    """
    return [Fact(Note.UNBALANCED, detail=who)] if weapon.hands == 2 and grip_on(fighter, weapon) is Grip.ONE else []


def wielding(fighter: C, weapon: Weapon) -> C:
    """Return the fighter with any second held weapon as their other hand.

    [Source] A second firearm gives no advantage.
    """
    held = [each for each in fighter.weapons if each.held and each.hands]
    others = [each for each in held if each is not weapon]
    if fighter.other_hand or not 0 < len(others) < len(held):
        return fighter
    other = others[0]
    armed = OtherHand(name=other.name, notes=other.notes, reach=other.reach, speed=other.speed, defence=other.defence)
    return evolve(fighter, other_hand=armed if other.is_melee else OtherHand(name=other.name, role=Role.OFF_HAND))
