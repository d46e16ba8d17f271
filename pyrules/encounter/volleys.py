"""Several strikes played as one action: a burst, a blast, or the turns of like NPCs."""

from collections.abc import Callable, Iterator, Mapping
from itertools import cycle
from typing import NamedTuple

import attrs

from pyrules.contracts.fight import BaseRules, BaseStrike, BaseTable, Fighter
from pyrules.contracts.rolling import Rolling
from pyrules.core.errors import ImpossibleError
from pyrules.encounter import roster, strikes, turns

# Enough to draw a weapon, load it and close in.
MAX_REMEDIES = 3

#: Gives a strike as it is declared, and its roll, on the table as it is by then.
Roller = Callable[[BaseRules, BaseTable, BaseStrike], tuple[BaseStrike, Rolling]]


class Volley(NamedTuple):
    """Strikes in the order in which they land. With `whole_turns`, each attacker's turn begins and ends with theirs."""

    strikes: tuple[BaseStrike, ...]
    whole_turns: bool = False


class Landed(NamedTuple):
    """What became of one strike. Without a roll it was not made, and `said` tells why."""

    strike: BaseStrike
    roll: Rolling | None
    said: tuple[str, ...]


def of(rules: BaseRules, table: BaseTable, strike: BaseStrike) -> Volley:
    """One attack, with a strike for everyone whom it reaches. Most reach one."""
    spread = rules.spread(table, strike)
    if spread is None:
        return Volley((strike,))
    further = [strike.target.id] * spread.has_throw + list(also(rules, table, strike))
    later = (strikes.turned(rules, table, strike, table.fighters[each]) for each in further)
    return Volley((strike, *(each._replace(nth=nth) for nth, each in enumerate(later, 1))))


def also(rules: BaseRules, table: BaseTable, strike: BaseStrike) -> tuple[int, ...]:
    """Whom an attack reaches besides its target. It spares whoever makes it."""
    spread, picked = rules.spread(table, strike), strike.aim.also
    reached = (spread.usual if picked is None else picked) if spread else ()
    pair = strike.attacker.id, strike.target.id
    return tuple(each for each in dict.fromkeys(reached) if each in table.fighters and each not in pair)


def alike(rules: BaseRules, table: BaseTable, leader: Fighter) -> list[Fighter]:
    """An NPC, and the numbered copies of it that have yet to begin a turn this round."""

    def kind(fighter: Fighter) -> object:
        return roster.stem(fighter.name), fighter.side, fighter.player, [each.name for each in fighter.weapons]

    waiting = (each for each in turns.waiting(rules, table) if each.began < table.scene.round and not each.player)
    return [leader, *(each for each in waiting if each.id != leader.id and kind(each) == kind(leader))]


def batch(rules: BaseRules, table: BaseTable, strike: BaseStrike, targets: Mapping[int, int] | None = None) -> Volley:
    """The same attack by each of the attacker's like, dealt out among their foes from its target on.

    `targets` gives some attackers a target of their own, by id.
    """
    foes = strikes.foes(rules, table, strike.attacker)
    dealt = cycle([strike.target, *(each for each in foes if each.id != strike.target.id)])
    listed: list[BaseStrike] = []
    for attacker, target in zip(alike(rules, table, strike.attacker), dealt, strict=False):
        own = strike._replace(attacker=attacker, aim=strike.aim.repeated()) if listed else strike
        chosen = table.fighters.get((targets or {}).get(attacker.id, 0), target)
        if listed or chosen.id != strike.target.id:
            own = strikes.turned(rules, table, own, chosen)
        listed += of(rules, table, own).strikes
    return Volley(tuple(listed), whole_turns=True)


def automatic(rules: BaseRules, table: BaseTable, strike: BaseStrike) -> tuple[BaseStrike, Rolling]:
    """Everyone replies and rolls as the odds assume."""
    strike = strikes.declared(rules, table, strikes.answered(rules, table, strike), table.random)
    return strike, rules.roll(table, strike).played(table.random)


def play(rules: BaseRules, table: BaseTable, volley: Volley, roller: Roller = automatic) -> list[Landed]:
    return list(landing(rules, table, volley, roller))


def landing(rules: BaseRules, table: BaseTable, volley: Volley, roller: Roller) -> Iterator[Landed]:
    """Play the strikes one at a time, each on what the last one left."""
    lead: Rolling | None = None
    if len({(each.attacker.id, each.target.id) for each in volley.strikes}) > 1:
        table.say(title(volley))
    for planned in volley.strikes:
        told, roll = len(table.said), None
        strike = strikes.as_now(table, planned)._replace(lead=lead.result() if lead and planned.nth else None)
        is_made = lead is not None if strike.nth else not volley.whole_turns or _takes_turn(rules, table, strike)
        if is_made:
            strike, roll = roller(rules, table, strikes.as_now(table, strike))
            roll = roll.finished(table.random)
            strikes.play(rules, table, strike, roll)
            if volley.whole_turns:
                turns.end_turn(table, strike.attacker)
        lead = lead if strike.nth else roll
        yield Landed(strike, roll, tuple(table.said[told:]))
    if volley.whole_turns:
        turns.carry_on(rules, table)


def title(volley: Volley) -> str:
    attackers = list({each.attacker.id: each.attacker for each in volley.strikes}.values())
    targets = dict.fromkeys(each.target.name for each in volley.strikes)
    if len(attackers) > 1:
        return f"{roster.stem(attackers[0].name)} ×{len(attackers)} attack together"
    return f"{attackers[0].name} attacks {next(iter(targets)) if len(targets) == 1 else f'{len(targets)} targets'}"


def _takes_turn(rules: BaseRules, table: BaseTable, strike: BaseStrike) -> bool:
    """Begin the attacker's turn and clear the way, and say whether they can attack. One who needs the GM waits."""
    trial = attrs.evolve(table, fighters=dict(table.fighters), said=[], steps=[])
    try:
        is_ready = _made_ready(rules, trial, strike)
    except ImpossibleError as error:
        table.say(f"{strike.attacker.name} waits: {error.reason}")
        return False
    table.scene, table.fighters = trial.scene, trial.fighters
    table.say(*trial.said)
    table.show_working(*trial.steps)
    if not is_ready:
        turns.end_turn(table, strike.attacker)
    return is_ready


def _made_ready(rules: BaseRules, table: BaseTable, strike: BaseStrike) -> bool:
    """False if getting ready takes the whole turn. Raises ImpossibleError if it needs a choice."""
    if rules.is_out(strike.target):
        raise ImpossibleError(f"{strike.target.name} is already down.")
    turns.begin_turn(rules, table, strike.attacker)
    fire, remedied = table.scene.suppressions, 0
    while hindrance := rules.hindrance(table, strikes.as_now(table, strike)):
        if hindrance.ends_turn:
            table.say(hindrance.reason.removesuffix("."))
            return False
        remedy = next((each for each in hindrance.remedies if each.is_plain and each.affordable), None)
        if remedy and remedied < MAX_REMEDIES:
            remedy.do()
            remedied += 1
        # A shot that they have drawn comes first, and is somebody else's to make.
        if not remedy or remedied == MAX_REMEDIES or table.scene.suppressions != fire:
            raise ImpossibleError(hindrance.reason)
    rules.roll(table, strikes.as_now(table, strike))
    return True
