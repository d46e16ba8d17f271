"""Puts the rules together into a legal attack, with everything worked out that does not depend on the dice."""

from typing import NamedTuple

from pyrules.core.facts import Fact
from pyrules.games.dancer.model.scenario import DancerScenario
from pyrules.games.dancer.rules import actions, armour, autofire, cover, defence, explosives, grappling, ranges, talents
from pyrules.games.dancer.rules.dice import Pool, Term, skill
from pyrules.games.dancer.text.notes import Note

_CHECKS = (
    grappling.check,
    explosives.check,
    actions.check,
    autofire.check,
    defence.check,
    ranges.check,
    cover.check,
    autofire.check_stress,
)


class PreparedAttack(NamedTuple):
    """A legal scenario with its pools and reductions worked out, ready for `resolve`."""

    scenario: DancerScenario
    pool: Pool
    defence: Pool | None
    reduction: Fact
    reduction_back: Fact
    # What is added to the damage without being base damage.
    extra_damage: tuple[Fact, ...]


def check(scenario: DancerScenario) -> None:
    """Raise ImpossibleError, for the first rule that forbids the attack."""
    _pools(scenario)


def prepare(scenario: DancerScenario) -> PreparedAttack:
    """Work the attack out, or raise ImpossibleError if the rules forbid it."""
    extra_damage = (
        Fact(Note.AUTOFIRE_DAMAGE, autofire.extra_damage(scenario)),
        *talents.facts(talents.applicable(scenario.attacker, scenario), lambda each: each.damage),
    )
    # Only a blow can be countered.
    back = armour.reduction_back(scenario) if scenario.is_melee else Fact(Note.REDUCTION_BACK)
    return PreparedAttack(scenario, *_pools(scenario), armour.reduction(scenario), back, extra_damage)


def _pools(scenario: DancerScenario) -> tuple[Pool, Pool | None]:
    for rule in _CHECKS:
        rule(scenario)
    if scenario.weapon.explodes:
        throw_pool(scenario).check("attacker")
    attacking, defending = attack_pool(scenario), defence.pool(scenario) if scenario.is_defended else None
    attacking.check("attacker")
    if defending:
        defending.check("target")
    return attacking, defending


def attack_pool(scenario: DancerScenario) -> Pool:
    """Return the dice that are rolled against the target."""
    pool = explosives.blast_pool(scenario) if scenario.weapon.explodes else _skill_pool(scenario)
    cancelled = armour.cancelled_successes(scenario)
    return pool._replace(cancelled=cancelled) if cancelled else pool


def throw_pool(scenario: DancerScenario) -> Pool:
    """Return the dice that put an explosive where it is meant to go."""
    return _skill_pool(explosives.at_a_place(scenario))


def _skill_pool(scenario: DancerScenario) -> Pool:
    """Return the pool of an attack roll.

    [Base] It is attribute + skill + the weapon's bonus, and what each rule adds.
    """
    attacker, weapon = scenario.attacker, scenario.weapon
    if scenario.is_melee:
        ability = Fact(Note.STRENGTH, attacker.strength), skill(Note.MELEE, attacker.melee, attacker.melee_d8)
        situation = []
    else:
        ability = Fact(Note.AGILITY, attacker.agility), skill(Note.RANGED, attacker.ranged, attacker.ranged_d8)
        situation = [autofire.dice_for_earlier_targets(scenario), *ranges.dice(scenario), cover.dice(scenario)]
    return Pool.of(
        Note.POOL,
        attacker,
        scenario.rulings.big_dice,
        *ability,
        Term(Fact(Note.WEAPON_BONUS, weapon.bonus), weapon.die),
        *talents.dice(talents.applicable(attacker, scenario), lambda each: each.bonus),
        Fact(Note.ACTION, actions.dice(scenario.attack.action, scenario.rulings), scenario.attack.action),
        *situation,
        Fact(Note.MODIFIER, attacker.modifier),
    )
