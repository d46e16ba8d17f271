"""Melee: an opposed roll whose winner deals the damage, and the stances that colour its dice."""

from typing import TYPE_CHECKING

from pyrules.core.dice import FATE_DICE
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact, tally
from pyrules.games.excommunicatis.model.gear import Stance, Weapon
from pyrules.games.excommunicatis.model.scenario import BARE_HANDS, Combatant
from pyrules.games.excommunicatis.rules.multiple_weapons import change_to_rating
from pyrules.games.excommunicatis.text.notes import Note, Rule

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, FightState

BEATS = {Stance.REACH: Stance.SPEED, Stance.SPEED: Stance.DEFENCE, Stance.DEFENCE: Stance.REACH}  # [Source]
REROLL_BELOW = 0  # [Ruling] The odds take the free reroll on any total below this.


def guard(*held: Weapon) -> Weapon:
    """Return the melee weapon that a target defends with. [Ruling] One who holds none fights unarmed."""
    return next((weapon for weapon in held if weapon.is_melee), BARE_HANDS)


def winning_rating(note: Note, fighter: Combatant, weapon: Weapon, opponent: Combatant) -> Fact | None:
    """Return the fighter's rating if their stance beats the opponent's, or else None.

    [Source] The better stance colours a die for each point of its rating, up to all. At 0 it rerolls for free.
    """
    if BEATS[fighter.stance] is not opponent.stance:
        return None
    terms = Fact(Note.WEAPON_RATING, weapon.rating(fighter.stance)), change_to_rating(fighter, weapon)
    rating = sum(term.amount for term in terms)
    limit = Fact(Note.RATING_LIMIT, min(max(rating, 0), FATE_DICE) - rating)
    return tally(note, *terms, limit, detail=fighter.stance.title())


def has_picked_stance(state: "FightState", fighter: "Fighter") -> bool:
    """Return whether the fighter has taken a stance this round."""
    return 0 < fighter.stance_picked == state.scene.round


def stance_of(state: "FightState", fighter: "Fighter", wanted: Stance | None) -> Stance:
    """Return the stance that the fighter is in: the wanted one, unless they have already picked."""
    return fighter.stance if wanted is None or has_picked_stance(state, fighter) else wanted


def hold_stance(state: "FightState", fighter: "Fighter", stance: Stance) -> None:
    """Fix the fighter's stance for the round.

    [Source] A stance is taken each round. [Ruling] It holds against everyone.
    """
    if not has_picked_stance(state, fighter):
        state.change(fighter, stance=stance, stance_picked=state.scene.round)
    elif stance is not fighter.stance:
        raise ImpossibleError(f"{fighter.name} holds {fighter.stance.title()} for the whole round.", rule=Rule.STANCES)
