"""Adding imported or received things to those already saved, where names may clash."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

import attrs

from pyrules.armoury.kinds import identity
from pyrules.core.records import Gear, R, Record


class Keep(StrEnum):
    BOTH = "both"
    MINE = "mine"
    THEIRS = "theirs"


class Rival(NamedTuple):
    key: str
    item: Record


class Arrival(NamedTuple):
    item: Record
    #: What is already saved under its name.
    rival: Rival | None

    @property
    def clashes(self) -> bool:
        return self.rival is not None and attrs.evolve(self.item, name=self.rival.item.name) != self.rival.item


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


def arrivals(items: Iterable[Record], saved: Mapping[str, Record]) -> list[Arrival]:
    """Each item with its saved rival. Namesakes among the items are numbered first, so that each is kept."""
    rivals = {label_of(item): Rival(key, item) for key, item in saved.items()}
    return [Arrival(item, rivals.get(label_of(item))) for item in map(Names().claim, items)]


def usual_choice(item: Record) -> Keep:
    """Gear of one name may be two things. A character, an encounter or the rules are one, and are updated."""
    return Keep.BOTH if isinstance(item, Gear) else Keep.THEIRS


def merged(
    incoming: list[Arrival], saved: Mapping[str, Record], choices: Mapping[str, Keep]
) -> Iterator[tuple[str | None, Record]]:
    """What to save, each with the key that it replaces, if any. `choices` is by the rival's key."""
    names = Names([*saved.values(), *(arrival.item for arrival in incoming)])
    for arrival in incoming:
        if arrival.rival is None:
            yield None, arrival.item
        elif arrival.clashes:
            match choices.get(arrival.rival.key, usual_choice(arrival.item)):
                case Keep.BOTH:
                    yield None, names.claim(arrival.item)
                case Keep.THEIRS:
                    yield arrival.rival.key, arrival.item
