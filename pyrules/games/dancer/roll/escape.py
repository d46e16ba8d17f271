"""Breaking out of a pin. The one who tries it has the attacker's place."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, Self

import attrs

from pyrules.contracts.rolling import Who
from pyrules.core.facts import Fact, Line, tally
from pyrules.games.dancer.model.scenario import Combatant, Pray
from pyrules.games.dancer.pools import Pool
from pyrules.games.dancer.roll import wording
from pyrules.games.dancer.roll.hands import Contest, Hand
from pyrules.games.dancer.text.notes import Note


class EscapeResult(NamedTuple):
    freed: bool
    prayed: bool


@attrs.frozen
class Escape(Contest):
    forces: Mapping[Who, int]

    @classmethod
    def between(cls, breaker: Combatant, holder: Combatant, force: int = 0, holder_force: int = 0) -> Self:
        """Each side rolls the better of its Melee Combat and its Force."""
        holder = attrs.evolve(holder, pray=Pray.NEVER)
        hands = {Who.ATTACKER: _hand(breaker, force), Who.TARGET: _hand(holder, holder_force)}
        return cls(hands, {Who.ATTACKER: force, Who.TARGET: holder_force})

    def with_force(self, who: Who, force: int) -> Self:
        """A scenario does not hold this skill, so it can be given here."""
        hand = _hand(self.hands[who].pool.roller, force)
        return attrs.evolve(self.with_hand(who, hand), forces={**self.forces, who: force})

    def may_pray(self, who: Who) -> bool:
        return who is Who.ATTACKER and self.is_decided and not self.result().freed and super().may_pray(who)

    def prayer_chance(self, who: Who) -> Fraction:
        return self.hands[who].chance_to_pass(self.hands[who.other].successes)

    def result(self) -> EscapeResult:
        breaker, holder = self.hands[Who.ATTACKER], self.hands[Who.TARGET]
        return EscapeResult(freed=breaker.successes > holder.successes, prayed=breaker.prayed)

    def lines(self) -> tuple[Line, ...]:
        lines = [line for who, hand in self.hands.items() for line in wording.throw(wording.WRESTLERS[who], hand)]
        if self.is_decided:
            lines.append(wording.escape(*(self.hands[who].successes for who in Who), freed=self.result().freed))
        return tuple(lines)


def _hand(fighter: Combatant, force: int) -> Hand:
    skill = Fact(Note.FORCE, force) if force > fighter.melee else Fact(Note.MELEE, fighter.melee)
    size = tally(Note.POOL, Fact(Note.STRENGTH, fighter.strength), skill, Fact(Note.MODIFIER, fighter.modifier))
    return Hand(Pool(size, fighter))
