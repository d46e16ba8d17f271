"""Excommunicatis on a player's phone: a secret stance, their dice, invokes, absorbing a hit and the reload roll."""

from pyrules.contracts.rolling import Who
from pyrules.core import dice as fate
from pyrules.core.facts import signed
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.roll import Attempt, Contest, Exchange, Reloading, wording
from pyrules.games.excommunicatis.roll.contest import Throw
from pyrules.games.excommunicatis.roll.steps import way_key
from pyrules.games.excommunicatis.rules.invokes import INVOKE_BONUS, Price, Source
from pyrules.table.prompts import FATE, Die, Look, Menu, Offer
from web.contracts.table import DONE, REAL_DICE, ROLL, Roller

Roll = Exchange | Attempt | Reloading

AIM = ("stance", "mode", "fire", "grip", "modifier")
MISHAPS = ("absorb", "name-extreme")


def dice(roll: Roll) -> str:
    """Return the attacker's dice. Their bonus is left out, as it may depend on a secret."""
    return f"{fate.FATE_DICE} Fate dice"


def result(roll: Roll) -> str:
    """Return how a skill roll or a reload went, with any difficulty, but without an opponent's total."""
    if isinstance(roll, Reloading):
        return wording.RELOADED[roll.result()].lower()
    if not isinstance(roll, Attempt):
        return ""
    return f"{roll.outcome.lower()}, {roll.rung}" if Who.TARGET in roll.hands else roll.summary


def ask(menu: Menu, roll: Roll, roller: Roller) -> bool:
    """Add one side's dice and choices. The other side's total is told only if the GM shows figures."""
    if isinstance(roll, Reloading):
        return _reload(menu, roll, roller)
    if isinstance(roll, Exchange) and (open_stances := _open_stances(roll)):
        _stance(menu, roll, roller, open_stances)
        return True
    if roller.who in roll.hands and not roll.is_fixed(roller.who) and _throw(menu, roll, roller):
        return True
    if not roll.is_decided:
        return False
    if isinstance(roll, Attempt):
        menu.lines.append(f"{roll.outcome}." if Who.TARGET in roll.hands else f"{roll.outcome}: {roll.score}.")
        return False
    _aftermath(menu, roll, roller)
    if roller.who is Who.TARGET or not roll.has_reload_roll:
        return False
    if roll.reload:
        menu.lines.append("You must reload." if roll.must_reload else "Still loaded.")
        return False
    menu.add("", Look.MAIN, [Offer("Roll for reload and finish", roller.steps(ROLL, DONE))])
    totals = (Offer(signed(each), roller.steps(f"reload total {each}", DONE)) for each in sorted(fate.fate(0)))
    menu.add("Real dice for the reload roll: what total?", Look.NUMBERS, totals)
    return True


def _open_stances(exchange: Exchange) -> list[Who]:
    """Return the sides who have yet to pick a stance in this roll. Only two players pick theirs there."""
    if not exchange.may_change_stance:
        return []
    return [who for who in Who if who not in exchange.limits.held_stances and who is not exchange.locked]


def _stance(menu: Menu, exchange: Exchange, roller: Roller, open_stances: list[Who]) -> None:
    who = roller.who
    if who not in open_stances:
        menu.lines.append(f"Your stance is set. {roller.opponent} is picking theirs.")
        return
    ending = [] if exchange.locked else [f"{who} lock"]
    if open_stances == [who]:
        ending.append("reveal")
    offers = (Offer(f"{each.title()} stance", roller.steps(f"{who} stance {each.value}", *ending)) for each in Stance)
    menu.add("Pick your stance in secret", Look.ACTIONS, offers)


def _faces(throw: Throw | None, coloured: int = 0) -> list[Die]:
    faces = throw.faces if throw and throw.faces else (None,) * fate.FATE_DICE
    return [Die(sides=FATE, face=face, lit=place < coloured) for place, face in enumerate(faces)]


def _keypad(menu: Menu, name: str, throw: Throw | None, roller: Roller, coloured: int = 0) -> None:
    """Ask for the dice or, once real ones have been entered, offer to correct them."""
    if throw is None:
        menu.add("", Look.MAIN, [Offer("Roll", roller.steps(ROLL))])
    elif not throw.is_physical:
        return
    totals = (
        Offer(signed(each), roller.steps(f"{name} total {each}"), chosen=throw is not None and throw.total == each)
        for each in sorted(fate.fate(coloured))
    )
    note = f"{coloured} are coloured, and their plus counts 2." if coloured else ""
    fold = f"{REAL_DICE}: correct them" if throw else ""
    menu.add("Real dice: what total?", Look.NUMBERS, totals, note=note, fold=fold)


def _reload(menu: Menu, roll: Reloading, roller: Roller) -> bool:
    menu.dice += _faces(roll.throw)
    if roll.throw:
        menu.lines.append(f"Your dice total {signed(roll.throw.total)}: {result(roll)}.")
    _keypad(menu, "reload", roll.throw, roller)
    return roll.throw is None


def _throw(menu: Menu, roll: Contest, roller: Roller) -> bool:
    who = roller.who
    throw, coloured = roll.hands[who].throw, roll.side(who).coloured_dice
    menu.dice += _faces(throw, coloured)
    if isinstance(roll, Exchange) and roll.scenario.is_melee:
        stances = (roll.fighter(each).stance.title() for each in (who, who.other))
        menu.lines.append("Your stance is {}, against {}.".format(*stances))
    if throw:
        # With a secret alignment roll, the totals would tell how that went.
        total = "" if roll.is_secret else f", for {signed(roll.total(who))} in all"
        shows_theirs = roller.shows_figures and roll.is_decided and not roll.is_secret
        against = f" against {signed(roll.total(who.other))}" if shows_theirs else ""
        menu.lines.append(f"Your dice total {signed(throw.total)}{total}{against}.")
        _invokes(menu, roll, roller)
    _keypad(menu, who, throw, roller, coloured)
    return throw is None


def _invokes(menu: Menu, roll: Contest, roller: Roller) -> None:
    who, steps = roller.who, roller.steps
    offers = [Offer("Free reroll", steps(f"{who} reroll free"))] if roll.may_reroll_free(who) else []
    sources = {place: each for place, each in enumerate(roll.offers(who)) if _is_known(roll, each, roller)}
    paying = roll.payment(who)
    if paying:
        offers.append(Offer(f"Invoke: +{INVOKE_BONUS}", steps(f"{who} bonus")))
        offers.append(Offer("Invoke: reroll", steps(f"{who} reroll paid")))
    if paid := roll.hands[who].paid:
        menu.lines.append(f"Invoked with {', '.join(_in_words(each, roller) for each in paid)}.")
    menu.add("", Look.ACTIONS, offers, note=f"An invoke uses {_in_words(paying, roller)}." if paying else "")
    if len(sources) > 1:
        ways = (
            Offer(_in_words(each, roller), steps(f"{who} pay {place}"), chosen=each == paying)
            for place, each in sources.items()
        )
        menu.add("", Look.CHOICES, ways, fold="Pay another way")


def _is_known(roll: Contest, source: Source, roller: Roller) -> bool:
    """Return whether the player knows of what a fate point would invoke.

    The aspects on a foe's sheet are secret, and so are those of a fight that has not begun.
    """
    purse = (roll.limits.purses or {}).get(roller.who)
    if purse is None or source.price is not Price.FATE:
        return True
    if not purse.scene.round and any(each.name == source.aspect and not each.fighter for each in purse.scene.aspects):
        return False
    if source.bearer is None or purse.foe.is_in_party:
        return True
    return source.aspect not in purse.foe.own_aspects and roller.is_public(str(source))


def _in_words(source: Source, roller: Roller) -> str:
    return str(source) if roller.is_public(str(source)) else f"a {source.price}"


def _aftermath(menu: Menu, exchange: Exchange, roller: Roller) -> None:
    who, outcome = roller.who, exchange.outcome
    verdict = "A hit" if outcome.hit else "A tie" if outcome.tie else "A miss"
    menu.lines.append(f"{verdict}{', with style' if outcome.style else ''}.")
    if roller.shows_figures and not exchange.is_secret and (dealt := exchange.stress(who.other)):
        menu.lines.append(f"{roller.opponent} takes {dealt} stress.")
    if outcome.style and who is Who.ATTACKER:
        trade = Offer("Trade one shift for a boost", roller.steps("trade"), chosen=exchange.trades_shift)
        menu.add("", Look.CHOICES, [trade])
    if stress := exchange.stress(who):
        chosen = way_key(exchange.absorption(who))
        ways = (
            Offer(str(way).capitalize(), roller.steps(f"{who} absorb {way_key(way)}"), chosen=way_key(way) == chosen)
            for way in exchange.ways(who)
        )
        menu.add(f"How do you absorb {stress} stress?", Look.CHOICES, ways)
    elif outcome.hit and who is Who.TARGET:
        menu.lines.append("You take no stress.")
