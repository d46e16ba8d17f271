"""Dancer on a player's phone: their dice, a prayer, spends and the critical injury."""

from collections.abc import Callable

from pyrules.contracts.rolling import Who
from pyrules.core.dice import SIX
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.core.odds import percent
from pyrules.games.dancer.roll import AttackRoll, Escape, SkillRoll, Throw
from pyrules.games.dancer.roll.hands import ENTERED_SUCCESS, UNSEEN, Hand
from pyrules.games.dancer.rules.critical_injuries import INJURIES
from pyrules.games.dancer.rules.dice import named
from pyrules.table.prompts import Deed, Die, Look, Menu, Offer
from web.contracts.table import DONE, REAL_DICE, ROLL, Roller

Roll = AttackRoll | Escape | SkillRoll | Throw

AIM = ("attack.action", "attack.range", "attack.spend", "attack.braced", "modifier")
MISHAPS = ()
_USUAL_COUNTS = 6


def dice(roll: Roll) -> str:
    """Return the attacker's pool. For a throw it has the chance to land, which the blast's odds leave out."""
    hand = roll.hands[Who.ATTACKER]
    pool = named(hand.latest_sides)
    return f"{pool} · Lands {percent(hand.pool.chance())}" if isinstance(roll, Throw) else pool


def result(roll: Roll) -> str:
    """Return how a skill roll, or an attempt to break a pin, went."""
    if isinstance(roll, SkillRoll):
        return roll.summary
    return ("breaks free" if roll.freed else "the pin holds") if isinstance(roll, Escape) else ""


def ask(menu: Menu, roll: Roll, roller: Roller) -> bool:
    """Add one side's dice and choices. Of the other side, only their successes are told."""
    who = roller.who
    if (hand := roll.hands.get(who)) is None:
        return False
    menu.dice += _faces(hand)
    if not hand.is_thrown:
        due = "the failed dice" if hand.is_total_only else named(hand.latest_sides)
        menu.add("", Look.MAIN, [Offer(f"Roll {due}", roller.steps(ROLL))])
        _real_dice(menu, hand, roller)
        return True
    menu.lines.append(f"You have {counted(hand.successes, 'success', 'successes')}.")
    if roll.is_decided:
        menu.lines += _outcome(roll, roller)
    if roll.may_pray(who):
        note = f"{percent(roll.prayer_chance(who))} that it helps. The GM gains a Darkness Point."
        menu.add("", Look.ACTIONS, [Offer("Pray", roller.steps(f"pray {who}"))], note=note)
    is_injuring = False
    if isinstance(roll, AttackRoll) and roll.is_decided:
        _spends(menu, roll, roller)
        is_injuring = _injury(menu, roll, roller)
    if hand.is_physical and not (isinstance(roll, AttackRoll) and roll.is_settled(who)):
        _real_dice(menu, hand, roller)
    return is_injuring


def _faces(hand: Hand) -> list[Die]:
    faces = hand.latest or (None,) * hand.latest_dice
    if ENTERED_SUCCESS in faces:
        faces = (UNSEEN,) * hand.latest_dice
    thrown = sorted(zip(hand.latest_sides, faces, strict=True), key=lambda die: -(die[1] or 0))
    shown = [*(hand.kept if hand.prayed else ()), *thrown]
    return [Die(sides=sides, face=face, lit=(face or 0) >= SIX) for sides, face in shown]


def _real_dice(menu: Menu, hand: Hand, roller: Roller) -> None:
    entered = hand.worth(hand.latest) if hand.is_thrown else None
    offers = [
        Offer(str(count), roller.steps(f"sixes {roller.who} {count}"), chosen=count == entered)
        for count in range(hand.most_sixes + 1)
    ]
    question = f"Real dice: how many {'new ' if hand.prayed else ''}{'successes' if hand.pool.big else 'sixes'}?"
    in_view = 0 if hand.is_thrown else _USUAL_COUNTS
    menu.add(question, Look.NUMBERS, offers[:in_view])
    menu.add(question, Look.NUMBERS, offers[in_view:], fold=f"{REAL_DICE}: {'more' if in_view else 'correct them'}")


def _outcome(roll: Roll, roller: Roller) -> list[str]:
    theirs = roll.hands.get(roller.who.other)
    lines = [f"{roller.opponent} has {counted(theirs.successes, 'success', 'successes')}."] if theirs else []
    if isinstance(roll, Throw):
        return [f"{roll.verdict}."]
    if not isinstance(roll, AttackRoll):
        return [*lines, f"{result(roll).capitalize()}."]
    outcome = roll.outcome
    harm = {Who.TARGET: (outcome.damage, outcome.stress), Who.ATTACKER: (outcome.damage_back, outcome.stress_back)}
    lines.append("A hit." if outcome.hit else "A miss.")
    # The damage that a foe takes would tell their armour.
    for who, subject in ((roller.who, "You take"), (roller.who.other, f"{roller.opponent} takes")):
        amounts = [f"{amount} {kind}" for amount, kind in zip(harm[who], ("damage", "stress"), strict=True) if amount]
        if amounts and (who is roller.who or roller.shows_figures):
            lines.append(f"{subject} {' and '.join(amounts)}.")
    if outcome.hit and roller.who is Who.TARGET and not any(harm[Who.TARGET]):
        lines.append("You take no damage.")
    return lines


def _spends(menu: Menu, roll: AttackRoll, roller: Roller) -> None:
    who = roller.who
    budget, bought = roll.budget(who), roll.bought(who)
    if not budget.successes or roll.is_settled(who):
        return

    def if_allowed(step: Callable[[Who, str], AttackRoll], verb: str, spend: str) -> Deed | None:
        try:
            step(who, spend)
        except ImpossibleError:
            return None
        return roller.steps(f"{verb} {who} {spend}")

    def counter(spend: str, fold: str = "") -> None:
        less, more = if_allowed(roll.give_up, "give-up", spend), if_allowed(roll.buy, "buy", spend)
        cost = budget.cost(spend)
        note = ". ".join(filter(None, (budget.effect(spend), f"Costs {cost}" if cost and cost > 1 else "")))
        if less or more:
            offers = Offer("Less", less), Offer("More", more)
            menu.add(budget.rows[spend].title, Look.COUNTER, offers, note=note, value=str(bought[spend]), fold=fold)

    for spend in budget.on_offer:
        if spend not in budget.manoeuvres:
            counter(spend)
    if who is Who.ATTACKER and roll.splittable:
        _split(menu, roll, roller)
    for spend in budget.manoeuvres:
        counter(spend, "Manoeuvres: disarm, intimidate…")


def _split(menu: Menu, roll: AttackRoll, roller: Roller) -> None:
    """Offer to deal automatic fire as stress. A count would tell the target's armour, so it is all or none."""

    def moving(points: int) -> Deed:
        return roller.steps(f"stress {roller.who} {points}")

    if roller.shows_figures:
        offers = Offer("Less", moving(-1)), Offer("More", moving(1))
        menu.add("As stress", Look.COUNTER, offers, note=f"Of the {roll.splittable} damage", value=str(roll.as_stress))
    else:
        as_damage = Offer("As damage", moving(-roll.splittable), chosen=not roll.as_stress)
        menu.add("", Look.CHOICES, [as_damage, Offer("As stress", moving(roll.splittable), chosen=roll.as_stress > 0)])


def _injury(menu: Menu, roll: AttackRoll, roller: Roller) -> bool:
    who, steps = roller.who, roller.steps
    rolled, kept = roll.picks[who].injuries, roll.inflicted(who)
    if kept:
        menu.lines.append(f"Critical injury: {kept.injury.name}.")
    if len(rolled) > 1:
        results = (
            Offer(wound.injury.name, steps(f"keep {who} {place}"), chosen=wound is kept)
            for place, wound in enumerate(rolled)
        )
        menu.add("Result kept", Look.CHOICES, results)
    if not (left := roll.injury_rolls_left(who)):
        return False
    if left == 1 and not rolled:
        menu.add("", Look.MAIN, [Offer("Roll the injury and finish", steps(f"injure {who}", DONE))])
    else:
        menu.add("", Look.MAIN, [Offer(f"Roll the injury {counted(left, 'time')}", steps(f"injure {who}"))])
    rows = (Offer(str(d66), steps(f"injure {who} {d66}")) for d66 in INJURIES)
    menu.add("", Look.NUMBERS, rows, fold="Real d66 for the injury")
    return True
