"""Who picks a stance for a bout of melee: a player is asked, and an NPC's is drawn in secret."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from pyrules.contracts.fight import Reply
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.equilibrium import stance_mixes
from pyrules.games.excommunicatis.fight.attacks import scenario, weapon_of
from pyrules.games.excommunicatis.fight.state import Aim, FightState, Strike
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.rules.melee import has_picked_stance


def replies(state: FightState, strike: Strike) -> Sequence[Reply[Aim]]:
    """Return a player's three stances against an NPC's blow, their last one first.

    Two players pick unseen, in the roll.
    """
    target = strike.target
    if strike.attacker.player or not (target.player and weapon_of(strike).is_melee) or has_picked_stance(state, target):
        return ()
    first = strike.aim.target_stance or target.stance
    stances = sorted(Stance, key=lambda stance: stance is not first)
    return [Reply(f"{stance.title()} stance", evolve(strike.aim, target_stance=stance)) for stance in stances]


def secrets(state: FightState, strike: Strike) -> Sequence[tuple[Aim, Fraction]]:
    """Return each pair of stances that the NPCs may secretly take, with its chance.

    [Ruling] Unless the GM names it, an NPC's stance is drawn from the mix that cannot be exploited.
    """
    aim, sides = strike.aim, ((strike.attacker, strike.aim.stance), (strike.target, strike.aim.target_stance))
    drawn = [not (fighter.player or named or has_picked_stance(state, fighter)) for fighter, named in sides]
    if not (any(drawn) and weapon_of(strike).is_melee):
        return ()
    try:
        mixes = stance_mixes(scenario(state, strike))
    except ImpossibleError:
        return ()  # A forbidden attack has no secret. Its odds and its roll say why it is forbidden.
    choices = (
        mix if is_drawn else ((named, Fraction(1)),)
        for mix, is_drawn, (_, named) in zip(mixes, drawn, sides, strict=True)
    )
    return [
        (evolve(aim, stance=own, target_stance=theirs), share * their_share)
        for (own, share), (theirs, their_share) in product(*choices)
    ]
