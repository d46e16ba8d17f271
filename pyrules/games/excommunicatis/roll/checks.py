"""The rolls that are no attack: a skill, creating an advantage, overcoming, reloading and aligning an accessory."""

from collections.abc import Collection
from fractions import Fraction
from random import Random
from typing import Self

import attrs

from pyrules.common.skills import SOMEONE
from pyrules.contracts.rolling import BOTH, Who, said
from pyrules.core.dice import mapped, pairs
from pyrules.core.facts import Fact, Line, signed, tally
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.attack import Contestant
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario
from pyrules.games.excommunicatis.roll import wording
from pyrules.games.excommunicatis.roll.contest import Contest, Hand, Limits, Throw
from pyrules.games.excommunicatis.rules.accessories import Aligned, aligning
from pyrules.games.excommunicatis.rules.aspects import Result
from pyrules.games.excommunicatis.rules.reloading import Reloaded, time_taken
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
    def shifts(self) -> int:
        """The total of whoever tries, less that of the opposition."""
        return self.total(Who.ATTACKER) - self.total(Who.TARGET)

    @property
    def outcome(self) -> Result:
        """Which of the four outcomes the totals give."""
        return Result.of(self.shifts)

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
        return f"{self.outcome.lower()}, {self.score}"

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


@attrs.frozen
class Check:
    """A single roll of the attacker's bare Shoot, which nobody opposes or invokes on."""

    scenario: ExcommunicatisScenario
    throw: Throw | None = None

    @property
    def is_decided(self) -> bool:
        return self.throw is not None

    @property
    def waiting(self) -> frozenset[Who]:
        return frozenset(() if self.throw else {Who.ATTACKER})

    @property
    def total(self) -> int:
        """The total of the dice, or 0 before they are thrown."""
        return self.throw.total if self.throw else 0

    def enter(self, throw: Throw) -> Self:
        """Return the roll with these dice."""
        return evolve(self, throw=throw)

    def rolled(self, random: Random, sides: Collection[Who] = BOTH) -> Self:
        return self.enter(Throw.rolled(random)) if self.waiting.intersection(sides) else self

    def played(self, random: Random, sides: Collection[Who] = BOTH) -> Self:
        return self.rolled(random, sides)

    def restarted(self) -> Self:
        return evolve(self, throw=None)

    def finished(self, random: Random) -> Self:
        return self.rolled(random)


@attrs.frozen
class Reloading(Check):
    """The roll to reload a firearm."""

    def result(self) -> Reloaded:
        return time_taken(self.scenario.weapon, self.scenario.attacker.shoot, self.total)

    def lines(self) -> tuple[Line, ...]:
        return wording.reloading(self.scenario, self.throw, self.result()) if self.throw else ()


@attrs.frozen
class Aligning(Check):
    """The GM's secret roll to align an accessory."""

    def result(self) -> Aligned:
        return aligning(self.scenario.attacker.shoot, self.total)

    def lines(self) -> tuple[Line, ...]:
        return (wording.SECRET_ALIGNMENT,) if self.throw else ()

    def secret_lines(self) -> tuple[Line, ...]:
        """Return the result, for the GM alone."""
        return (wording.alignment(self.scenario, self.throw, self.result()),) if self.throw else ()
