"""A real Excommunicatis roll, step by step."""

from random import Random

from pyrules.common.faces import read_faces
from pyrules.contracts.rolling import GivenDice, Summary, Who
from pyrules.core.dice import FATE_DICE
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario
from pyrules.games.excommunicatis.resolve import AMOUNTS, CHANCES
from pyrules.games.excommunicatis.roll.checks import Aligning, Attempt, Reloading
from pyrules.games.excommunicatis.roll.contest import Contest, Limits, Throw
from pyrules.games.excommunicatis.roll.exchange import Exchange, start
from pyrules.games.excommunicatis.roll.steps import commitment, due_from, kinds, next_target, take_step

__all__ = [
    "Aligning",
    "Attempt",
    "Contest",
    "Exchange",
    "Limits",
    "Reloading",
    "commitment",
    "due_from",
    "kinds",
    "next_target",
    "roll_once",
    "start",
    "take_step",
]

_FACES = {"-": -1, "0": 0, "+": 1, "-1": -1, "1": 1, "+1": 1}


def roll_once(
    scenario: ExcommunicatisScenario, dice: GivenDice | None, target_dice: GivenDice | None, random: Random
) -> Summary:
    """Resolve the attack with the given dice, and roll any that are not given."""
    exchange = start(scenario)
    for who, given, key in ((Who.ATTACKER, dice, "dice"), (Who.TARGET, target_dice, "target_dice")):
        needed = FATE_DICE if who in exchange.hands else 0
        if given is not None and (faces := read_faces(given, _FACES, {needed}, key)):
            exchange = exchange.enter(who, Throw.of(faces, exchange.side(who).coloured_dice))
    exchange = exchange.played(random)
    outcome = exchange.outcome
    happened = {name: of(outcome) for name, of in CHANCES.items()}
    amounts = {name: of(outcome) for name, of in AMOUNTS.items()}
    return Summary(amounts, {**happened, "reload": bool(exchange.must_reload)}, exchange.lines())
