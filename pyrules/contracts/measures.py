"""What advice measures a move by, and the goals that rank moves."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from pyrules.core.odds import average, percent


class Measure(NamedTuple):
    """A chance or an average by which moves are compared.

    `aim` completes "none of these moves can …", and `claim` is a template for what a move achieves.
    """

    key: str
    label: str
    aim: str = ""
    claim: str = ""
    is_risk: bool = False

    @property
    def is_chance(self) -> bool:
        """Whether it is a chance, and not an average."""
        return not self.key.startswith("mean_")

    def written(self, value: Fraction) -> str:
        """Format a value of this measure."""
        size = (percent if self.is_chance else average)(abs(value))
        return size if value >= 0 else _signed("−", size)

    def change(self, difference: Fraction) -> str:
        """Format a difference in this measure, with its sign."""
        return _signed("+", self.written(difference)) if difference > 0 else self.written(difference)

    def claimed(self, value: Fraction) -> str:
        """Word what a move with this value achieves, as in "hits 75% of the time"."""
        return self.claim.format(self.written(value))


def _signed(sign: str, size: str) -> str:
    return "about 0" if size.startswith("<") else sign + size


Figures = Mapping[Measure, Fraction]

DOWN = Measure("down", "Takes them out", "put the target down", "puts the target down {} of the time")
DAMAGE = Measure("mean_damage", "Damage", "deal damage", "deals {} damage on average")
HIT = Measure("hit", "Hit", "hit", "hits {} of the time")
HURT = Measure("hurt", "Hurt", "hurt the target", "hurts the target {} of the time")
DOWN_BACK = Measure("down_back", "Attacker taken out", is_risk=True)
DAMAGE_BACK = Measure("mean_damage_back", "Damage back", is_risk=True)


class Goal(NamedTuple):
    """What a player wants from the turn: the first measure, with ties settled by those after it."""

    key: str
    order: tuple[Measure, ...]

    @property
    def label(self) -> str:
        """The label of its first measure."""
        return self.order[0].label

    def score(self, figures: Figures) -> tuple[Fraction, ...]:
        """Return the key by which moves are sorted. Higher is better for the attacker."""
        return tuple(-figures[measure] if measure.is_risk else figures[measure] for measure in self.order)
