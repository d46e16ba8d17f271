"""What a turn is worth: the one measure by which simulated fighters of any game make their choices.

A turn is worth the part of the other side's strength that it is expected to remove. That is the *share* of each
victim's remaining health that it takes, by the exact odds, times that victim's *stake*: their part of their side's
strength. The next few turns count too, which gives a move or a change of weapon its worth.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache
from math import exp
from typing import Generic, NamedTuple, Protocol, TypeVar

from pyrules.core.dice import Weights

Amount = TypeVar("Amount")
Health = TypeVar("Health", bound=Hashable)

#: What a turn counts for, against the turn before it.
DISCOUNT = 0.8
_LATER_TURNS = tuple(DISCOUNT**turn for turn in (1, 2, 3))
# Even a harmless foe must be beaten, so this much of a side's strength is divided evenly.
_EVEN_PART = 0.1
# The risk that a round is taken to hold even where no foe can reach. Without it, both sides would wait for ever.
_LEAST_RISK = 0.05

HABITS = (
    "Each fighter picks the target, weapon and move that are worth most. An attack is worth the share of its victim's "
    "remaining health that it takes, by the exact odds, times how dangerous that victim is.",
    f"The next {len(_LATER_TURNS)} turns count too, so they close in or change weapons when that pays. "
    "They weigh that against the harm that they would take in return.",
)


class Weighed(Protocol):
    """Anything that has a worth, such as a plan."""

    @property
    def worth(self) -> float: ...


Plan = TypeVar("Plan", bound=Weighed)


class Harm(Generic[Amount, Health]):
    """The odds of each amount of harm. `share` gives the part of a victim's health that an amount takes, up to 1."""

    def __init__(self, weights: Weights[Amount], share: Callable[[Amount, Health], float]) -> None:
        total = sum(weights.values())
        self._chances = [(amount, weight / total) for amount, weight in weights.items()]
        self._share = share
        self._by_health: dict[Health, float] = {}

    def share_of(self, health: Health) -> float:
        """Return the share of that health which the harm is expected to take."""
        if (share := self._by_health.get(health)) is None:
            share = sum(chance * self._share(amount, health) for amount, chance in self._chances)
            self._by_health[health] = share
        return share


class Prospect(NamedTuple):
    """What a weapon would be worth in each later turn, and for how many turns. None is for ever."""

    worth: float
    turns: int | None


def of_exchange(gain: float, loss: float) -> float:
    """Return the worth of an attack that may hurt its maker.

    A small loss is simply subtracted. The worth stays above 0, since a fighter who never attacks can never win.
    """
    return gain * gain / (gain + loss) if gain > 0 else 0


def of_later_turns(prospects: Iterable[Prospect]) -> float:
    """Return the worth of the next few turns, each spent on the best weapon that is not yet used up."""
    best = sorted(prospects, key=lambda each: each.worth, reverse=True)
    turns = (each.worth for each in best for _ in _LATER_TURNS[: each.turns])
    return sum(weight * worth for weight, worth in zip(_LATER_TURNS, turns, strict=False))


def improvements(plans: Iterable[Plan]) -> list[Plan]:
    """Return the plans that beat all before them, the best first. Given the shortest moves first, none is needless."""
    kept: list[Plan] = []
    for plan in plans:
        if not kept or plan.worth > kept[0].worth:
            kept.insert(0, plan)
    return kept


def under_fire(total: float, now: float, risk: float) -> float:
    """Return a plan's `total` worth for each share of health that it costs its maker, by which places are compared.

    `risk` is the share that they would lose in each round there. `now` is this turn's part of the worth: the later
    turns count only as far as they may live to take them.
    """
    return (now + (total - now) * _lived(risk)) / (risk + _LEAST_RISK)


@lru_cache(maxsize=64)
def _lived(risk: float) -> float:
    return sum(weight * exp(-risk * turn) for turn, weight in enumerate(_LATER_TURNS, 1)) / sum(_LATER_TURNS)


def stakes(threats: Mapping[int, float]) -> dict[int, float]:
    """Return each fighter's part of their side's strength, given what the turns of each are worth."""
    # Squared, since harm that is spread over lesser foes is mostly wasted: only those who go down stop fighting.
    strengths = {number: threat**2 for number, threat in threats.items()}
    total, even = sum(strengths.values()), 1 / len(threats)
    if not total:
        return dict.fromkeys(threats, even)
    return {number: _EVEN_PART * even + (1 - _EVEN_PART) * each / total for number, each in strengths.items()}


def spread(target: float, others: float) -> float:
    """Return how many times its worth against the target alone a blast has. Harm to friends is negative in `others`.

    It is rounded, so that like situations share one plan.
    """
    return round(max(0, 1 + others / target), 1) if target else 0
