"""Melee: stances, and how a weapon is held."""

from pyrules.core.dice import FATE_DICE
from pyrules.core.facts import Fact, tally
from pyrules.games.excommunicatis.firearms import SUPPRESSION
from pyrules.games.excommunicatis.model.gear import Role, Stance, Weapon
from pyrules.games.excommunicatis.model.scenario import Combatant, Grip
from pyrules.games.excommunicatis.text.notes import Note

BEATS = {Stance.REACH: Stance.SPEED, Stance.SPEED: Stance.DEFENCE, Stance.DEFENCE: Stance.REACH}


def fight_bonus(note: Note, fighter: Combatant) -> Fact:
    return tally(
        note,
        Fact(Note.FIGHT, fighter.fight),
        Fact(Note.SUPPRESSED, -SUPPRESSION if fighter.suppressed else 0),
        Fact(Note.MODIFIER, fighter.modifier),
    )


def stance_rating(note: Note, fighter: Combatant, weapon: Weapon) -> Fact:
    """The number of coloured dice that the fighter's stance is worth when it wins."""
    terms = Fact(Note.WEAPON_RATING, weapon.rating(fighter.stance)), _change_from_hold(fighter, weapon)
    rating = sum(term.amount for term in terms)
    limit = Fact(Note.RATING_LIMIT, min(max(rating, 0), FATE_DICE) - rating)
    return tally(note, *terms, limit, detail=fighter.stance.title())


def _change_from_hold(fighter: Combatant, weapon: Weapon) -> Fact:
    stance, other = fighter.stance, fighter.other_hand
    if other and other.role is Role.WEAPON:
        return Fact(Note.SECOND_WEAPON, min(0, other.rating(stance) - weapon.rating(stance)))
    if other:
        return Fact(Note.OTHER_HAND, other.rating(stance), other.role)
    if _doubles_grip(fighter, weapon):
        return Fact(Note.BOTH_HANDS, -1 if stance is Stance.SPEED else 0)
    return Fact(Note.FREE_HAND, int(weapon.hands == 1))


def grip_damage(fighter: Combatant, weapon: Weapon) -> Fact:
    return Fact(Note.BOTH_HANDS, int(_doubles_grip(fighter, weapon)))


def _doubles_grip(fighter: Combatant, weapon: Weapon) -> bool:
    return weapon.hands == 1 and fighter.grip_on(weapon) is Grip.BOTH


def is_unbalanced(fighter: Combatant, weapon: Weapon) -> bool:
    return weapon.hands == 2 and fighter.grip_on(weapon) is Grip.ONE
