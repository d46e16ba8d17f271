"""Rolling an attack quickly, and spending invokes on it."""

from collections.abc import Callable
from functools import cached_property

import attrs

from pyrules.contracts.rolling import Who
from pyrules.games.excommunicatis.attack import PreparedAttack
from pyrules.games.excommunicatis.fight.state import Fighter, Strike
from pyrules.games.excommunicatis.model.scenario import Combatant
from pyrules.games.excommunicatis.resolve import Choices, Outcome, resolve
from pyrules.games.excommunicatis.roll import Exchange
from pyrules.games.excommunicatis.rules.absorbing import most_absorbed
from pyrules.games.excommunicatis.rules.invokes import INVOKE_BONUS, Source

MOST_INVOKES = 2


@attrs.frozen(kw_only=True)
class CachedExchange(Exchange):
    """An exchange that shares what it works out with all those like it, and absorbs stress on the real fighters."""

    fighters: tuple[Combatant, ...]
    # By whether any alignment roll has failed; and by that, the lead on the dice and each side's invokes.
    attacks: dict[object, PreparedAttack]
    outcomes: dict[object, Outcome]

    def fighter(self, who: Who) -> Combatant:
        return self.fighters[who is Who.TARGET]

    @property
    def attack(self) -> PreparedAttack:
        alignment = self.alignment
        return self.attacks.get(alignment) or self.attacks.setdefault(alignment, self.prepared())

    @cached_property
    def outcome(self) -> Outcome:
        return self.outcome_with(0, 0)

    def outcome_with(self, invokes: int, target_invokes: int) -> Outcome:
        """Return the outcome with that many more invokes. They count as dice, so that fewer outcomes are cached."""
        own, theirs = self.hand(Who.ATTACKER), self.hand(Who.TARGET)
        total, bonuses = own.total + INVOKE_BONUS * (invokes - target_invokes), (own.bonuses, theirs.bonuses)
        key = self.alignment, total - theirs.total, bonuses
        if key not in self.outcomes:
            self.outcomes[key] = resolve(self.attack, total, theirs.total, Choices(*bonuses))
        return self.outcomes[key]


def cached(fresh: Exchange) -> CachedExchange:
    """Return an exchange that has not begun, with empty caches."""
    scenario = fresh.scenario
    return CachedExchange(
        scenario=scenario, hands=fresh.hands, aligning=fresh.aligning, fighters=(), attacks={}, outcomes={}
    )


def with_invokes(roll: CachedExchange, strike: Strike) -> CachedExchange:
    """Return the roll with any invokes that turn a miss into harm, or keep a fighter in the fight."""
    me, target = strike.attacker, strike.target
    if not roll.outcome.hit and not strike.nth:
        roll = _invoking(roll, Who.ATTACKER, target, lambda it: it.hurt)
    if roll.outcome.damage and roll.outcome.damage > (most := roll.most_absorbed(Who.TARGET)):
        roll = _invoking(roll, Who.TARGET, me, lambda it: it.damage <= most)
    if roll.outcome.damage_back and roll.outcome.damage_back > (own := most_absorbed(me)):
        roll = _invoking(roll, Who.ATTACKER, target, lambda it: it.damage_back <= own)
    return roll


def _invoking(roll: CachedExchange, who: Who, foe: Fighter, is_enough: Callable[[Outcome], bool]) -> CachedExchange:
    """Return the roll with the fewest invokes that are enough, or with none if they cannot be had."""
    invoked = roll
    for _ in range(_fewest_invokes(roll, who, is_enough)):
        if (source := _first_apt(invoked.offers(who), foe)) is None:
            return roll
        invoked = invoked.pay_with(who, source).invoke_bonus(who)
    return invoked


def _fewest_invokes(roll: CachedExchange, who: Who, is_enough: Callable[[Outcome], bool]) -> int:
    """Return how many more invokes would be enough, or 0 if no number that they allow themselves would."""
    if who in roll.hands:
        for more in range(1, MOST_INVOKES + 1 - roll.hands[who].bonuses):
            if is_enough(roll.outcome_with(more, 0) if who is Who.ATTACKER else roll.outcome_with(0, more)):
                return more
    return 0


def _first_apt(sources: list[Source], foe: Fighter) -> Source | None:
    """Return the first source that is not on the consequence of anyone but this foe."""
    for source in sources:
        if not source.aspect.endswith(" consequence") or source.aspect.startswith(f"{foe.name}'s "):
            return source
    return None
