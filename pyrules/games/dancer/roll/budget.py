"""Picking spends one at a time, and why one is refused."""

from collections import Counter
from typing import NamedTuple

from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.games.dancer.attack import PreparedAttack
from pyrules.games.dancer.model.scenario import CritGate, Parry
from pyrules.games.dancer.rules.spends import Purchases, Row, Spend, counter_crit_cost, crit_gate, rows
from pyrules.games.dancer.text.notes import Rule


class Budget(NamedTuple):
    """One side's successes. `decreases` are those that the defender has bought against the attacker."""

    attack: PreparedAttack
    who: Who
    successes: int
    decreases: int = 0

    @property
    def rows(self) -> dict[str, Row]:
        """Every spend, with the group's own."""
        return rows(self.attack.scenario.rulings)

    @property
    def on_offer(self) -> tuple[str, ...]:
        """The spends that this side may buy."""
        return tuple(spend for spend, row in self.rows.items() if self.who in row.buyers)

    @property
    def manoeuvres(self) -> tuple[str, ...]:
        """The spends that are manoeuvres."""
        return tuple(spend for spend, row in self.rows.items() if row.rule is Rule.MANOEUVRES)

    @property
    def default_spend(self) -> Spend:
        """Where successes go unless they are picked for something else."""
        return Spend.DAMAGE if self.who is Who.ATTACKER else Spend.DECREASE

    def cost(self, spend: str) -> int | None:
        """Return a spend's cost in successes, or None for a critical injury that this weapon cannot inflict here."""
        if spend == Spend.CRIT:
            return self.attack.scenario.weapon.crit_cost
        return counter_crit_cost(self.attack) if spend == Spend.COUNTER_CRIT else int(self.rows[spend].cost)

    def effect(self, spend: str) -> str:
        """Return what a spend does, in words."""
        cancels = spend == Spend.DECREASE and self.attack.scenario.rulings.parry is Parry.SUCCESS
        return "Each cancels one of their successes" if cancels else self.rows[spend].effect

    def unspent(self, bought: Purchases) -> int:
        """Return how many successes are left after these purchases."""
        return self.successes - sum(count * (self.cost(spend) or 0) for spend, count in bought.items())

    def buy(self, bought: Purchases, spend: str) -> Purchases:
        """Return the purchases with one more of a spend.

        It is paid from unspent successes, then from the default spend.
        """
        if reason := self._forbids(bought, spend):
            raise ImpossibleError(reason, rule=self.rows[spend].rule)
        after = bought + Counter([spend])
        if spend != self.default_spend:
            after[self.default_spend] += self.unspent(after) if spend == Spend.CRIT else min(0, self.unspent(after))
        if reason := self._shortfall(after, spend):
            raise ImpossibleError(reason, rule=self.rows[spend].rule)
        return +after

    def give_up(self, bought: Purchases, spend: str) -> Purchases:
        """Return the purchases with one fewer of a spend, and without what needed it.

        The successes go to the default spend.
        """
        if not bought[spend]:
            raise ImpossibleError("None is bought.", rule=self.rows[spend].rule)
        after = bought - Counter([spend])
        after = Counter({kept: count for kept, count in after.items() if self.rows[kept].needs != spend})
        if spend != self.default_spend:
            after[self.default_spend] += self.unspent(after) - self.unspent(bought)
        if reason := self._shortfall(after, spend):
            raise ImpossibleError(reason, rule=Rule.CRITICAL)
        return +after

    def _forbids(self, bought: Purchases, spend: str) -> str:
        row, scenario = self.rows[spend], self.attack.scenario
        if self.who not in row.buyers:
            return f"Only the {self.who.other} can buy this."
        if row.melee_only and not scenario.is_melee:
            return "Only in melee."
        if bought[spend] and not row.repeats:
            return "Only once."
        if self.cost(spend) is None:
            armoured = spend == Spend.COUNTER_CRIT and scenario.defending_weapon.crit_cost is not None
            return "The attacker's armour rules it out." if armoured else "This weapon cannot inflict one."
        if row.needs and not bought[row.needs]:
            return f"Needs the {self.rows[row.needs].title.lower()} first."
        return ""

    def _shortfall(self, after: Purchases, changed: str) -> str:
        gate = crit_gate(self.attack, self.decreases) if after[Spend.CRIT] else 0
        missing = max(-self.unspent(after), gate - after[self.default_spend])
        if missing <= 0:
            return ""
        if changed == Spend.CRIT and gate > 1 and (blocked := missing - (self.cost(changed) or 0)) > 0:
            obstacle = "armour" if crit_gate(self.attack) > 1 else "parry"
            return f"{_more(blocked)} to get through the {obstacle} first, then {self.cost(changed)} for the injury."
        if changed == self.default_spend and self.unspent(after) > 0:
            is_full = self.attack.scenario.rulings.crit_gate is CritGate.BASE
            return "The critical injury needs " + ("the weapon's full damage." if is_full else "this much on damage.")
        return f"Needs {_more(missing)}."


def _more(successes: int) -> str:
    return counted(successes, "more success", "more successes")
