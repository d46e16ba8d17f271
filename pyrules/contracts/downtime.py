"""Life between fights, which a game's `FightRules` may offer by being a `Downtime` too."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic

from pyrules.contracts.fight import BaseTable, F, Fighter, Move, T


class Downtime(ABC, Generic[T, F]):
    """Its moves are made on a table in round 0, which holds the party and any one other who is being cared for."""

    @abstractmethod
    def ailments(self, fighter: F) -> Iterator[str]:
        """What is wrong with them, and for how long. Nothing if they are well; `Urgent` if it cannot wait."""

    @abstractmethod
    def party_moves(self, table: T) -> Iterator[Move]:
        """What can be done for everyone at once, such as resting."""

    @abstractmethod
    def care(self, table: T, me: F) -> Iterator[Move]:
        """What can be done for this one alone, such as first aid."""


BaseDowntime = Downtime[BaseTable, Fighter]
