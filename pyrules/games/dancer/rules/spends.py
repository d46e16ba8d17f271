"""Success spends: what each costs, and what it does. [Source] Even the first success may buy a manoeuvre."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple

import attrs

from pyrules.contracts.rolling import BOTH, Who
from pyrules.core.facts import Fact, tally
from pyrules.games.dancer.attack import PreparedAttack
from pyrules.games.dancer.model.gear import Weapon
from pyrules.games.dancer.model.scenario import MAX_POINTS, CritGate, Parry, Rulings
from pyrules.games.dancer.rules import grappling
from pyrules.games.dancer.text.notes import Note, Rule

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Fighter, FightState

RAISED_INITIATIVE = 2
# The stress of each success. [Ruling] Nothing that lowers damage lowers it.
INTIMIDATION = 1
COUNTER_CRIT_EXTRA = 1


class Spend(StrEnum):
    """Something that successes can buy."""

    DAMAGE = auto()
    CRIT = auto()
    REROLL = auto()
    DECREASE = auto()
    COUNTER = auto()
    COUNTER_CRIT = auto()
    DISARM = auto()
    INTIMIDATE = auto()
    RAISE_INITIATIVE = auto()
    GRAPPLE = auto()
    KNOCK_BACK = auto()
    KNOCK_DOWN = auto()


# How many times each thing is bought: a `Spend`, or one of the table's own by its key in `rows`.
Purchases = Counter[str]


class Row(NamedTuple):
    """One row of the table of spends."""

    title: str
    effect: str
    rule: Rule
    buyers: frozenset[Who] = BOTH
    repeats: bool = True
    melee_only: bool = False
    # What must be bought first.
    needs: Spend | None = None
    # In successes, or in words where it depends on the weapon.
    cost: int | str = 1


_ATTACKER, _DEFENDER = frozenset({Who.ATTACKER}), frozenset({Who.TARGET})

# [Source] The table of spends. [Ruling] Successes may go unspent, and only the attacker buys rerolls.
SPENDS: dict[str, Row] = {
    Spend.DAMAGE: Row("Damage", "The weapon's damage, then +1 each", Rule.DAMAGE, _ATTACKER),
    Spend.CRIT: Row(
        "Critical injury", "Roll on the injury table", Rule.CRITICAL, _ATTACKER, repeats=False, cost="crit rating"
    ),
    Spend.REROLL: Row("Injury reroll", "Roll again, keep any one", Rule.CRITICAL, _ATTACKER, needs=Spend.CRIT),
    Spend.DECREASE: Row("Parry", "1 less damage each", Rule.PARRY, _DEFENDER, melee_only=True),
    Spend.COUNTER: Row(
        "Counterattack", "Deal the weapon's damage back", Rule.COUNTERATTACK, _DEFENDER, repeats=False, melee_only=True
    ),
    Spend.COUNTER_CRIT: Row(
        "Critical counter",
        "Roll on the injury table",
        Rule.COUNTERATTACK,
        _DEFENDER,
        repeats=False,
        melee_only=True,
        needs=Spend.COUNTER,
        cost=f"crit rating + {COUNTER_CRIT_EXTRA}",
    ),
    Spend.DISARM: Row("Disarm", "They drop a held item", Rule.MANOEUVRES),
    Spend.INTIMIDATE: Row("Intimidate", f"{INTIMIDATION} stress each", Rule.MANOEUVRES),
    Spend.RAISE_INITIATIVE: Row("Raise initiative", f"+{RAISED_INITIATIVE} each, from next round", Rule.MANOEUVRES),
    Spend.GRAPPLE: Row("Grapple", "They can only try to break free", Rule.MANOEUVRES, repeats=False, melee_only=True),
    Spend.KNOCK_BACK: Row("Knock back", "Push them away, further for each", Rule.MANOEUVRES, melee_only=True),
    Spend.KNOCK_DOWN: Row("Knock down", "They fall prone", Rule.MANOEUVRES, melee_only=True),
}


def own_rows(rulings: Rulings) -> dict[str, Row]:
    """Return the group's own spends. [Source] The list is meant to grow. [Ruling] Either side may buy these."""
    return {
        f"own-{place}": Row(
            own.name or f"Spend {place}", own.notes, Rule.MANOEUVRES, BOTH, own.repeat, own.melee_only, cost=own.cost
        )
        for place, own in enumerate(rulings.spends, 1)
    }


def rows(rulings: Rulings) -> dict[str, Row]:
    """Return every spend by its key, with the group's own."""
    return SPENDS | own_rows(rulings)


def own_deeds(rulings: Rulings, bought: Purchases) -> Iterator[str]:
    """Yield the group's own spends that were bought, as words that follow the buyer's name."""
    for key, row in own_rows(rulings).items():
        if count := bought[key]:
            times = f" ×{count}" if count > 1 else ""
            effect = f": {row.effect}" if row.effect else ""
            yield f"uses {row.title}{times}{effect}"


def parried_damage(attack: PreparedAttack, decreases: int) -> int:
    """[Source] Return the damage that the defender's parries take off, unless the `parry` switch is the base game's."""
    return decreases if attack.scenario.rulings.parry is Parry.DAMAGE else 0


def after_parry(attack: PreparedAttack, successes: int, decreases: int) -> int:
    """Return the attacker's successes, [Base] less one for each parry if the `parry` switch says so."""
    return max(0, successes - decreases) if attack.scenario.rulings.parry is Parry.SUCCESS else successes


def dealt(attack: PreparedAttack, successes: int, decreases: int = 0) -> Fact:
    """[Source] Return what that many successes on damage deal, before any split.

    [Base] A stun weapon's is all stress.
    """
    weapon = attack.scenario.weapon
    return tally(
        Note.STRESS if weapon.stun else Note.DAMAGE,
        Fact(Note.BASE_DAMAGE, weapon.damage),
        *attack.extra_damage,
        Fact(Note.FURTHER_SUCCESSES, successes - 1),
        Fact(Note.NET_REDUCTION, -attack.reduction.amount),
        Fact(Note.PARRIED, -parried_damage(attack, decreases)),
        floor=0,
    )


def _short_of_crit(attack: PreparedAttack, weapon: Weapon, change: int) -> int:
    """[Source] Return how much more damage a critical injury needs, after that change to the weapon's base damage."""
    match attack.scenario.rulings.crit_gate:
        case CritGate.BASE:
            return max(0, -change)
        case CritGate.ANY:
            return max(0, 1 - weapon.damage - change)
        case CritGate.NONE:
            return 0


def damage_for_crit(rulings: Rulings) -> str:
    """Word how much of its damage a weapon must deal for a critical injury."""
    return "its full damage" if rulings.crit_gate is CritGate.BASE else "some damage"


def crit_gate(attack: PreparedAttack, decreases: int = 0) -> int:
    """Return the successes that must go on damage before a critical injury can be bought."""
    lost = attack.reduction.amount + parried_damage(attack, decreases)
    return 1 + _short_of_crit(attack, attack.scenario.weapon, sum(term.amount for term in attack.extra_damage) - lost)


def can_crit(attack: PreparedAttack, successes: int, decreases: int) -> bool:
    """Return whether these successes can buy a critical injury, against that many parries."""
    cost = attack.scenario.weapon.crit_cost
    return cost is not None and successes >= crit_gate(attack, decreases) + cost


def dealt_back(attack: PreparedAttack) -> Fact:
    """[Source] Return what a counterattack deals, which cannot be raised. [Base] It works even if the attack missed."""
    weapon = attack.scenario.defending_weapon
    terms = Fact(Note.BASE_DAMAGE, weapon.damage), Fact(Note.NET_REDUCTION, -attack.reduction_back.amount)
    return tally(Note.COUNTER_STRESS if weapon.stun else Note.COUNTER_DAMAGE, *terms, floor=0)


def counter_crit_cost(attack: PreparedAttack) -> int | None:
    """[Source] Return what a critical injury costs on top of a counterattack. None if that does too little damage."""
    weapon = attack.scenario.defending_weapon
    if weapon.crit_cost is None or _short_of_crit(attack, weapon, -attack.reduction_back.amount):
        return None
    return weapon.crit_cost + COUNTER_CRIT_EXTRA


def manoeuvre(state: "FightState", me: "Fighter", other: "Fighter", bought: Purchases) -> None:
    """[Source] Carry out one side's manoeuvres. Intimidation is already in the outcome's stress."""
    for _ in range(bought[Spend.DISARM]):
        disarm(state, other)
    if bought[Spend.KNOCK_DOWN]:
        knock_down(state, other)
    if bought[Spend.KNOCK_BACK]:
        state.say(f"{other.name} is knocked back")
    if bought[Spend.GRAPPLE]:
        grappling.grab(state, me, other)
    state.say(*(f"{me.name} {deed}" for deed in own_deeds(state.rulings, bought)))
    if raises := bought[Spend.RAISE_INITIATIVE] * RAISED_INITIATIVE:
        state.change(me, raising=min(MAX_POINTS, state.now(me).raising + raises))
        state.say(f"{me.name}'s initiative rises by {raises} from next round")


def disarm(state: "FightState", fighter: "Fighter") -> None:
    """Make them drop one held weapon: [Ruling] the one last used, if they hold it."""
    fighter = state.now(fighter)
    held = [place for place, weapon in enumerate(fighter.weapons) if weapon.held]
    if held:
        dropped = fighter.aim.weapon if fighter.aim.weapon in held else held[0]
        kept = next((place for place in held if place != dropped), None)
        state.put(attrs.evolve(fighter.holding(kept), disarmed=True, dropped=dropped))
        state.say(f"{fighter.name} drops the {fighter.weapons[dropped].noun}")


def knock_down(state: "FightState", fighter: "Fighter") -> None:
    """Make the fighter prone."""
    state.change(fighter, prone=True)
    state.say(f"{fighter.name} is prone")
