"""Where autofire beats three quick shots, by the shooter's pool and the target's armour."""

from collections import Counter
from itertools import product

from pyrules.common.moves import objection
from pyrules.contracts.adviser import Cell, Finding, Grid, Question
from pyrules.contracts.measures import Goal
from pyrules.core.fields import LIMIT
from pyrules.core.records import evolve
from pyrules.core.work import Work, each
from pyrules.games.dancer.advice.figures import Turn, assess
from pyrules.games.dancer.advice.turns import turn
from pyrules.games.dancer.attack import attack_pool, check
from pyrules.games.dancer.model.gear import Range
from pyrules.games.dancer.model.scenario import (
    Action,
    DancerScenario,
    SpendPlan,
    with_attack,
    with_attacker,
    with_target,
)
from pyrules.games.dancer.rules.actions import ATTACK_POINTS, POINTS_A_ROUND

REDUCTIONS_SHOWN = 5
POOLS_SHOWN = 10
SMALLEST_POOL = 3
AUTOFIRE, QUICK, TIE = "Auto", "Quick", "Tie"


def autofire_or_quick(question: Question[DancerScenario]) -> Work[Finding]:
    scenario, notes = _where_both_are_legal(question.scenario)
    modifiers = _modifiers_by_pool(scenario)
    armour, own_pool = scenario.target.armour, _normal_pool(scenario)
    first = max(0, armour.dr - REDUCTIONS_SHOWN + 1)
    reductions = range(first, first + REDUCTIONS_SHOWN)

    def square(place: tuple[int, int]) -> Cell:
        pool, dr = place
        worn = armour if dr == armour.dr else evolve(armour, name="", notes="", dr=dr)
        cell = _contest(with_target(with_attacker(scenario, modifier=modifiers[pool]), armour=worn), question.goal)
        is_own = place == (own_pool, armour.dr) and scenario == question.scenario
        return cell._replace(mark="yours") if is_own else cell

    cells = yield from each(square, list(product(modifiers, reductions)))
    width = len(reductions)
    rows = [(str(pool), cells[row * width : (row + 1) * width]) for row, pool in enumerate(modifiers)]
    wins = Counter(cell.text for cell in cells)
    return Finding(
        f"Of these {len(cells)} cases, autofire wins {wins[AUTOFIRE]} and three quick shots win {wins[QUICK]}.",
        grid=Grid("Pool", "Armour's damage reduction", [str(dr) for dr in reductions], rows),
        notes=(
            "Each square names the winner and its lead: in chance (%), or else in average damage or stress.",
            f"The pool is that of a normal shot; yours is {own_pool}. Autofire can hit others too.",
            "Only the pool and the armour's reduction vary: its features, any cover and a shield all count.",
            *notes,
        ),
    )


def _where_both_are_legal(scenario: DancerScenario) -> tuple[DancerScenario, list[str]]:
    notes = []
    if scenario.attack.points_spent:
        scenario = with_attack(scenario, points_spent=0)
        notes.append("Both take a whole turn, so they are compared with no action point spent.")
    if scenario.attack.spend is SpendPlan.STRESS and _objection_to_quick(scenario, Range.CLOSE):
        scenario = with_attack(scenario, spend=SpendPlan.DAMAGE)
        notes.append("A quick shot cannot deal its damage as stress, so both are compared on damage.")
    if _objection_to_quick(scenario, scenario.attack.range):
        scenario = with_attack(scenario, range=Range.SHORT)
        notes.append("A quick shot cannot reach this far, so both are compared at short range.")
    return scenario, notes


def _objection_to_quick(scenario: DancerScenario, distance: Range) -> bool:
    return objection(check, with_attack(scenario, action=Action.QUICK, range=distance)) is not None


def _normal_pool(scenario: DancerScenario) -> int:
    return attack_pool(with_attack(scenario, action=Action.NORMAL)).size.amount


def _modifiers_by_pool(scenario: DancerScenario) -> dict[int, int]:
    """A run of pools that holds the shooter's own, each with the modifier that would give it."""
    own = _normal_pool(scenario)
    first = min(own, max(SMALLEST_POOL, own - POOLS_SHOWN + 1))
    modifiers = {pool: scenario.attacker.modifier + pool - own for pool in range(first, first + POOLS_SHOWN)}
    return {pool: modifier for pool, modifier in modifiers.items() if abs(modifier) <= LIMIT}


def _whole_turn_of(shot: DancerScenario) -> Turn:
    """Return the turn that repeats the shot as often as the action points and the weapon's uses allow."""
    shots = [shot] * (POINTS_A_ROUND // ATTACK_POINTS[shot.attack.action])
    return turn(*shots[: shot.weapon.uses])


def _contest(scenario: DancerScenario, goal: Goal) -> Cell:
    shots = [with_attack(scenario, action=action) for action in (Action.AUTOFIRE, Action.QUICK)]
    if any(objection(check, shot) for shot in shots):
        return Cell("Too many dice")
    autofire, quick = (assess(_whole_turn_of(shot)) for shot in shots)
    for measure in goal.order:
        if lead := autofire.figures[measure] - quick.figures[measure]:
            name, winner = (AUTOFIRE, autofire) if lead > 0 else (QUICK, quick)
            return Cell(name, f"by {measure.written(abs(lead))}", abs(lead), winner.move, heat=float(lead > 0))
    return Cell(TIE)
