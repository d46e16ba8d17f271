"""A legal attack, with everything worked out that does not depend on the dice."""

from typing import NamedTuple

from pyrules.core.facts import Fact, tally
from pyrules.games.dancer.model.scenario import DancerScenario
from pyrules.games.dancer.rules import actions, armour, autofire, cover, defence, grappling, ranges
from pyrules.games.dancer.rules.dice import Pool
from pyrules.games.dancer.text.notes import Note


class Attack(NamedTuple):
    scenario: DancerScenario
    pool: Pool
    defence: Pool | None
    reduction: Fact
    reduction_back: Fact


def check(scenario: DancerScenario) -> None:
    """Raise ImpossibleError, for the first rule that forbids the attack."""
    for rule in (grappling.check, actions.check, autofire.check, defence.check, ranges.check, cover.check):
        rule(scenario)
    autofire.check_stress(scenario)


def prepare(scenario: DancerScenario) -> Attack:
    """Work the attack out, or raise ImpossibleError if the rules forbid it."""
    check(scenario)
    target, piercing = scenario.target, scenario.weapon.piercing
    if scenario.is_melee:
        reduction = armour.against_blow(target, piercing)
    else:
        reduction = armour.against_shot(target, piercing, scenario.cover)
    back = armour.against_blow(scenario.attacker, scenario.defending_weapon.piercing)._replace(note=Note.REDUCTION_BACK)
    defence_pool = defence.pool(scenario) if scenario.is_defended else None
    return Attack(scenario, attack_pool(scenario), defence_pool, reduction, back)


def attack_pool(scenario: DancerScenario) -> Pool:
    """[Base] Attribute + skill + the weapon's bonus, and what each rule adds."""
    attacker = scenario.attacker
    if scenario.is_melee:
        ability, situation = (Fact(Note.STRENGTH, attacker.strength), Fact(Note.MELEE, attacker.melee)), []
    else:
        ability = Fact(Note.AGILITY, attacker.agility), Fact(Note.RANGED, attacker.ranged)
        situation = [autofire.dice_for_earlier_targets(scenario), *ranges.dice(scenario), cover.dice(scenario)]
    size = tally(
        Note.POOL,
        *ability,
        Fact(Note.WEAPON_BONUS, scenario.weapon.bonus),
        Fact(Note.ACTION, actions.dice(scenario), scenario.attack.action),
        *situation,
        Fact(Note.MODIFIER, attacker.modifier),
    )
    return Pool(size, attacker, armour.cancelled_successes(scenario))
