"""A side's Fate dice, and what it has done to change them."""

from functools import cache
from random import Random
from typing import NamedTuple

from pyrules.core import dice
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import signed
from pyrules.games.excommunicatis.rules.invokes import Source
from pyrules.games.excommunicatis.text.notes import Rule


class Throw(NamedTuple):
    """Four dice, the coloured ones first. Physical dice may be known by their total alone."""

    total: int
    faces: tuple[int, ...] = ()
    is_physical: bool = True

    @classmethod
    def of(cls, faces: tuple[int, ...], coloured: int = 0) -> "Throw":
        """Return the throw that shows these faces."""
        return cls(dice.fate_total(faces, coloured), faces)

    @classmethod
    def totalling(cls, total: int, coloured: int = 0) -> "Throw":
        """Return a throw of physical dice that is known only by its total."""
        if total not in dice.fate(coloured):
            raise ImpossibleError(f"These dice cannot total {signed(total)}.", rule=Rule.ROLL)
        return cls(total)

    @classmethod
    def rolled(cls, random: Random, coloured: int = 0) -> "Throw":
        """Roll four dice."""
        return _rolled(dice.roll_fate(random), coloured)


@cache
def _rolled(faces: tuple[int, ...], coloured: int) -> Throw:
    return Throw.of(faces, coloured)._replace(is_physical=False)


class Reroll(NamedTuple):
    """A throw that was given up, for an invoke or for the winning stance's free reroll."""

    throw: Throw
    is_free: bool


class Hand(NamedTuple):
    """One side's dice, and what it has done to them. `bonuses` counts the invokes taken as +2."""

    throw: Throw | None = None
    rerolls: tuple[Reroll, ...] = ()
    bonuses: int = 0
    # In a fight: what has paid for each invoke, and what is picked to pay for the next.
    paid: tuple[Source, ...] = ()
    paying: Source | None = None

    @property
    def total(self) -> int:
        """The total of the dice, or 0 before they are thrown."""
        return self.throw.total if self.throw else 0

    @property
    def invokes(self) -> int:
        """How many invokes it has used, as bonuses or rerolls."""
        return self.bonuses + sum(not reroll.is_free for reroll in self.rerolls)
