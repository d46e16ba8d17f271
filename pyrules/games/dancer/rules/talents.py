"""Talents. [Source] They are made up in play, usually as two more dice in some circumstance."""

from collections.abc import Callable, Iterable

from pyrules.core.facts import Fact
from pyrules.games.dancer.model.gear import Weapon
from pyrules.games.dancer.model.scenario import Action, Combatant, Condition, DancerScenario, Talent
from pyrules.games.dancer.rules.dice import Term
from pyrules.games.dancer.text.notes import Note

_OF_ACTION = {
    Action.QUICK: Condition.QUICK,
    Action.AIMED: Condition.AIMED,
    Action.AUTOFIRE: Condition.AUTOFIRE,
    Action.SUPPRESSING: Condition.AUTOFIRE,
}


def conditions(scenario: DancerScenario) -> set[Condition]:
    """Return the conditions that hold in the attack, for the talents of both sides."""
    situation = _OF_ACTION.get(scenario.attack.action), Condition.UNAWARE if scenario.target.unaware else None
    return _of_weapon(scenario.weapon).union(filter(None, situation))


def _of_weapon(weapon: Weapon) -> set[Condition]:
    if weapon.unarmed:
        return {Condition.MELEE, Condition.UNARMED}
    return {Condition.MELEE if weapon.is_melee else Condition.RANGED}


def applicable(owner: Combatant, scenario: DancerScenario) -> list[Talent]:
    """Return those of one side's talents that count in the attack."""
    return _suited(owner, conditions(scenario), scenario.weapon) if owner.talents else []


def against_counterattack(scenario: DancerScenario) -> list[Talent]:
    """Return the attacker's talents that count against a counterattack.

    [Ruling] They are judged as for a normal blow with the target's weapon on an aware target.
    """
    return _suited(scenario.attacker, _of_weapon(scenario.defending_weapon), scenario.defending_weapon)


def _suited(owner: Combatant, holding: set[Condition], weapon: Weapon) -> list[Talent]:
    return [each for each in owner.talents if not each.off and each.suits(holding, weapon.name)]


def facts(talents: Iterable[Talent], figure: Callable[[Talent], int]) -> list[Fact]:
    """Return that figure of each talent, under its name."""
    return [Fact(Note.TALENT, figure(each), each.name or "talent") for each in talents]


def dice(talents: list[Talent], figure: Callable[[Talent], int]) -> list[Term]:
    """Return the dice that each talent adds to a pool."""
    return [Term(fact, each.die) for fact, each in zip(facts(talents, figure), talents, strict=True)]
