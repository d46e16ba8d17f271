"""A simulated fight is a real one: it ends as it does in an encounter, whatever has been remembered on the way."""

from random import Random

import pytest

from pyrules.contracts.characters import Side
from pyrules.core.records import evolve
from pyrules.core.work import finish
from pyrules.fight import attacks, strikes, turns
from pyrules.rulesets import TITLES, ruleset
from pyrules.simulation import reading
from pyrules.simulation.fight import SimulatedFight
from pyrules.simulation.trial import Choices, Trial
from tests.fight.playing import held
from tests.simulation.line_ups import a_set, encounter_of, tally_of, through_encounter


def dancer(random):
    guns = ["Vulcan carbine", "Vulcan pistol", "Accelerator pistol", "Stun gun", "Grenade"]
    weapons = random.sample([*guns, "Dura sword", "Knife", "Baton"], random.randint(0, 3))
    return {
        **{key: random.randint(2, 5) for key in ("strength", "agility")},
        **{key: random.randint(0, 3) for key in ("melee", "ranged", "dexterity", "ranged_d8")},
        "pray": random.choice(["never", "on-miss", "always"]),
        "veteran": random.random() < 0.2,
        "armour": random.choice([None, "Light armour", "Heavy armour"]),
        "shield": random.choice([None, None, "Riot shield"]),
        "talents": [{"bonus": 2, "when": random.choice(["melee", "quick"])}] * random.randint(0, 1),
        "weapons": [held("dancer", name, held=not place) for place, name in enumerate(weapons)],
    }


def excommunicatis(random):
    guns = ["Assault rifle", "Revolver", "Machine gun", "Grenade", "Acid flask"]
    weapons = random.sample([*guns, "Sword", "Sledgehammer", "Knife"], random.randint(0, 3))
    sights = {"accessory_bonus": 1, "alignment": random.choice(["aligned", "combat"])}
    return {
        **{key: random.randint(0, 3) for key in ("shoot", "fight", "athletics", "notice", "fate_points")},
        **random.choice([{}, {"consequences": []}, {"consequences": [], "mob": 3}]),
        "zone": random.randint(0, 2),
        "armour": random.choice([None, "Ballistic vest"]),
        "talents": [{"damage": 1, "when": random.choice(["melee", "focus"])}] * random.randint(0, 1),
        "weapons": [held("excommunicatis", name, held=not place, **sights) for place, name in enumerate(weapons)],
    }


def any_trial(game, seed):
    random, make = Random(seed), {"dancer": dancer, "excommunicatis": excommunicatis}[game]
    fighters = []
    for side in ("party", "enemy"):
        kinds = [make(random) for _ in range(2)]
        fighters += [
            {"side": side, "player": side == "party", **random.choice(kinds)} for _ in range(random.randint(1, 4))
        ]
    rulings = {"dancer": {"quick_dice": -3, "rounds_s": 1}, "excommunicatis": {"focus_auto": 4}}[game]
    trial = reading.read(a_set(game, *fighters, rulings=random.choice([{}, rulings])), seed, None)
    spreading = frozenset(random.sample([Side.PARTY, Side.ENEMY], random.randint(0, 2)))
    distance = random.choice(ruleset(game).tactics().distances or [""])
    return evolve(trial, choices=Choices(spreading=spreading, resourceful=random.random() < 0.8, distance=distance))


def already_running(trial):
    """After a few real turns."""
    game, tactics = ruleset(trial.game), trial.tactics()
    rules, state = game.fight(), trial.state(99, tactics)
    for _ in range(len(trial.fighters) // 2 + 1):
        turns.next_turn(rules, state)
    me = state.fighters[state.scene.acting]
    strike = strikes.planned_strike(state, me, strikes.remembered_aim(rules, state, me))
    if not rules.hindrance(state, strike):
        attacks.play(rules, state, attacks.Attack((strike,)))
    rules.deal(state, state.fighters[1], evolve(rules.harm, amount=1))
    return Trial.of(game, state, trial.choices, trial.seed)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", TITLES)
def test_a_simulated_fight_ends_as_it_does_through_a_real_encounter(game, seed):
    trial = any_trial(game, seed)
    trial = already_running(trial) if seed % 4 == 0 else trial
    practised, afresh = trial.tactics(), trial.tactics(reuses_rolls=False)
    tally_of(trial, range(1, 8), practised)
    state = trial.state(0, practised)
    quick = SimulatedFight(
        ruleset(game).fight(), practised, trial.choices.spreading, state, lambda action: action(state)
    )
    encounter = encounter_of(trial, afresh)
    ending = finish(quick.play(state.random))
    assert finish(through_encounter(trial, 0, afresh, encounter)) == ending
    assert (encounter.scene, encounter.store.damaged) == (state.scene, {})
    assert finish(trial.story(0))[1] == ending
