"""Fights to simulate. The tests and the benchmark share them."""

from random import Random

from pyrules.core.records import write_record
from pyrules.fight import roster
from pyrules.fight.running import Fight
from pyrules.records.kinds import RULINGS
from pyrules.records.store import Store
from pyrules.rulesets import ruleset
from pyrules.simulation.fight import SimulatedFight
from pyrules.simulation.tally import Tally

FOUR_AGAINST_SIX = {
    "dancer": {"Soldier": 2, "Medic": 1, "Duellist": 1, "Corsair": 4, "Riot guard": 2},
    "excommunicatis": {"Hunter": 2, "Templar": 2, "Thug": 3, "Walking corpse": 2, "Cult leader": 1},
}


def a_set(game, *characters, **more):
    return {"format": 1, "ruleset": game, "characters": list(characters), **more}


def four_against_six(game, times=1):
    examples, numbers = roster.examples(ruleset(game)), FOUR_AGAINST_SIX[game]
    named = ((name, number + 1) for name in numbers for number in range(numbers[name] * times))
    return a_set(game, *(write_record(examples[name]) | {"name": f"{name} {number}"} for name, number in named))


def tally_of(trial, numbers, tactics=None):
    tally = Tally()
    for _ in trial.play(numbers, tally, tactics or trial.tactics()):
        pass
    return tally


def encounter_of(trial, tactics):
    def lay_out(state):
        state.scene, state.fighters = trial.scene, trial.state(0, tactics).fighters
        state.say("Laid out")

    encounter = Fight(Store(), trial.game)
    encounter.store.of(RULINGS, trial.game).put("", trial.rulings)
    encounter.act(lay_out, Random(0))
    return encounter


def through_encounter(trial, number, tactics, encounter):
    """That fight, with each action logged as the Fight screen's are."""
    random = trial.state(number, tactics).random

    def act(action):
        encounter.act(action, random)

    return SimulatedFight(encounter.rules, tactics, trial.choices.spreading, encounter, act).play(random)
