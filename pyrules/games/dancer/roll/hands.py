"""Each side's dice in a roll, and prayer."""

from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from random import Random
from typing import Self

import attrs

from pyrules.contracts.rolling import BOTH, Who
from pyrules.core import dice
from pyrules.core.dice import SIX
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import evolve
from pyrules.games.dancer.rules.dice import Pool, named, worth
from pyrules.games.dancer.text.notes import Rule

# The face of a physical die of which we were told only that it is no six.
UNSEEN = 0
# One success of a physical mixed pool. Its total is all that is asked, so which die shows it is not known.
ENTERED_SUCCESS = -1


@attrs.frozen
class Hand:
    """One side's dice, smallest first. `first` is the first throw, and `second` the dice thrown again in a prayer."""

    pool: Pool
    first: tuple[int, ...] | None = None
    prayed: bool = False
    second: tuple[int, ...] | None = None
    is_physical: bool = False

    @classmethod
    def of(cls, pool: Pool) -> "Hand":
        """Return the pool before it is thrown. A pool of no dice counts as thrown."""
        return cls(pool, None if pool.dice else ())

    @property
    def latest(self) -> tuple[int, ...] | None:
        """The faces of the latest throw, or None if that is still due."""
        return self.second if self.prayed else self.first

    @property
    def is_thrown(self) -> bool:
        """Whether no throw is due."""
        return self.latest is not None

    def worth(self, faces: tuple[int, ...] | None) -> int:
        """Return how many sixes these faces count as."""
        return sum(face == ENTERED_SUCCESS or worth(face, self.pool.scale) for face in faces or ())

    @property
    def sixes(self) -> int:
        """The sixes of both throws together."""
        return self.worth(self.first) + self.worth(self.second)

    @property
    def successes(self) -> int:
        """The successes that are left to spend."""
        return self.pool.successes(self.sixes)

    @property
    def is_total_only(self) -> bool:
        """Whether only the first throw's total was entered, so that it is unknown which dice a prayer keeps."""
        return ENTERED_SUCCESS in (self.first or ())

    @property
    def has_added(self) -> bool:
        """Whether the given dice already include those that a prayer added."""
        return not self.is_total_only and len(self.first or ()) > self.pool.dice

    @property
    def first_sides(self) -> tuple[int, ...]:
        """The dice of the first throw. Given dice may already hold those that a prayer added."""
        return self.pool.prayer_sides + self.pool.sides if self.has_added else self.pool.sides

    @property
    def kept(self) -> list[tuple[int, int]]:
        """The sides and face of each die that is known to stay through a prayer."""
        return [(sides, face) for sides, face in zip(self.first_sides, self.first or (), strict=False) if face >= SIX]

    @property
    def prayer_sides(self) -> tuple[int, ...]:
        """The dice that a prayer throws, or may throw if `is_total_only`."""
        left = Counter(self.pool.prayer_sides + self.pool.sides) - Counter(sides for sides, _ in self.kept)
        return tuple(left.elements())

    @property
    def latest_sides(self) -> tuple[int, ...]:
        """The dice of the throw that is due, or was last made."""
        return self.prayer_sides if self.prayed else self.first_sides

    @property
    def latest_dice(self) -> int:
        """How many dice that throw has."""
        return len(self.latest_sides)

    @property
    def most_sixes(self) -> int:
        """The most sixes that the latest throw can show."""
        return max(self._gains()) if self.prayed else self.pool.most_sixes(self.pool.sides)

    def _gains(self) -> dice.Weights[int]:
        """Return the distribution of the sixes that a prayer adds.

        If `is_total_only`, it is over all ways to make the first total.
        """
        pool, kept = self.pool, self.worth(self.first)
        if not self.is_total_only:
            return dice.total(pool.worths(self.prayer_sides))
        ways = dice.rerolled(pool.worths(pool.sides), pool.worths(pool.prayer_sides), kept + 1)
        return {after - kept: weight for (before, after), weight in ways.items() if before == kept}

    def chance_to_pass(self, successes: int) -> Fraction:
        """Return the chance that a prayer leaves more successes than that."""
        gains, kept = self._gains(), self.sixes
        passing = sum(weight for new, weight in gains.items() if self.pool.successes(kept + new) > successes)
        return Fraction(passing, sum(gains.values()))

    def rolled(self, random: Random) -> "Hand":
        """Return the hand with any throw that is due made."""
        if self.is_thrown:
            return self
        if not self.is_total_only:
            return self._showing(dice.roll(self.latest_sides, random), is_physical=False)
        gains = self._gains()
        return self._showing(self._counted(*random.choices(list(gains), list(gains.values()))), is_physical=False)

    def played(self, random: Random) -> "Hand":
        """Return the hand thrown, with any planned prayer made."""
        hand = self.rolled(random)
        return hand.praying_as_planned().rolled(random) if self.first is None else hand

    def praying_as_planned(self) -> "Hand":
        """Return the hand waiting for a prayer's throw, if the roller's plan is to pray over this result."""
        return evolve(self, prayed=True) if not self.prayed and self.pool.prays(self.sixes) else self

    def chances(self) -> dice.Weights[int]:
        """Return the distribution of the sixes in the throw that is due."""
        return self._gains() if self.prayed else dice.total(self.pool.worths(self.pool.sides))

    def entered(self, sixes: int) -> "Hand":
        """Return the hand with its latest throw replaced by physical dice that show that many sixes."""
        if not 0 <= sixes <= self.most_sixes:
            raise ImpossibleError(f"This throw has {named(self.latest_sides)}.", rule=Rule.POOL)
        return self._showing(self._counted(sixes), is_physical=True)

    def _counted(self, sixes: int) -> tuple[int, ...]:
        if sixes and self.pool.big:
            return (ENTERED_SUCCESS,) * sixes
        return (SIX,) * sixes + (UNSEEN,) * (self.latest_dice - sixes)

    def _showing(self, faces: tuple[int, ...], *, is_physical: bool) -> "Hand":
        if self.prayed:
            return evolve(self, second=faces, is_physical=is_physical)
        return evolve(self, first=faces, is_physical=is_physical)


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
        """Return the roll with other dice for that side."""
        return evolve(self, hands={**self.hands, who: hand})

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
        """Return whether that side has prayed."""
        return who in self.hands and self.hands[who].prayed

    def restarted(self) -> Self:
        for who, hand in self.hands.items():
            self = self.with_hand(who, Hand.of(hand.pool))
        return self

    def enter(self, who: Who, sixes: int) -> Self:
        """Return the roll with that side's physical dice entered, by their number of sixes."""
        return self.with_hand(who, self.hands[who].entered(sixes))

    def prayer_chance(self, who: Who) -> Fraction:
        """Return the chance that praying helps."""
        return self.hands[who].chance_to_pass(self.hands[who].successes)

    def may_pray(self, who: Who) -> bool:
        """Return whether that side may pray now, and could gain by it."""
        hand = self.hands[who]
        return hand.is_thrown and not (hand.prayed or hand.pool.is_blast) and self.prayer_chance(who) > 0

    def pray(self, who: Who) -> Self:
        """Return the roll with that side's sixes kept, and its other dice waiting to be thrown again."""
        if not self.may_pray(who):
            reason = "Only one prayer for each roll." if self.hands[who].prayed else "A prayer cannot help now."
            raise ImpossibleError(reason, rule=Rule.PRAYER)
        return self.with_hand(who, evolve(self.hands[who], prayed=True))
