"""Fate Core's stunts: which of them count in an attack, and what each adds."""

from collections.abc import Callable

from pyrules.core.facts import Fact
from pyrules.games.excommunicatis.model.gear import Weapon
from pyrules.games.excommunicatis.model.scenario import Combatant, Fire, Stunt, When
from pyrules.games.excommunicatis.text.notes import Note

Stunts = tuple[Stunt, ...]


def conditions(weapon: Weapon, fire: Fire = Fire.NORMAL) -> set[When]:
    """Return the conditions that hold in an attack with this weapon and fire."""
    special = {When(fire)} if weapon.is_firearm and fire is not Fire.NORMAL else set()
    return {When(weapon.kind), *special}


def applicable(owner: Combatant, weapon: Weapon, fire: Fire = Fire.NORMAL) -> Stunts:
    """Return the owner's stunts that count in an attack with this weapon. [Base] Each has its own circumstance."""
    return tuple(each for each in owner.talents if not each.off and each.suits(conditions(weapon, fire), weapon.name))


def terms(stunts: Stunts, amount: Callable[[Stunt], int]) -> list[Fact]:
    """Return a named term of a sum for each stunt."""
    return [Fact(Note.STUNT, amount(each), each.name or "stunt") for each in stunts]
