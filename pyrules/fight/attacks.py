"""Playing one attack as one action, however many targets it reaches, as a burst or a blast does."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from pyrules.contracts.fight import BaseRules, BaseState, BaseStrike, Fighter
from pyrules.contracts.rolling import Rolling
from pyrules.core.facts import counted
from pyrules.fight import strikes

#: Gives a strike as it is declared, and its roll, in the fight as it is by then. With no roll, it is only foreseen.
Roller = Callable[[BaseRules, BaseState, BaseStrike], tuple[BaseStrike, Rolling | None]]


class Attack(NamedTuple):
    """One attack in a fight: a strike for each target, in the order in which they land."""

    strikes: tuple[BaseStrike, ...]


class StrikeResult(NamedTuple):
    """What became of one strike. It has no roll if it was only foreseen, or was not made."""

    strike: BaseStrike
    roll: Rolling | None = None
    #: Why it was not made.
    excuse: str = ""
    #: Whether the attacker did something towards it all the same, such as reloading.
    got_ready: bool = False

    @property
    def has_acted(self) -> bool:
        """Whether the attacker made the strike, or did something towards it."""
        return self.got_ready or not self.excuse


def key_of(strike: BaseStrike) -> str:
    """Return a name for the strike that no other in the same action has."""
    if strike.triggered:
        return f"{strike.attacker.id}.at.{strike.target.id}"
    key = f"{strike.attacker.id}.{strike.nth}"
    return f"{key}.{strike.repeat}" if strike.repeat else key


def of(rules: BaseRules, state: BaseState, strike: BaseStrike, caught: Iterable[int] = ()) -> Attack:
    """Return one attack, with a strike for everyone whom it reaches. Most reach one.

    `caught` are those whom the GM has added since it was declared. The attacker may be among them.
    """
    spread = rules.spread(state, strike)
    if spread is None:
        return Attack((strike,))
    further = [strike.target.id] if spread.has_throw else []
    further += [*also(rules, state, strike), *(each for each in caught if each in state.fighters)]
    later = (strikes.turned(rules, state, strike, state.fighters[each]) for each in dict.fromkeys(further))
    return Attack((strike, *(each._replace(nth=nth) for nth, each in enumerate(later, 1))))


def also(rules: BaseRules, state: BaseState, strike: BaseStrike) -> tuple[int, ...]:
    """Return the ids of those whom an attack is meant to reach besides its target. The attacker is never one."""
    spread, picked = rules.spread(state, strike), strike.aim.also
    reached = (spread.usual if picked is None else picked) if spread else ()
    pair = strike.attacker.id, strike.target.id
    return tuple(each for each in dict.fromkeys(reached) if each in state.fighters and each not in pair)


def count_in_words(attacker: Fighter, reached: Sequence[Fighter]) -> str:
    """Return how many others an attack reaches, and how many of them are on the attacker's own side."""
    allies = sum(each.side is attacker.side for each in reached)
    return f"{len(reached)} ({counted(allies, 'ally', 'allies')})" if allies else str(len(reached) or "nobody")


def automatic(rules: BaseRules, state: BaseState, strike: BaseStrike) -> tuple[BaseStrike, Rolling]:
    """Have everyone reply and roll as the odds assume."""
    strike = strikes.declared(rules, state, strikes.answered(rules, state, strike), state.random)
    return strike, rules.roll(state, strike).played(state.random)


def unrolled(rules: BaseRules, state: BaseState, strike: BaseStrike) -> tuple[BaseStrike, None]:
    """Have everyone reply as the odds assume, and roll nothing."""
    return strikes.answered(rules, state, strike), None


def play(rules: BaseRules, state: BaseState, attack: Attack, roller: Roller = automatic) -> list[StrikeResult]:
    """Play the attack, and return what became of each strike."""
    return list(play_each(rules, state, attack, roller))


def play_each(rules: BaseRules, state: BaseState, attack: Attack, roller: Roller) -> Iterator[StrikeResult]:
    """Play the strikes one at a time, and yield what became of each."""
    lead: Rolling | None = None
    if len({each.target.id for each in attack.strikes}) > 1:
        state.say(title(attack))
    for planned in attack.strikes:
        strike = strikes.as_now(state, planned)._replace(lead=lead.result() if lead and planned.nth else None)
        strike, roll = roller(rules, state, strike)
        if roll is None:
            strikes.foresee(rules, state, strike)
        else:
            roll = roll.finished(state.random)
            strikes.play(rules, state, strike, roll)
        lead = lead if strike.nth else roll
        yield StrikeResult(strike, roll)


def title(attack: Attack) -> str:
    """Return the heading of the attack."""
    targets = list({each.target.id: each.target.name for each in attack.strikes}.values())
    return f"{attack.strikes[0].attacker.name} attacks {targets[0] if len(targets) == 1 else f'{len(targets)} targets'}"
