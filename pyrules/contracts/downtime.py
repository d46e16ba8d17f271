"""Life between fights, which a game's `FightRules` may offer by being a `Downtime` too."""

from collections.abc import Iterator
from typing import Generic

from pyrules.contracts.fight import BaseRules, BaseTable, F, Fighter, Move, T


class Downtime(Generic[T, F]):
    """Its moves are made on a table in round 0, which holds the party and any one other who is being cared for."""

    #: A fighter's keys that say where they stand. A prepared encounter sets them for each foe.
    place: tuple[str, ...] = ("cover",)
    #: The scene's keys that carry over into a prepared encounter, unless it sets them.
    lasting: tuple[str, ...] = ()

    def ailments(self, fighter: F) -> Iterator[str]:
        """What is wrong with them, and for how long. Nothing if they are well; `Urgent` if it cannot wait."""
        yield from ()

    def party_moves(self, table: T) -> Iterator[Move]:
        """What can be done for everyone at once, such as resting."""
        yield from ()

    def care(self, table: T, me: F) -> Iterator[Move]:
        """What can be done for this one alone, such as first aid."""
        yield from ()


BaseDowntime = Downtime[BaseTable, Fighter]


def downtime_of(rules: BaseRules) -> BaseDowntime:
    return rules if isinstance(rules, Downtime) else Downtime()
