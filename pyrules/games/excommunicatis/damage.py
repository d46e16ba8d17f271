"""From a hit's shifts to stress: type by type, through armour, weakness and resistance."""

from collections.abc import Iterable
from typing import NamedTuple

from pyrules.core.facts import Fact, tally
from pyrules.games.excommunicatis.model.gear import PLAIN_TYPES, Weapon
from pyrules.games.excommunicatis.model.scenario import Combatant, Halving
from pyrules.games.excommunicatis.text.notes import Note


class Harm(NamedTuple):
    stress: int
    steps: tuple[Fact, ...]


def harm(weapon: Weapon, victim: Combatant, shifts: Iterable[Fact], halving: Halving, cover: int = 0) -> Harm:
    """`shifts` are the terms that join the weapon's damage in the main amount."""
    amounts = [(Note.DAMAGE, weapon.type, [*shifts, Fact(Note.WEAPON_DAMAGE, weapon.damage)])]
    if weapon.extra:
        amounts.append((Note.SECOND_DAMAGE, weapon.extra.type, [Fact(Note.WEAPON_DAMAGE, weapon.extra.rating)]))
    reactions, exception = _reactions(weapon, victim)

    stress, steps = 0, []
    for (note, damage_type, terms), reaction in zip(amounts, reactions, strict=True):
        protection = _protection(victim, damage_type, weapon.piercing, cover)
        through = tally(note, *terms, *protection, floor=0, detail=damage_type)
        felt = _felt(through.amount, reaction, halving)
        stress += felt
        steps.append(through)
        if reaction:
            steps.append(Fact(reaction, felt, damage_type))
    if exception:
        steps.append(Fact(exception))
    return Harm(stress, tuple(steps))


def _protection(victim: Combatant, damage_type: str, piercing: int, cover: int) -> list[Fact]:
    armour = victim.armour
    if damage_type not in PLAIN_TYPES:
        return [Fact(Note.ARMOUR, -dict(armour.against).get(damage_type, 0))]
    return [
        Fact(Note.ARMOUR, -armour.rating),
        Fact(Note.COVER, -cover),
        Fact(Note.PIERCING, min(piercing, armour.rating + cover)),
    ]


def _reactions(weapon: Weapon, victim: Combatant) -> tuple[list[Note | None], Note | None]:
    """How the victim reacts to each of the weapon's types, and the mixed weapon's exception if one applies."""
    main = _reaction(victim, weapon.type)
    if weapon.extra is None:
        return [main], None
    second = _reaction(victim, weapon.extra.type)
    if {main, second} == {Note.WEAK, Note.RESISTANT}:
        return [None, None], Note.MIXED_CANCELS
    if (main, second) == (Note.IMMUNE, Note.WEAK):
        return [main, None], Note.MIXED_NOT_DOUBLED
    return [main, second], None


def _reaction(victim: Combatant, damage_type: str) -> Note | None:
    lists = (Note.WEAK, victim.weak), (Note.RESISTANT, victim.resistant), (Note.IMMUNE, victim.immune)
    return next((reaction for reaction, types in lists if damage_type in types), None)


def _felt(amount: int, reaction: Note | None, halving: Halving) -> int:
    match reaction:
        case Note.WEAK:
            return amount * 2
        case Note.RESISTANT:
            return (amount + (halving is Halving.UP)) // 2
        case Note.IMMUNE:
            return 0
        case _:
            return amount
