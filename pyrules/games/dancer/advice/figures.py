"""What the attacks of a turn do all together."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from typing import NamedTuple

from pyrules.contracts.adviser import DAMAGE, DAMAGE_BACK, DOWN, DOWN_BACK, AdvisedMove, Goal, Measure, Option
from pyrules.core.dice import Weights, mapped
from pyrules.games.dancer.attack import Attack, prepare, throw_pool
from pyrules.games.dancer.model.scenario import Combatant, DancerScenario
from pyrules.games.dancer.odds import rolls
from pyrules.games.dancer.resolve import Outcome, outcome_key, resolve

CRIT = Measure("crit", "Crit", "inflict a critical injury", "inflicts a critical injury {} of the time")
STRESS = Measure("mean_stress", "Stress", "deal stress", "deals {} stress on average")
CRIT_BACK = Measure("crit_back", "Crit back", is_risk=True)
STRESS_BACK = Measure("mean_stress_back", "Stress back", is_risk=True)

_RISKS = (DOWN_BACK, DAMAGE_BACK, STRESS_BACK, CRIT_BACK)
GOALS = (
    Goal("down", (DOWN, DAMAGE, STRESS, CRIT, *_RISKS)),
    Goal("damage", (DAMAGE, STRESS, DOWN, CRIT, *_RISKS)),
    Goal("crit", (CRIT, DOWN, DAMAGE, STRESS, *_RISKS)),
)

Turn = AdvisedMove[DancerScenario]
# Damage and stress.
Loss = tuple[int, int]


class Toll(NamedTuple):
    """The distribution of what one side suffers. `no_crit` is the weight of the cases with no critical injury."""

    losses: Weights[Loss]
    no_crit: int

    def then(self, later: "Toll") -> "Toll":
        """Return the combined toll of this attack and an independent later one."""
        losses: dict[Loss, int] = defaultdict(int)
        for (damage, stress), weight in self.losses.items():
            for (more_damage, more_stress), later_weight in later.losses.items():
                losses[damage + more_damage, stress + more_stress] += weight * later_weight
        return Toll(losses, self.no_crit * later.no_crit)

    def figures(self, victim: Combatant) -> Iterable[Fraction]:
        """Return the chance of down, the average damage and stress, and the chance of a critical injury."""
        total = sum(self.losses.values())
        losses = self.losses.items()
        sums = (
            sum(weight for loss, weight in losses if victim.is_broken_by(*loss)),
            sum(damage * weight for (damage, _), weight in losses),
            sum(stress * weight for (_, stress), weight in losses),
            total - self.no_crit,
        )
        return (Fraction(part, total) for part in sums)


def assess(move: Turn) -> Option[DancerScenario]:
    """Return the turn with the exact figures of all its attacks together."""
    scenario = move.attacks[0]
    target, attacker = tolls(move.attacks)
    values = (*target.figures(scenario.target), *attacker.figures(scenario.attacker))
    return Option(move, dict(zip((DOWN, DAMAGE, STRESS, CRIT, *_RISKS), values, strict=True)))


def tolls(attacks: Iterable[DancerScenario]) -> tuple[Toll, Toll]:
    """Return what the target suffers from these independent attacks, and what the attacker suffers."""
    on_target, on_attacker = zip(*map(_tolls_of_one, attacks), strict=True)
    return reduce(Toll.then, on_target), reduce(Toll.then, on_attacker)


@lru_cache(maxsize=128)
def _known_outcomes(_key: Hashable) -> dict[tuple[int, int], Outcome]:
    """Return the outcomes found so far for attacks with that key, by both sides' sixes."""
    return {}


def _outcomes(attack: Attack) -> Iterator[tuple[Outcome, int]]:
    """Yield each roll's outcome and weight. Many attacks differ only in their dice, so they share their outcomes."""
    known = _known_outcomes(outcome_key(attack))
    for sixes, weight in rolls(attack):
        if sixes not in known:
            known[sixes] = resolve(attack, *sixes)
        yield known[sixes], weight


@lru_cache(maxsize=32)
def _tolls_of_one(scenario: DancerScenario) -> tuple[Toll, Toll]:
    attack = prepare(scenario)
    possible = list(_outcomes(attack))
    if scenario.weapon.explodes:
        lands, throws = throw_pool(scenario).chance().as_integer_ratio()
        stray = resolve(attack, 0), (throws - lands) * sum(weight for _, weight in possible)
        possible = [*((outcome, weight * lands) for outcome, weight in possible), stray]
    return (
        Toll(
            mapped(lambda outcome: (outcome.damage, outcome.stress), possible),
            sum(weight for outcome, weight in possible if not outcome.crit),
        ),
        Toll(
            mapped(lambda outcome: (outcome.damage_back, outcome.stress_back), possible),
            sum(weight for outcome, weight in possible if not outcome.crit_back),
        ),
    )
