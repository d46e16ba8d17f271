"""How long the same attack, round after round, takes to put the target down."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from pyrules.common.rounds import follow
from pyrules.contracts.adviser import AdvisedMove
from pyrules.contracts.rounds import Rounds
from pyrules.core import dice
from pyrules.core.dice import Weights, mapped, pairs
from pyrules.core.work import Work
from pyrules.games.excommunicatis.model.gear import Mode
from pyrules.games.excommunicatis.model.scenario import Alignment, ExcommunicatisScenario, with_attack, with_target
from pyrules.games.excommunicatis.odds import outcomes
from pyrules.games.excommunicatis.rules import reloading
from pyrules.games.excommunicatis.rules.absorbing import Track, cheapest_on
from pyrules.games.excommunicatis.rules.accessories import Aligned, aligning, needs_alignment_roll


class Attacker(NamedTuple):
    """What earlier rounds leave behind for the next attack."""

    alignment: Alignment
    sustained: bool = False
    quick_reload: bool = False
    rounds_reloading: int = 0
    failed_rolls: int = 0


State = tuple[Attacker, Track]


def rounds(move: AdvisedMove[ExcommunicatisScenario]) -> Work[Rounds]:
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
        return _after_attacking(scenario, Attacker(alignment, failed_rolls=attacker.failed_rolls))

    def play_round(state: State) -> list[tuple[State | None, int]]:
        attacker, free = state
        if attacker.failed_rolls == reloading.RELOADS_CARRIED:
            return [(state, 1)]
        if attacker.rounds_reloading:
            return [((attacker._replace(rounds_reloading=attacker.rounds_reloading - 1), free), 1)]
        return [
            (left and (following, left), weight * share)
            for (now, later), share in sights(attacker.alignment).items()
            for (left, following), weight in pairs(
                attacked(free, now, attacker.sustained, attacker.quick_reload), after_attacking(attacker, later)
            )
        ]

    attacker = Attacker(options.alignment, options.sustained, options.quick_reload)
    start = attacker, Track.of(target)
    return follow(start, play_round, tuple(_assumptions(scenario)))


def _alignments(scenario: ExcommunicatisScenario) -> Weights[tuple[Alignment, Alignment]]:
    """The accessory as it is for this round's shot, and at the start of the next round."""
    if not needs_alignment_roll(scenario):
        return {(scenario.attack.alignment, scenario.attack.alignment): 1}
    leaves = {
        Aligned.MISALIGNED: (Alignment.MISALIGNED, Alignment.COMBAT),
        Aligned.FOR_THE_ROUND: (Alignment.ALIGNED, Alignment.COMBAT),
        Aligned.FOR_GOOD: (Alignment.ALIGNED, Alignment.ALIGNED),
    }
    return mapped(lambda total: leaves[aligning(scenario.attacker.shoot, total)], dice.fate().items())


def _after_attacking(scenario: ExcommunicatisScenario, attacker: Attacker) -> Weights[Attacker]:
    if not scenario.weapon.is_firearm:
        return {attacker: 1}
    # No other mode gains by it, and fewer states are quicker to follow.
    sustained = scenario.mode is Mode.AUTO

    def after(rolls: tuple[bool, reloading.Reloaded]) -> Attacker:
        runs_dry, reloaded = rolls
        if not runs_dry:
            return attacker._replace(sustained=sustained)
        failures, lost = attacker.failed_rolls + 1, reloaded.value
        if failures == reloading.RELOADS_CARRIED:
            return Attacker(attacker.alignment, failed_rolls=failures)
        return Attacker(attacker.alignment, sustained and not lost, not lost, lost, failures)

    fate = dice.fate().items()
    runs_dry = mapped(lambda total: reloading.must_reload(scenario, total), fate)
    reloads = mapped(lambda total: reloading.time_taken(scenario.weapon, scenario.attacker.shoot, total), fate)
    return mapped(after, pairs(runs_dry, reloads))


def _assumptions(scenario: ExcommunicatisScenario) -> Iterator[str]:
    yield "The attacker stays standing and makes this attack every round. Nobody moves, invokes or concedes."
    yield "Each hit fills the least in consequences that will absorb it, with the lowest stress box that will do."
    if scenario.is_melee:
        yield "Neither side changes stance, and only the exchange on the attacker's own turn is counted."
    elif not scenario.weapon.is_firearm:
        yield "There is always another to throw."
    else:
        yield from _firearm_assumptions(scenario)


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
