"""Initiative: Dexterity, Combat Veteran, and roll-offs for whatever ties are left."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from pyrules.contracts.fight import MAX_FIGHTERS
from pyrules.core.dice import roll_d6
from pyrules.games.dancer.model.scenario import MAX_POINTS
from pyrules.games.dancer.rules.critical_injuries import Trait

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Fighter, FightState

Counts = tuple[int, ...]


def _veteran_bonus(state: "FightState", fighter: "Fighter") -> int:
    """[Source] Return what Combat Veteran adds to Dexterity, and to the dice of a roll-off."""
    return state.rulings.veteran if fighter.veteran else 0


def score(state: "FightState", fighter: "Fighter") -> int:
    """Return the fighter's initiative.

    [Source] It is Dexterity: [Ruling] the level, whatever their injuries or weapon.
    """
    return fighter.dexterity + _veteran_bonus(state, fighter) + fighter.raised


def precedence(fighter: "Fighter", state: "FightState") -> tuple[int, bool, tuple[Counts, ...]]:
    """Return the key that orders the turns.

    [Source] The highest score goes first, then a veteran with no roll, then most sixes, most fives and so on.
    """
    return score(state, fighter), fighter.veteran, tuple(map(_counts, fighter.roll_offs))


@lru_cache(maxsize=MAX_FIGHTERS * 2)
def _counts(faces: str) -> Counts:
    return tuple(faces.count(face) for face in "654321")


def start_round(state: "FightState", fighter: "Fighter") -> None:
    """[Ruling] Count the raises that were bought in the round before."""
    if fighter.raising:
        state.change(fighter, raised=min(MAX_POINTS, fighter.raised + fighter.raising), raising=0)


def ties(state: "FightState") -> "list[list[Fighter]]":
    """Return each group of fighters whose initiative is tied."""
    return _alike(state.fighters.values(), lambda fighter: (score(state, fighter), fighter.veteran))


def dice(state: "FightState", fighter: "Fighter") -> int:
    """Return the dice of their roll-off. [Ruling] They are Agility + Dexterity, less injuries."""
    pool = fighter.agility + fighter.dexterity + fighter.dice_for(Trait.AGILITY, Trait.DEXTERITY)
    return max(1, pool + _veteran_bonus(state, fighter))


def settle(state: "FightState") -> None:
    """[Source] Roll off for each tie. [Ruling] Dice once rolled stand, and identical ones are rolled again."""
    if state.settled_order != _basis_of_order(state):
        for tied in ties(state):
            _roll_off(state, tied, 0)
        state.settled_order = _basis_of_order(state)


def _basis_of_order(state: "FightState") -> object:
    return [(each.dexterity, each.veteran, each.raised, each.roll_offs) for each in state.fighters.values()]


def _roll_off(state: "FightState", tied: "list[Fighter]", attempt: int) -> None:
    for fighter in tied:
        if len(fighter.roll_offs) <= attempt:
            state.show_working(record(state, fighter, roll_d6(dice(state, fighter), state.random), attempt))
    for identical in _alike(map(state.now, tied), lambda fighter: _counts(fighter.roll_offs[attempt])):
        _roll_off(state, identical, attempt + 1)


def record(state: "FightState", fighter: "Fighter", thrown: Iterable[int], attempt: int = 0) -> str:
    """Store the dice as that attempt of the fighter's roll-off, and return the sentence for the log."""
    faces = " ".join(map(str, sorted(thrown, reverse=True)))
    state.change(fighter, roll_offs=(*fighter.roll_offs[:attempt], faces))
    return f"{fighter.name} rolls off for initiative {score(state, fighter)}: {faces}"


def _alike(fighters: "Iterable[Fighter]", key: "Callable[[Fighter], Hashable]") -> "list[list[Fighter]]":
    groups = defaultdict(list)
    for fighter in fighters:
        groups[key(fighter)].append(fighter)
    return [group for group in groups.values() if len(group) > 1]
