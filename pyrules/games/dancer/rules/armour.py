"""Armour: Animate, Ranged-weak, and the damage reduction that it shares with cover and shields."""

from pyrules.core.facts import Fact, tally
from pyrules.games.dancer.model.gear import Cover
from pyrules.games.dancer.model.scenario import Combatant, DancerScenario
from pyrules.games.dancer.rules import piercing, shields
from pyrules.games.dancer.text.notes import Note

# [Source] Animate armour takes this from the attacker's successes. [Ruling] It takes none from a counterattack.
ANIMATE = 1
# [Source] Ranged-weak armour has this much less reduction against a shot.
RANGED_WEAKNESS = 1


def cancelled_successes(scenario: DancerScenario) -> int:
    return ANIMATE if scenario.target.armour.animate else 0


def against_blow(victim: Combatant, points_of_piercing: int) -> Fact:
    """[Source] What comes off a blow's total damage: the armour's reduction, and nothing for cover."""
    return _net(points_of_piercing, Fact(Note.ARMOUR, victim.armour.dr))


def against_shot(victim: Combatant, points_of_piercing: int, cover: Cover) -> Fact:
    """[Source] What comes off a shot's total damage: armour and cover stack. [Ruling] So does a shield."""
    return _net(
        points_of_piercing,
        Fact(Note.ARMOUR, victim.armour.dr),
        Fact(Note.RANGED_WEAK, -min(RANGED_WEAKNESS, victim.armour.dr) if victim.armour.ranged_weak else 0),
        Fact(Note.COVER, cover.dr),
        Fact(Note.SHIELD, shields.as_cover(victim).dr),
    )


def _net(points_of_piercing: int, *protection: Fact) -> Fact:
    return tally(Note.REDUCTION, *protection, piercing.ignored(points_of_piercing, protection))
