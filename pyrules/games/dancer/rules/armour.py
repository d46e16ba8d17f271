"""Armour: Animate, Ranged-weak, and the damage reduction that it shares with cover and shields."""

from pyrules.core.facts import Fact, counted, tally
from pyrules.games.dancer.model.gear import Cover
from pyrules.games.dancer.model.scenario import Combatant, DancerScenario
from pyrules.games.dancer.rules import piercing, shields, talents
from pyrules.games.dancer.text.notes import Note

# [Source] Ranged-weak armour has this much less reduction against a shot.
RANGED_WEAKNESS = 1


def cancelled_successes(scenario: DancerScenario) -> int:
    """[Source] What Animate armour takes from the attacker. [Ruling] It takes nothing from a counterattack."""
    return scenario.rulings.animate if scenario.target.armour.animate else 0


def animated(successes: int) -> Fact:
    return Fact(Note.ANIMATE, detail="one success" if successes == 1 else counted(successes, "success", "successes"))


def against_blow(victim: Combatant) -> list[Fact]:
    """[Source] What protects from a blow: the armour's reduction, and nothing for cover."""
    return [Fact(Note.ARMOUR, victim.armour.dr)]


def against_shot(victim: Combatant, cover: Cover) -> list[Fact]:
    """[Source] What protects from a shot: armour and cover stack."""
    return [
        Fact(Note.ARMOUR, victim.armour.dr),
        Fact(Note.RANGED_WEAK, -min(RANGED_WEAKNESS, victim.armour.dr) if victim.armour.ranged_weak else 0),
        Fact(Note.COVER, cover.dr),
        shields.reduction(victim),
    ]


def reduction(scenario: DancerScenario) -> Fact:
    """What comes off the attack's total damage."""
    target = scenario.target
    worn = against_blow(target) if scenario.is_melee else against_shot(target, scenario.cover)
    toughness = talents.facts(talents.counting(target, scenario), lambda each: each.armour)
    keenness = talents.facts(talents.counting(scenario.attacker, scenario), lambda each: each.piercing)
    return net(worn + toughness, scenario.weapon.piercing, *keenness)


def reduction_back(scenario: DancerScenario) -> Fact:
    """What comes off a counterattack. [Ruling] The only talents that count are those that protect the attacker."""
    toughness = talents.facts(talents.against_counterattack(scenario), lambda each: each.armour)
    protection = against_blow(scenario.attacker) + toughness
    return net(protection, scenario.defending_weapon.piercing)._replace(note=Note.REDUCTION_BACK)


def net(protection: list[Fact], points_of_piercing: int, *more_piercing: Fact) -> Fact:
    pierced = piercing.ignored([Fact(Note.PIERCING, points_of_piercing), *more_piercing], protection)
    return tally(Note.REDUCTION, *protection, *pierced)
