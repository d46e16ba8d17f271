"""The one function that says what an attack did. Rolls call it once, and odds for every possible roll."""

from collections.abc import Iterator

import attrs

from pyrules.core.facts import Fact, tally
from pyrules.games.dancer.attack import Attack
from pyrules.games.dancer.model.scenario import SpendPlan
from pyrules.games.dancer.spends import Choices, Purchases, Spend, planned_choices
from pyrules.games.dancer.text.notes import Note

AMOUNTS = ("damage", "stress", "damage_back", "stress_back")
CHANCES = ("hit", "crit", "down", "crit_back", "down_back", "crit_possible")


@attrs.frozen(kw_only=True)
class Outcome:
    """`_back` is what the target does to the attacker."""

    damage: int
    stress: int
    damage_back: int
    stress_back: int
    hit: bool
    crit: bool
    down: bool
    crit_back: bool
    down_back: bool
    # Whether the successes could have bought a critical injury, whatever they did buy.
    crit_possible: bool
    steps: tuple[Fact, ...] = attrs.field(eq=False)


def resolve(attack: Attack, sixes: int, defence_sixes: int = 0, choices: Choices | None = None) -> Outcome:
    """Without `choices`, the successes are spent by the scenario's plans."""
    scenario = attack.scenario
    choices = choices or planned_choices(attack, sixes, defence_sixes)
    steps = list(_rolls(attack, sixes, defence_sixes))

    successes = attack.pool.successes(sixes)
    left = attack.successes_after_parry(successes, choices.defender[Spend.DECREASE])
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
        crit=choices.attacker[Spend.CRIT] > 0,
        down=down,
        crit_back=choices.defender[Spend.COUNTER_CRIT] > 0,
        down_back=down_back,
        crit_possible=attack.can_crit(left, choices.defender[Spend.DECREASE]),
        steps=tuple(steps),
    )


def dealt(attack: Attack, successes: int, decreases: int = 0) -> Fact:
    """What that many successes on damage deal, before it is split into damage and stress."""
    weapon = attack.scenario.weapon
    return tally(
        Note.STRESS if weapon.stun else Note.DAMAGE,
        Fact(Note.BASE_DAMAGE, weapon.damage),
        Fact(Note.AUTOFIRE_DAMAGE, attack.autofire_damage),
        Fact(Note.FURTHER_SUCCESSES, successes - 1),
        Fact(Note.NET_REDUCTION, -attack.reduction.amount),
        Fact(Note.PARRIED, -attack.parried_damage(decreases)),
        floor=0,
    )


def dealt_back(attack: Attack) -> Fact:
    weapon = attack.scenario.defending_weapon
    return tally(
        Note.COUNTER_STRESS if weapon.stun else Note.COUNTER_DAMAGE,
        Fact(Note.BASE_DAMAGE, weapon.damage),
        Fact(Note.NET_REDUCTION, -attack.reduction_back.amount),
        floor=0,
    )


def _rolls(attack: Attack, sixes: int, defence_sixes: int) -> Iterator[Fact]:
    rolled = attack.pool.rolled_successes(sixes)
    yield Fact(Note.SUCCESSES, rolled)
    if rolled and attack.pool.against_animate:
        yield Fact(Note.ANIMATE)
    if attack.defence:
        yield Fact(Note.DEFENCE_SUCCESSES, attack.defence.successes(defence_sixes))


def _harm_to_target(attack: Attack, choices: Choices, steps: list[Fact]) -> tuple[int, int]:
    bought = choices.attacker
    damage = stress = 0
    if bought[Spend.DAMAGE]:
        total = dealt(attack, bought[Spend.DAMAGE], choices.defender[Spend.DECREASE])
        stress = part_as_stress(attack, total.amount, choices.as_stress)
        damage = total.amount - stress
        steps += [attack.reduction, total] if attack.reduction.terms else [total]
        if stress and not attack.scenario.weapon.stun:
            steps.append(Fact(Note.AS_STRESS, stress))
    if bought[Spend.INTIMIDATE]:
        stress += bought[Spend.INTIMIDATE]
        steps.append(Fact(Note.INTIMIDATED, bought[Spend.INTIMIDATE]))
    if resisted := min(attack.stress_resistance, max(0, stress - 1)):
        stress -= resisted
        steps.append(Fact(Note.STRESS_RESISTED, resisted))
    if bought[Spend.CRIT]:
        steps.append(Fact(Note.CRIT))
    return damage, stress


def part_as_stress(attack: Attack, total: int, chosen: int | None) -> int:
    scenario = attack.scenario
    if scenario.weapon.stun:
        return total
    if chosen is None:
        return total if scenario.attack.spend is SpendPlan.STRESS else 0
    return min(chosen, total) if scenario.attack.action.is_automatic else 0


def _harm_to_attacker(attack: Attack, bought: Purchases, steps: list[Fact]) -> tuple[int, int]:
    damage = stress = 0
    if bought[Spend.COUNTER]:
        total = dealt_back(attack)
        damage, stress = (0, total.amount) if attack.scenario.defending_weapon.stun else (total.amount, 0)
        steps += [attack.reduction_back, total] if attack.reduction_back.terms else [total]
    if bought[Spend.INTIMIDATE]:
        stress += bought[Spend.INTIMIDATE]
        steps.append(Fact(Note.INTIMIDATED_BACK, bought[Spend.INTIMIDATE]))
    if bought[Spend.COUNTER_CRIT]:
        steps.append(Fact(Note.COUNTER_CRIT))
    return damage, stress
