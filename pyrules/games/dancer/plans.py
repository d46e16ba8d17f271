"""What a scenario's plans buy with each side's successes."""

from collections import Counter
from typing import NamedTuple

from pyrules.games.dancer.attack import Attack
from pyrules.games.dancer.model.scenario import DefencePlan, SpendPlan
from pyrules.games.dancer.rules.spends import Purchases, Spend, after_parry, can_crit, counter_crit_cost


class Choices(NamedTuple):
    """What the two sides do with their successes."""

    attacker: Purchases
    defender: Purchases
    # How much of autofire's damage is dealt as stress. None leaves it to the scenario's plan.
    as_stress: int | None = None


def planned_choices(attack: Attack, sixes: int, defence_sixes: int = 0) -> Choices:
    """Both sides' purchases. [Ruling] The defender spends first, and the attacker chooses knowing that."""
    defender = planned_defence(attack, attack.defence.successes(defence_sixes) if attack.defence else 0)
    return Choices(planned_attack(attack, attack.pool.successes(sixes), defender[Spend.DECREASE]), defender)


def planned_defence(attack: Attack, successes: int) -> Purchases:
    plan, crit_cost = attack.scenario.attack.defence, counter_crit_cost(attack)
    bought: Purchases = Counter()
    if successes and plan in (DefencePlan.COUNTER, DefencePlan.COUNTER_CRIT):
        bought[Spend.COUNTER] = 1
        successes -= 1
    if plan is DefencePlan.COUNTER_CRIT and crit_cost is not None and successes >= crit_cost:
        bought[Spend.COUNTER_CRIT] = 1
        successes -= crit_cost
    bought[Spend.DECREASE] = successes
    return bought


def planned_attack(attack: Attack, successes: int, decreases: int) -> Purchases:
    plan, crit_cost = attack.scenario.attack.spend, attack.scenario.weapon.crit_cost
    successes = after_parry(attack, successes, decreases)
    bought: Purchases = Counter()
    if plan is SpendPlan.CRIT and crit_cost and can_crit(attack, successes, decreases):
        bought[Spend.CRIT] = 1
        successes -= crit_cost
    bought[Spend.INTIMIDATE if plan is SpendPlan.INTIMIDATE else Spend.DAMAGE] = successes
    return bought
