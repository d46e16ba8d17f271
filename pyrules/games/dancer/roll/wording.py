"""The sentences for the steps that only a real roll has."""

from collections.abc import Iterator, Sequence

from pyrules.contracts.rolling import Who, said
from pyrules.core.facts import Fact, Line, counted, explain
from pyrules.games.dancer.model.scenario import Rulings
from pyrules.games.dancer.roll.budget import Budget
from pyrules.games.dancer.roll.hands import ENTERED_SUCCESS, UNSEEN, Hand
from pyrules.games.dancer.rules.critical_injuries import Wound
from pyrules.games.dancer.rules.spends import RAISED_INITIATIVE, Purchases, Spend, own_deeds
from pyrules.games.dancer.text.notes import PHRASES, Note, Rule

WRESTLERS = {Who.ATTACKER: "The one pinned", Who.TARGET: "The holder"}
DARKNESS = "The GM gains a Darkness Point, or pays one for an NPC"

# Intimidation is stress, so the outcome's own steps tell of it.
_MANOEUVRES = {
    Spend.DISARM: "disarms the {other}{times}",
    Spend.RAISE_INITIATIVE: "gains {initiative} initiative from the next round",
    Spend.GRAPPLE: "grapples the {other}, who can only try to break free",
    Spend.KNOCK_BACK: "knocks the {other} back{times}",
    Spend.KNOCK_DOWN: "knocks the {other} down{times}",
}
_PURCHASES: dict[str, str] = {
    Spend.DAMAGE: "damage",
    Spend.CRIT: "a critical injury",
    Spend.REROLL: "rerolling the injury",
    Spend.DECREASE: "parrying",
    Spend.COUNTER: "a counterattack",
    Spend.COUNTER_CRIT: "a critical injury",
    Spend.DISARM: "disarming",
    Spend.INTIMIDATE: "intimidating",
    Spend.RAISE_INITIATIVE: "raising initiative",
    Spend.GRAPPLE: "a grapple",
    Spend.KNOCK_BACK: "knocking back",
    Spend.KNOCK_DOWN: "knocking down",
}


def pool(hand: Hand) -> tuple[Line, ...]:
    """Return the lines that explain a side's pool."""
    desperation = [Fact(Note.DESPERATION)] if hand.pool.is_desperate else []
    return explain([hand.pool.stated, *desperation], PHRASES)


def throw(roller: str, hand: Hand) -> Iterator[Line]:
    """Yield the lines for one side's dice, and for any prayer."""
    yield from pool(hand)
    if hand.first and hand.has_added:
        adds = counted(hand.pool.roller.prayer_bonus, "die", "dice")
        yield said(Rule.PRAYER, f"{roller} prays, adds {adds} and ends with {faces(hand, hand.first)}. {DARKNESS}")
    # A bare count of sixes would only repeat the count of successes.
    elif hand.first is not None and (hand.prayed or hand.pool.is_desperate or not hand.is_physical):
        yield said(Rule.POOL, f"{roller} rolls {faces(hand, hand.first)}")
    if hand.second is not None:
        kept = hand.worth(hand.first)
        keeps = f", keeps {sixes(hand, kept)}" if kept else ""
        bonus = hand.pool.roller.prayer_bonus
        adds = f", adds {counted(bonus, 'die', 'dice')}" if bonus else ""
        yield said(Rule.PRAYER, f"{roller} prays{keeps}{adds} and rolls {faces(hand, hand.second)}. {DARKNESS}")


def sixes(hand: Hand, number: int) -> str:
    """Word a number of sixes, or of successes if the pool has bigger dice."""
    one, many = ("success", "successes") if hand.pool.big else ("six", "sixes")
    return counted(number, one, many) if number else f"no {one}"


def faces(hand: Hand, thrown: tuple[int, ...]) -> str:
    """Word a throw by its faces, or by its sixes if the faces are not known."""
    if UNSEEN in thrown or ENTERED_SUCCESS in thrown:
        return sixes(hand, hand.worth(thrown))
    return " ".join(map(str, thrown)) or "nothing"


def spending(budget: Budget, bought: Purchases) -> Iterator[Line]:
    """Yield a line for each thing that a side spends successes on."""
    for spend, row in budget.rows.items():
        if paid := bought[spend] and bought[spend] * (budget.cost(spend) or 0):
            yield said(row.rule, f"The {budget.who} spends {_successes(paid)} on {_PURCHASES.get(spend, row.title)}")
    if unspent := budget.unspent(bought):
        yield said(Rule.DAMAGE, f"The {budget.who} leaves {_successes(unspent)} unspent")


def _successes(number: int) -> str:
    return counted(number, "success", "successes")


def manoeuvres(who: Who, bought: Purchases, rulings: Rulings) -> Iterator[Line]:
    """Yield a line for each manoeuvre that a side has bought."""
    for spend, template in _MANOEUVRES.items():
        if count := bought[spend]:
            times = f" ×{count}" if count > 1 else ""
            deed = template.format(other=who.other, times=times, initiative=count * RAISED_INITIATIVE)
            yield said(Rule.MANOEUVRES, f"The {who} {deed}")
    yield from (said(Rule.MANOEUVRES, f"The {who} {deed}") for deed in own_deeds(rulings, bought))


def injury(victim: Who, wound: Wound, rolled: Sequence[Wound]) -> Iterator[Line]:
    """Yield the lines that name a critical injury and its effects."""
    choice = f", picked from {', '.join(str(other.injury.d66) for other in rolled)}" if len(rolled) > 1 else ""
    yield said(Rule.INJURIES, f"The {victim}'s injury is {wound.injury.d66}{choice}: {wound.injury.name}")
    yield from (said(Rule.INJURIES, sentence) for sentence in wound.consequences())


def escape(successes: int, against: int, *, freed: bool) -> Line:
    """Return the line that says whether a pin is broken."""
    verdict = "the pin is broken" if freed else "the pin holds"
    return said(Rule.PIN, f"{_successes(successes)} against {against}: {verdict}")
