"""The one function that says what an attack did. Rolls call it once, and odds for every possible roll."""

from collections.abc import Iterator

import attrs

from pyrules.core.facts import Fact
from pyrules.games.dancer.attack import Attack
from pyrules.games.dancer.plans import Choices, planned_choices
from pyrules.games.dancer.rules import armour, autofire
from pyrules.games.dancer.rules.spends import INTIMIDATION, Purchases, Spend, after_parry, can_crit, dealt, dealt_back
from pyrules.games.dancer.text.notes import Note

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


def resolve(attack: Attack, sixes: int, defence_sixes: int = 0, choices: Choices | None = None) -> Outcome:
    """What those sixes do. Without `choices`, the successes are spent by the scenario's plans."""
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


def _rolls(attack: Attack, sixes: int, defence_sixes: int) -> Iterator[Fact]:
    rolled = attack.pool.rolled_successes(sixes)
    yield Fact(Note.SUCCESSES, rolled)
    if rolled and attack.pool.cancelled:
        yield armour.animated(attack.pool.cancelled)
    if attack.defence:
        yield Fact(Note.DEFENCE_SUCCESSES, attack.defence.successes(defence_sixes))


def _harm_to_target(attack: Attack, choices: Choices, steps: list[Fact]) -> tuple[int, int]:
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


def _harm_to_attacker(attack: Attack, bought: Purchases, steps: list[Fact]) -> tuple[int, int]:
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
