"""Adding imported or received things to those already saved, where names may clash."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

import attrs

from pyrules.core.records import Gear, R, Record
from pyrules.exchange.gear import identity
from pyrules.fight.encounters import Encounter, with_origins


class Keep(StrEnum):
    BOTH = "both"
    MINE = "mine"
    THEIRS = "theirs"


class Arrival(NamedTuple):
    item: Record
    #: The key of what is already saved under its name, if anything is, and whether that differs from it.
    rival: str = ""
    clashes: bool = False

    def choice(self, choices: Mapping[str, Keep]) -> Keep:
        """Gear of one name may be two things. A character, an encounter or the rules are one, and are updated."""
        return choices.get(self.rival, Keep.BOTH if isinstance(self.item, Gear) else Keep.THEIRS)


class Names:
    """The names in use. Each type of record has its own."""

    def __init__(self, items: Iterable[Record] = ()) -> None:
        self._taken = set(map(label_of, items))
        self._repeats: Counter[tuple[type, str]] = Counter()

    def claim(self, item: R) -> R:
        """The item, renamed as "Knife (2)" if its name is taken."""
        unique, wanted = item, label_of(item)
        while label_of(unique) in self._taken:
            self._repeats[wanted] += 1
            unique = attrs.evolve(item, name=f"{item.name} ({self._repeats[wanted] + 1})")
        self._taken.add(label_of(unique))
        return unique


def label_of(item: Record) -> tuple[type, str]:
    return type(item), identity(item.name)


def arrivals(items: Iterable[Record], saved: Mapping[str, Record]) -> Iterator[Arrival]:
    """Each item with its saved rival. Namesakes among the items are numbered first, so that each is kept."""
    keys = {label_of(item): key for key, item in saved.items()}
    for item in map(Names().claim, items):
        key = keys.get(label_of(item), "")
        yield Arrival(item, key, key in saved and _substance(item) != _substance(saved[key]))


def _substance(item: Record) -> Record:
    """The item without its name's spelling, or the ids by which one device knows an encounter's foes."""
    return attrs.evolve(with_origins(item, lambda _: "") if isinstance(item, Encounter) else item, name="")


def merged(
    incoming: list[Arrival], saved: Mapping[str, Record], choices: Mapping[str, Keep]
) -> Iterator[tuple[str | None, Record]]:
    """What to save, each with the key that it replaces, if any. `choices` is by the rival's key."""
    names = Names([*saved.values(), *(arrival.item for arrival in incoming)])
    for arrival in incoming:
        if not arrival.rival:
            yield None, arrival.item
        elif arrival.clashes:
            match arrival.choice(choices):
                case Keep.BOTH:
                    yield None, names.claim(arrival.item)
                case Keep.THEIRS:
                    yield arrival.rival, arrival.item
