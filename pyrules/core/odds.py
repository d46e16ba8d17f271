"""The exact odds of one attack, and the one way in which they are rounded for reading."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import lcm
from operator import attrgetter

import attrs

from pyrules.core.dice import T, Weights, mapped
from pyrules.core.facts import Line
from pyrules.core.records import JsonObject

Distribution = Mapping[int, Fraction]


@attrs.frozen
class Odds:
    """The exact odds of an attack.

    `chances` has hit, down and so on, and `amounts` the distributions, such as damage.
    """

    chances: Mapping[str, Fraction]
    amounts: Mapping[str, Distribution]
    _lines: tuple[Line, ...] = attrs.field(default=(), repr=False)

    @property
    def reasons(self) -> tuple[str, ...]:
        """The factors behind the odds, as sentences."""
        return tuple(map(str, self._lines))

    def mean(self, amount: str = "damage") -> Fraction:
        """Return the average of an amount."""
        chances = self.amounts[amount]
        common = lcm(*(chance.denominator for chance in chances.values()))
        weights = ((value, chance.numerator * common // chance.denominator) for value, chance in chances.items())
        return Fraction(sum(value * weight for value, weight in weights), common)

    def to_json(self) -> JsonObject:
        """Return what `pyrules odds --json` prints."""
        return {
            "possible": True,
            **{
                name: {str(value): str(chance) for value, chance in distribution.items()}
                for name, distribution in self.amounts.items()
            },
            "chances": {name: str(chance) for name, chance in self.chances.items()},
        }


def lines_of(odds: Odds) -> tuple[Line, ...]:
    """Return the reasons with the rule behind each of their parts. This is not part of the public API."""
    return odds._lines


def main_amount(odds: Odds) -> str:
    """Return the key of the amount to show first: damage, unless the attack deals the target only something else."""
    dealt = (name for name, amounts in odds.amounts.items() if max(amounts) and not name.endswith("_back"))
    return next(dealt, "damage")


def chances_to_show(odds: Odds) -> dict[str, Fraction]:
    """Return the chances with `hurt` first where it differs from `hit`, and otherwise without it."""
    chances = dict(odds.chances)
    hurt = chances.pop("hurt", chances["hit"])
    return chances if hurt == chances["hit"] else {"hurt": hurt} | chances


def chance_of(name: str, outcomes: Weights[T]) -> Fraction:
    """Return the chance that the outcome's attribute of this name is true."""
    has_happened = attrgetter(name)
    happening = sum(weight for outcome, weight in outcomes.items() if has_happened(outcome))
    return Fraction(happening, sum(outcomes.values()))


def distributions(names: Iterable[str], outcomes: Weights[T]) -> dict[str, Distribution]:
    """Return the distribution of each named attribute of the outcomes."""
    total = sum(outcomes.values())
    return {
        name: {
            value: Fraction(weight, total)
            for value, weight in sorted(mapped(attrgetter(name), outcomes.items()).items())
        }
        for name in names
    }


def cumulative(distribution: Distribution) -> dict[int, Fraction]:
    """Return the chance of at least each amount, from 0 to the highest."""
    chances, left = {}, Fraction(1)
    for amount in range(max(distribution) + 1):
        chances[amount] = left
        left -= distribution.get(amount, 0)
    return chances


def percent(chance: Fraction) -> str:
    """Format a chance as a percentage. Only a certainty reads 0% or 100%, and near either end a decimal is kept."""
    # Worked in whole numbers: a tap draws dozens of these, and fractions are slow.
    cases, out_of = chance.as_integer_ratio()
    others = out_of - cases
    if 0 < cases * 1000 < out_of:
        return "<0.1%"
    if 0 < others * 1000 < out_of:
        return ">99.9%"
    tenths = _rounded(cases * 1000, out_of)
    if (cases and tenths < 100) or 0 < others * 100 < out_of:
        return f"{tenths / 10:.1f}%"
    return f"{_rounded(cases * 100, out_of)}%"


def average(amount: Fraction) -> str:
    """Format an average with one decimal. A small positive one reads "<0.1"."""
    tenths = _rounded(amount.numerator * 10, amount.denominator)
    return "<0.1" if amount > 0 and not tenths else f"{tenths / 10:.1f}".replace("-", "−")


def _rounded(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)
