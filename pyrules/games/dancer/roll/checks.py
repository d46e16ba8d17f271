"""The rolls whose successes are not spent: a skill, breaking out of a pin, and throwing an explosive."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Self

import attrs

from pyrules.common.skills import SOMEONE
from pyrules.contracts.rolling import Who, said
from pyrules.core.dice import mapped
from pyrules.core.facts import Fact, Line, counted
from pyrules.core.records import evolve
from pyrules.games.dancer.attack import check, throw_pool
from pyrules.games.dancer.model.scenario import Combatant, DancerScenario, Pray
from pyrules.games.dancer.roll import wording
from pyrules.games.dancer.roll.hands import Contest, Hand
from pyrules.games.dancer.rules.dice import Pool, chance_to_beat
from pyrules.games.dancer.rules.grappling import escape_pool
from pyrules.games.dancer.rules.skills import Degree
from pyrules.games.dancer.text.notes import Note, Rule

OPPOSITION = "The opposition"


def bare_hand(name: str, dice: int) -> Hand:
    """Return unthrown dice that belong to no character."""
    return Hand(Pool(Fact(Note.POOL, dice), Combatant(name=name)))


@attrs.frozen
class SkillRoll(Contest):
    """A skill roll in progress. Whoever tries stands in the attacker's place, and any opponent in the target's."""

    # What is rolled, as it follows "rolls": "Observation against Dov's Infiltration".
    subject: str
    can_pay_for_prayer: bool = True
    # It belongs to no character, so the number of dice can be changed.
    is_bare: bool = False

    @classmethod
    def bare(cls, dice: int, opposing_dice: int = 0) -> Self:
        """Return a fresh roll of that many dice, which is opposed if there are `opposing_dice`."""
        hands = {Who.ATTACKER: bare_hand(SOMEONE, dice)}
        if opposing_dice:
            hands[Who.TARGET] = bare_hand(OPPOSITION, opposing_dice)
        return cls(hands, counted(dice, "die", "dice"), is_bare=True)

    def size(self, who: Who) -> int:
        """Return the size of that side's pool, which is 0 if they do not roll."""
        return self.hands[who].pool.size.amount if who in self.hands else 0

    def name(self, who: Who) -> str:
        """Return the name of that side's roller."""
        return self.hands[who].pool.roller.name or SOMEONE

    @property
    def title(self) -> str:
        return f"{self.name(Who.ATTACKER)} rolls {self.subject}"

    @property
    def is_opposed(self) -> bool:
        """Whether someone rolls against it."""
        return Who.TARGET in self.hands

    @property
    def successes(self) -> int:
        """The successes of whoever tries."""
        return self.hands[Who.ATTACKER].successes

    @property
    def to_beat(self) -> int:
        """The opponent's successes, or 0."""
        return self.hands[Who.TARGET].successes if self.is_opposed else 0

    @property
    def succeeds(self) -> bool:
        """Whether it succeeds. [Base] In an opposed roll, the one who acts needs more successes."""
        return self.successes > self.to_beat

    @property
    def outcome(self) -> str:
        """The result, such as "Limited success"."""
        if self.is_opposed:
            return "Success" if self.succeeds else "Failure"
        return Degree.of(self.successes)

    @property
    def score(self) -> str:
        """The successes in words, such as "2 successes against 1"."""
        return counted(self.successes, "success", "successes") + (f" against {self.to_beat}" if self.is_opposed else "")

    @property
    def summary(self) -> str:
        if self.is_opposed:
            return f"{self.outcome.lower()} ({self.successes} against {self.to_beat})"
        return f"{self.outcome.lower()} ({self.successes})" if self.succeeds else self.outcome.lower()

    def may_pray(self, who: Who) -> bool:
        """Return whether that side may pray.

        [Base] Only the one who acts may pray, and an opposed roll that is won has nothing to gain.
        """
        is_open = self.is_decided and not (self.is_opposed and self.succeeds)
        return who is Who.ATTACKER and self.can_pay_for_prayer and is_open and super().may_pray(who)

    def prayer_chance(self, who: Who) -> Fraction:
        return self.hands[who].chance_to_pass(max(self.successes, self.to_beat))

    def chance(self) -> Fraction:
        """Return the chance of success before any dice, without a prayer."""
        return self._chance_of(self.hands[Who.ATTACKER].pool)

    def _chance_of(self, pool: Pool) -> Fraction:
        return chance_to_beat(pool, self.hands[Who.TARGET].pool) if self.is_opposed else pool.chance()

    def odds(self) -> dict[str, Fraction]:
        """Return the chances of success, of a critical one, and of success if a failure is prayed over."""
        pool, odds = self.hands[Who.ATTACKER].pool, {"Success": self.chance()}
        if not self.is_opposed:
            degrees = mapped(lambda sixes: Degree.of(pool.successes(sixes)), pool.final_sixes().items())
            odds["Critical"] = Fraction(degrees.get(Degree.CRITICAL, 0), sum(degrees.values()))
        if self.can_pay_for_prayer:
            # A prayer never loses a success, so always praying succeeds as often as praying when it is needed.
            odds["With a prayer"] = self._chance_of(pool._replace(roller=evolve(pool.roller, pray=Pray.ALWAYS)))
        return odds

    def lines(self) -> tuple[Line, ...]:
        lines = [line for who, hand in self.hands.items() for line in wording.throw(self.name(who), hand)]
        if self.is_decided:
            lines.append(said(Rule.SKILLS, f"{self.outcome}: {self.score}"))
        return tuple(lines)


@attrs.frozen
class Escape(Contest):
    """An attempt to break out of a pin. Whoever tries stands in the attacker's place."""

    forces: Mapping[Who, int]

    @classmethod
    def between(cls, breaker: Combatant, holder: Combatant, force: int = 0, holder_force: int = 0) -> Self:
        """Return a fresh roll.

        [Base] Only the one breaking out may pray, and they need more successes than the holder.
        """
        holder = attrs.evolve(holder, pray=Pray.NEVER)
        hands = {Who.ATTACKER: Hand(escape_pool(breaker, force)), Who.TARGET: Hand(escape_pool(holder, holder_force))}
        return cls(hands, {Who.ATTACKER: force, Who.TARGET: holder_force})

    def with_force(self, who: Who, force: int) -> Self:
        """Return a copy with that side's Force, which a scenario does not hold."""
        hand = Hand(escape_pool(self.hands[who].pool.roller, force))
        return attrs.evolve(self.with_hand(who, hand), forces={**self.forces, who: force})

    def may_pray(self, who: Who) -> bool:
        return who is Who.ATTACKER and self.is_decided and not self.freed and super().may_pray(who)

    def prayer_chance(self, who: Who) -> Fraction:
        return self.hands[who].chance_to_pass(self.hands[who.other].successes)

    def chance(self) -> Fraction:
        """Return the chance of getting free, before any dice."""
        return chance_to_beat(*(self.hands[who].pool for who in Who))

    @property
    def freed(self) -> bool:
        """Whether the pin is broken."""
        return self.hands[Who.ATTACKER].successes > self.hands[Who.TARGET].successes

    def lines(self) -> tuple[Line, ...]:
        lines = [line for who, hand in self.hands.items() for line in wording.throw(wording.WRESTLERS[who], hand)]
        if self.is_decided:
            lines.append(wording.escape(*(self.hands[who].successes for who in Who), freed=self.freed))
        return tuple(lines)


@attrs.frozen
class Throw(Contest):
    """The roll that puts an explosive where it is meant to go."""

    scenario: DancerScenario

    @classmethod
    def of(cls, scenario: DancerScenario) -> Self:
        """Return a fresh roll. Raises ImpossibleError if the rules forbid it."""
        check(scenario)
        return cls({Who.ATTACKER: Hand(throw_pool(scenario))}, scenario)

    @property
    def lands(self) -> bool:
        """Whether it lands on target."""
        return self.hands[Who.ATTACKER].successes > 0

    @property
    def verdict(self) -> str:
        """The result, as a sentence."""
        return "It lands on target" if self.lands else "A miss: the GM says where it lands"

    def may_pray(self, who: Who) -> bool:
        return not self.lands and super().may_pray(who)

    def lines(self) -> tuple[Line, ...]:
        lines = tuple(wording.throw("The attacker", self.hands[Who.ATTACKER]))
        return (*lines, said(Rule.EXPLOSIVES, self.verdict)) if self.is_decided else lines
