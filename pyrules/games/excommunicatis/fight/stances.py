"""Who picks a stance for a bout of melee: a player is asked, and an NPC's is drawn in secret."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

import attrs

from pyrules.contracts.fight import Reply
from pyrules.games.excommunicatis.equilibrium import stance_mixes
from pyrules.games.excommunicatis.fight.attacks import scenario, weapon_of
from pyrules.games.excommunicatis.fight.state import Aim, Fighter, Strike, Table
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.rules.melee import has_picked_stance


def replies(table: Table, strike: Strike) -> Sequence[Reply[Aim]]:
    """A player's three stances, their last one first."""
    target = strike.target
    if not (target.player and weapon_of(strike).is_melee) or has_picked_stance(table, target):
        return ()
    first = strike.aim.target_stance or target.stance
    stances = sorted(Stance, key=lambda stance: stance is not first)
    return [Reply(f"{stance.title()} stance", attrs.evolve(strike.aim, target_stance=stance)) for stance in stances]


def secrets(table: Table, strike: Strike) -> Sequence[tuple[Aim, Fraction]]:
    """[Ruling] Unless the GM names it, an NPC's stance is drawn from the mix that cannot be exploited."""
    return mixed(table, strike, not strike.attacker.player, not strike.target.player)


def mixed(table: Table, strike: Strike, *are_drawn: bool) -> Sequence[tuple[Aim, Fraction]]:
    """Each aim with its chance, if the attacker's stance and the target's are drawn or not, where they are open."""
    aim = strike.aim

    def is_open(fighter: Fighter, named: Stance | None) -> bool:
        return named is None and not has_picked_stance(table, fighter)

    sides = (strike.attacker, aim.stance), (strike.target, aim.target_stance)
    drawn = [is_drawn and is_open(*side) for is_drawn, side in zip(are_drawn, sides, strict=True)]
    if not (any(drawn) and weapon_of(strike).is_melee):
        return ()
    choices = (
        mix if is_drawn else ((named, Fraction(1)),)
        for mix, is_drawn, (_, named) in zip(stance_mixes(scenario(table, strike)), drawn, sides, strict=True)
    )
    return [
        (attrs.evolve(aim, stance=own, target_stance=theirs), share * their_share)
        for (own, share), (theirs, their_share) in product(*choices)
    ]
