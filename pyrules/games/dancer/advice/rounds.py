"""How long the same turn, round after round, takes to put the target down."""

from collections.abc import Iterable, Iterator
from itertools import cycle, islice

from pyrules.common.advice import ROUNDS, down_by_round, objection
from pyrules.contracts.adviser import Rounds
from pyrules.core.facts import counted
from pyrules.core.work import Work
from pyrules.games.dancer.advice.turns import Toll, Turn, tolls
from pyrules.games.dancer.attack import check
from pyrules.games.dancer.model.scenario import Action, DancerScenario, with_attack
from pyrules.games.dancer.rules.actions import ATTACK_POINTS, POINTS_A_ROUND, RELOAD_POINTS
from pyrules.games.dancer.rules.autofire import rounds_of_fire

# The rounds played, and the damage and stress taken so far.
State = tuple[int, int, int]
Attacks = tuple[DancerScenario, ...]

_UNHARMED = Toll({(0, 0): 1}, no_crit=1)


def rounds(move: Turn) -> Work[Rounds]:
    """Compute the chance that the target is down by each round, if this turn is repeated."""
    scenario = move.attacks[0]
    turns = list(_while_it_lasts(islice(cycle(_one_load(move)), ROUNDS), scenario.weapon.uses))
    by_turn = {attacks: tolls(attacks)[0] if attacks else _UNHARMED for attacks in set(turns)}
    schedule = [by_turn[attacks] for attacks in turns]

    def play_round(state: State) -> list[tuple[State | None, int]]:
        played, damage, stress = state
        turn = schedule[played].losses.items()
        harms = (((damage + more_damage, stress + more_stress), weight) for (more_damage, more_stress), weight in turn)
        return [
            (None if scenario.target.is_broken_by(*harm) else (played + 1, *harm), weight) for harm, weight in harms
        ]

    return down_by_round((0, 0, 0), play_round, tuple(_assumptions(scenario)))


def _while_it_lasts(turns: Iterable[Attacks], uses: int | None) -> Iterator[Attacks]:
    for attacks in turns:
        yield attacks[:uses]
        uses = uses and max(0, uses - len(attacks))


def _one_load(move: Turn) -> list[Attacks]:
    """Return the attacks of each round, until the weapon is fully loaded again."""
    scenario = move.attacks[0]
    load = _rounds_of_fire(scenario)
    return [move.attacks] if load is None else [*[move.attacks] * load, _shots_after_reloading(scenario)]


def _rounds_of_fire(scenario: DancerScenario) -> int | None:
    return rounds_of_fire(scenario.weapon.autofire, scenario.rulings) if scenario.attack.action.is_automatic else None


def _shots_after_reloading(scenario: DancerScenario) -> Attacks:
    quick = with_attack(scenario, action=Action.QUICK)
    shots = (POINTS_A_ROUND - RELOAD_POINTS) // ATTACK_POINTS[Action.QUICK]
    return () if objection(check, quick) else (quick,) * shots


def _assumptions(scenario: DancerScenario) -> Iterator[str]:
    yield "The attacker stays standing and takes this turn every round. The target does not move or heal."
    yield "Damage and stress add up. Critical injuries and suppression's stress are left out."
    if scenario.is_defended:
        yield "The target defends in every round as it does in this one."
    if uses := scenario.weapon.uses:
        yield f"The attacks stop when the weapon has had its {counted(uses, 'use')}."
    if load := _rounds_of_fire(scenario):
        spare = ", with a quick shot for the spare point" if _shots_after_reloading(scenario) else ""
        yield f"The weapon starts full. After {counted(load, 'round')} of autofire comes a round of reloading{spare}."
    elif not (scenario.is_melee or uses):
        yield "This way of firing never needs a reload, unless the GM spends a Darkness Point."
