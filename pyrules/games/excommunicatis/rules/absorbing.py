"""Fate Core's stress and consequences: the ways to absorb one hit, and being taken out."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from pyrules.games.excommunicatis.model.scenario import Combatant
from pyrules.games.excommunicatis.rules import mobs
from pyrules.games.excommunicatis.rules.invokes import grant_free_invokes

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, FightState

# More than any character by the book has; a list of twenty consequences would have many thousands.
MAX_WAYS = 24
CONSEQUENCE_NAMES = {2: "mild", 4: "moderate", 6: "severe"}  # [Base]
BOXES = (1, 2)  # [Base] As is the Physique that each further box and a second mild consequence need.
PHYSIQUE_FOR_BOX = {3: 1, 4: 3}
PHYSIQUE_FOR_SECOND_MILD = 5
EXTREME = 8  # [Base] What a player character's one extreme consequence absorbs.


class Extreme(StrEnum):
    """The state of an extreme consequence that has been taken."""

    UNNAMED = "yet to replace an aspect"
    USED = "used"


class Out(StrEnum):
    """How a fighter has left the fight."""

    TAKEN_OUT = "taken out"
    CONCEDED = "conceded"


class Absorption(NamedTuple):
    """One way to absorb a hit: the value of the stress box (0 for none), and of each consequence, lowest first."""

    box: int = 0
    consequences: tuple[int, ...] = ()
    taken_out: bool = False
    # In a mob: how many fall first, and the box that each of those behind the one in front fills.
    felled: int = 0
    shared_box: int = 0
    extreme: bool = False

    def __str__(self) -> str:
        parts = [f"{self.felled} of the mob out"] if self.felled else []
        parts += [f"stress box {self.box}"] if self.box else []
        parts += [f"{consequence_name(value)} ({value})" for value in self.consequences]
        parts += [f"extreme consequence ({EXTREME})"] if self.extreme else []
        return "taken out" if self.taken_out else " + ".join(parts) or "nothing"

    @property
    def boxes(self) -> tuple[int, ...]:
        """The stress box that it uses, if any."""
        return (self.box,) if self.box else ()

    @property
    def in_brief(self) -> str:
        """Its short label, such as "Box 2 + mild"."""
        parts = [f"{self.felled} out"] if self.felled else []
        parts += [f"box {self.box}"] if self.box else []
        parts += [CONSEQUENCE_NAMES.get(value, f"consequence {value}") for value in self.consequences]
        parts += ["extreme"] if self.extreme else []
        return " + ".join(parts).capitalize()


class Track(NamedTuple):
    """What is free to absorb stress. In a mob, `boxes` are those of the member in front."""

    boxes: tuple[int, ...]
    consequences: tuple[int, ...]
    mob: int = 1
    others: tuple[int, ...] = ()

    @classmethod
    def of(cls, victim: Combatant) -> "Track":
        """Return what the victim has free."""
        if victim.mob == 1:
            return cls(victim.stress_boxes, victim.consequences)
        return cls(victim.stress_boxes, (), victim.mob, victim.mob_boxes or victim.stress_boxes)

    def after(self, way: Absorption) -> "Track":
        """Return what is still free after a hit is absorbed in that way."""
        boxes, mob = without(self.others if way.felled else self.boxes, way.boxes), self.mob - way.felled
        others = without(self.others, (way.shared_box,)) if mob > 1 else ()
        return Track(boxes, without(self.consequences, way.consequences), mob, others)


UNHARMED = Absorption()
TAKEN_OUT = Absorption(taken_out=True)


def consequence_name(value: int) -> str:
    """Return the name of a consequence of that value, such as "mild consequence"."""
    return f"{CONSEQUENCE_NAMES.get(value, '')} consequence".lstrip()


def without(values: tuple[int, ...], used: tuple[int, ...]) -> tuple[int, ...]:
    """Return the values with one copy of each used one removed."""
    left = list(values)
    for value in used:
        if value in left:
            left.remove(value)
    return tuple(left)


def tracks(physique: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the stress boxes and consequences of a named character."""
    boxes = (*BOXES, *(box for box, needed in PHYSIQUE_FOR_BOX.items() if physique >= needed))
    consequences = tuple(CONSEQUENCE_NAMES)
    if physique >= PHYSIQUE_FOR_SECOND_MILD:
        consequences = (min(consequences), *consequences)
    return boxes, consequences


def most_absorbed(victim: Combatant, *, by_each: bool = False) -> int:
    """Return the most stress that the victim can absorb from one hit. Any more takes them out.

    [Base] One hit may use one stress box and any free consequences. `by_each` is for a hit that every member of a mob
    takes.
    """
    if victim.mob == 1:
        return max((0, *victim.stress_boxes)) + sum(victim.consequences)
    first, _, size, others = Track.of(victim)
    return (
        mobs.stress_to_take_out(others)
        if by_each
        else mobs.stress_to_take_out(first) + (size - 1) * mobs.stress_to_take_out(others)
    ) - 1


def is_legal(way: Absorption, victim: Combatant, stress: int) -> bool:
    """Return whether the victim can absorb the stress in that way, however wasteful it is."""
    if not stress or way.taken_out:
        return way == (TAKEN_OUT if stress else UNHARMED)
    is_free = way.box in (0, *victim.stress_boxes) and Counter(way.consequences) <= Counter(victim.consequences)
    return is_free and not way.extreme and victim.mob == 1 and way.box + sum(way.consequences) >= stress


def cheapest(victim: Combatant, stress: int, *, by_each: bool = False) -> Absorption:
    """Return the victim's cheapest way to absorb the stress."""
    return cheapest_on(Track.of(victim), stress, by_each) if stress else UNHARMED


@lru_cache(maxsize=1024)
def cheapest_on(track: Track, stress: int, by_each: bool) -> Absorption:
    """Return the way with the least in consequences, then the mildest of them, then the lowest box."""
    if track.mob > 1:
        return _by_mob(track, stress, by_each)
    by_total: dict[int, tuple[int, ...]] = {0: ()}
    for value in sorted(track.consequences):
        by_total = {total + value: (*taken, value) for total, taken in by_total.items()} | by_total
    for total in sorted(by_total):
        if boxes := [box for box in (0, *track.boxes) if box + total >= stress]:
            return Absorption(min(boxes), by_total[total])
    return TAKEN_OUT


def _by_mob(track: Track, stress: int, by_each: bool) -> Absorption:
    def one(boxes: tuple[int, ...], stress: int) -> Absorption:
        return cheapest_on(Track(boxes, ()), stress, False)

    if by_each:
        first, others = one(track.boxes, stress), one(track.others, stress)
        box = others.box if first.taken_out else first.box
        return others if others.taken_out else Absorption(box, felled=int(first.taken_out), shared_box=others.box)
    felled, left = mobs.spill(track.boxes, track.others, stress)
    return (
        TAKEN_OUT if felled >= track.mob else one(track.others if felled else track.boxes, left)._replace(felled=felled)
    )


def last_resort(victim: "Fighter", stress: int) -> tuple[Absorption, ...]:
    """Return the cheapest way that uses an extreme consequence, if it is free and enough.

    [Ruling] It is only ever a player's own choice, against a hit that would cost at least a severe consequence's worth.
    """
    usual, rest = cheapest(victim, stress), cheapest(victim, max(0, stress - EXTREME))
    is_dire = usual.taken_out or sum(usual.consequences) >= max(CONSEQUENCE_NAMES)
    return (rest._replace(extreme=True),) if victim.may_take_extreme and is_dire and not rest.taken_out else ()


def ways(victim: Combatant, stress: int, *, by_each: bool = False) -> tuple[Absorption, ...]:
    """Return the ways that use nothing needlessly, cheapest first and `MAX_WAYS` at most, and then being taken out."""
    if not stress:
        return (UNHARMED,)
    free = tuple(sorted(victim.consequences, reverse=True))
    found = {
        Absorption(box, taken)
        for box in ({0, *victim.stress_boxes} if victim.mob == 1 else ())
        for taken in islice(_just_enough(free, stress - box), MAX_WAYS)
        if not box or sum(taken) < stress
    }
    ranked = sorted(found, key=lambda way: (sum(way.consequences), way.consequences[::-1], way.box))
    return tuple(dict.fromkeys((cheapest(victim, stress, by_each=by_each), *ranked[: MAX_WAYS - 1], TAKEN_OUT)))


def _just_enough(free: tuple[int, ...], stress: int) -> Iterator[tuple[int, ...]]:
    """Yield the sets of consequences that absorb the stress with none to spare. `free` runs from the highest down."""
    if stress <= 0:
        yield ()
        return
    for place in reversed(range(len(free))):
        is_repeat = place > 0 and free[place] == free[place - 1]
        if not is_repeat and sum(free[place:]) >= stress:
            yield from ((*rest, free[place]) for rest in _just_enough(free[place + 1 :], stress - free[place]))


def absorb(
    state: "FightState", victim: "Fighter", stress: int, way: Absorption, inflicter: "Fighter | None" = None
) -> None:
    """Mark the stress on the victim, and give the inflicter a free invoke on each consequence."""
    if not state.is_quiet:
        state.say(f"{victim.name} takes {stress} stress: {way}")
    if way.taken_out:
        state.change(victim, harmed=None, out=Out.TAKEN_OUT)
        return
    victim = state.now(victim)
    if victim.harmed or way.felled:
        victim = state.change(victim, harmed=None, fallen=victim.fallen + way.felled)
    state.put(victim.absorbing(way))
    if way.extreme:
        state.change(victim, extreme=Extreme.UNNAMED, took_extreme=bool(state.scene.round))
    if inflicter:
        if way.extreme:
            grant_free_invokes(state, inflicter, f"{victim.name}'s extreme consequence")
        for value in way.consequences:
            grant_free_invokes(state, inflicter, f"{victim.name}'s {consequence_name(value)}")
