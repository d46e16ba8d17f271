"""The rolls of bare Shoot that stand alone: reloading, and the GM's secret roll to align an accessory."""

from collections.abc import Collection
from random import Random
from typing import Self

import attrs

from pyrules.contracts.rolling import BOTH, Who
from pyrules.core.facts import Line
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario
from pyrules.games.excommunicatis.roll import wording
from pyrules.games.excommunicatis.roll.hands import Throw
from pyrules.games.excommunicatis.rules.accessories import Aligned, aligning
from pyrules.games.excommunicatis.rules.reloading import Reloaded, time_taken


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
