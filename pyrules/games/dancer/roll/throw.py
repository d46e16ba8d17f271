"""Throwing or firing an explosive at a place."""

from typing import Self

import attrs

from pyrules.contracts.rolling import Who, said
from pyrules.core.facts import Line
from pyrules.games.dancer.attack import check, throw_pool
from pyrules.games.dancer.model.scenario import DancerScenario
from pyrules.games.dancer.roll import wording
from pyrules.games.dancer.roll.hands import Contest, Hand
from pyrules.games.dancer.text.notes import Rule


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
