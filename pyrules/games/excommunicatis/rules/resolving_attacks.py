"""Resolving attacks, with the headings under it: damage types, weaknesses and resistance, and mixed damage."""

from collections.abc import Iterable
from typing import NamedTuple

from pyrules.core.facts import Fact, tally
from pyrules.games.excommunicatis.model.gear import PLAIN_TYPES, Armour, Weapon
from pyrules.games.excommunicatis.model.scenario import Combatant, Halving
from pyrules.games.excommunicatis.text.notes import Note


class Dealt(NamedTuple):
    """The stress of a hit, and the steps that led to it."""

    stress: int
    steps: tuple[Fact, ...]


def dealt(
    weapon: Weapon,
    victim: Combatant,
    shifts: Iterable[Fact],
    halving: Halving,
    more_armour: Iterable[Fact] = (),
    more_piercing: Iterable[Fact] = (),
) -> Dealt:
    """Return the stress that a hit deals.

    [Source] A hit deals its shifts and the weapon's, less armour. Weakness or resistance acts on what is left.
    """
    amounts = [(Note.DAMAGE, weapon.type, [*shifts, Fact(Note.WEAPON_DAMAGE, weapon.damage)])]
    if weapon.extra:  # [Ruling] Any hit deals a mixed weapon's rating as an amount of its own.
        amounts.append((Note.SECOND_DAMAGE, weapon.extra.type, [Fact(Note.WEAPON_DAMAGE, weapon.extra.rating)]))
    reactions, exceptions = _mixed_reactions(weapon, victim)
    plain = _plain_protection(victim.armour, more_armour, (Fact(Note.PIERCING, weapon.piercing), *more_piercing))
    stress, steps = 0, []
    for (note, damage_type, terms), reaction in zip(amounts, reactions, strict=True):
        protection = plain if damage_type in PLAIN_TYPES else [_protection_against(victim.armour, damage_type)]
        through = tally(note, *terms, *protection, floor=0, detail=damage_type)
        felt = _after_reaction(through.amount, reaction, halving)
        stress += felt
        steps += [through, Fact(reaction, felt, damage_type)] if reaction else [through]
    return Dealt(stress, (*steps, *exceptions))


def _plain_protection(armour: Armour, more_armour: Iterable[Fact], piercing: Iterable[Fact]) -> list[Fact]:
    """[Source] Armour comes off normal and piercing damage. A piercing rating bypasses it, and adds no damage."""
    layers = Fact(Note.ARMOUR, armour.rating), *more_armour
    terms = [layer._replace(amount=-layer.amount) for layer in layers if layer.amount]
    for each in piercing:
        if each.amount:
            terms.append(each._replace(amount=min(each.amount, -sum(term.amount for term in terms))))
    return terms


def _protection_against(armour: Armour, damage_type: str) -> Fact:
    """[Source] Impact, fire, acid and the like meet only a rating against that type. [Ruling] It is subtracted."""
    return Fact(Note.ARMOUR, -dict(armour.against).get(damage_type, 0))


def _reaction(victim: Combatant, damage_type: str) -> Note | None:
    if damage_type in victim.weak:
        return Note.WEAK
    if damage_type in victim.resistant:
        return Note.RESISTANT
    return Note.IMMUNE if damage_type in victim.immune else None


def _after_reaction(amount: int, reaction: Note | None, halving: Halving) -> int:
    """[Source] A weakness doubles, a resistance halves, an immunity stops. [Ruling] A switch rounds the half."""
    if reaction is None:
        return amount
    half = (amount + 1) // 2 if halving is Halving.UP else amount // 2
    return {Note.WEAK: amount * 2, Note.RESISTANT: half, Note.IMMUNE: 0}[reaction]


def _mixed_reactions(weapon: Weapon, victim: Combatant) -> tuple[list[Note | None], list[Fact]]:
    """Return how the victim reacts to each of the weapon's types, and any exception that applied."""
    main = _reaction(victim, weapon.type)
    if weapon.extra is None:
        return [main], []
    second = _reaction(victim, weapon.extra.type)
    if {main, second} == {Note.WEAK, Note.RESISTANT}:  # [Source] Full damage, in place of half.
        return [None, None], [Fact(Note.MIXED_CANCELS)]
    if (main, second) == (Note.IMMUNE, Note.WEAK):  # [Source] Full damage from the rating, and none from the rest.
        return [main, None], [Fact(Note.MIXED_NOT_DOUBLED)]
    return [main, second], []
