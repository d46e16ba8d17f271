"""The whole table of success spends, and which purchases it allows."""

from collections import Counter
from typing import NamedTuple

from pyrules.contracts.rolling import BOTH, Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.games.dancer.attack import Attack
from pyrules.games.dancer.model.scenario import Parry
from pyrules.games.dancer.spends import Purchases, Spend
from pyrules.games.dancer.text.notes import Rule

RAISED_INITIATIVE = 2


class Row(NamedTuple):
    title: str
    effect: str
    rule: Rule
    buyers: frozenset[Who] = BOTH
    repeats: bool = True
    melee_only: bool = False
    # What must be bought first.
    needs: Spend | None = None
    cost: str = "1"


_ATTACKER, _DEFENDER = frozenset({Who.ATTACKER}), frozenset({Who.TARGET})

TABLE = {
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
        cost="crit rating + 1",
    ),
    Spend.DISARM: Row("Disarm", "They drop a held item", Rule.MANOEUVRES),
    Spend.INTIMIDATE: Row("Intimidate", "1 stress each", Rule.MANOEUVRES),
    Spend.RAISE_INITIATIVE: Row("Raise initiative", f"+{RAISED_INITIATIVE} each, from next round", Rule.MANOEUVRES),
    Spend.GRAPPLE: Row("Grapple", "They can only try to break free", Rule.MANOEUVRES, repeats=False, melee_only=True),
    Spend.KNOCK_BACK: Row("Knock back", "Push them away, further for each", Rule.MANOEUVRES, melee_only=True),
    Spend.KNOCK_DOWN: Row("Knock down", "They fall prone", Rule.MANOEUVRES, melee_only=True),
}
MANOEUVRES = tuple(spend for spend, row in TABLE.items() if row.rule is Rule.MANOEUVRES)


class Budget(NamedTuple):
    """One side's successes. `decreases` are those that the defender has bought against the attacker."""

    attack: Attack
    who: Who
    successes: int
    decreases: int = 0

    @property
    def on_offer(self) -> tuple[Spend, ...]:
        return tuple(spend for spend, row in TABLE.items() if self.who in row.buyers)

    @property
    def staple(self) -> Spend:
        """Where successes go unless they are picked for something else."""
        return Spend.DAMAGE if self.who is Who.ATTACKER else Spend.DECREASE

    def cost(self, spend: Spend) -> int | None:
        """None for a critical injury that this weapon cannot inflict here."""
        if spend is Spend.CRIT:
            return self.attack.scenario.weapon.crit_cost
        return self.attack.counter_crit_cost if spend is Spend.COUNTER_CRIT else 1

    def effect(self, spend: Spend) -> str:
        cancels = spend is Spend.DECREASE and self.attack.scenario.rulings.parry is Parry.SUCCESS
        return "Each cancels one of their successes" if cancels else TABLE[spend].effect

    def unspent(self, bought: Purchases) -> int:
        return self.successes - sum(count * (self.cost(spend) or 0) for spend, count in bought.items())

    def buy(self, bought: Purchases, spend: Spend) -> Purchases:
        """One more of that, paid for with unspent successes and then out of the staple."""
        if reason := self._forbids(bought, spend):
            raise ImpossibleError(reason, rule=TABLE[spend].rule)
        after = bought + Counter([spend])
        if spend is not self.staple:
            after[self.staple] += self.unspent(after) if spend is Spend.CRIT else min(0, self.unspent(after))
        if reason := self._shortfall(after, spend):
            raise ImpossibleError(reason, rule=TABLE[spend].rule)
        return +after

    def give_up(self, bought: Purchases, spend: Spend) -> Purchases:
        """One fewer of that, and none of what needed it. The successes go back to the staple."""
        if not bought[spend]:
            raise ImpossibleError("None is bought.", rule=TABLE[spend].rule)
        after = bought - Counter([spend])
        after = Counter({kept: count for kept, count in after.items() if TABLE[kept].needs is not spend})
        if spend is not self.staple:
            after[self.staple] += self.unspent(after) - self.unspent(bought)
        if reason := self._shortfall(after, spend):
            raise ImpossibleError(reason, rule=Rule.CRITICAL)
        return +after

    def _forbids(self, bought: Purchases, spend: Spend) -> str:
        row, scenario = TABLE[spend], self.attack.scenario
        if self.who not in row.buyers:
            return f"Only the {self.who.other} can buy this."
        if row.melee_only and not scenario.is_melee:
            return "Only in melee."
        if bought[spend] and not row.repeats:
            return "Only once."
        if self.cost(spend) is None:
            armoured = spend is Spend.COUNTER_CRIT and scenario.defending_weapon.crit_cost is not None
            return "The attacker's armour rules it out." if armoured else "This weapon cannot inflict one."
        if row.needs and not bought[row.needs]:
            return f"Needs the {TABLE[row.needs].title.lower()} first."
        return ""

    def _shortfall(self, after: Purchases, changed: Spend) -> str:
        gate = self.attack.crit_gate(self.decreases) if after[Spend.CRIT] else 0
        missing = max(-self.unspent(after), gate - after[self.staple])
        if missing <= 0:
            return ""
        if changed is Spend.CRIT and gate > 1 and (blocked := missing - (self.cost(changed) or 0)) > 0:
            obstacle = "armour" if self.attack.reduction.amount > self.attack.autofire_damage else "parry"
            return f"{_more(blocked)} to get through the {obstacle} first, then {self.cost(changed)} for the injury."
        if changed is self.staple and self.unspent(after) > 0:
            return "The critical injury needs the weapon's full damage."
        return f"Needs {_more(missing)}."


def _more(successes: int) -> str:
    return counted(successes, "more success", "more successes")
