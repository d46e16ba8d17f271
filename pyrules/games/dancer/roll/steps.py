"""The rolls that a scenario offers, and the steps in words by which the table takes one further."""

from collections.abc import Sequence
from functools import partial
from random import Random

from pyrules.contracts.rolling import ATTACK, BOTH, STALE_STEP, Rolling, RollKind, Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import LIMIT, whole_number
from pyrules.games.dancer.model.scenario import DancerScenario
from pyrules.games.dancer.roll.attack_roll import AttackRoll, start, with_defence
from pyrules.games.dancer.roll.checks import Escape, SkillRoll, Throw
from pyrules.games.dancer.roll.hands import Contest

_USUAL_DICE = 5


def kinds(scenario: DancerScenario) -> dict[str, RollKind]:
    """Return the scenario's rolls, and a bare pool for any skill."""
    return {**_attacks(scenario), "skill": RollKind("Skill", partial(SkillRoll.bare, _USUAL_DICE))}


def _attacks(scenario: DancerScenario) -> dict[str, RollKind]:
    """Return the attack's rolls. A melee can be rolled with or without a defence, whatever its odds assume."""
    if scenario.weapon.explodes:
        throw = RollKind("Throw", partial(Throw.of, scenario))
        return {"throw": throw, ATTACK: RollKind("Blast", partial(start, scenario))}
    if not scenario.is_melee:
        return {ATTACK: RollKind("Attack", partial(start, scenario))}
    found = {}
    for defends, key, label in ((False, "undefended", "No defence"), (True, "defended", "Defended")):
        kind = RollKind(label, partial(start, with_defence(scenario, defends=defends)))
        found[ATTACK if defends == scenario.is_defended else key] = kind
    return {**found, "escape": RollKind("Break a pin", partial(Escape.between, scenario.target, scenario.attacker))}


def next_target(roll: Rolling, scenario: DancerScenario | None = None) -> AttackRoll | None:
    """Return a burst's roll against its next target, or None if it has no more."""
    return roll.next_target(scenario) if isinstance(roll, AttackRoll) else None


def due_from(roll: Rolling) -> list[Who]:
    """Return who has yet to roll for an injury."""
    return [who for who in Who if roll.injury_rolls_left(who)] if isinstance(roll, AttackRoll) else []


def commitment(roll: Rolling) -> str:
    """Return nothing, as no Dancer roll has a secret."""
    return ""


def take_step(roll: Rolling, step: Sequence[str], random: Random) -> Rolling:
    """Return the roll after a step, which is a verb, a side and perhaps a value."""
    if not (isinstance(roll, Contest) and len(step) > 1 and step[1] in BOTH):
        raise ImpossibleError(STALE_STEP)
    verb, who, rest = step[0], Who(step[1]), step[2:]
    match roll, verb, rest:
        case _, "sixes", [sixes] if who in roll.hands:
            return roll.enter(who, whole_number(sixes))
        case _, "pray", [] if who in roll.hands:
            return roll.pray(who) if roll.hands[who].is_physical else roll.pray(who).rolled(random, {who})
        case Escape() as escape, "force", [by]:
            return escape.with_force(who, min(max(escape.forces[who] + whole_number(by), 0), LIMIT))
        case SkillRoll(is_bare=True) as bare, "size", [by]:
            sizes = (bare.size(each) + (whole_number(by) if each is who else 0) for each in Who)
            return SkillRoll.bare(*(min(max(size, 0), LIMIT) for size in sizes))
    if isinstance(roll, AttackRoll) and roll.is_decided:
        return _spend(roll, who, [verb, *rest], random)
    raise ImpossibleError(STALE_STEP)


def _spend(roll: AttackRoll, who: Who, step: Sequence[str], random: Random) -> AttackRoll:
    match step:
        case ["buy", spend] if spend in roll.budget(who).rows:
            return roll.buy(who, spend)
        case ["give-up", spend] if spend in roll.budget(who).rows:
            return roll.give_up(who, spend)
        case ["stress", by]:
            return roll.split(min(max(roll.as_stress + whole_number(by), 0), roll.splittable))
        case ["injure"]:
            return roll.roll_injuries(who, random)
        case ["injure", d66]:
            return roll.enter_injury(who, whole_number(d66), random)
        case ["keep", place]:
            return roll.keep_injury(who, whole_number(place))
    raise ImpossibleError(STALE_STEP)
