"""What successes can buy, and what a scenario's plans buy with them."""

from collections import Counter
from enum import StrEnum, auto
from typing import NamedTuple

from pyrules.games.dancer.attack import Attack
from pyrules.games.dancer.model.scenario import DefencePlan, SpendPlan


class Spend(StrEnum):
    DAMAGE = auto()
    CRIT = auto()
    REROLL = auto()
    DECREASE = auto()
    COUNTER = auto()
    COUNTER_CRIT = auto()
    DISARM = auto()
    INTIMIDATE = auto()
    RAISE_INITIATIVE = auto()
    GRAPPLE = auto()
    KNOCK_BACK = auto()
    KNOCK_DOWN = auto()


# How many times each thing is bought.
Purchases = Counter[Spend]


class Choices(NamedTuple):
    """What the two sides do with their successes."""

    attacker: Purchases
    defender: Purchases
    # How much of autofire's damage is dealt as stress. None leaves it to the scenario's plan.
    as_stress: int | None = None


def planned_choices(attack: Attack, sixes: int, defence_sixes: int = 0) -> Choices:
    """The defender spends first, and the attacker chooses knowing that."""
    defender = planned_defence(attack, attack.defence.successes(defence_sixes) if attack.defence else 0)
    return Choices(planned_attack(attack, attack.pool.successes(sixes), defender[Spend.DECREASE]), defender)


def planned_defence(attack: Attack, successes: int) -> Purchases:
    plan, crit_cost = attack.scenario.attack.defence, attack.counter_crit_cost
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
    successes = attack.successes_after_parry(successes, decreases)
    bought: Purchases = Counter()
    if plan is SpendPlan.CRIT and crit_cost and attack.can_crit(successes, decreases):
        bought[Spend.CRIT] = 1
        successes -= crit_cost
    bought[Spend.INTIMIDATE if plan is SpendPlan.INTIMIDATE else Spend.DAMAGE] = successes
    return bought
