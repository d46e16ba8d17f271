"""The ways to absorb one hit with a stress box and consequences."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pyrules.games.excommunicatis.model.scenario import Combatant

# More than any character by the book has; a list of twenty consequences would have many thousands.
MAX_WAYS = 24
CONSEQUENCE_NAMES = {2: "mild", 4: "moderate", 6: "severe"}


class Absorption(NamedTuple):
    """The value of the stress box (0 for none), and of each consequence, lowest first."""

    box: int = 0
    consequences: tuple[int, ...] = ()
    taken_out: bool = False

    def __str__(self) -> str:
        parts = [f"stress box {self.box}"] if self.box else []
        parts += [f"{CONSEQUENCE_NAMES.get(value, '')} consequence ({value})".lstrip() for value in self.consequences]
        return "taken out" if self.taken_out else " + ".join(parts) or "nothing"

    @property
    def boxes(self) -> tuple[int, ...]:
        return (self.box,) if self.box else ()

    @property
    def in_brief(self) -> str:
        parts = [f"box {self.box}"] if self.box else []
        parts += [CONSEQUENCE_NAMES.get(value, f"consequence {value}") for value in self.consequences]
        return " + ".join(parts).capitalize()


UNHARMED = Absorption()
TAKEN_OUT = Absorption(taken_out=True)


def without(values: tuple[int, ...], used: tuple[int, ...]) -> tuple[int, ...]:
    left = list(values)
    for value in used:
        if value in left:
            left.remove(value)
    return tuple(left)


def is_legal(way: Absorption, victim: Combatant, stress: int) -> bool:
    if not stress or way.taken_out:
        return way == (TAKEN_OUT if stress else UNHARMED)
    is_free = way.box in (0, *victim.stress_boxes) and Counter(way.consequences) <= Counter(victim.consequences)
    return is_free and way.box + sum(way.consequences) >= stress


def cheapest(victim: Combatant, stress: int) -> Absorption:
    """The least in consequences, then the mildest of them, then the lowest box."""
    by_total: dict[int, tuple[int, ...]] = {0: ()}
    for value in sorted(victim.consequences):
        by_total = {total + value: (*taken, value) for total, taken in by_total.items()} | by_total
    for total in sorted(by_total):
        if boxes := [box for box in (0, *victim.stress_boxes) if box + total >= stress]:
            return Absorption(min(boxes), by_total[total])
    return TAKEN_OUT


def ways(victim: Combatant, stress: int) -> tuple[Absorption, ...]:
    """The ways that use nothing needlessly, cheapest first and `MAX_WAYS` at most, and then being taken out."""
    if not stress:
        return (UNHARMED,)
    free = tuple(sorted(victim.consequences, reverse=True))
    found = {
        Absorption(box, taken)
        for box in {0, *victim.stress_boxes}
        for taken in islice(_just_enough(free, stress - box), MAX_WAYS)
        if not box or sum(taken) < stress
    }
    ranked = sorted(found, key=lambda way: (sum(way.consequences), way.consequences[::-1], way.box))
    return tuple(dict.fromkeys((cheapest(victim, stress), *ranked[: MAX_WAYS - 1], TAKEN_OUT)))


def _just_enough(free: tuple[int, ...], stress: int) -> Iterator[tuple[int, ...]]:
    """`free` runs from the highest down, so the one that completes a set is its lowest, and none is spare."""
    if stress <= 0:
        yield ()
        return
    for place in reversed(range(len(free))):
        is_repeat = place > 0 and free[place] == free[place - 1]
        if not is_repeat and sum(free[place:]) >= stress:
            yield from ((*rest, free[place]) for rest in _just_enough(free[place + 1 :], stress - free[place]))
