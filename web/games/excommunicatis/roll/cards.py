"""The cards of an Excommunicatis roll."""

from collections.abc import Sequence

from pyrules.contracts.rolling import Who
from pyrules.core.facts import Line, explain, signed
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario
from pyrules.games.excommunicatis.roll import Aligning, Contest, Exchange, Reloading, wording
from pyrules.games.excommunicatis.roll.contest import Throw
from pyrules.games.excommunicatis.roll.steps import way_key
from pyrules.games.excommunicatis.rules.accessories import ALIGNMENT_TN
from pyrules.games.excommunicatis.rules.invokes import INVOKE_BONUS, Source
from pyrules.games.excommunicatis.rules.melee import BEATS
from pyrules.games.excommunicatis.rules.reloading import reload_tn
from pyrules.games.excommunicatis.text.notes import PHRASES
from web.games.excommunicatis.roll.trays import fate_dice, total_entry
from web.ui import html as h
from web.ui.rolls import Keys, tray
from web.ui.widgets import card, explanation, fold

GAME = "excommunicatis"
_STANCES = {stance.value: stance.title() for stance in Stance}
_CIRCLE = ", ".join(f"{winner.title()} beats {loser.title()}" for winner, loser in BEATS.items())


def name_of(scenario: ExcommunicatisScenario, who: Who) -> str:
    return (scenario.attacker if who is Who.ATTACKER else scenario.target).name or who.title()


def stances(exchange: Exchange, keys: Keys) -> h.Element:
    def picker(who: Who) -> h.Element:
        name = exchange.name(who)
        if exchange.locked is who:
            return h.div(".stance")[h.strong[name], h.p(".quote")["Stance locked, unseen"]]
        if exchange.is_revealed or who in exchange.limits.held_stances:
            held = exchange.fighter(who).stance.title()
            return h.div(".stance")[h.strong[name], h.p(".quote")[f"Holds {held} for this round"]]
        return h.div(".stance")[
            h.strong[name],
            not exchange.locked and keys.button("Hide my stance", who, "lock", look="quiet"),
            keys.choice(f"{name}: stance", (who, "stance"), _STANCES, exchange.fighter(who).stance, "switch"),
        ]

    if exchange.locked:
        ending = keys.button("Reveal the stances", "reveal", look="primary")
    else:
        ending = explanation(GAME, wording.before_the_dice(exchange.attack))
    return card(None, h.div[h.h3["Stances"], h.p(".note")[_CIRCLE]], [picker(who) for who in Who], ending)


def side(exchange: Contest, who: Who, keys: Keys) -> h.Element:
    hand, coloured = exchange.hands[who], exchange.side(who).coloured_dice
    bonuses = [exchange.side(who).bonus]
    if who.other not in exchange.hands:
        bonuses.append(exchange.side(who.other).bonus)
    is_asked = who not in keys.automatic and not keys.has_foot
    return tray(
        exchange.name(who),
        _score(exchange, who),
        fate_dice(who, hand.throw, keys, coloured),
        hand.throw is None and not exchange.is_secret and explanation(GAME, explain(bonuses, PHRASES)),
        hand.throw and _invokes(exchange, who, keys),
        not exchange.is_fixed(who) and total_entry(who, hand.throw, keys, coloured, opened=is_asked),
    )


def _score(exchange: Contest, who: Who) -> str:
    hand = exchange.hands[who]
    if hand.throw is None:
        return "To reroll" if hand.rerolls else "To roll"
    if exchange.is_secret:
        return "Total: GM only"
    against = "" if who.other in exchange.hands else f" against {exchange.total(who.other)}"
    return f"Total {signed(exchange.total(who))}{against}"


def _invokes(contest: Contest, who: Who, keys: Keys) -> h.Node:
    hand, source = contest.hands[who], contest.payment(who)
    buttons = [keys.button("Free reroll", who, "reroll", "free")] if contest.may_reroll_free(who) else []
    if contest.may_invoke(who):
        buttons.append(keys.button(f"Invoke: +{INVOKE_BONUS}", who, "bonus"))
        buttons.append(keys.button("Invoke: reroll", who, "reroll", "paid"))
    price = f"with {', '.join(map(str, hand.paid))}" if hand.paid else "for a fate point, a boost or a free invoke each"
    return [
        bool(buttons) and h.div(".actions")[buttons],
        source and _payment(contest.offers(who), source, who, keys),
        hand.invokes > 0 and h.p(".note")[f"Invoked ×{hand.invokes}, {price}."],
    ]


def _payment(offers: list[Source], chosen: Source, who: Who, keys: Keys) -> h.Element:
    """Draw what will pay for the next invoke, and under that every aspect and free invoke that could."""
    if len(offers) == 1:
        return h.p(".note")[f"An invoke uses {chosen}."]
    options = {str(place): str(each)[0].upper() + str(each)[1:] for place, each in enumerate(offers)}
    choice = keys.choice("Pay with", (who, "pay"), options, offers.index(chosen), "ways")
    return fold(keys.id(who, "payment"), f"Pay with {chosen}", choice)


def aftermath(exchange: Exchange, keys: Keys) -> h.Node:
    """Draw the choices that follow the dice. Only one side of an exchange ever takes stress."""
    trade = keys.bare(("trade",), aria_pressed=str(exchange.trades_shift).lower())["Trade one shift for a boost"]
    style = exchange.outcome.style and h.div(".ways.ticks")[trade]
    for who in Who:
        if exchange.stress(who):
            heading, body = _absorbing(exchange, who, keys)
            return card(None, h.h3[heading], body, style)
    return style and card(None, h.h3["Success with style"], style)


def _absorbing(exchange: Exchange, who: Who, keys: Keys) -> tuple[str, h.Node]:
    stress, name, most = exchange.stress(who), exchange.name(who), exchange.most_absorbed(who)
    ways = {way_key(way): str(way).capitalize() for way in exchange.ways(who)}
    if stress > most and len(ways) == 1:
        return f"{name} is taken out", h.p[f"That is {stress} stress, and they can absorb {most}."]
    chosen = way_key(exchange.absorption(who))
    return f"{name} absorbs {stress} stress", keys.choice("Way to absorb it", (who, "absorb"), ways, chosen, "ways")


def reload_roll(exchange: Exchange, keys: Keys) -> h.Element:
    scenario, throw = exchange.scenario, exchange.reload
    against = _shoot_against(scenario, reload_tn(scenario).amount)
    return tray(
        "Reload roll",
        against if throw is None else "Must reload" if exchange.must_reload else "Still loaded",
        fate_dice("reload", throw, keys),
        bool(exchange.must_reload) and explanation(GAME, [wording.how_to_reload(scenario.weapon)]),
        total_entry("reload", throw, keys, opened=not keys.has_foot),
        element_id=keys.due(Who.ATTACKER),
    )


def _shoot_against(scenario: ExcommunicatisScenario, tn: int) -> str:
    return f"Shoot {signed(scenario.attacker.shoot)} against {tn}"


def _check(title: str, name: str, against: str, throw: Throw | None, keys: Keys, *content: h.Node) -> h.Element:
    return tray(title, against, fate_dice(name, throw, keys), content, total_entry(name, throw, keys, opened=True))


def reloading(roll: Reloading, keys: Keys) -> h.Element:
    weapon = roll.scenario.weapon
    advice = explanation(GAME, [wording.how_to_reload(weapon)])
    against = _shoot_against(roll.scenario, weapon.reload_tn)
    return _check(wording.reload_name(weapon), "reload", against, roll.throw, keys, advice)


def secret(aligning: Aligning, lines: Sequence[Line], keys: Keys) -> h.Element:
    against = _shoot_against(aligning.scenario, ALIGNMENT_TN)
    content = bool(lines) and explanation(GAME, lines), _check("Alignment", "align", against, aligning.throw, keys)
    return h.section(".card.secret")[fold(keys.id("secret"), "For the GM's eyes only", content)]
