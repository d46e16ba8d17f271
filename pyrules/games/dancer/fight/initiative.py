"""The order of turns: Dexterity, Combat Veteran, and roll-offs for whatever ties are left."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache, partial
from typing import Annotated

import attrs

from pyrules.common.faces import read_faces
from pyrules.contracts.fight import MAX_FIGHTERS, Move
from pyrules.core.dice import roll_d6
from pyrules.core.errors import ImpossibleError, MalformedError
from pyrules.core.facts import counted
from pyrules.core.fields import Text
from pyrules.core.records import Record
from pyrules.games.dancer.fight.state import Fighter, Table
from pyrules.games.dancer.injuries import Trait
from pyrules.games.dancer.roll import FACES

VETERAN_INITIATIVE = 2
VETERAN_DICE = 2

Counts = tuple[int, ...]


@attrs.frozen(kw_only=True)
class RollOff(Record):
    faces: Annotated[str, Text("Dice rolled", hint="Every face, such as 6 5 2")] = ""


def initiative(fighter: Fighter) -> int:
    return fighter.dexterity + VETERAN_INITIATIVE * fighter.veteran + fighter.raised


def precedence(fighter: Fighter) -> tuple[int, bool, tuple[Counts, ...]]:
    return initiative(fighter), fighter.veteran, tuple(map(_counts, fighter.roll_offs))


@lru_cache(maxsize=MAX_FIGHTERS * 2)
def _counts(faces: str) -> Counts:
    return tuple(faces.count(face) for face in "654321")


def settle_ties(table: Table) -> None:
    """Dice once rolled stand, so a newcomer finds a place without moving anyone else."""
    for tied in _level(table):
        _roll_off(table, tied, 0)


def _level(table: Table) -> list[list[Fighter]]:
    return _ties(table.fighters.values(), lambda fighter: (initiative(fighter), fighter.veteran))


def moves(table: Table) -> Iterator[Move]:
    """Real dice, given before the fight starts or in place of the app's."""
    tied = sorted((each for group in _level(table) for each in group), key=lambda each: bool(each.roll_offs))
    if among := {each.id: f"{each.name}, {counted(_dice(each), 'die', 'dice')}" for each in tied}:
        yield Move("Roll off with real dice", partial(_enter, table), among=among, form=RollOff())


def _enter(table: Table, roller: int, roll: RollOff) -> None:
    fighter = table.fighters[roller]
    try:
        faces = _written(read_faces(roll.faces, FACES, {_dice(fighter)}, "faces"))
    except MalformedError as error:
        raise ImpossibleError(f"Dice rolled: {error.cause}.") from None
    table.change(fighter, roll_offs=(faces,))
    table.say(f"{fighter.name} rolls off for initiative {initiative(fighter)}: {faces}")


def _dice(fighter: Fighter) -> int:
    pool = fighter.agility + fighter.dexterity + fighter.dice_for(Trait.AGILITY, Trait.DEXTERITY)
    return max(1, pool + VETERAN_DICE * fighter.veteran)


def _written(dice: Iterable[int]) -> str:
    return " ".join(map(str, sorted(dice, reverse=True)))


def _roll_off(table: Table, tied: list[Fighter], attempt: int) -> None:
    rolled = [each if len(each.roll_offs) > attempt else _roll(table, each) for each in tied]
    for identical in _ties(rolled, lambda fighter: _counts(fighter.roll_offs[attempt])):
        _roll_off(table, identical, attempt + 1)


def _roll(table: Table, fighter: Fighter) -> Fighter:
    faces = _written(roll_d6(_dice(fighter), table.random))
    table.show_working(f"{fighter.name} rolls off for initiative {initiative(fighter)}: {faces}")
    return table.change(fighter, roll_offs=(*fighter.roll_offs, faces))


def _ties(fighters: Iterable[Fighter], key: Callable[[Fighter], Hashable]) -> list[list[Fighter]]:
    groups = defaultdict(list)
    for fighter in fighters:
        groups[key(fighter)].append(fighter)
    return [group for group in groups.values() if len(group) > 1]
