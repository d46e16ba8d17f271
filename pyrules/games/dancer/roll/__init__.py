"""A real Dancer roll, step by step."""

from random import Random

import attrs

from pyrules.common.faces import read_faces
from pyrules.contracts.rolling import GivenDice, Summary, Who
from pyrules.core.dice import SIX
from pyrules.core.errors import MalformedError
from pyrules.games.dancer.model.scenario import DancerScenario
from pyrules.games.dancer.resolve import AMOUNTS, CHANCES
from pyrules.games.dancer.roll.attack_roll import AttackRoll, start, with_defence
from pyrules.games.dancer.roll.checks import Escape, SkillRoll, Throw
from pyrules.games.dancer.roll.hands import Hand
from pyrules.games.dancer.roll.steps import commitment, due_from, kinds, next_target, take_step
from pyrules.games.dancer.rules.dice import Pool, named

__all__ = [
    "AttackRoll",
    "Escape",
    "SkillRoll",
    "Throw",
    "commitment",
    "due_from",
    "kinds",
    "next_target",
    "roll_once",
    "start",
    "take_step",
    "with_defence",
]


def faces_up_to(sides: int) -> dict[str, int]:
    """Return each face of a die of that size, by how it is typed."""
    return {str(face): face for face in range(1, sides + 1)}


def roll_once(
    scenario: DancerScenario, dice: GivenDice | None, target_dice: GivenDice | None, random: Random
) -> Summary:
    """Resolve the attack with the given dice, and roll any that are not given."""
    roll = start(scenario)
    for who, given, key in ((Who.ATTACKER, dice, "dice"), (Who.TARGET, target_dice, "target_dice")):
        if given is None:
            continue
        if who in roll.hands:
            roll = roll.with_hand(who, _given(roll.hands[who].pool, given, key))
        else:
            read_faces(given, faces_up_to(SIX), {0}, key)
    roll = roll.played(random).finished(random)
    outcome = attrs.asdict(roll.outcome, recurse=False)
    return Summary({name: outcome[name] for name in AMOUNTS}, {name: outcome[name] for name in CHANCES}, roll.lines())


def _given(pool: Pool, given: GivenDice, key: str) -> Hand:
    """Return the hand that ends with those dice, to which a prayer may have added some."""
    faces = read_faces(given, faces_up_to(max(pool.sides, default=SIX)), {pool.dice, pool.dice_with_prayer}, key)
    hand = Hand(pool, faces)
    for sides, face in zip(hand.first_sides, faces, strict=True):
        if face > sides:
            raise MalformedError(f"a d{sides} has no {face}; give {named(hand.first_sides)} smallest first", key)
    return hand
