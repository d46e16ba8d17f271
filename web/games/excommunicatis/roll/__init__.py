"""Excommunicatis's rolls on the page: an attack, a skill, a reload, and aligning an accessory."""

from collections.abc import Iterator

from pyrules.contracts.rolling import Who
from pyrules.games.excommunicatis.model.scenario import with_attack
from pyrules.games.excommunicatis.roll import Aligning, Attempt, Exchange, Reloading, due_from, wording
from pyrules.games.excommunicatis.rules.reloading import Reloaded, reloads_quickly
from pyrules.games.excommunicatis.rules.skills import LADDER
from web.contracts.roll import Verdict
from web.games.excommunicatis.roll import cards
from web.games.excommunicatis.roll.cards import name_of
from web.ui import html as h
from web.ui.moves import chance_tiles
from web.ui.rolls import Keys
from web.ui.widgets import card

AnyRoll = Exchange | Attempt | Reloading | Aligning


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
        return Verdict(title, "Pick the other stance", due="Reveal and roll")
    if not roll.is_decided:
        return Verdict(title)
    due = "Roll for reload" if due_from(roll) else ""
    return Verdict(title, _headline(roll), list(_details(roll)), due)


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
