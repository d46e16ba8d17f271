"""Fate Core's stress and consequences: the ways to absorb one hit, and being taken out."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from pyrules.games.excommunicatis.model.scenario import Combatant
from pyrules.games.excommunicatis.rules.invokes import grant_free_invokes

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, Table

# More than any character by the book has; a list of twenty consequences would have many thousands.
MAX_WAYS = 24
CONSEQUENCE_NAMES = {2: "mild", 4: "moderate", 6: "severe"}  # [Base]
BOXES = (1, 2)  # [Base] As is the Physique that each further box and a second mild consequence need.
PHYSIQUE_FOR_BOX = {3: 1, 4: 3}
PHYSIQUE_FOR_SECOND_MILD = 5


class Out(StrEnum):
    TAKEN_OUT = "taken out"
    CONCEDED = "conceded"


class Absorption(NamedTuple):
    """The value of the stress box (0 for none), and of each consequence, lowest first."""

    box: int = 0
    consequences: tuple[int, ...] = ()
    taken_out: bool = False

    def __str__(self) -> str:
        parts = [f"stress box {self.box}"] if self.box else []
        parts += [f"{consequence_name(value)} ({value})" for value in self.consequences]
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


def consequence_name(value: int) -> str:
    return f"{CONSEQUENCE_NAMES.get(value, '')} consequence".lstrip()


def without(values: tuple[int, ...], used: tuple[int, ...]) -> tuple[int, ...]:
    left = list(values)
    for value in used:
        if value in left:
            left.remove(value)
    return tuple(left)


def tracks(physique: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The stress boxes and consequences of a named character."""
    boxes = (*BOXES, *(box for box, needed in PHYSIQUE_FOR_BOX.items() if physique >= needed))
    return boxes, (min(CONSEQUENCE_NAMES),) * (physique >= PHYSIQUE_FOR_SECOND_MILD) + tuple(CONSEQUENCE_NAMES)


def most_absorbed(victim: Combatant) -> int:
    """[Base] One hit may use one stress box and any free consequences. Any more stress takes the victim out."""
    return max(victim.stress_boxes, default=0) + sum(victim.consequences)


def is_legal(way: Absorption, victim: Combatant, stress: int) -> bool:
    if not stress or way.taken_out:
        return way == (TAKEN_OUT if stress else UNHARMED)
    is_free = way.box in (0, *victim.stress_boxes) and Counter(way.consequences) <= Counter(victim.consequences)
    return is_free and way.box + sum(way.consequences) >= stress


def cheapest(victim: Combatant, stress: int) -> Absorption:
    """The way with the least in consequences, then the mildest of them, then the lowest box."""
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
    """The sets of consequences that absorb the stress with none to spare. `free` runs from the highest down."""
    if stress <= 0:
        yield ()
        return
    for place in reversed(range(len(free))):
        is_repeat = place > 0 and free[place] == free[place - 1]
        if not is_repeat and sum(free[place:]) >= stress:
            yield from ((*rest, free[place]) for rest in _just_enough(free[place + 1 :], stress - free[place]))


def absorb(table: "Table", victim: "Fighter", stress: int, way: Absorption, inflicter: "Fighter | None" = None) -> None:
    if not stress:
        return
    table.say(f"{victim.name} takes {stress} stress: {way}")
    table.put(table.change(victim, harmed=None).absorbing(way))
    if way.taken_out:
        table.change(victim, out=Out.TAKEN_OUT)
    elif inflicter:
        for value in way.consequences:
            grant_free_invokes(table, inflicter, f"{victim.name}'s {consequence_name(value)}")
