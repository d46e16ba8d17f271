"""How long the same attack, round after round, takes to put the target down."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from pyrules.common.advice import down_by_round
from pyrules.contracts.adviser import AdvisedMove, Rounds
from pyrules.core import dice
from pyrules.core.dice import Weights, mapped, pairs
from pyrules.core.facts import counted
from pyrules.core.work import Work
from pyrules.games.excommunicatis.model.gear import Mode
from pyrules.games.excommunicatis.model.scenario import Alignment, ExcommunicatisScenario, with_attack, with_target
from pyrules.games.excommunicatis.odds import outcomes
from pyrules.games.excommunicatis.rules import reloading
from pyrules.games.excommunicatis.rules.absorbing import Track, cheapest_on
from pyrules.games.excommunicatis.rules.accessories import Aligned, aligning, needs_alignment_roll
from pyrules.games.excommunicatis.rules.reloading import Supply


class Attacker(NamedTuple):
    """What earlier rounds leave behind for the next attack."""

    alignment: Alignment
    # The attacks that the weapon has left, if they are limited.
    uses: int | None
    sustained: bool = False
    supply: Supply = Supply()


State = tuple[Attacker, Track]


def rounds(move: AdvisedMove[ExcommunicatisScenario]) -> Work[Rounds]:
    """Compute the chance that the target is down by each round, if this attack is repeated."""
    scenario = move.attacks[0]
    options, target = scenario.attack, scenario.target

    @cache
    def stress(mob: int, alignment: Alignment, sustained: bool, quick_reload: bool) -> Weights[int]:
        attack = with_attack(scenario, alignment=alignment, sustained=sustained, quick_reload=quick_reload)
        return mapped(lambda outcome: outcome.damage, outcomes(with_target(attack, mob=mob)).items())

    def absorbed(free: Track, amount: int) -> Track | None:
        way = cheapest_on(free, amount, scenario.weapon.hits_a_zone)
        return None if way.taken_out else free.after(way)

    # A long stress track can be left in a million states, so only the latest are kept.
    @lru_cache(maxsize=512)
    def attacked(free: Track, alignment: Alignment, sustained: bool, quick_reload: bool) -> Weights[Track | None]:
        amounts = stress(free.mob, alignment, sustained, quick_reload)
        return mapped(lambda amount: absorbed(free, amount), amounts.items())

    @cache
    def sights(alignment: Alignment) -> Weights[tuple[Alignment, Alignment]]:
        return _alignments(with_attack(scenario, alignment=alignment))

    @cache
    def after_attacking(attacker: Attacker, alignment: Alignment) -> Weights[Attacker]:
        return _after_attacking(scenario, attacker._replace(alignment=alignment))

    def play_round(state: State) -> list[tuple[State | None, int]]:
        attacker, free = state
        if attacker.uses == 0:
            return [(state, 1)]
        if not attacker.supply.can_fire:
            return [((attacker._replace(supply=attacker.supply.after_waiting()), free), 1)]
        return [
            (left and (following, left), weight * share)
            for (now, later), share in sights(attacker.alignment).items()
            for (left, following), weight in pairs(
                attacked(free, now, attacker.sustained, attacker.supply.quick_reload), after_attacking(attacker, later)
            )
        ]

    attacker = Attacker(
        options.alignment, scenario.weapon.uses, options.sustained, Supply(quick_reload=options.quick_reload)
    )
    start = attacker, Track.of(target)
    return down_by_round(start, play_round, tuple(_assumptions(scenario)))


def _alignments(scenario: ExcommunicatisScenario) -> Weights[tuple[Alignment, Alignment]]:
    """Return the accessory as it is for this round's shot, and at the start of the next round."""
    if not needs_alignment_roll(scenario):
        return {(scenario.attack.alignment, scenario.attack.alignment): 1}
    leaves = {
        Aligned.MISALIGNED: (Alignment.MISALIGNED, Alignment.COMBAT),
        Aligned.FOR_THE_ROUND: (Alignment.ALIGNED, Alignment.COMBAT),
        Aligned.FOR_GOOD: (Alignment.ALIGNED, Alignment.ALIGNED),
    }
    return mapped(lambda total: leaves[aligning(scenario.attacker.shoot, total)], dice.fate().items())


def _after_attacking(scenario: ExcommunicatisScenario, attacker: Attacker) -> Weights[Attacker]:
    """Return the weighted states in which the attacker starts the round after an attack."""
    uses = attacker.uses and attacker.uses - 1
    if not scenario.weapon.is_firearm:
        return {attacker._replace(uses=uses): 1}

    def after(supply: Supply) -> Attacker:
        if supply.is_spent:
            return Attacker(attacker.alignment, uses=0)
        # No other mode gains by sustained fire, and fewer states are quicker to follow.
        return Attacker(attacker.alignment, uses, scenario.mode is Mode.AUTO and supply.can_fire, supply)

    return mapped(after, attacker.supply.after_firing(scenario).items())


def _assumptions(scenario: ExcommunicatisScenario) -> Iterator[str]:
    yield "The attacker stays standing and makes this attack every round. Nobody moves, invokes or concedes."
    yield "Each hit fills the least in consequences that will absorb it, with the lowest stress box that will do."
    if scenario.is_melee:
        yield "Neither side changes stance, and only the exchange on the attacker's own turn is counted."
    elif scenario.weapon.is_firearm:
        yield from _firearm_assumptions(scenario)
    elif scenario.weapon.uses is None:
        yield "The weapon's uses have no limit, so there is always another to throw."
    if uses := scenario.weapon.uses:
        yield f"The attacks stop when the weapon has had its {counted(uses, 'use')}."


def _firearm_assumptions(scenario: ExcommunicatisScenario) -> Iterator[str]:
    if reloading.reloads_quickly(scenario.weapon):
        yield "After a failed reload roll the shooter tries a quick reload, and loses a round if that fails too."
    else:
        yield "After a failed reload roll the shooter spends one round reloading, or two if that roll fails too."
    yield f"The ammunition runs out after {reloading.RELOADS_CARRIED} failed reload rolls, if the GM so rules."
    if scenario.mode is Mode.AUTO:
        yield "Fire is sustained from each round to the next, unless a reload costs a round."
    if needs_alignment_roll(scenario):
        yield "Combat alignment is tried before every shot, until it succeeds with style."
