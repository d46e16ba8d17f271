"""Talents. [Source] They are made up in play, usually as two more dice in some circumstance."""

from collections.abc import Callable, Iterable

from pyrules.core.facts import Fact
from pyrules.games.dancer.model.gear import Weapon
from pyrules.games.dancer.model.scenario import Action, Combatant, DancerScenario
from pyrules.games.dancer.model.talents import Condition, Talent
from pyrules.games.dancer.rules.dice import Term
from pyrules.games.dancer.text.notes import Note

_OF_ACTION = {
    Action.QUICK: Condition.QUICK,
    Action.AIMED: Condition.AIMED,
    Action.AUTOFIRE: Condition.AUTOFIRE,
    Action.SUPPRESSING: Condition.AUTOFIRE,
}


def conditions(scenario: DancerScenario) -> set[Condition]:
    """What holds of the attack, for the talents of both sides."""
    situation = _OF_ACTION.get(scenario.attack.action), Condition.UNAWARE if scenario.target.unaware else None
    return _of_weapon(scenario.weapon).union(filter(None, situation))


def _of_weapon(weapon: Weapon) -> set[Condition]:
    return {Condition.MELEE if weapon.is_melee else Condition.RANGED, *[Condition.UNARMED] * weapon.unarmed}


def counting(owner: Combatant, scenario: DancerScenario) -> list[Talent]:
    """Those of one side's talents that count in the attack."""
    return _suited(owner, conditions(scenario), scenario.weapon) if owner.talents else []


def against_counterattack(scenario: DancerScenario) -> list[Talent]:
    """[Ruling] The attacker's talents, judged as for a normal blow with the target's weapon on an aware target."""
    return _suited(scenario.attacker, _of_weapon(scenario.defending_weapon), scenario.defending_weapon)


def _suited(owner: Combatant, holding: set[Condition], weapon: Weapon) -> list[Talent]:
    return [each for each in owner.talents if not each.off and each.suits(holding, weapon.name)]


def facts(talents: Iterable[Talent], figure: Callable[[Talent], int]) -> list[Fact]:
    """That figure of each talent, under its name."""
    return [Fact(Note.TALENT, figure(each), each.name or "talent") for each in talents]


def dice(talents: list[Talent], figure: Callable[[Talent], int]) -> list[Term]:
    return [Term(fact, each.die) for fact, each in zip(facts(talents, figure), talents, strict=True)]
