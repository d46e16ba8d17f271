"""A real Dancer roll, step by step."""

from random import Random

import attrs

from pyrules.common.faces import read_faces
from pyrules.contracts.rolling import GivenDice, Summary, Who
from pyrules.core.dice import SIX
from pyrules.games.dancer.model.scenario import DancerScenario
from pyrules.games.dancer.resolve import AMOUNTS, CHANCES
from pyrules.games.dancer.roll.attack_roll import AttackRoll, start, with_defence
from pyrules.games.dancer.roll.escape import Escape
from pyrules.games.dancer.roll.hands import Hand

__all__ = ["AttackRoll", "Escape", "roll_once", "start", "with_defence"]

FACES = {str(face): face for face in range(1, SIX + 1)}


def roll_once(
    scenario: DancerScenario, dice: GivenDice | None, target_dice: GivenDice | None, random: Random
) -> Summary:
    roll = start(scenario)
    for who, given, key in ((Who.ATTACKER, dice, "dice"), (Who.TARGET, target_dice, "target_dice")):
        if given is not None and (faces := read_faces(given, FACES, _counts(roll.hands.get(who)), key)):
            roll = roll.with_hand(who, Hand(roll.hands[who].pool, faces))
    roll = roll.played(random).finished(random)
    outcome = attrs.asdict(roll.outcome, recurse=False)
    return Summary({name: outcome[name] for name in AMOUNTS}, {name: outcome[name] for name in CHANCES}, roll.lines())


def _counts(hand: Hand | None) -> set[int]:
    """How many final dice there may be: a prayer may have added some."""
    if hand is None:
        return {0}
    return {hand.pool.dice, hand.pool.dice_with_prayer}
