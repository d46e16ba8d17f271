"""The rolls that a scenario offers, and the steps in words by which the table takes one further."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from pyrules.contracts.fight import within_limit
from pyrules.contracts.rolling import ATTACK, BOTH, STALE_STEP, Rolling, RollKind, Who
from pyrules.core.dice import FATE_DICE
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import whole_number
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario
from pyrules.games.excommunicatis.roll import wording
from pyrules.games.excommunicatis.roll.checks import Aligning, Attempt, Reloading
from pyrules.games.excommunicatis.roll.contest import Contest, Throw
from pyrules.games.excommunicatis.roll.exchange import Exchange, start
from pyrules.games.excommunicatis.rules.absorbing import Absorption

C = TypeVar("C", bound=Contest)

_FAIR = 2
_TURNED = {0: 1, 1: -1, -1: 0}


def kinds(scenario: ExcommunicatisScenario) -> dict[str, RollKind]:
    """Return the scenario's rolls, and a bare rating for any skill."""
    found = {ATTACK: RollKind("Attack", lambda: start(scenario))}
    if scenario.weapon.is_firearm:
        found["reload"] = RollKind(wording.reload_name(scenario.weapon), lambda: Reloading(scenario))
        found["align"] = RollKind("Align accessory", lambda: Aligning(scenario))
    return {**found, "skill": RollKind("Skill", lambda: Attempt.bare(_FAIR, _FAIR))}


def next_target(roll: Rolling, scenario: ExcommunicatisScenario | None = None) -> None:
    """Return None, as no roll has more than one target."""


def due_from(roll: Rolling) -> list[Who]:
    """Return the attacker if they have yet to roll for a reload."""
    is_due = isinstance(roll, Exchange) and roll.is_decided and roll.has_reload_roll and roll.reload is None
    return [Who.ATTACKER] if is_due else []


def commitment(roll: Rolling) -> str:
    """Return why a roll whose stances are locked or revealed cannot be taken back, or nothing."""
    if not isinstance(roll, Exchange):
        return ""
    if roll.locked:
        return "A locked stance cannot be taken back."
    return "The stances are revealed, and cannot be taken back." if roll.is_revealed else ""


def way_key(way: Absorption) -> str:
    """Return the word for a way to absorb a hit in the step "absorb"."""
    if way.taken_out:
        return "out"
    return "+".join(map(str, (way.box, *way.consequences))) + ("+extreme" if way.extreme else "")


def take_step(roll: Rolling, step: Sequence[str], random: Random) -> Rolling:
    """Return the roll after a step, which is a side or a check, and then what is done."""
    match roll, step:
        case Attempt(is_bare=True) as bare, [side, "rating", by]:
            ratings = (bare.side(who).bonus.amount + (whole_number(by) if who == side else 0) for who in Who)
            return Attempt.bare(*map(within_limit, ratings))
        case Attempt() as attempt, [side, *how] if side in attempt.hands:
            return _throw_for(attempt, Who(side), how, random)
        case (Reloading() | Aligning()) as check, [_, *how]:
            return check.enter(_thrown(how, check.throw))
        case Exchange() as exchange, _:
            return _step_of_exchange(exchange, step, random)
    raise ImpossibleError(STALE_STEP)


def _step_of_exchange(exchange: Exchange, step: Sequence[str], random: Random) -> Exchange:
    match step:
        case ["reload", *how]:
            return exchange.enter_reload(_thrown(how, exchange.reload))
        case ["align", *how]:
            return exchange.enter_alignment(_thrown(how, exchange.aligning.throw if exchange.aligning else None))
        case ["reveal"]:
            return exchange.revealed()
        case ["trade"]:
            return exchange.trade_shift(not exchange.trades_shift)
        case [side, "stance", stance] if side in BOTH and stance in set(Stance):
            return exchange.take_stance(Who(side), Stance(stance))
        case [side, "lock"] if side in BOTH:
            return exchange.lock_stance(Who(side))
        case [side, "absorb", key] if side in BOTH:
            ways = {way_key(way): way for way in exchange.ways(Who(side))}
            return exchange.absorb(Who(side), ways[key]) if key in ways else exchange
        case [side, *how] if side in BOTH:
            return _throw_for(exchange, Who(side), how, random)
    raise ImpossibleError(STALE_STEP)


def _throw_for(contest: C, who: Who, step: Sequence[str], random: Random) -> C:
    last = contest.hand(who).throw
    match step:
        case ["pay", place]:
            offers = {str(at): each for at, each in enumerate(contest.offers(who))}
            return contest.pay_with(who, offers[place]) if place in offers else contest
        case ["bonus"]:
            return contest.invoke_bonus(who)
        case ["reroll", price]:
            rerolling = contest.reroll(who, is_free=price == "free")
            return rerolling if last and last.is_physical else rerolling.roll_hand(who, random)
        case _:
            return contest.enter(who, _thrown(step, last, contest.side(who).coloured_dice))


def _thrown(how: Sequence[str], last: Throw | None, coloured: int = 0) -> Throw:
    """Return real dice that are entered by their total, or by turning one face of the last throw."""
    match how:
        case ["total", total]:
            return Throw.totalling(whole_number(total), coloured)
        case ["turn", place] if place in map(str, range(FATE_DICE)):
            faces = list(last.faces if last and last.faces else [0] * FATE_DICE)
            faces[int(place)] = _TURNED[faces[int(place)]]
            return Throw.of(tuple(faces), coloured)
    raise ImpossibleError(STALE_STEP)
