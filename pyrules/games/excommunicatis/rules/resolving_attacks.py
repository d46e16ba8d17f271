"""Resolving attacks, with the headings under it: damage types, weaknesses and resistance, and mixed damage."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyrules.core.facts import Fact, tally
from pyrules.games.excommunicatis.model.gear import PLAIN_TYPES, Armour, Weapon
from pyrules.games.excommunicatis.model.scenario import Combatant, Halving
from pyrules.games.excommunicatis.text.notes import Note


class _Portion(NamedTuple):
    """The part of a hit that is of one damage type. `rating` sums all that changes it but the shifts."""

    rating: Fact
    reaction: Note | None
    takes_shifts: bool

    def through(self, shifts: int) -> int:
        """Return how much of it gets through the armour."""
        return max(0, self.rating.amount + (shifts if self.takes_shifts else 0))


class Hit(NamedTuple):
    """What a weapon does to one victim, for any number of shifts.

    [Source] A hit deals its shifts and the weapon's, less armour. Weakness or resistance acts on what is left.
    """

    portions: list[_Portion]
    halving: Halving
    exceptions: list[Fact]

    def stress(self, shifts: int) -> int:
        """Return the stress that it deals with that many shifts."""
        stress = 0
        for portion in self.portions:
            stress += _after_reaction(portion.through(shifts), portion.reaction, self.halving)
        return stress

    def steps(self, *shifts: Fact) -> Iterator[Fact]:
        """Yield the steps that lead from these shifts to the stress."""
        counted = tally(Note.SHIFTS, *shifts)
        for portion in self.portions:
            rating, through = portion.rating, portion.through(counted.amount)
            yield rating._replace(amount=through, terms=(counted.terms if portion.takes_shifts else ()) + rating.terms)
            if portion.reaction:
                yield Fact(portion.reaction, _after_reaction(through, portion.reaction, self.halving), rating.detail)
        yield from self.exceptions


def hit_with(
    weapon: Weapon,
    victim: Combatant,
    halving: Halving,
    more_shifts: Iterable[Fact] = (),
    more_armour: Iterable[Fact] = (),
    more_piercing: Iterable[Fact] = (),
) -> Hit:
    """Work out what the weapon does to the victim."""
    amounts = [(Note.DAMAGE, weapon.type, [*more_shifts, Fact(Note.WEAPON_DAMAGE, weapon.damage)])]
    if weapon.extra:  # [Ruling] Any hit deals a mixed weapon's rating as an amount of its own.
        amounts.append((Note.SECOND_DAMAGE, weapon.extra.type, [Fact(Note.WEAPON_DAMAGE, weapon.extra.rating)]))
    reactions, exceptions = _mixed_reactions(weapon, victim)
    plain = _plain_protection(victim.armour, more_armour, (Fact(Note.PIERCING, weapon.piercing), *more_piercing))
    portions = []
    for (note, damage_type, terms), reaction in zip(amounts, reactions, strict=True):
        protection = plain if damage_type in PLAIN_TYPES else [_protection_against(victim.armour, damage_type)]
        portions.append(_Portion(tally(note, *terms, *protection, detail=damage_type), reaction, note is Note.DAMAGE))
    return Hit(portions, halving, exceptions)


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
