"""What every roll of a skill has: each side's dice, and the invokes that change them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from functools import cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Self

import attrs

from pyrules.contracts.rolling import BOTH, Who
from pyrules.core import dice
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import signed
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.attack import Contestant
from pyrules.games.excommunicatis.resolve import side_total
from pyrules.games.excommunicatis.rules.invokes import Purse, Source
from pyrules.games.excommunicatis.rules.melee import REROLL_BELOW
from pyrules.games.excommunicatis.text.notes import Note, Rule

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.roll.exchange import Exchange


class Throw(NamedTuple):
    """Four dice, the coloured ones first. Physical dice may be known by their total alone."""

    total: int
    faces: tuple[int, ...] = ()
    is_physical: bool = True

    @classmethod
    def of(cls, faces: tuple[int, ...], coloured: int = 0) -> "Throw":
        """Return the throw that shows these faces."""
        return cls(dice.fate_total(faces, coloured), faces)

    @classmethod
    def totalling(cls, total: int, coloured: int = 0) -> "Throw":
        """Return a throw of physical dice that is known only by its total."""
        if total not in dice.fate(coloured):
            raise ImpossibleError(f"These dice cannot total {signed(total)}.", rule=Rule.ROLL)
        return cls(total)

    @classmethod
    def rolled(cls, random: Random, coloured: int = 0) -> "Throw":
        """Roll four dice."""
        return _rolled(dice.roll_fate(random), coloured)


@cache
def _rolled(faces: tuple[int, ...], coloured: int) -> Throw:
    return Throw.of(faces, coloured)._replace(is_physical=False)


class Reroll(NamedTuple):
    """A throw that was given up, for an invoke or for the winning stance's free reroll."""

    throw: Throw
    is_free: bool


class Hand(NamedTuple):
    """One side's dice, and what it has done to them. `bonuses` counts the invokes taken as +2."""

    throw: Throw | None = None
    rerolls: tuple[Reroll, ...] = ()
    bonuses: int = 0
    # In a fight: what has paid for each invoke, and what is picked to pay for the next.
    paid: tuple[Source, ...] = ()
    paying: Source | None = None

    @property
    def total(self) -> int:
        """The total of the dice, or 0 before they are thrown."""
        return self.throw.total if self.throw else 0

    @property
    def invokes(self) -> int:
        """How many invokes it has used, as bonuses or rerolls."""
        return self.bonuses + sum(not reroll.is_free for reroll in self.rerolls)


class Limits(NamedTuple):
    """What a fight has settled before this roll."""

    # What each side can pay for invokes with. With None, the players keep count themselves.
    purses: Mapping[Who, Purse] | None = None
    held_stances: frozenset[Who] = frozenset()
    has_rolled_reload: bool = False
    # In an attack on a zone, the exchange that made its one roll.
    lead: "Exchange | None" = None
    # Without a sheet for the target, the stress is only told, and nobody absorbs it.
    has_target: bool = True


NO_LIMITS = Limits()
_EMPTY = Hand()


@attrs.frozen(kw_only=True)
class Contest(ABC):
    """A roll of one or two sides, in which each may invoke aspects."""

    hands: Mapping[Who, Hand]
    limits: Limits = NO_LIMITS

    @abstractmethod
    def side(self, who: Who) -> Contestant:
        """Return what that side rolls."""

    @abstractmethod
    def name(self, who: Who) -> str:
        """Return the name of that side's roller."""

    @property
    def is_secret(self) -> bool:
        """Whether part of it is for the GM alone."""
        return False

    @property
    def waiting(self) -> frozenset[Who]:
        return frozenset([who for who, hand in self.hands.items() if hand.throw is None])

    @property
    def is_decided(self) -> bool:
        return not self.waiting

    def hand(self, who: Who) -> Hand:
        """Return that side's dice, which stay empty against a fixed TN."""
        return self.hands.get(who, _EMPTY)

    def total(self, who: Who) -> int:
        """Return that side's dice, bonus and invokes together."""
        hand = self.hand(who)
        return side_total(Note.ATTACK_TOTAL, self.side(who), hand.total, hand.bonuses).amount

    def is_fixed(self, who: Who) -> bool:
        """Return whether that side's dice were settled by an earlier target of the same attack."""
        return who is Who.ATTACKER and self.limits.lead is not None

    def enter(self, who: Who, throw: Throw) -> Self:
        """Return the roll with these dice for that side."""
        return self._with_hand(who, self.hands[who]._replace(throw=throw))

    def _with_hand(self, who: Who, hand: Hand) -> Self:
        if self.is_fixed(who):
            raise ImpossibleError("An attack on a zone has one roll, and it has been made.", rule=Rule.AREA)
        return self._with_hands({**self.hands, who: hand})

    def _with_hands(self, hands: Mapping[Who, Hand]) -> Self:
        return evolve(self, hands=hands)

    def roll_hand(self, who: Who, random: Random) -> Self:
        """Return the roll with that side's dice thrown."""
        return self.enter(who, Throw.rolled(random, self.side(who).coloured_dice))

    def rolled(self, random: Random, sides: Collection[Who] = BOTH) -> Self:
        thrown = {
            who: Hand(Throw.rolled(random, self.side(who).coloured_dice), *hand[1:])
            for who, hand in self.hands.items()
            if hand.throw is None and who in sides
        }
        return self._with_hands({**self.hands, **thrown}) if thrown else self

    def played(self, random: Random, sides: Collection[Who] = BOTH) -> Self:
        contest = self.rolled(random, sides)
        for who, hand in self.hands.items():
            is_new = hand.throw is None and who in sides
            if is_new and contest.hands[who].total < REROLL_BELOW and contest.may_reroll_free(who):
                contest = contest.reroll(who, is_free=True).roll_hand(who, random)
        return contest

    def finished(self, random: Random) -> Self:
        return self.rolled(random)

    def result(self) -> Self:
        return self

    def offers(self, who: Who) -> list[Source]:
        """Return what could pay for that side's next invoke in a fight."""
        purse = (self.limits.purses or {}).get(who)
        return purse.left(self.hands[who].paid) if purse else []

    def payment(self, who: Who) -> Source | None:
        """Return what will pay for that side's next invoke: the source that was picked, or else the first on offer."""
        return self.hands[who].paying or next(iter(self.offers(who)), None)

    def may_invoke(self, who: Who) -> bool:
        """Return whether that side can pay for an invoke."""
        return self.limits.purses is None or self.payment(who) is not None

    def pay_with(self, who: Who, source: Source) -> Self:
        """Return the roll with the source picked to pay for that side's next invoke."""
        return self._with_hand(who, self.hands[who]._replace(paying=source))

    def may_reroll_free(self, who: Who) -> bool:
        """Return whether that side still has its stance's free reroll."""
        return self.side(who).may_reroll and not any(reroll.is_free for reroll in self.hands[who].rerolls)

    def reroll(self, who: Who, *, is_free: bool = False) -> Self:
        """Return the roll with that side's dice waiting to be thrown again. Unless it is free, this costs an invoke."""
        throw = self._thrown(who)
        if is_free and not self.may_reroll_free(who):
            raise ImpossibleError("A winning stance at rating 0 gives one free reroll.", rule=Rule.STANCES)
        hand = self.hands[who] if is_free else self._having_paid(who)
        return self._with_hand(who, hand._replace(throw=None, rerolls=(*hand.rerolls, Reroll(throw, is_free))))

    def invoke_bonus(self, who: Who) -> Self:
        """Return the roll with an invoke taken as a bonus to that side's total."""
        self._thrown(who)
        hand = self._having_paid(who)
        return self._with_hand(who, hand._replace(bonuses=hand.bonuses + 1))

    def _having_paid(self, who: Who) -> Hand:
        if not self.may_invoke(who):
            raise ImpossibleError("An invoke needs a fate point, a boost or a free invoke.", rule=Rule.INVOKES)
        hand, source = self.hands[who], self.payment(who)
        return hand._replace(paid=(*hand.paid, source), paying=None) if source else hand

    def _thrown(self, who: Who) -> Throw:
        if (throw := self.hands[who].throw) is None:
            raise ImpossibleError("The dice come first.", rule=Rule.INVOKES)
        return throw
