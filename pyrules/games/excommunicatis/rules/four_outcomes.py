"""Fate Core's four outcomes: a miss, a tie, a hit and a hit with style, and the boosts that they give."""

from pyrules.core.facts import Fact
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario, Tie
from pyrules.games.excommunicatis.text.notes import Note

STYLE_SHIFTS = 3  # [Base] Free shifts do not count towards it.
BOOST_SHIFTS = 1  # [Base] What a hit with style may trade for a boost.


def target_rolls(scenario: ExcommunicatisScenario) -> bool:
    """Return whether the target rolls.

    [Ruling] The TN of a shot or throw is the target's Athletics roll, unless the GM fixes one.
    """
    return scenario.is_melee or scenario.attack.tn is None


def tie_hits(scenario: ExcommunicatisScenario) -> bool:
    """Return whether a tie counts as a hit.

    [Ruling] A switch makes a tied shot or throw a hit of 0 shifts. A tied melee hurts nobody.
    """
    return scenario.rulings.tie is Tie.HIT and not scenario.is_melee


def verdict(scenario: ExcommunicatisScenario, shifts: int) -> Fact:
    """Return the fact that names the outcome. [Base] The shifts are the total less the opposition."""
    if shifts > 0:
        return Fact(Note.STYLE if shifts >= STYLE_SHIFTS else Note.HIT, shifts)
    if shifts == 0:
        return Fact(Note.TIE_HITS if tie_hits(scenario) else Note.TIE)
    return Fact(Note.TARGET_WINS if scenario.is_melee else Note.MISS, -shifts)


def boosts_attacker(shifts: int, stress: int) -> bool:
    """Return whether the attacker gains a boost. [Base] A tie gives one, as does a hit that deals no stress."""
    return shifts >= 0 and not stress


def boosts_target(scenario: ExcommunicatisScenario, shifts: int, stress_back: int) -> bool:
    """Return whether the target gains a boost.

    [Base] A defence with style gives one, as does a melee won for no stress. [Ruling] A fixed TN is no defence.
    """
    return (shifts <= -STYLE_SHIFTS and target_rolls(scenario)) or (
        shifts < 0 and scenario.is_melee and not stress_back
    )


def passes(skill: int, dice: int, tn: int) -> bool:
    """Return whether a reload or alignment roll passes. [Ruling] Only the bare skill counts, and a tie passes."""
    return skill + dice >= tn
