"""A roll as it stands, and as it stood before each step."""

from collections import deque
from typing import NamedTuple

from pyrules.contracts.rolling import Rolling

MAX_UNDONE = 200

# One roll for each target.
Rolls = tuple[Rolling, ...]


class Moment(NamedTuple):
    rolls: Rolls
    # The roll that these began as, which tells one attack's moments from another's.
    start: Rolling


class History:
    def __init__(self, start: Rolling) -> None:
        self._start = start
        self._now = Moment((start,), start)
        self._earlier: deque[Moment] = deque(maxlen=MAX_UNDONE)
        #: Whether a change of attack has put a roll aside, and nothing has been done since.
        self.was_cut_short = False

    @property
    def rolls(self) -> Rolls:
        return self._now.rolls

    @property
    def may_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def is_clear(self) -> bool:
        return self.rolls == (self._start,)

    @property
    def is_outdated(self) -> bool:
        """Whether Undo has gone back to the roll of an attack that has changed since."""
        return self._now.start != self._start

    def advance(self, rolls: Rolls) -> None:
        self._go_to(self._now._replace(rolls=rolls))

    def undo(self) -> None:
        if self._earlier:
            self._now, self.was_cut_short = self._earlier.pop(), False

    def clear(self) -> None:
        self._go_to(Moment((self._start,), self._start))

    def change_attack(self, start: Rolling, carried_on: Rolls = ()) -> None:
        """Begin again, or with the rolls that carry on. A roll that is cut short stays one Undo away."""
        if start == self._start and not carried_on:
            return
        if not (carried_on or self.is_clear):
            self._earlier.append(self._now)
            self.was_cut_short = True
        self._start, self._now = start, Moment(carried_on or (start,), start)

    def _go_to(self, moment: Moment) -> None:
        if moment != self._now:
            self._earlier.append(self._now)
            self._now, self.was_cut_short = moment, False
