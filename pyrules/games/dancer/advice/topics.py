"""Dancer's advice topics: what a prayer would add, the target's best defence, and autofire against quick shots."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from pyrules.common.advice import altered, gain, objection
from pyrules.contracts.adviser import Cell, Finding, Goal, Grid, Question
from pyrules.core.fields import LIMIT
from pyrules.core.records import evolve
from pyrules.core.work import Work, map_in_steps
from pyrules.games.dancer.advice.turns import Turn, assess, defended_while_able, turn
from pyrules.games.dancer.attack import attack_pool, check
from pyrules.games.dancer.model.gear import Range
from pyrules.games.dancer.model.scenario import (
    Action,
    DancerScenario,
    DefencePlan,
    Pray,
    ShieldUse,
    SpendPlan,
    with_attack,
    with_attacker,
    with_target,
)
from pyrules.games.dancer.rules.actions import ATTACK_POINTS, POINTS_A_ROUND

_PRAYERS = {Pray.NEVER: "No prayer", Pray.ON_MISS: "Pray on a miss", Pray.ALWAYS: "Pray on every roll"}
_DEFENCES = {
    DefencePlan.PARRY: "Parrying",
    DefencePlan.COUNTER: "Counterattacking",
    DefencePlan.COUNTER_CRIT: "Counterattacking for a crit",
}


def prayer(question: Question[DancerScenario]) -> Work[Finding]:
    """Compare the best turn with and without prayer."""
    move = question.best.move
    never, on_miss, always = yield from map_in_steps(
        assess, [altered(move, label, with_attacker, pray=plan) for plan, label in _PRAYERS.items()]
    )
    every_time = question.scenario.attacker.pray is Pray.ALWAYS
    when, after = ("on every roll", always) if every_time else ("on a miss", on_miss)
    return Finding(
        f"Praying {when} {gain(question.goal, never, after)}.",
        (never, on_miss, always),
        notes=(f"The figures are for {move.label.lower()}. A prayer gives the GM a Darkness Point; an NPC pays one.",),
    )


def defence(question: Question[DancerScenario]) -> Work[Finding]:
    """Rank the target's defences against the best turn, the safest first."""
    goal, move = question.goal, question.best.move
    legal = [reply for reply in _replies(move) if not any(objection(check, attack) for attack in reply.attacks)]
    idle, *others = yield from map_in_steps(assess, legal)
    # Sorting is stable, so doing nothing stays first when nothing helps.
    options = sorted((idle, *others), key=lambda option: goal.score(option.figures))
    if options[0] is not idle:
        verdict = f"{options[0].move.label} is safest: it {gain(goal, idle, options[0])}."
    elif question.scenario.is_melee and not any(other.move.attacks[0].is_defended for other in others):
        verdict = "An unaware or pinned target cannot defend."
    else:
        verdict = "No defence makes a difference."
    return Finding(verdict, options, notes=tuple(_defence_notes(move)))


def _replies(move: Turn) -> Iterator[Turn]:
    scenario = move.attacks[0]
    shield = scenario.target.shield
    in_the_open = altered(move, "", with_target, shield_use=ShieldUse.ACTIVE) if shield else move
    idle = altered(in_the_open, "No defence", with_attack, defence=DefencePlan.NONE)
    yield idle
    if scenario.is_melee:
        for plan, label in _DEFENCES.items():
            yield defended_while_able(altered(in_the_open, label, with_attack, defence=plan))
    if shield:
        yield altered(idle, "Hiding behind the shield", with_target, shield_use=ShieldUse.COVER)


def _defence_notes(move: Turn) -> Iterator[str]:
    scenario = move.attacks[0]
    yield f"The figures are for the attacker's best turn, {move.label.lower()}. The safest for the target is first."
    if not scenario.is_melee:
        yield "A shot cannot be parried or countered."
        return
    yield "Each blow that is parried or countered costs the target an action point."
    if scenario.target.shield:
        yield "Hiding behind a shield helps only against shots; in melee it helps as part of a defence roll."


REDUCTIONS_SHOWN = 5
POOLS_SHOWN = 10
SMALLEST_POOL = 3
AUTOFIRE, QUICK, TIE = "Auto", "Quick", "Tie"


def autofire_or_quick(question: Question[DancerScenario]) -> Work[Finding]:
    """Compare autofire with three quick shots, over a grid of pools and armours."""
    scenario, notes = _where_both_are_legal(question.scenario)
    modifiers = _modifiers_by_pool(scenario)
    armour, own_pool = scenario.target.armour, _normal_pool(scenario)
    first = max(0, armour.dr - REDUCTIONS_SHOWN + 1)
    reductions = range(first, first + REDUCTIONS_SHOWN)

    def square(place: tuple[int, int]) -> Cell:
        pool, dr = place
        worn = armour if dr == armour.dr else evolve(armour, name="", notes="", dr=dr)
        cell = _compare_turns(
            with_target(with_attacker(scenario, modifier=modifiers[pool]), armour=worn), question.goal
        )
        is_own = place == (own_pool, armour.dr) and scenario == question.scenario
        return cell._replace(mark="yours") if is_own else cell

    cells = yield from map_in_steps(square, list(product(modifiers, reductions)))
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
    """Return a run of pools that holds the shooter's own, each with the modifier that would give it."""
    own = _normal_pool(scenario)
    first = min(own, max(SMALLEST_POOL, own - POOLS_SHOWN + 1))
    modifiers = {pool: scenario.attacker.modifier + pool - own for pool in range(first, first + POOLS_SHOWN)}
    return {pool: modifier for pool, modifier in modifiers.items() if abs(modifier) <= LIMIT}


def _whole_turn_of(shot: DancerScenario) -> Turn:
    """Return the turn that repeats the shot as often as the action points and the weapon's uses allow."""
    shots = [shot] * (POINTS_A_ROUND // ATTACK_POINTS[shot.attack.action])
    return turn(*shots[: shot.weapon.uses])


def _compare_turns(scenario: DancerScenario, goal: Goal) -> Cell:
    shots = [with_attack(scenario, action=action) for action in (Action.AUTOFIRE, Action.QUICK)]
    if any(objection(check, shot) for shot in shots):
        return Cell("Too many dice")
    autofire, quick = (assess(_whole_turn_of(shot)) for shot in shots)
    for measure in goal.order:
        if lead := autofire.figures[measure] - quick.figures[measure]:
            name, winner = (AUTOFIRE, autofire) if lead > 0 else (QUICK, quick)
            return Cell(name, f"by {measure.written(abs(lead))}", abs(lead), winner.move, heat=float(lead > 0))
    return Cell(TIE)
