"""The sentences for the steps that only a real roll has."""

from collections.abc import Iterator

from pyrules.contracts.rolling import Who, said
from pyrules.core.facts import Fact, Line, Words, counted, explain, signed
from pyrules.games.excommunicatis.attack import Contestant, PreparedAttack
from pyrules.games.excommunicatis.model.gear import Weapon
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario
from pyrules.games.excommunicatis.odds import stance_fact
from pyrules.games.excommunicatis.resolve import side_total
from pyrules.games.excommunicatis.roll.contest import Hand, Throw
from pyrules.games.excommunicatis.rules.absorbing import Absorption
from pyrules.games.excommunicatis.rules.accessories import ALIGNMENT_TN, Aligned
from pyrules.games.excommunicatis.rules.melee import guard
from pyrules.games.excommunicatis.rules.multiple_weapons import unbalanced
from pyrules.games.excommunicatis.rules.reloading import (
    QUICK_RELOAD_TN,
    Reloaded,
    must_reload,
    reload_tn,
    reloads_quickly,
)
from pyrules.games.excommunicatis.text.notes import PHRASES, Note, Rule

SECRET_ALIGNMENT = said(Rule.ACCESSORIES, "The GM rolls in secret to align the accessory")
HIDDEN_TOTALS = said(
    Rule.ACCESSORIES, "Only the GM knows if the accessory is aligned, so the dice and totals are left out"
)

RELOADED = {
    Reloaded.AT_ONCE: f"Reloaded at once: fire this round at +{QUICK_RELOAD_TN} TN",
    Reloaded.ONE_ROUND: "Reloading takes this round",
    Reloaded.TWO_ROUNDS: "Reloading takes this round and the next",
}
FACES = {-1: "−", 0: "0", 1: "+"}


def before_the_dice(attack: PreparedAttack) -> tuple[Line, ...]:
    """Return the lines on stances and grips."""
    scenario = attack.scenario
    facts = unbalanced(Who.ATTACKER, scenario.attacker, scenario.weapon)
    if scenario.is_melee:
        facts = [stance_fact(attack), *facts, *unbalanced(Who.TARGET, scenario.target, guard(scenario.target_weapon))]
    return explain(facts, PHRASES)


def throws(who: Who, hand: Hand, coloured: int, total: Fact | None) -> Iterator[Line]:
    """Yield the lines for one side's dice. The last throw shares a line with its `total`, once there is one."""
    rule, deed = Rule.ROLL, "rolls"
    for throw, is_free in hand.rerolls:
        yield said(rule, f"The {who} {deed} {_dice(throw, coloured)}")
        rule, deed = (Rule.STANCES, "rerolls for free: dice") if is_free else (Rule.INVOKES, "rerolls: dice")
    # Dice known only by their total would just repeat a term of the sum.
    last = hand.throw if hand.throw and (hand.throw.faces or hand.rerolls) else None
    if total and last:
        shown = _faces(last, coloured) or signed(last.total)
        yield _step(total)._replace(head=Words(f"The {who} {deed} {shown}, total {signed(total.amount)}", rule))
    elif total:
        yield _step(total)
    elif last:
        yield said(rule, f"The {who} {deed} {_dice(last, coloured)}")


def attempt(name: str, side: Contestant, hand: Hand) -> Line:
    """Return the line for one side of a skill roll."""
    total = side_total(Note.ATTACK_TOTAL, side, hand.total, hand.bonuses)
    thrown = [
        _faces(throw, 0) or signed(throw.total)
        for throw in (*(each.throw for each in hand.rerolls), hand.throw)
        if throw
    ]
    head = f"{name} rolls {', rerolls '.join(thrown)}, total {signed(total.amount)}"
    return _step(total)._replace(head=Words(head, Rule.SKILLS))


def _step(fact: Fact) -> Line:
    return explain([fact], PHRASES)[0]


def _faces(throw: Throw, coloured: int) -> str:
    faces = [FACES[face] for face in throw.faces]
    if coloured and faces:
        faces[:coloured] = [f"(coloured {' '.join(faces[:coloured])})"]
    return " ".join(faces)


def _dice(throw: Throw, coloured: int) -> str:
    return f"{_faces(throw, coloured)} for {signed(throw.total)}" if throw.faces else signed(throw.total)


def absorption(who: Who, way: Absorption, most: int, taken: Fact) -> Line:
    """Return the line on the stress taken and how it is absorbed.

    The outcome itself says if the victim is taken out.
    """
    if not taken.amount or (taken.amount > most and not way.extreme):
        return _step(taken)
    parts = [Words("and chooses to be taken out" if way.taken_out else f"with {way}", Rule.ABSORBING)]
    if inflicted := len(way.consequences) + way.extreme:
        earned = counted(inflicted, "free invoke")
        parts.append(Words(f"and gives the {who.other} {earned}", Rule.INVOKES))
    return _step(taken)._replace(terms=tuple(parts))


def _shoot_roll(scenario: ExcommunicatisScenario, throw: Throw, tn: int) -> str:
    shoot = scenario.attacker.shoot
    return f"dice {signed(throw.total)} with Shoot {signed(shoot)} make {signed(throw.total + shoot)} against {tn}"


def reload_roll(scenario: ExcommunicatisScenario, throw: Throw) -> Line:
    """Return the line on the reload roll that follows a shot."""
    tn = reload_tn(scenario)
    verdict = "Must reload" if must_reload(scenario, throw.total) else "Still loaded"
    head = Words(f"{verdict}: {_shoot_roll(scenario, throw, tn.amount)}", Rule.RELOAD)
    return Line(head, _step(tn).terms if len(tn.terms) > 1 else ())


def reload_name(weapon: Weapon) -> str:
    """Return what this weapon's rolled reload is called."""
    return "Quick reload" if reloads_quickly(weapon) else "Slow reload"


def how_to_reload(weapon: Weapon) -> Line:
    """Return the line that explains how this weapon is reloaded."""
    if reloads_quickly(weapon):
        quickly = f"Or try a quick reload: pass and fire at +{QUICK_RELOAD_TN} TN, or fail and lose the round"
        return said(Rule.RELOAD, f"A magazine takes a round, with no roll. {quickly}")
    return said(Rule.RELOAD, "A slow reload takes one round on a passed roll, and two on a failed one")


def reloading(scenario: ExcommunicatisScenario, throw: Throw, result: Reloaded) -> tuple[Line, ...]:
    """Return the lines on a roll to reload, and its result."""
    roll = f"{reload_name(scenario.weapon)}: {_shoot_roll(scenario, throw, scenario.weapon.reload_tn)}"
    return said(Rule.RELOAD, roll), said(Rule.RELOAD, RELOADED[result])


def alignment(scenario: ExcommunicatisScenario, throw: Throw, result: Aligned) -> Line:
    """Return the line on the GM's secret roll, and its result."""
    roll = _shoot_roll(scenario, throw, ALIGNMENT_TN)
    return said(Rule.ACCESSORIES, f"Alignment: {roll}, so the accessory is {result.value}")
