"""Dancer's odds: `resolve` over every possible roll, with the factors behind them."""

from collections.abc import Iterator

from pyrules.core.dice import Weights, mapped, pairs
from pyrules.core.facts import Fact, explain
from pyrules.core.odds import Odds, chance_of, distributions, percent
from pyrules.games.dancer.attack import PreparedAttack, prepare, throw_pool
from pyrules.games.dancer.model.scenario import DancerScenario, DefencePlan, Parry, Pray, SpendPlan
from pyrules.games.dancer.resolve import AMOUNTS, CHANCES, Outcome, resolve
from pyrules.games.dancer.rules import armour, autofire
from pyrules.games.dancer.rules.dice import Pool, named, scale_in_words
from pyrules.games.dancer.rules.spends import counter_crit_cost, crit_gate, damage_for_crit, dealt, dealt_back
from pyrules.games.dancer.text.notes import PHRASES, Note


def outcomes(attack: PreparedAttack) -> Weights[Outcome]:
    """Return every possible outcome of the attack, with its weight."""
    return mapped(lambda sixes: resolve(attack, *sixes), rolls(attack))


def rolls(attack: PreparedAttack) -> Iterator[tuple[tuple[int, int], int]]:
    """Yield every possible pair of the attacker's sixes and the defender's, with its weight."""
    return pairs(attack.pool.final_sixes(), attack.defence.final_sixes() if attack.defence else {0: 1})


def odds(scenario: DancerScenario) -> Odds:
    """Return the exact odds of the attack. Raises ImpossibleError if the rules forbid it."""
    attack = prepare(scenario)
    possible = outcomes(attack)
    return Odds(
        {name: chance_of(name, possible) for name in CHANCES},
        distributions(AMOUNTS, possible),
        explain(_factors(attack), PHRASES),
    )


def _factors(attack: PreparedAttack) -> Iterator[Fact]:
    scenario, target = attack.scenario, attack.scenario.target
    as_stress = scenario.weapon.stun or scenario.attack.spend in (SpendPlan.STRESS, SpendPlan.INTIMIDATE)
    yield from _pool_factors(attack.pool, Note.DESPERATION, Note.PRAYS)
    if scenario.weapon.explodes:
        throw = throw_pool(scenario)
        yield Fact(Note.CAUGHT, detail=percent(throw.chance())) if attack.pool.dice else Fact(Note.SAFE)
        dice = "A desperation roll" if throw.is_desperate else named(throw.sides)
        yield throw.size._replace(note=Note.THROW_POOL, detail=dice)
    if attack.pool.big or (attack.defence and attack.defence.big):
        yield Fact(Note.BIG_DICE, detail=scale_in_words(scenario.rulings.big_dice))
    if attack.pool.cancelled:
        yield armour.animated(attack.pool.cancelled)
    yield from _spending_factors(attack, as_stress=as_stress)
    if attack.defence:
        yield from _pool_factors(attack.defence, Note.DEFENCE_DESPERATION, Note.DEFENDER_PRAYS)
        yield from _defence_factors(attack)
    if as_stress and (talent := autofire.resistance(scenario)):
        yield Fact(Note.STRESS_RESISTANCE, talent)
    if not as_stress or not target.hit_points:
        yield Fact(Note.HIT_POINTS, target.hit_points)
    if as_stress or not target.mind_points:
        yield Fact(Note.MIND_POINTS, target.mind_points)


def _pool_factors(pool: Pool, desperation: Note, prayer: Note) -> Iterator[Fact]:
    yield pool.stated
    if pool.is_desperate:
        yield Fact(desperation)
    if pool.roller.pray is not Pray.NEVER:
        when = "every time" if pool.roller.pray is Pray.ALWAYS else "with no success"
        yield Fact(prayer, detail=f"{when}: {'successes' if pool.big else 'sixes'} stay")
        if pool.roller.prayer_bonus:
            yield Fact(Note.PRAYER_DICE, pool.roller.prayer_bonus)


def _spending_factors(attack: PreparedAttack, *, as_stress: bool) -> Iterator[Fact]:
    plan, crit_cost = attack.scenario.attack.spend, attack.scenario.weapon.crit_cost
    if plan is SpendPlan.INTIMIDATE:
        yield Fact(Note.ALL_ON_INTIMIDATE)
    else:
        if attack.reduction.terms:
            yield attack.reduction
        yield dealt(attack, 1)._replace(note=Note.FIRST_SUCCESS_STRESS if as_stress else Note.FIRST_SUCCESS)
    yield Fact(Note.NO_CRIT) if crit_cost is None else Fact(Note.CRIT_NEEDS, crit_gate(attack) + crit_cost)


def _defence_factors(attack: PreparedAttack) -> Iterator[Fact]:
    scenario, crit_cost = attack.scenario, counter_crit_cost(attack)
    yield Fact(Note.PARRY_TAKES_DAMAGE if scenario.rulings.parry is Parry.DAMAGE else Note.PARRY_TAKES_SUCCESS)
    if scenario.attack.defence is DefencePlan.PARRY:
        return
    if attack.reduction_back.terms:
        yield attack.reduction_back
    yield dealt_back(attack)
    if scenario.attack.defence is DefencePlan.COUNTER_CRIT:
        ruled_out = Fact(Note.NO_COUNTER_CRIT, detail=damage_for_crit(scenario.rulings))
        yield ruled_out if crit_cost is None else Fact(Note.COUNTER_CRIT_NEEDS, 1 + crit_cost)
    if scenario.defending_weapon.stun:
        yield Fact(Note.ATTACKER_MIND_POINTS, scenario.attacker.mind_points)
    else:
        yield Fact(Note.ATTACKER_HIT_POINTS, scenario.attacker.hit_points)
