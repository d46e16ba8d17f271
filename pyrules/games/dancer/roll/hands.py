"""Each side's dice on the table, and prayer."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from random import Random
from typing import Self

import attrs

from pyrules.contracts.rolling import BOTH, Who
from pyrules.core import dice
from pyrules.core.dice import SIX
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.games.dancer.rules.dice import Pool
from pyrules.games.dancer.text.notes import Rule

# The face of a physical die of which we were told only that it is no six.
UNSEEN = 0


@attrs.frozen
class Hand:
    """One side's dice. `first` is the first throw, and `second` the dice thrown again in a prayer."""

    pool: Pool
    first: tuple[int, ...] | None = None
    prayed: bool = False
    second: tuple[int, ...] | None = None
    is_physical: bool = False

    @property
    def is_thrown(self) -> bool:
        return (self.second if self.prayed else self.first) is not None

    @property
    def sixes(self) -> int:
        return ((self.first or ()) + (self.second or ())).count(SIX)

    @property
    def successes(self) -> int:
        return self.pool.successes(self.sixes)

    @property
    def prayer_dice(self) -> int:
        return self.pool.dice_with_prayer - (self.first or ()).count(SIX)

    @property
    def latest_dice(self) -> int:
        """How many dice the throw that is due, or was last made, has."""
        return self.prayer_dice if self.prayed else self.pool.dice

    def chance_to_pass(self, successes: int) -> Fraction:
        """The chance that a prayer leaves more successes than that."""
        gains = dice.sixes(self.prayer_dice)
        passing = sum(weight for new, weight in gains.items() if self.pool.successes(self.sixes + new) > successes)
        return Fraction(passing, sum(gains.values()))

    def rolled(self, random: Random) -> "Hand":
        return self if self.is_thrown else self._showing(dice.roll_d6(self.latest_dice, random), is_physical=False)

    def played(self, random: Random) -> "Hand":
        hand = self.rolled(random)
        if self.first is None and self.pool.prays(hand.sixes):
            return attrs.evolve(hand, prayed=True).rolled(random)
        return hand

    def entered(self, sixes: int) -> "Hand":
        """With the latest throw replaced by physical dice."""
        if not 0 <= sixes <= self.latest_dice:
            raise ImpossibleError(f"This throw has {counted(self.latest_dice, 'die', 'dice')}.", rule=Rule.POOL)
        return self._showing((SIX,) * sixes + (UNSEEN,) * (self.latest_dice - sixes), is_physical=True)

    def _showing(self, faces: tuple[int, ...], *, is_physical: bool) -> "Hand":
        if self.prayed:
            return attrs.evolve(self, second=faces, is_physical=is_physical)
        return attrs.evolve(self, first=faces, is_physical=is_physical)


@attrs.frozen
class Contest:
    """The dice of a roll: the attacker's, and the target's if it rolls."""

    hands: Mapping[Who, Hand]

    @property
    def waiting(self) -> frozenset[Who]:
        return frozenset(who for who, hand in self.hands.items() if not hand.is_thrown)

    @property
    def is_decided(self) -> bool:
        return not self.waiting

    def with_hand(self, who: Who, hand: Hand) -> Self:
        return attrs.evolve(self, hands={**self.hands, who: hand})

    def rolled(self, random: Random, sides: Collection[Who] = BOTH) -> Self:
        for who in sorted(self.waiting.intersection(sides)):
            self = self.with_hand(who, self.hands[who].rolled(random))
        return self

    def played(self, random: Random, sides: Collection[Who] = BOTH) -> Self:
        for who in sorted(self.waiting.intersection(sides)):
            self = self.with_hand(who, self.hands[who].played(random))
        return self

    def finished(self, random: Random) -> Self:
        return self.rolled(random)

    def result(self) -> Self:
        return self

    def prayed(self, who: Who) -> bool:
        return who in self.hands and self.hands[who].prayed

    def restarted(self) -> Self:
        for who, hand in self.hands.items():
            self = self.with_hand(who, Hand(hand.pool))
        return self

    def enter(self, who: Who, sixes: int) -> Self:
        return self.with_hand(who, self.hands[who].entered(sixes))

    def prayer_chance(self, who: Who) -> Fraction:
        """The chance that praying helps."""
        return self.hands[who].chance_to_pass(self.hands[who].successes)

    def may_pray(self, who: Who) -> bool:
        hand = self.hands[who]
        return hand.is_thrown and not hand.prayed and self.prayer_chance(who) > 0

    def pray(self, who: Who) -> Self:
        """Keep the sixes. The rest then wait to be rolled or entered."""
        if not self.may_pray(who):
            reason = "Only one prayer for each roll." if self.hands[who].prayed else "A prayer cannot help now."
            raise ImpossibleError(reason, rule=Rule.PRAYER)
        return self.with_hand(who, attrs.evolve(self.hands[who], prayed=True))
