"""Several strikes played as one action: a burst, a blast, or the turns of like NPCs."""

from collections.abc import Callable
from itertools import cycle
from typing import NamedTuple

import attrs

from pyrules.contracts.fight import BaseRules, BaseStrike, BaseTable, Fighter, Strike
from pyrules.contracts.rolling import Rolling
from pyrules.core.errors import ImpossibleError
from pyrules.encounter import roster, strikes, turns

# Enough to draw a weapon, load it and close in.
MAX_REMEDIES = 3

#: Gives the strike at that place in the list as it is declared, and its roll, on the table as it is by then.
Roller = Callable[[BaseTable, int, BaseStrike], tuple[BaseStrike, Rolling]]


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
    """Whom an attack reaches besides its target."""
    spread, picked = rules.spread(table, strike), strike.aim.also
    reached = (spread.usual if picked is None else picked) if spread else ()
    return tuple(each for each in dict.fromkeys(reached) if each in table.fighters and each != strike.target.id)


def alike(rules: BaseRules, table: BaseTable, leader: Fighter) -> list[Fighter]:
    """An NPC, and the numbered copies of it that have yet to begin a turn this round."""

    def kind(fighter: Fighter) -> object:
        return roster.stem(fighter.name), fighter.side, fighter.player, [each.name for each in fighter.weapons]

    waiting = (each for each in turns.waiting(rules, table) if each.began < table.scene.round and not each.player)
    return [leader, *(each for each in waiting if each.id != leader.id and kind(each) == kind(leader))]


def batch(rules: BaseRules, table: BaseTable, strike: BaseStrike) -> Volley:
    """The same attack by each of the attacker's like, dealt out among their foes from its target on."""
    foes = strikes.foes(rules, table, strike.attacker)
    targets = cycle([strike.target, *(each for each in foes if each.id != strike.target.id)])
    aim, listed = attrs.evolve(strike.aim, also=None), list(of(rules, table, strike).strikes)
    for attacker, target in list(zip(alike(rules, table, strike.attacker), targets, strict=False))[1:]:
        listed += of(rules, table, Strike(attacker, target, rules.aim_at(table, attacker, aim, target))).strikes
    return Volley(tuple(listed), whole_turns=True)


def play(rules: BaseRules, table: BaseTable, volley: Volley, roller: Roller | None = None) -> list[Landed]:
    """Play each strike on what the last one left. Without a `roller`, everyone replies and rolls as the odds assume."""

    def automatic(table: BaseTable, _place: int, strike: BaseStrike) -> tuple[BaseStrike, Rolling]:
        strike = strikes.declared(rules, table, strikes.answered(rules, table, strike), table.random)
        return strike, rules.roll(table, strike).played(table.random)

    landed: list[Landed] = []
    lead: Rolling | None = None
    if len(volley.strikes) > 1:
        table.say(title(volley))
    for place, planned in enumerate(volley.strikes):
        told, roll = len(table.said), None
        strike = strikes.as_now(table, planned)._replace(lead=lead.result() if lead and planned.nth else None)
        if lead if strike.nth else not volley.whole_turns or _takes_turn(rules, table, strike):
            strike, roll = (roller or automatic)(table, place, strikes.as_now(table, strike))
            roll = roll.finished(table.random)
            strikes.play(rules, table, strike, roll)
        lead = lead if strike.nth else roll
        landed.append(Landed(strike, roll, tuple(table.said[told:])))
        if volley.whole_turns and roll:
            turns.end_turn(table, strike.attacker)
    if volley.whole_turns:
        turns.carry_on(rules, table)
    return landed


def title(volley: Volley) -> str:
    attackers = list({each.attacker.id: each.attacker for each in volley.strikes}.values())
    targets = dict.fromkeys(each.target.name for each in volley.strikes)
    if len(attackers) > 1:
        return f"{roster.stem(attackers[0].name)} ×{len(attackers)} attack"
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
