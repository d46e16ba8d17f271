"""Armour: Animate, Ranged-weak, piercing, and the damage reduction that it shares with cover and shields.

To add a feature, declare its flag on `Armour` in `model/gear.py`. The forms, spreadsheets and links then have it. Apply
it here, with a `Note` from `text/notes.py` to explain it. Then give it to any armour in `model/presets.py`, and
describe it in `text/reference.py`.
"""

from collections.abc import Iterable, Iterator

from pyrules.core.facts import Fact, counted, tally
from pyrules.games.dancer.model.gear import Cover
from pyrules.games.dancer.model.scenario import Combatant, DancerScenario
from pyrules.games.dancer.rules import shields, talents
from pyrules.games.dancer.text.notes import Note

# [Source] Ranged-weak armour has this much less reduction against a shot.
RANGED_WEAKNESS = 1


def cancelled_successes(scenario: DancerScenario) -> int:
    """Return the successes that the target's armour takes from the attacker.

    [Source] Animate armour does that. [Ruling] It takes nothing from a counterattack.
    """
    return scenario.rulings.animate if scenario.target.armour.animate else 0


def animated(successes: int) -> Fact:
    """Return the fact that Animate armour takes away that many successes."""
    return Fact(Note.ANIMATE, detail="one success" if successes == 1 else counted(successes, "success", "successes"))


def against_blow(victim: Combatant) -> list[Fact]:
    """Return what protects from a blow. [Source] Armour does, and cover does not."""
    return [Fact(Note.ARMOUR, victim.armour.dr)]


def against_shot(victim: Combatant, cover: Cover) -> list[Fact]:
    """Return what protects from a shot. [Source] Armour and cover stack."""
    return [
        Fact(Note.ARMOUR, victim.armour.dr),
        Fact(Note.RANGED_WEAK, -min(RANGED_WEAKNESS, victim.armour.dr) if victim.armour.ranged_weak else 0),
        Fact(Note.COVER, cover.dr),
        shields.reduction(victim),
    ]


def against_attack(scenario: DancerScenario) -> list[Fact]:
    """Return what protects the target from this attack, before talents and piercing."""
    return against_blow(scenario.target) if scenario.is_melee else against_shot(scenario.target, scenario.cover)


def reduction(scenario: DancerScenario) -> Fact:
    """Return what comes off the attack's total damage."""
    from_talents = talents.facts(talents.applicable(scenario.target, scenario), lambda each: each.armour)
    piercing_talents = talents.facts(talents.applicable(scenario.attacker, scenario), lambda each: each.piercing)
    return net(against_attack(scenario) + from_talents, scenario.weapon.piercing, *piercing_talents)


def reduction_back(scenario: DancerScenario) -> Fact:
    """Return what comes off a counterattack.

    [Ruling] The only talents that count are those that protect the attacker.
    """
    from_talents = talents.facts(talents.against_counterattack(scenario), lambda each: each.armour)
    worn = against_blow(scenario.attacker)
    return net(worn + from_talents, scenario.defending_weapon.piercing)._replace(note=Note.REDUCTION_BACK)


def net(protection: list[Fact], points_of_piercing: int, *more_piercing: Fact) -> Fact:
    """Return the damage reduction that is left of the protection after piercing."""
    pierced = _pierced([Fact(Note.PIERCING, points_of_piercing), *more_piercing], protection)
    return tally(Note.REDUCTION, *protection, *pierced)


def _pierced(piercing: Iterable[Fact], protection: Iterable[Fact]) -> Iterator[Fact]:
    """Yield the reduction that each source of piercing takes away.

    [Source] Each point ignores one of the target's combined reduction, and so never adds damage.
    """
    left = sum(term.amount for term in protection)
    for source in piercing:
        if points := min(source.amount, left):
            left -= points
            yield source._replace(amount=-points)
