"""The dice pool, desperation rolls and prayer."""

from typing import NamedTuple

from pyrules.core.dice import Weights, sixes
from pyrules.core.facts import Fact
from pyrules.games.dancer.model.scenario import Combatant, Pray

# [Base] With no dice left, roll this many, which must all be sixes. [Ruling] That is one success.
DESPERATION_DICE = 2
# [Base] A prayer keeps the sixes and rerolls the rest, once. These are added if it was prepared, or made in a chapel.
PREPARED_DICE, CHAPEL_DICE = 1, 2


class Pool(NamedTuple):
    """One side's dice. [Base] Each six is a success. Animate armour takes away `cancelled` of them."""

    size: Fact
    roller: Combatant
    cancelled: int = 0

    @property
    def is_desperate(self) -> bool:
        return self.size.amount <= 0

    @property
    def dice(self) -> int:
        return DESPERATION_DICE if self.is_desperate else self.size.amount

    @property
    def dice_with_prayer(self) -> int:
        return self.dice + self.roller.prayer_bonus

    def rolled_successes(self, sixes: int) -> int:
        return int(sixes >= DESPERATION_DICE) if self.is_desperate else sixes

    def successes(self, sixes: int) -> int:
        """The successes that are left to spend."""
        return max(0, self.rolled_successes(sixes) - self.cancelled)

    def prays(self, sixes: int) -> bool:
        """Whether the roller's plan is to pray over this first roll."""
        plan = self.roller.pray
        return plan is Pray.ALWAYS or (plan is Pray.ON_MISS and not self.successes(sixes))

    def final_sixes(self) -> Weights[int]:
        """The final number of sixes, after any planned prayer."""
        # Whoever prays over a roll would pray over a worse one, so the count is a threshold.
        threshold = sum(map(self.prays, range(self.dice + 1)))
        return sixes(self.dice, reroll_below=threshold, extra_dice=self.roller.prayer_bonus)
