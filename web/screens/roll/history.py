"""A roll as it stands, as it stood before each step, and the steps that would bring it back."""

from collections import deque
from typing import NamedTuple

from pyrules.contracts.rolling import Rolling

MAX_UNDONE = 200

# One roll for each target.
Rolls = tuple[Rolling, ...]


class Step(NamedTuple):
    """What was asked for, and the seed of any dice that it threw."""

    words: str
    seed: int = 0
    # Whether it chose something that outlasts the dice, such as a stance.
    lasts: bool = True


class Moment(NamedTuple):
    rolls: Rolls
    # The roll that these began as, which tells one attack's moments from another's.
    start: Rolling
    steps: tuple[Step, ...] = ()


def picked_up(rolls: Rolls) -> Rolls:
    return tuple(roll.restarted() for roll in rolls)


class History:
    def __init__(self, start: Rolling) -> None:
        self.now = self._blank = Moment((start,), start)
        self._earlier: deque[Moment] = deque(maxlen=MAX_UNDONE)
        #: Whether a change of attack has put a roll aside, and nothing has been done since.
        self.was_cut_short = False

    @property
    def previous(self) -> Moment | None:
        return self._earlier[-1] if self._earlier else None

    @property
    def is_clear(self) -> bool:
        return self.now.rolls == self._blank.rolls

    @property
    def is_outdated(self) -> bool:
        """Whether Undo has gone back to the roll of an attack that has changed since."""
        return self.now.start != self._blank.start

    def advance(self, rolls: Rolls, words: str, seed: int, *, afresh: bool = False) -> None:
        """Record a step. One that starts `afresh` drops the dice before it, so an evening's record stays short."""
        if rolls != self.now.rolls:
            before = (step for step in self.now.steps if step.lasts or not afresh)
            step = Step(words, seed, picked_up(rolls) != picked_up(self.now.rolls))
            self._go_to(self.now._replace(rolls=rolls, steps=(*before, step)))

    def undo(self) -> None:
        if self._earlier:
            self.now, self.was_cut_short = self._earlier.pop(), False

    def clear(self) -> None:
        if not self.is_clear:
            self._go_to(self._blank)

    def forget(self) -> None:
        """Begin again, with no way back."""
        self.clear()
        self._earlier.clear()

    def change_attack(self, start: Rolling, words: str, carried_on: Rolls = ()) -> None:
        """Begin again, or with the rolls that carry on. A roll that is cut short stays one Undo away."""
        blank = Moment((start,), start, (Step(words),))
        if carried_on:
            self.now = Moment(carried_on, start, self.now.steps + blank.steps)
        elif self.is_clear:
            self.now = blank
        elif start != self._blank.start:
            self._go_to(blank)
            self.was_cut_short = True
        self._blank = blank

    def _go_to(self, moment: Moment) -> None:
        self._earlier.append(self.now)
        self.now, self.was_cut_short = moment, False
