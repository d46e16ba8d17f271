"""Excommunicatis's rolls on the page: an attack, a skill, a reload, and aligning an accessory."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

import htpy as h

from pyrules.contracts.fight import within_limit
from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario, with_attack
from pyrules.games.excommunicatis.roll import Aligning, Attempt, Contest, Exchange, Reloading, start, wording
from pyrules.games.excommunicatis.rules.reloading import Reloaded, reloads_quickly
from pyrules.games.excommunicatis.rules.skills import LADDER
from web.contracts.roll import ATTACK, STALE_STEP, Kind, Verdict
from web.games.excommunicatis.roll import cards
from web.games.excommunicatis.roll.cards import name_of, way_key
from web.games.excommunicatis.roll.trays import thrown
from web.ui.moves import chance_tiles
from web.ui.rolls import Keys
from web.ui.widgets import card

AnyRoll = Exchange | Attempt | Reloading | Aligning
C = TypeVar("C", bound=Contest)

_FAIR = 2
_LOCKED = "A locked stance cannot be taken back."
_REVEALED = "The stances are revealed, and cannot be taken back."


def kinds(scenario: ExcommunicatisScenario) -> dict[str, Kind]:
    found = {ATTACK: Kind("Attack", lambda: start(scenario))}
    if scenario.weapon.is_firearm:
        found["reload"] = Kind(wording.reload_name(scenario.weapon), lambda: Reloading(scenario))
        found["align"] = Kind("Align accessory", lambda: Aligning(scenario))
    return {**found, "skill": Kind("Skill", lambda: Attempt.bare(_FAIR, _FAIR))}


def next_target(roll: AnyRoll, scenario: ExcommunicatisScenario | None = None) -> None:
    """No attack has more than one target."""


def act(roll: AnyRoll, step: Sequence[str], random: Random) -> AnyRoll:
    if isinstance(roll, Attempt) and roll.is_bare and "rating" in step:
        ratings = (roll.side(who).bonus.amount + (int(step[2]) if who == step[0] else 0) for who in Who)
        return Attempt.bare(*map(within_limit, ratings))
    if isinstance(roll, Attempt):
        if step[0] not in roll.hands:
            raise ImpossibleError(STALE_STEP)
        return _throw_for(roll, Who(step[0]), step[1:], random)
    if not isinstance(roll, Exchange):
        return roll.enter(thrown(step[1:], roll.throw))
    match step:
        case ["reload", *how]:
            return roll.enter_reload(thrown(how, roll.reload))
        case ["align", *how]:
            return roll.enter_alignment(thrown(how, roll.aligning.throw if roll.aligning else None))
        case ["reveal"]:
            return roll.revealed()
        case ["trade"]:
            return roll.trade_shift(not roll.trades_shift)
        case _:
            return _act_for(roll, Who(step[0]), step[1:], random)


def _act_for(exchange: Exchange, who: Who, step: Sequence[str], random: Random) -> Exchange:
    match step:
        case ["stance", stance]:
            return exchange.take_stance(who, Stance(stance))
        case ["lock"]:
            return exchange.lock_stance(who)
        case ["absorb", key]:
            ways = {way_key(way): way for way in exchange.ways(who)}
            return exchange.absorb(who, ways[key]) if key in ways else exchange
        case _:
            return _throw_for(exchange, who, step, random)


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
            return contest.enter(who, thrown(step, last, contest.side(who).coloured_dice))


def view(roll: AnyRoll, keys: Keys) -> h.Node:
    if isinstance(roll, Attempt):
        trays = h.div(".trays")[[cards.side(roll, who, keys) for who in roll.hands]]
        return [roll.is_bare and _ratings(roll, keys), roll == roll.restarted() and chance_tiles(roll.odds()), trays]
    if isinstance(roll, Reloading):
        return cards.reloading(roll, keys)
    if isinstance(roll, Aligning):
        return cards.secret(roll, roll.secret_lines(), keys)
    if roll.locked:
        return cards.stances(roll, keys)
    return [
        (roll.may_change_stance or (roll.is_revealed and len(roll.waiting) == len(Who))) and cards.stances(roll, keys),
        h.div(".trays")[[cards.side(roll, who, keys) for who in roll.hands]],
        roll.is_decided and cards.aftermath(roll, keys),
        roll.has_reload_roll and (roll.is_decided or bool(roll.reload)) and cards.reload_roll(roll, keys),
        roll.aligning is not None and cards.secret(roll.aligning, roll.secret_lines(), keys),
    ]


def _ratings(roll: Attempt, keys: Keys) -> h.Element:
    def counter(who: Who, title: str) -> h.Node:
        rating = roll.side(who).bonus.amount
        return keys.counter(title, LADDER.get(rating, ""), rating, (who, "rating", -1), (who, "rating", 1))

    return card(None, counter(Who.ATTACKER, "Skill"), counter(Who.TARGET, "Difficulty"))


def verdict(roll: AnyRoll) -> Verdict:
    if isinstance(roll, Attempt):
        return Verdict(roll.title, roll.outcome, [roll.rung]) if roll.is_decided else Verdict(roll.title)
    scenario = roll.scenario
    attacker, weapon = name_of(scenario, Who.ATTACKER), scenario.weapon.name
    if isinstance(roll, Aligning):
        title = f"{attacker} aligns an accessory"
        return Verdict(title, "Rolled in secret") if roll.is_decided else Verdict(title)
    if isinstance(roll, Reloading):
        title = f"{attacker} {'tries a quick reload' if reloads_quickly(scenario.weapon) else 'reloads'}"
        if not roll.is_decided:
            return Verdict(title)
        hurried = with_attack(scenario, quick_reload=True)
        took = roll.result()
        return Verdict(title, wording.RELOADED[took], leads_to=hurried if took is Reloaded.AT_ONCE else None)
    title = f"{attacker} → {name_of(scenario, Who.TARGET)}" + (f" · {weapon}" if weapon else "")
    if roll.locked:
        return Verdict(title, "Pick the other stance", due="Reveal and roll", commitment=_LOCKED)
    commitment = _REVEALED if roll.is_revealed else ""
    if not roll.is_decided:
        return Verdict(title, commitment=commitment)
    due = "Roll for reload" if roll.has_reload_roll and roll.reload is None else ""
    return Verdict(title, _headline(roll), list(_details(roll)), due, commitment=commitment)


def _headline(exchange: Exchange) -> str:
    outcome = exchange.outcome
    if outcome.hit:
        return f"{outcome.damage} stress" if outcome.damage else "Hit, no stress"
    if outcome.damage_back:
        return f"{outcome.damage_back} stress back"
    if outcome.tie:
        return "Tie"
    return "Target wins, no stress" if exchange.scenario.is_melee else "Miss"


def _details(exchange: Exchange) -> Iterator[str]:
    outcome = exchange.outcome
    for who in filter(exchange.stress, Who):
        way = exchange.absorption(who)
        yield f"{who.title()} taken out" if way.taken_out else way.in_brief
    happened = {
        "With style": outcome.style,
        "Boost": outcome.boost,
        "Target's boost": outcome.boost_back,
        "Must reload": exchange.must_reload,
    }
    yield from (detail for detail, is_so in happened.items() if is_so)
