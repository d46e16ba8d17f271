"""Breaking out of a pin. The one who tries it has the attacker's place."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Self

import attrs

from pyrules.contracts.rolling import Who
from pyrules.core.facts import Line
from pyrules.games.dancer.model.scenario import Combatant, Pray
from pyrules.games.dancer.roll import wording
from pyrules.games.dancer.roll.hands import Contest, Hand
from pyrules.games.dancer.rules.dice import chance_to_beat
from pyrules.games.dancer.rules.grappling import escape_pool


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
