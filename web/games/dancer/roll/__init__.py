"""Dancer's rolls on the page: an attack, a skill, and breaking a pin."""

from collections.abc import Iterator

from pyrules.contracts.rolling import Who
from pyrules.core.facts import counted
from pyrules.games.dancer.roll import AttackRoll, Escape, SkillRoll, Throw, due_from
from pyrules.games.dancer.roll.wording import WRESTLERS
from web.contracts.roll import Verdict
from web.games.dancer.roll.spending import injury_card, spend_card
from web.games.dancer.roll.trays import Roll, dice_tray
from web.ui import html as h
from web.ui.moves import chance_tiles
from web.ui.rolls import Keys
from web.ui.widgets import card


def _name(roll: Roll, who: Who) -> str:
    if isinstance(roll, SkillRoll):
        return roll.name(who)
    if isinstance(roll, Escape):
        return roll.hands[who].pool.roller.name or WRESTLERS[who]
    return (roll.scenario.attacker if who is Who.ATTACKER else roll.scenario.target).name or who.title()


def view(roll: Roll, keys: Keys) -> h.Node:
    rollers = {who: "The blast" if hand.pool.is_blast else _name(roll, who) for who, hand in roll.hands.items()}
    trays = h.div(".trays")[[dice_tray(roll, who, name, keys) for who, name in rollers.items()]]
    if isinstance(roll, SkillRoll):
        return [roll.is_bare and _sizes(roll, keys), roll == roll.restarted() and chance_tiles(roll.odds()), trays]
    if not (isinstance(roll, AttackRoll) and roll.is_decided):
        return trays
    return [
        trays,
        [spend_card(roll, who, _name(roll, who), keys) for who in (Who.TARGET, Who.ATTACKER)],
        [injury_card(roll, who, _name(roll, who.other), keys) for who in (Who.TARGET, Who.ATTACKER)],
    ]


def _sizes(roll: SkillRoll, keys: Keys) -> h.Element:
    rows = ((Who.ATTACKER, "Dice", "Attribute + skill + gear"), (Who.TARGET, "Opposing dice", "If someone resists"))
    return card(
        None,
        [keys.counter(title, note, roll.size(who), ("size", who, -1), ("size", who, 1)) for who, title, note in rows],
    )


def verdict(roll: Roll) -> Verdict:
    if isinstance(roll, SkillRoll):
        return Verdict(roll.title, roll.outcome, [roll.score]) if roll.is_decided else Verdict(roll.title)
    if isinstance(roll, Escape):
        title = f"{_name(roll, Who.ATTACKER)} tries to break free"
        if not roll.is_decided:
            return Verdict(title)
        return Verdict(title, "Breaks free" if roll.freed else "The pin holds")
    if isinstance(roll, Throw):
        title = f"{_name(roll, Who.ATTACKER)} · {roll.scenario.weapon.name or 'explosive'}"
        return Verdict(title, roll.verdict) if roll.is_decided else Verdict(title)
    options = roll.scenario.attack
    place = f" (target {options.nth_target})" if options.action.is_automatic and options.nth_target > 1 else ""
    means = ", ".join(
        filter(None, (roll.scenario.weapon.name, "blast" if roll.attack.pool.is_blast else options.action))
    )
    title = f"{_name(roll, Who.ATTACKER)} → {_name(roll, Who.TARGET)}{place} · {means}"
    if not roll.is_decided:
        return Verdict(title)
    outcome = roll.outcome
    harm = _harm(outcome.damage, outcome.stress) or "Hit, no damage"
    miss = "Unharmed" if roll.attack.pool.is_blast else "Miss"
    due = "Roll the injury" if due_from(roll) else ""
    return Verdict(title, harm if outcome.hit else miss, list(_details(roll)), due)


def _harm(damage: int, stress: int) -> str:
    return ", ".join(f"{amount} {kind}" for amount, kind in ((damage, "damage"), (stress, "stress")) if amount)


def _details(roll: AttackRoll) -> Iterator[str]:
    outcome = roll.outcome
    if outcome.crit:
        wound = roll.inflicted(Who.ATTACKER)
        yield wound.injury.name if wound else "Critical injury"
    if outcome.down:
        yield "Target taken out"
    budget = roll.budget(Who.ATTACKER)
    if manoeuvres := [spend for spend in budget.manoeuvres if roll.bought(Who.ATTACKER)[spend]]:
        yield budget.rows[manoeuvres[0]].title if len(manoeuvres) == 1 else counted(len(manoeuvres), "manoeuvre")
    if back := _harm(outcome.damage_back, outcome.stress_back):
        yield f"{back} back" + ", critical" * outcome.crit_back
    if outcome.down_back:
        yield "Attacker taken out"
