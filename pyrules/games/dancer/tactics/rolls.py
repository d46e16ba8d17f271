"""Rolling an attack quickly, by keeping every way that its dice have fallen before."""

from functools import cached_property
from random import Random

from pyrules.common.tactics import Lottery
from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.games.dancer.roll import AttackRoll
from pyrules.games.dancer.rules.spends import Spend


class RollTree:
    """A roll part of the way through, and each way that its next throw has gone."""

    def __init__(self, roll: AttackRoll) -> None:
        self.roll = roll
        self._next: dict[int, RollTree] = {}
        self._who = min(roll.waiting, default=None)
        self._sixes = Lottery(roll.hands[self._who].chances().items()) if self._who else None

    def rolled(self, random: Random) -> "RollTree":
        """Throw all the dice that are left, and return the finished roll."""
        while self._who and self._sixes:
            sixes = self._sixes.draw(random)
            self = self._next.get(sixes) or self._next.setdefault(sixes, self._after(self._who, sixes))
        return self

    def _after(self, who: Who, sixes: int) -> "RollTree":
        roll = self.roll.enter(who, sixes)
        return RollTree(roll.with_hand(who, roll.hands[who].praying_as_planned()))

    @cached_property
    def with_injury(self) -> AttackRoll | None:
        """The roll with a critical injury bought, if one can be."""
        if not self.roll.outcome.crit_possible:
            return None
        try:
            return self.roll.buy(Who.ATTACKER, Spend.CRIT)
        except ImpossibleError:
            return None
