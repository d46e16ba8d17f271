"""The turns of several identical NPCs, played as one action with the same result as playing them one by one."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import cycle, takewhile
from typing import NamedTuple

from pyrules.contracts.fight import BaseRules, BaseState, BaseStrike, Fighter, Hindrance
from pyrules.core.errors import ImpossibleError
from pyrules.fight import attacks, roster, strikes, turns
from pyrules.fight.attacks import Attack, Roller, StrikeResult, key_of

# Enough to draw a weapon, load it and close in.
MAX_REMEDIES = 3


class Crowd(NamedTuple):
    """Each member's first attack, in the order of their turns, and what the players have decided along the way."""

    strikes: tuple[BaseStrike, ...]
    #: Whom else an attack catches, by its key.
    caught: Mapping[str, Sequence[int]] = {}
    #: The keys of the triggered shots that are held.
    held: Collection[str] = ()


def members(rules: BaseRules, state: BaseState, leader: Fighter) -> list[Fighter]:
    """Return an NPC and the numbered copies of it that are due to act before any player or any other side.

    While someone may interrupt a turn, as from overwatch, each acts alone so that the choice is offered every time.
    """
    if any(rules.interruptions(state)):
        return [leader]

    def kind(fighter: Fighter) -> object:
        return roster.stem(fighter.name), [each.name for each in fighter.weapons]

    waiting = (each for each in turns.waiting(rules, state) if each.id != leader.id)
    allies = takewhile(lambda each: each.side is leader.side and not each.player, waiting)
    return [leader, *(each for each in allies if each.began < state.scene.round and kind(each) == kind(leader))]


def of(rules: BaseRules, state: BaseState, strike: BaseStrike, targets: Mapping[int, int] | None = None) -> Crowd:
    """Return the same attack by each of the attacker's crowd, dealt out among their foes from its target on.

    `targets` gives some attackers a target of their own, by id.
    """
    foes = strikes.foes(rules, state, strike.attacker)
    dealt = cycle([strike.target, *(each for each in foes if each.id != strike.target.id)])
    listed: list[BaseStrike] = []
    for attacker, target in zip(members(rules, state, strike.attacker), dealt, strict=False):
        own = strike._replace(attacker=attacker, aim=strike.aim.repeated()) if listed else strike
        chosen = state.fighters.get((targets or {}).get(attacker.id, 0), target)
        if listed or chosen.id != strike.target.id:
            own = strikes.turned(rules, state, own, chosen)
        listed.append(own)
    return Crowd(tuple(listed))


def title(crowd: Crowd) -> str:
    """Return the heading of the crowd's turn."""
    return f"{roster.stem(crowd.strikes[0].attacker.name)} ×{len(crowd.strikes)} act together"


def outlook(rules: BaseRules, state: BaseState, crowd: Crowd) -> Iterator[StrikeResult]:
    """Yield the first thing that each member would do, before any dice, leaving out those who can do nothing."""
    trial = state.copy()
    for strike in crowd.strikes:
        own = (each for each in _turn(rules, trial, crowd, strike, attacks.unrolled) if not each.strike.triggered)
        yield from [each for each in own if each.has_acted][:1]


def play_each(rules: BaseRules, state: BaseState, crowd: Crowd, roller: Roller) -> Iterator[StrikeResult]:
    """Play each member's turn, yield what became of each strike, and pass the turn on.

    Raises ImpossibleError if none of them can do anything.
    """
    state.say(title(crowd))
    played = []
    for strike in crowd.strikes:
        for result in _turn(rules, state, crowd, strike, roller):
            played.append(result)
            yield result
    if not any(each.has_acted for each in played):
        raise ImpossibleError(f"None of them can attack. {played[0].excuse}")
    turns.carry_on(rules, state)


def _turn(
    rules: BaseRules, state: BaseState, crowd: Crowd, first: BaseStrike, roller: Roller
) -> Iterator[StrikeResult]:
    """Play one member's turn: their attack for as long as they can pay for it, and any shots that they draw.

    One who needs a decision from the GM keeps what is left of their turn.
    """
    me, strike, got_ready = first.attacker, first, False
    if rules.is_out(state.now(me)):
        yield StrikeResult(first, excuse=f"{me.name} is down.")
        return
    while True:
        try:
            strike = _following(rules, state, strike)
            hindrance, deeds = _get_ready(rules, state, strike)
        except ImpossibleError as error:
            excuse = f"{me.name} waits: {error.reason}"
            state.say(excuse.removesuffix("."))
            yield StrikeResult(strike, excuse=excuse, got_ready=got_ready)
            return
        got_ready |= bool(deeds)
        if strikes.owed_strike(rules, state):
            yield from _drawn_shots(rules, state, crowd, roller)
        elif hindrance:
            if not strike.repeat:
                if not deeds:
                    state.say(hindrance.reason.removesuffix("."))
                excuse = f"{'. '.join(deeds)}." if deeds else hindrance.reason
                yield StrikeResult(strike, excuse=excuse, got_ready=got_ready)
            turns.end_turn(state, me)
            return
        else:
            strike = strikes.as_now(state, strike)
            attack = attacks.of(rules, state, strike, crowd.caught.get(key_of(strike), ()))
            yield from attacks.play_each(rules, state, attack, roller)
            turns.settle(rules, state)
            yield from _drawn_shots(rules, state, crowd, roller)
            strike = strike._replace(aim=state.now(me).aim, repeat=strike.repeat + 1)


def _following(rules: BaseRules, state: BaseState, strike: BaseStrike) -> BaseStrike:
    """Return the strike as it now stands. If its target has fallen since it was planned, it goes to the next foe."""
    foes = strikes.foes(rules, state, strike.attacker) if _has_lost_target(rules, state, strike) else []
    if foes:
        return strikes.turned(rules, state, strike._replace(aim=strike.aim.repeated()), foes[0])
    return strike


def _has_lost_target(rules: BaseRules, state: BaseState, strike: BaseStrike) -> bool:
    return rules.is_out(state.now(strike.target)) and not rules.is_out(strike.target)


def _get_ready(rules: BaseRules, state: BaseState, strike: BaseStrike) -> tuple[Hindrance | None, list[str]]:
    """Begin the attacker's turn and clear the way, until they can attack, draw a shot or have no turn left.

    Return what still hinders them, and what they did. If they need the GM, raise ImpossibleError and change nothing.
    """
    trial = state.copy()
    turns.begin_turn(rules, trial, strike.attacker)
    turns.settle(rules, trial)
    told = len(trial.said)
    hindrance = _clear_the_way(rules, trial, strike)
    state.scene, state.fighters = trial.scene, trial.fighters
    state.say(*trial.said)
    state.show_working(*trial.steps)
    return hindrance, trial.said[told:]


def _clear_the_way(rules: BaseRules, state: BaseState, strike: BaseStrike) -> Hindrance | None:
    remedied = 0
    while True:
        hindrance = rules.hindrance(state, strikes.as_now(state, strike))
        if (hindrance and hindrance.ends_turn) or strikes.owed_strike(rules, state):
            return hindrance
        if _has_lost_target(rules, state, strike):
            raise ImpossibleError("No foe is standing.")
        if hindrance is None:
            # It raises if the rules forbid the attack.
            rules.roll(state, strikes.as_now(state, strike))
            return None
        remedies = strikes.remedies(rules, state, strikes.as_now(state, strike))
        remedy = next((each for each in remedies if each.is_plain and each.affordable), None)
        if remedy is None or remedied == MAX_REMEDIES:
            raise ImpossibleError(hindrance.reason)
        remedy.do()
        turns.settle(rules, state)
        remedied += 1


def _drawn_shots(rules: BaseRules, state: BaseState, crowd: Crowd, roller: Roller) -> Iterator[StrikeResult]:
    """Play every shot that suppression is owed, as it comes before anything else."""
    while shot := strikes.owed_strike(rules, state):
        excuse = "They hold fire." if key_of(shot) in crowd.held else _why_not(rules, state, shot)
        if excuse:
            strikes.hold_fire(state, shot)
            yield StrikeResult(shot, excuse=excuse)
        else:
            yield from attacks.play_each(rules, state, Attack((shot,)), roller)
        turns.settle(rules, state)


def _why_not(rules: BaseRules, state: BaseState, shot: BaseStrike) -> str:
    try:
        rules.roll(state, shot)
    except ImpossibleError as error:
        return error.reason
    return ""
