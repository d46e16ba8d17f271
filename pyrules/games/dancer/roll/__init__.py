"""A real Dancer roll, step by step."""

from random import Random

from pyrules.common.faces import read_faces
from pyrules.contracts.rolling import GivenDice, Summary, Who
from pyrules.core.dice import SIX
from pyrules.games.dancer.model.scenario import DancerScenario
from pyrules.games.dancer.resolve import AMOUNTS, CHANCES
from pyrules.games.dancer.roll.escape import Escape, EscapeResult
from pyrules.games.dancer.roll.hands import Hand
from pyrules.games.dancer.roll.strike import Done, Result, Strike, start, with_defence

__all__ = ["Done", "Escape", "EscapeResult", "Result", "Strike", "roll_once", "start", "with_defence"]

FACES = {str(face): face for face in range(1, SIX + 1)}


def roll_once(
    scenario: DancerScenario, dice: GivenDice | None, target_dice: GivenDice | None, random: Random
) -> Summary:
    strike = start(scenario)
    for who, given, key in ((Who.ATTACKER, dice, "dice"), (Who.TARGET, target_dice, "target_dice")):
        if given is not None and (faces := read_faces(given, FACES, _counts(strike.hands.get(who)), key)):
            strike = strike.with_hand(who, Hand(strike.hands[who].pool, faces))
    strike = strike.played(random).finished(random)
    outcome = strike.outcome
    amounts, happened = ({name: getattr(outcome, name) for name in names} for names in (AMOUNTS, CHANCES))
    return Summary(amounts, happened, strike.lines())


def _counts(hand: Hand | None) -> set[int]:
    """How many final dice there may be: a prayer may have added some."""
    if hand is None:
        return {0}
    return {hand.pool.dice, hand.pool.dice + hand.pool.roller.prayer_bonus}
