"""Range, the target's size, and bracing. All is [Base], unless it is marked otherwise."""

from collections.abc import Iterator

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact
from pyrules.games.dancer.model.gear import Range
from pyrules.games.dancer.model.scenario import Action, DancerScenario, Size
from pyrules.games.dancer.text.notes import Note, Rule

DICE = {Range.CLOSE: -3, Range.SHORT: 0, Range.LONG: -1, Range.EXTREME: -2}
POINT_BLANK_DICE = 3
PAST_RANGE_DICE = -3
BRACED_DICE = 1
SIZE_DICE = {Size.SMALL: -1, Size.NORMAL: 0, Size.LARGE: 1}
# A prone target is small. [Ruling] A large one is of normal size.
SIZE_WHEN_PRONE = {Size.LARGE: Size.NORMAL, Size.NORMAL: Size.SMALL, Size.SMALL: Size.SMALL}


def check(scenario: DancerScenario) -> None:
    """Forbid a shot from more than one band past the weapon's range."""
    distance, reach = scenario.attack.range, scenario.weapon.range
    if not scenario.is_melee and distance.bands_past(reach) > 1:
        reason = f"A weapon of {reach} range cannot reach {distance} range: one band further is the limit."
        raise ImpossibleError(reason, "attack.range", Rule.RANGE)


def dice(scenario: DancerScenario) -> Iterator[Fact]:
    """Yield what range, the target's size and bracing add to a shot."""
    options, target = scenario.attack, scenario.target
    if options.range is Range.CLOSE and target.unaware:
        yield Fact(Note.POINT_BLANK, POINT_BLANK_DICE)
    else:
        yield Fact(Note.RANGE, DICE[options.range], options.range)
    if options.range.bands_past(scenario.weapon.range) > 0:
        yield Fact(Note.PAST_RANGE, PAST_RANGE_DICE)
    yield Fact(Note.SIZE, SIZE_DICE[target.size], target.size)
    if options.braced and options.action is not Action.QUICK:
        yield Fact(Note.BRACED, BRACED_DICE)
