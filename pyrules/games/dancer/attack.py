"""A legal attack, with everything worked out that does not depend on the dice."""

from typing import NamedTuple

from pyrules.core.facts import Fact, tally
from pyrules.games.dancer.legality import check
from pyrules.games.dancer.model.scenario import Action, Combatant, DancerScenario, Parry, ShieldUse
from pyrules.games.dancer.pools import Pool, attack_pool, defence_pool
from pyrules.games.dancer.text.notes import Note

AUTOFIRE_DAMAGE = 1


class Attack(NamedTuple):
    scenario: DancerScenario
    pool: Pool
    defence: Pool | None
    reduction: Fact
    reduction_back: Fact

    @property
    def autofire_damage(self) -> int:
        return AUTOFIRE_DAMAGE if self.scenario.attack.action is Action.AUTOFIRE else 0

    def parried_damage(self, decreases: int) -> int:
        return decreases if self.scenario.rulings.parry is Parry.DAMAGE else 0

    def successes_after_parry(self, successes: int, decreases: int) -> int:
        return max(0, successes - decreases) if self.scenario.rulings.parry is Parry.SUCCESS else successes

    def crit_gate(self, decreases: int = 0) -> int:
        """The successes on damage that bring it up to the weapon's base, which a critical injury needs."""
        return 1 + max(0, self.reduction.amount + self.parried_damage(decreases) - self.autofire_damage)

    def can_crit(self, successes: int, decreases: int) -> bool:
        cost = self.scenario.weapon.crit_cost
        return cost is not None and successes >= self.crit_gate(decreases) + cost

    @property
    def counter_crit_cost(self) -> int | None:
        """What a critical injury costs on top of a counterattack, or None if it cannot be bought."""
        rating = self.scenario.defending_weapon.crit_cost
        return None if rating is None or self.reduction_back.amount else rating + 1

    @property
    def stress_resistance(self) -> int:
        is_gunfire = not self.scenario.is_melee and not self.scenario.weapon.stun
        return self.scenario.target.stress_resistance if is_gunfire else 0


def prepare(scenario: DancerScenario) -> Attack:
    """Raises ImpossibleError if the rules forbid the attack."""
    check(scenario)
    ranged = not scenario.is_melee
    cover = scenario.cover.dr if ranged else 0
    return Attack(
        scenario,
        pool=attack_pool(scenario),
        defence=defence_pool(scenario) if scenario.is_defended else None,
        reduction=net_reduction(scenario.target, scenario.weapon.piercing, ranged=ranged, cover=cover),
        reduction_back=net_reduction(scenario.attacker, scenario.defending_weapon.piercing)._replace(
            note=Note.REDUCTION_BACK
        ),
    )


def net_reduction(victim: Combatant, piercing: int, *, ranged: bool = False, cover: int = 0) -> Fact:
    armour = victim.armour
    shield = victim.shield_for(ShieldUse.COVER) if ranged else None
    protection = (
        Fact(Note.ARMOUR, armour.dr),
        Fact(Note.RANGED_WEAK, -1 if ranged and armour.ranged_weak and armour.dr else 0),
        Fact(Note.COVER, cover),
        Fact(Note.SHIELD, shield.dr if shield else 0),
    )
    pierced = min(piercing, sum(term.amount for term in protection))
    return tally(Note.REDUCTION, *protection, Fact(Note.PIERCING, -pierced))
