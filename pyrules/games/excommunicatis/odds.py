"""Excommunicatis's odds: `resolve` over every possible roll, with the factors behind them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial

from pyrules.core import dice
from pyrules.core.dice import Weights, mapped, pairs
from pyrules.core.facts import Fact, explain
from pyrules.core.odds import Odds, chance_of, distributions, percent
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.attack import Contestant, PreparedAttack, prepare, stance_ratings
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.model.scenario import Combatant, ExcommunicatisScenario
from pyrules.games.excommunicatis.resolve import AMOUNTS, CHANCES, Outcome, resolve
from pyrules.games.excommunicatis.rules import melee
from pyrules.games.excommunicatis.rules.absorbing import most_absorbed
from pyrules.games.excommunicatis.rules.accessories import ALIGNMENT_TN, MISALIGNED_TN, needs_alignment_roll
from pyrules.games.excommunicatis.rules.four_outcomes import passes, tie_hits
from pyrules.games.excommunicatis.rules.multiple_weapons import unbalanced
from pyrules.games.excommunicatis.rules.reloading import reload_tn
from pyrules.games.excommunicatis.rules.resolving_attacks import Hit
from pyrules.games.excommunicatis.text.notes import PHRASES, Note


def outcomes(scenario: ExcommunicatisScenario) -> Weights[Outcome]:
    """Return every possible outcome of the attack, with its weight."""
    attack = prepare(scenario)
    if not needs_alignment_roll(scenario):
        return mapped(partial(resolve, attack), leads(attack).items())
    attacks = {True: attack, False: prepare(scenario, alignment_passed=False)}
    rolls = pairs(_passes(scenario.attacker.shoot, ALIGNMENT_TN), leads(attack))
    return mapped(lambda roll: resolve(attacks[roll[0]], roll[1]), rolls)


def leads(attack: PreparedAttack) -> Weights[int]:
    """Return the distribution of the attacker's dice less the target's. The outcome depends on nothing else."""
    return _leads(attack.attacker, attack.target)


def leads_by_stances(attack: PreparedAttack) -> list[list[Weights[int]]]:
    """Return a blow's `leads` for each of the attacker's stances against each of the target's.

    A stance changes the dice, and nothing after them.
    """
    scenario = attack.scenario
    owns, theirs = ([evolve(side, stance=each) for each in Stance] for side in (scenario.attacker, scenario.target))

    def between(attacker: Combatant, target: Combatant) -> Weights[int]:
        ahead, behind = stance_ratings(scenario, attacker, target)
        return _leads(attack.attacker._replace(stance=ahead), attack.target._replace(stance=behind))

    return [[between(own, other) for other in theirs] for own in owns]


def _leads(attacker: Contestant, target: Contestant) -> Weights[int]:
    return _differences(tuple(attacker.totals().items()), tuple(target.totals().items()))


@cache
def _differences(own: tuple[tuple[int, int], ...], theirs: tuple[tuple[int, int], ...]) -> Weights[int]:
    return mapped(lambda totals: totals[0] - totals[1], pairs(dict(own), dict(theirs)))


def odds(scenario: ExcommunicatisScenario) -> Odds:
    """Return the exact odds of the attack. Raises ImpossibleError if the rules forbid it."""
    possible = outcomes(scenario)
    chances = {name: chance_of(name, possible) for name in CHANCES}
    return Odds(
        {**chances, "reload": reload_chance(scenario)},
        distributions(AMOUNTS, possible),
        explain(_factors(prepare(scenario)), PHRASES),
    )


def reload_chance(scenario: ExcommunicatisScenario) -> Fraction:
    """Return the chance that the attack's reload roll fails."""
    if not scenario.weapon.is_firearm:
        return Fraction()
    return 1 - pass_chance(scenario, reload_tn(scenario).amount)


def pass_chance(scenario: ExcommunicatisScenario, tn: int) -> Fraction:
    """Return the chance that the attacker passes a roll of bare Shoot."""
    results = _passes(scenario.attacker.shoot, tn)
    return Fraction(results.get(True, 0), sum(results.values()))


@lru_cache(maxsize=64)
def _passes(skill: int, tn: int) -> Weights[bool]:
    return mapped(lambda total: passes(skill, total, tn), dice.fate().items())


def _factors(attack: PreparedAttack) -> Iterator[Fact]:
    scenario = attack.scenario
    yield attack.attacker.bonus
    yield attack.target.bonus
    if scenario.is_melee:
        yield stance_fact(attack)
    if needs_alignment_roll(scenario):
        yield Fact(Note.COMBAT_ALIGNMENT, MISALIGNED_TN, percent(pass_chance(scenario, ALIGNMENT_TN)))
    yield from unbalanced("attacker", scenario.attacker, scenario.weapon)
    if tie_hits(scenario):
        yield Fact(Note.TIE_HITS)
    yield from _narrowest(Note.NARROWEST_HIT, attack.hit)
    yield Fact(Note.ABSORBS, attack.most_absorbed)
    if scenario.target.mob > 1:
        yield Fact(Note.WHOLE_MOB, scenario.target.mob)
    if scenario.weapon.hits_a_zone:
        yield Fact(Note.AREA)
    if scenario.weapon.is_firearm:
        yield reload_tn(scenario)
    if scenario.is_melee:
        yield from unbalanced("target", scenario.target, melee.guard(scenario.target_weapon))
        yield from _narrowest(Note.NARROWEST_HIT_BACK, attack.hit_back)
        yield Fact(Note.ATTACKER_ABSORBS, most_absorbed(scenario.attacker))


def stance_fact(attack: PreparedAttack) -> Fact:
    """Return the fact that says whose stance wins, and what that gives."""
    for side, reroll in ((attack.attacker, Note.ATTACKER_REROLL), (attack.target, Note.TARGET_REROLL)):
        if side.stance:
            return Fact(reroll, detail=side.stance.detail) if side.may_reroll else side.stance
    return Fact(Note.SAME_STANCE, detail=attack.scenario.attacker.stance.title())


def _narrowest(note: Note, hit: Hit) -> Iterator[Fact]:
    main, *rest = hit.steps(Fact(Note.SHIFTS, 1))
    yield main._replace(note=note)
    yield from rest
