"""Initiative: Dexterity, Combat Veteran, and roll-offs for whatever ties are left."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING

from pyrules.contracts.fight import MAX_FIGHTERS
from pyrules.core.dice import roll_d6
from pyrules.games.dancer.model.scenario import MAX_POINTS
from pyrules.games.dancer.rules.critical_injuries import Trait

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Fighter, Table

Counts = tuple[int, ...]

_what_orders = attrgetter("dexterity", "veteran", "raised", "roll_offs")


def _edge(table: "Table", fighter: "Fighter") -> int:
    """[Source] What Combat Veteran adds to Dexterity, and to the dice of a roll-off."""
    return table.rulings.veteran * fighter.veteran


def score(table: "Table", fighter: "Fighter") -> int:
    """[Source] Their Dexterity: [Ruling] the skill's level, whatever their injuries or weapon."""
    return fighter.dexterity + _edge(table, fighter) + fighter.raised


def precedence(fighter: "Fighter", table: "Table") -> tuple[int, bool, tuple[Counts, ...]]:
    """[Source] The order: the highest score, then a veteran with no roll, then most sixes, most fives and so on."""
    return score(table, fighter), fighter.veteran, tuple(map(_counts, fighter.roll_offs))


@lru_cache(maxsize=MAX_FIGHTERS * 2)
def _counts(faces: str) -> Counts:
    return tuple(faces.count(face) for face in "654321")


def start_round(table: "Table", fighter: "Fighter") -> None:
    """[Ruling] Count the raises that were bought in the round before."""
    if fighter.raising:
        table.change(fighter, raised=min(MAX_POINTS, fighter.raised + fighter.raising), raising=0)


def ties(table: "Table") -> "list[list[Fighter]]":
    return _alike(table.fighters.values(), lambda fighter: (score(table, fighter), fighter.veteran))


def dice(table: "Table", fighter: "Fighter") -> int:
    """[Ruling] The dice of their roll-off: Agility + Dexterity, less their injuries."""
    pool = fighter.agility + fighter.dexterity + fighter.dice_for(Trait.AGILITY, Trait.DEXTERITY)
    return max(1, pool + _edge(table, fighter))


def settle(table: "Table") -> None:
    """[Source] Roll off for each tie. [Ruling] Dice once rolled stand, and identical ones are rolled again."""
    if table.settled_order != [*map(_what_orders, table.fighters.values())]:
        for tied in ties(table):
            _roll_off(table, tied, 0)
        table.settled_order = [*map(_what_orders, table.fighters.values())]


def _roll_off(table: "Table", tied: "list[Fighter]", attempt: int) -> None:
    for fighter in tied:
        if len(fighter.roll_offs) <= attempt:
            table.show_working(record(table, fighter, roll_d6(dice(table, fighter), table.random), attempt))
    for identical in _alike(map(table.now, tied), lambda fighter: _counts(fighter.roll_offs[attempt])):
        _roll_off(table, identical, attempt + 1)


def record(table: "Table", fighter: "Fighter", thrown: Iterable[int], attempt: int = 0) -> str:
    """Keep the dice as that attempt of the fighter's roll-off, and give the sentence that tells of it."""
    faces = " ".join(map(str, sorted(thrown, reverse=True)))
    table.change(fighter, roll_offs=(*fighter.roll_offs[:attempt], faces))
    return f"{fighter.name} rolls off for initiative {score(table, fighter)}: {faces}"


def _alike(fighters: "Iterable[Fighter]", key: "Callable[[Fighter], Hashable]") -> "list[list[Fighter]]":
    groups = defaultdict(list)
    for fighter in fighters:
        groups[key(fighter)].append(fighter)
    return [group for group in groups.values() if len(group) > 1]
