"""What an invoke would add to the best attack, and whether combat alignment is worth trying."""

from collections import Counter
from fractions import Fraction
from functools import cache

from pyrules.common.advice import altered, best_first, gain
from pyrules.contracts.adviser import AdvisedMove, Figures, Finding, Goal, Option, Question
from pyrules.core import dice
from pyrules.core.dice import Weights
from pyrules.core.fields import LIMIT
from pyrules.core.odds import percent
from pyrules.core.work import Work, map_in_steps
from pyrules.games.excommunicatis.advice.turns import RELOAD, assess, figures_of
from pyrules.games.excommunicatis.attack import prepare
from pyrules.games.excommunicatis.model.scenario import Alignment, ExcommunicatisScenario, with_attack
from pyrules.games.excommunicatis.odds import pass_chance
from pyrules.games.excommunicatis.resolve import Choices, Outcome, resolve
from pyrules.games.excommunicatis.rules.accessories import ALIGNMENT_TN, needs_alignment_roll
from pyrules.games.excommunicatis.rules.invokes import INVOKE_BONUS


def invoke(question: Question[ExcommunicatisScenario]) -> Work[Finding]:
    """Compare the best attack with and without one invoke."""
    best, goal = question.best, question.goal
    bonus, either = yield from _invoked(best.move.attacks[0], goal)
    plain, with_bonus, with_either = (
        Option(AdvisedMove(label, attacks), {**figures, RELOAD: best.figures[RELOAD]})
        for label, attacks, figures in (
            ("No invoke", best.move.attacks, best.figures),
            (f"Always +{INVOKE_BONUS}", (), bonus),
            (f"+{INVOKE_BONUS} or a reroll, whichever is better", (), either),
        )
    )
    return Finding(
        f"One invoke {gain(goal, plain, with_either)}.",
        (plain, with_bonus, with_either),
        notes=(f"The figures are for {best.move.label.lower()}. You choose once both sides have rolled.",),
    )


def _invoked(scenario: ExcommunicatisScenario, goal: Goal) -> Work[tuple[Figures, Figures]]:
    """Return the figures if the invoke is always the bonus, and if it is the reroll whenever that promises more."""
    passing = pass_chance(scenario, ALIGNMENT_TN) if needs_alignment_roll(scenario) else 1
    # The alignment roll is secret, so the choice cannot depend on it.
    alignments = {True: passing.numerator, False: passing.denominator - passing.numerator}
    attacks = [(prepare(scenario, alignment_passed=passed), weight) for passed, weight in alignments.items() if weight]
    attacker, target = attacks[0][0].attacker, attacks[0][0].target
    fresh_dice = dice.fate(attacker.coloured_dice)

    @cache
    def after(lead: int, invokes: int) -> Weights[Outcome]:
        return _blend([({resolve(attack, lead, 0, Choices(invokes)): 1}, weight) for attack, weight in attacks])

    @cache
    def with_bonus(lead: int) -> Weights[Outcome]:
        # Scaled to weigh as much as the results of a reroll.
        return _blend([(after(lead, 1), sum(fresh_dice.values()))])

    def score(possible: Weights[Outcome]) -> tuple[Fraction, ...]:
        return goal.score(figures_of(possible, in_melee=scenario.is_melee))

    def against(theirs: int) -> tuple[Weights[Outcome], Weights[Outcome]]:
        rerolled = _blend([(after(own - theirs, 0), weight) for own, weight in fresh_dice.items()])
        bonus = [(with_bonus(own - theirs), weight) for own, weight in attacker.totals().items()]
        worth = score(rerolled)
        return _blend(bonus), _blend([(rerolled if worth > score(kept) else kept, weight) for kept, weight in bonus])

    their_rolls = target.totals()
    by_their_roll = yield from map_in_steps(against, list(their_rolls))
    always, either = (
        figures_of(_blend(list(zip(plan, their_rolls.values(), strict=True))), in_melee=scenario.is_melee)
        for plan in zip(*by_their_roll, strict=True)
    )
    return always, either


def _blend(parts: list[tuple[Weights[Outcome], int]]) -> Weights[Outcome]:
    blended: Counter[Outcome] = Counter()
    for possible, weight in parts:
        for outcome, share in possible.items():
            blended[outcome] += share * weight
    return blended


def alignment(question: Question[ExcommunicatisScenario]) -> Work[Finding]:
    """Find whether it pays to try to align an accessory in combat."""
    goal, move, options = question.goal, question.best.move, question.scenario.attack
    unaided = assess(altered(move, "No accessory", with_attack, alignment=Alignment.ALIGNED, accessory_bonus=0))
    odds = f"The secret roll passes {percent(pass_chance(question.scenario, ALIGNMENT_TN))} of the time."
    notes = (f"The figures are for {move.label.lower()}, this round only.", odds)

    def trying(bonus: int) -> Option[ExcommunicatisScenario]:
        return assess(altered(move, "Try to align it", with_attack, alignment=Alignment.COMBAT, accessory_bonus=bonus))

    def pays(option: Option[ExcommunicatisScenario]) -> bool:
        return goal.score(option.figures) > goal.score(unaided.figures)

    if not options.accessory_bonus:
        for bonus in range(1, LIMIT + 1):
            yield bonus / LIMIT
            if pays(trying(bonus)):
                return Finding(f"It pays for an accessory that gives +{bonus} or more.", notes=notes)
        return Finding("No accessory would make it pay for this shot.", notes=notes)
    tried = trying(options.accessory_bonus)
    misaligned = assess(altered(move, "Fire misaligned", with_attack, alignment=Alignment.MISALIGNED))
    return Finding(
        f"{'Yes' if pays(tried) else 'No'}: against going without the accessory, trying {gain(goal, unaided, tried)}.",
        best_first((unaided, tried, misaligned), goal),
        notes=notes,
    )
