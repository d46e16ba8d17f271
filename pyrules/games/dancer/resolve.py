"""The one function that says what an attack did, and the purchases that a scenario's plans make for it.

A roll calls `resolve` once, and the odds call it for every possible roll.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

import attrs

from pyrules.core.facts import Fact
from pyrules.core.records import values_except
from pyrules.games.dancer.attack import PreparedAttack
from pyrules.games.dancer.model.gear import Weapon
from pyrules.games.dancer.model.scenario import AttackOptions, Combatant, DefencePlan, SpendPlan
from pyrules.games.dancer.rules import armour, autofire
from pyrules.games.dancer.rules.spends import (
    INTIMIDATION,
    Purchases,
    Spend,
    after_parry,
    can_crit,
    counter_crit_cost,
    dealt,
    dealt_back,
)
from pyrules.games.dancer.text.notes import Note


class Choices(NamedTuple):
    """What the two sides do with their successes."""

    attacker: Purchases
    defender: Purchases
    # How much of autofire's damage is dealt as stress. None leaves it to the scenario's plan.
    as_stress: int | None = None


def planned_choices(attack: PreparedAttack, sixes: int, defence_sixes: int = 0) -> Choices:
    """Return both sides' planned purchases.

    [Ruling] The defender spends first, and the attacker chooses knowing that.
    """
    defender = planned_defence(attack, attack.defence.successes(defence_sixes) if attack.defence else 0)
    return Choices(planned_attack(attack, attack.pool.successes(sixes), defender[Spend.DECREASE]), defender)


def planned_defence(attack: PreparedAttack, successes: int) -> Purchases:
    """Return what the defender's plan buys with these successes."""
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


def planned_attack(attack: PreparedAttack, successes: int, decreases: int) -> Purchases:
    """Return what the attacker's plan buys with these successes, against that many parries."""
    plan, crit_cost = attack.scenario.attack.spend, attack.scenario.weapon.crit_cost
    successes = after_parry(attack, successes, decreases)
    bought: Purchases = Counter()
    if plan is SpendPlan.CRIT and crit_cost and can_crit(attack, successes, decreases):
        bought[Spend.CRIT] = 1
        successes -= crit_cost
    bought[Spend.INTIMIDATE if plan is SpendPlan.INTIMIDATE else Spend.DAMAGE] = successes
    return bought


AMOUNTS = ("damage", "stress", "damage_back", "stress_back")
CHANCES = ("hit", "crit", "down", "crit_back", "down_back", "crit_possible", "hurt")


@attrs.frozen(kw_only=True)
class Outcome:
    """What an attack did. `_back` is what the target does to the attacker."""

    damage: int
    stress: int
    damage_back: int
    stress_back: int
    hit: bool
    # Whether the target takes any damage or stress.
    hurt: bool
    crit: bool
    down: bool
    crit_back: bool
    down_back: bool
    # Whether the successes could have bought a critical injury, whatever they did buy.
    crit_possible: bool
    steps: tuple[Fact, ...] = attrs.field(eq=False)


def resolve(attack: PreparedAttack, sixes: int, defence_sixes: int = 0, choices: Choices | None = None) -> Outcome:
    """Return the outcome of those sixes. Without `choices`, the successes are spent by the scenario's plans."""
    scenario = attack.scenario
    choices = choices or planned_choices(attack, sixes, defence_sixes)
    steps = list(_rolls(attack, sixes, defence_sixes))

    successes = attack.pool.successes(sixes)
    left = after_parry(attack, successes, choices.defender[Spend.DECREASE])
    if left < successes:
        steps.append(Fact(Note.CANCELLED, successes - left))
    if not left:
        steps.append(Fact(Note.MISS))

    damage, stress = _harm_to_target(attack, choices, steps)
    damage_back, stress_back = _harm_to_attacker(attack, choices.defender, steps)
    down = scenario.target.is_broken_by(damage, stress)
    down_back = scenario.attacker.is_broken_by(damage_back, stress_back)
    steps += [Fact(note) for note, happened in ((Note.DOWN, down), (Note.DOWN_BACK, down_back)) if happened]
    return Outcome(
        damage=damage,
        stress=stress,
        damage_back=damage_back,
        stress_back=stress_back,
        hit=left > 0,
        hurt=damage + stress > 0,
        crit=choices.attacker[Spend.CRIT] > 0,
        down=down,
        crit_back=choices.defender[Spend.COUNTER_CRIT] > 0,
        down_back=down_back,
        crit_possible=can_crit(attack, left, choices.defender[Spend.DECREASE]),
        steps=tuple(steps),
    )


# The fields that are left out matter only to `prepare`, whose figures are in the key.
_weapon_values = values_except(Weapon, "name", "notes", "bonus", "die", "piercing", "range", "autofire", "light")
_target_values = values_except(Combatant, "armour")
_option_values = values_except(AttackOptions, "action")


def outcome_key(attack: PreparedAttack) -> Hashable:
    """Return a value that two attacks share only if the same sixes, spent by plan, give them equal outcomes."""
    scenario = attack.scenario
    added = sum(term.amount for term in attack.extra_damage) - attack.reduction.amount
    return (
        tuple((pool.is_desperate, pool.cancelled) for pool in (attack.pool, attack.defence) if pool),
        (added, attack.reduction_back.amount),
        (_weapon_values(scenario.weapon), _target_values(scenario.target), _option_values(scenario.attack)),
        (scenario.attacker, scenario.target_weapon, scenario.rulings),
    )


def _rolls(attack: PreparedAttack, sixes: int, defence_sixes: int) -> Iterator[Fact]:
    rolled = attack.pool.rolled_successes(sixes)
    yield Fact(Note.SUCCESSES, rolled)
    if rolled and attack.pool.cancelled:
        yield armour.animated(attack.pool.cancelled)
    if attack.defence:
        yield Fact(Note.DEFENCE_SUCCESSES, attack.defence.successes(defence_sixes))


def _harm_to_target(attack: PreparedAttack, choices: Choices, steps: list[Fact]) -> tuple[int, int]:
    bought = choices.attacker
    damage = stress = 0
    if bought[Spend.DAMAGE]:
        total = dealt(attack, bought[Spend.DAMAGE], choices.defender[Spend.DECREASE])
        stress = autofire.part_as_stress(attack.scenario, total.amount, choices.as_stress)
        damage = total.amount - stress
        steps += [attack.reduction, total] if attack.reduction.terms else [total]
        if stress and not attack.scenario.weapon.stun:
            steps.append(Fact(Note.AS_STRESS, stress))
    if fear := bought[Spend.INTIMIDATE] * INTIMIDATION:
        stress += fear
        steps.append(Fact(Note.INTIMIDATED, fear))
    if resisted := autofire.resisted(stress, autofire.resistance(attack.scenario)):
        stress -= resisted
        steps.append(Fact(Note.STRESS_RESISTED, resisted))
    if bought[Spend.CRIT]:
        steps.append(Fact(Note.CRIT))
    return damage, stress


def _harm_to_attacker(attack: PreparedAttack, bought: Purchases, steps: list[Fact]) -> tuple[int, int]:
    damage = stress = 0
    if bought[Spend.COUNTER]:
        total = dealt_back(attack)
        damage, stress = (0, total.amount) if attack.scenario.defending_weapon.stun else (total.amount, 0)
        steps += [attack.reduction_back, total] if attack.reduction_back.terms else [total]
    if fear := bought[Spend.INTIMIDATE] * INTIMIDATION:
        stress += fear
        steps.append(Fact(Note.INTIMIDATED_BACK, fear))
    if bought[Spend.COUNTER_CRIT]:
        steps.append(Fact(Note.COUNTER_CRIT))
    return damage, stress
