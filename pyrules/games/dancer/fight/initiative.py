"""The order of turns: Dexterity, Combat Veteran, and roll-offs for whatever ties are left."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache

from pyrules.contracts.fight import MAX_FIGHTERS
from pyrules.core.dice import roll_d6
from pyrules.games.dancer.fight.state import Fighter, Table
from pyrules.games.dancer.injuries import Trait

VETERAN_INITIATIVE = 2
VETERAN_DICE = 2

Counts = tuple[int, ...]


def initiative(fighter: Fighter) -> int:
    return fighter.dexterity + VETERAN_INITIATIVE * fighter.veteran + fighter.raised


def precedence(fighter: Fighter) -> tuple[int, bool, tuple[Counts, ...]]:
    return initiative(fighter), fighter.veteran, tuple(map(_counts, fighter.roll_offs))


@lru_cache(maxsize=MAX_FIGHTERS * 2)
def _counts(faces: str) -> Counts:
    return tuple(faces.count(face) for face in "654321")


def settle_ties(table: Table) -> None:
    """Dice once rolled stand, so a newcomer finds a place without moving anyone else."""
    for tied in _ties(table.fighters.values(), lambda fighter: (initiative(fighter), fighter.veteran)):
        _roll_off(table, tied, 0)


def _roll_off(table: Table, tied: list[Fighter], attempt: int) -> None:
    rolled = [each if len(each.roll_offs) > attempt else _roll(table, each) for each in tied]
    for identical in _ties(rolled, lambda fighter: _counts(fighter.roll_offs[attempt])):
        _roll_off(table, identical, attempt + 1)


def _roll(table: Table, fighter: Fighter) -> Fighter:
    pool = fighter.agility + fighter.dexterity + fighter.dice_for(Trait.AGILITY, Trait.DEXTERITY)
    dice = roll_d6(max(1, pool + VETERAN_DICE * fighter.veteran), table.random)
    faces = " ".join(map(str, sorted(dice, reverse=True)))
    table.show_working(f"{fighter.name} rolls off for initiative {initiative(fighter)}: {faces}")
    return table.change(fighter, roll_offs=(*fighter.roll_offs, faces))


def _ties(fighters: Iterable[Fighter], key: Callable[[Fighter], Hashable]) -> list[list[Fighter]]:
    groups = defaultdict(list)
    for fighter in fighters:
        groups[key(fighter)].append(fighter)
    return [group for group in groups.values() if len(group) > 1]
