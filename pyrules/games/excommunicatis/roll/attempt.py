"""A roll that is no attack: a skill alone, creating an advantage, or overcoming something."""

from fractions import Fraction
from typing import Self

import attrs

from pyrules.common.skills import SOMEONE
from pyrules.contracts.rolling import Who, said
from pyrules.core.dice import mapped, pairs
from pyrules.core.facts import Fact, Line, signed, tally
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.attack import Contestant
from pyrules.games.excommunicatis.roll import wording
from pyrules.games.excommunicatis.roll.contest import Contest, Limits
from pyrules.games.excommunicatis.roll.hands import Hand
from pyrules.games.excommunicatis.rules.aspects import Result
from pyrules.games.excommunicatis.rules.skills import on_ladder
from pyrules.games.excommunicatis.text.notes import Note, Rule


def difficulty(rating: int) -> Contestant:
    """Return opposition that does not roll."""
    return Contestant(Fact(Note.DIFFICULTY, rating, on_ladder(rating)), (), rolls=False)


@attrs.frozen(kw_only=True)
class Attempt(Contest):
    """A skill roll in progress. Whoever tries stands in the attacker's place, and the opposition in the target's."""

    names: tuple[str, str]
    deed: str
    sides: tuple[Contestant, Contestant]
    # It belongs to no character, so the rating and the difficulty can be changed.
    is_bare: bool = False

    @classmethod
    def bare(cls, rating: int, against: int) -> Self:
        """Return a fresh roll of that rating against a difficulty."""
        sides = Contestant(tally(Note.OWN_BONUS, Fact(Note.SKILL, rating, "skill")), ()), difficulty(against)
        return evolve(cls.between(("", ""), f"rolls at {signed(rating)}", sides, Limits()), is_bare=True)

    @classmethod
    def between(cls, names: tuple[str, str], deed: str, sides: tuple[Contestant, Contestant], limits: Limits) -> Self:
        """Return a fresh roll between these sides. `deed` follows the first name in the roll's title."""
        hands = {who: Hand() for who, side in zip(Who, sides, strict=True) if side.rolls}
        return cls(hands=hands, limits=limits, names=names, deed=deed, sides=sides)

    def side(self, who: Who) -> Contestant:
        own, opposition = self.sides
        return own if who is Who.ATTACKER else opposition

    def name(self, who: Who) -> str:
        own, opposition = self.names
        return (own if who is Who.ATTACKER else opposition) or SOMEONE

    def total(self, who: Who) -> int:
        return super().total(who) if who in self.hands else self.side(who).bonus.amount

    def restarted(self) -> Self:
        return evolve(self, hands=dict.fromkeys(self.hands, Hand()))

    @property
    def title(self) -> str:
        return f"{self.name(Who.ATTACKER)} {self.deed}"

    @property
    def outcome(self) -> Result:
        """Which of the four outcomes the totals give."""
        return Result.of(self.total(Who.ATTACKER) - self.total(Who.TARGET))

    @property
    def rung(self) -> str:
        """The total of whoever tries, on the ladder."""
        return on_ladder(self.total(Who.ATTACKER))

    @property
    def score(self) -> str:
        """Both totals on the ladder: "Great (+4) against Fair (+2)"."""
        return " against ".join(on_ladder(self.total(who)) for who in Who)

    @property
    def summary(self) -> str:
        return f"{self.outcome.lower()}, {self.score if Who.TARGET in self.hands else self.rung}"

    def chance(self) -> Fraction:
        """Return the chance of beating the opposition, with no invoke."""
        odds = self.odds()
        return odds[Result.STYLE] + odds[Result.SUCCESS]

    def odds(self) -> dict[str, Fraction]:
        """Return the chance of each outcome, with no invoke."""
        own, theirs = self.sides
        lead = own.bonus.amount - theirs.bonus.amount
        results = mapped(lambda dice: Result.of(lead + dice[0] - dice[1]), pairs(own.totals(), theirs.totals()))
        return {each.value: Fraction(results.get(each, 0), sum(results.values())) for each in Result}

    def lines(self) -> tuple[Line, ...]:
        if not self.is_decided:
            return ()
        thrown = (wording.attempt(self.name(who), self.side(who), hand) for who, hand in self.hands.items())
        return (*thrown, said(Rule.SKILLS, f"{self.outcome}: {self.score}"))
