"""The figures by which an attack is judged."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

from pyrules.contracts.adviser import AdvisedMove, Option
from pyrules.contracts.measures import DAMAGE, DAMAGE_BACK, DOWN, DOWN_BACK, HIT, HURT, Figures, Goal, Measure
from pyrules.core.dice import Weights
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario
from pyrules.games.excommunicatis.odds import outcomes, reload_chance
from pyrules.games.excommunicatis.resolve import AMOUNTS, CHANCES, Outcome

RELOAD = Measure("reload", "Reload", is_risk=True)
NET = Measure("mean_net_stress", "Net stress", "gain net stress", "nets {} stress on average, dealt less taken")

_RISKS = (DOWN_BACK, DAMAGE_BACK, RELOAD)
BY_DOWN = Goal("down", (DOWN, DAMAGE, *_RISKS, HIT))
BY_DAMAGE = Goal("damage", (DAMAGE, DOWN, *_RISKS, HIT))
BY_NET = Goal("net", (NET, DOWN, DAMAGE, *_RISKS, HIT))


def goals(scenario: ExcommunicatisScenario) -> Sequence[Goal]:
    return (BY_DOWN, BY_DAMAGE, BY_NET) if scenario.is_melee else (BY_DOWN, BY_DAMAGE)


def assess(move: AdvisedMove[ExcommunicatisScenario]) -> Option[ExcommunicatisScenario]:
    return Option(move, _planned_figures(*move.attacks))


@lru_cache(maxsize=32)
def _planned_figures(scenario: ExcommunicatisScenario) -> Figures:
    return {**figures_of(outcomes(scenario), in_melee=scenario.is_melee), RELOAD: reload_chance(scenario)}


def figures_of(possible: Weights[Outcome], *, in_melee: bool) -> Figures:
    total = sum(possible.values())

    def mean(figure: Callable[[Outcome], int]) -> Fraction:
        return Fraction(sum(figure(outcome) * weight for outcome, weight in possible.items()), total)

    dealt, taken = mean(AMOUNTS["damage"]), mean(AMOUNTS["damage_back"])
    return {
        DOWN: mean(CHANCES["down"]),
        DAMAGE: dealt,
        HURT: mean(CHANCES["hurt"]),
        HIT: mean(CHANCES["hit"]),
        DOWN_BACK: mean(CHANCES["down_back"]),
        DAMAGE_BACK: taken,
        **({NET: dealt - taken} if in_melee else {}),
        RELOAD: Fraction(),
    }
