"""Resolving attacks: from a hit's shifts to stress."""

from collections.abc import Iterable
from typing import NamedTuple

from pyrules.core.facts import Fact, tally
from pyrules.games.excommunicatis.model.gear import Weapon
from pyrules.games.excommunicatis.model.scenario import Combatant, Halving
from pyrules.games.excommunicatis.rules import damage_types, mixed_damage, weaknesses
from pyrules.games.excommunicatis.text.notes import Note


class Dealt(NamedTuple):
    stress: int
    steps: tuple[Fact, ...]


def dealt(weapon: Weapon, victim: Combatant, shifts: Iterable[Fact], halving: Halving, cover: int = 0) -> Dealt:
    """[Source] A hit deals its shifts and the weapon's, less armour. Weakness or resistance acts on what is left."""
    main = Fact(Note.DAMAGE, detail=weapon.type, terms=(*shifts, Fact(Note.WEAPON_DAMAGE, weapon.damage)))
    reactions, exceptions = mixed_damage.reactions(weapon, victim)
    stress, steps = 0, []
    for amount, reaction in zip((main, *mixed_damage.second_amount(weapon)), reactions, strict=True):
        protection = damage_types.protection(victim.armour, amount.detail, weapon.piercing, cover)
        through = tally(amount.note, *amount.terms, *protection, floor=0, detail=amount.detail)
        felt = weaknesses.felt(through.amount, reaction, halving)
        stress += felt
        steps += [through, Fact(reaction, felt, amount.detail)] if reaction else [through]
    return Dealt(stress, (*steps, *exceptions))
