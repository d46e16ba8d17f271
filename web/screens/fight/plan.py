"""The attack that the acting fighter is lining up."""

from typing import Any

from pyrules.contracts.fight import Aim, Fighter, Strike
from pyrules.encounter import strikes
from pyrules.encounter.turns import AnyRules, AnyTable
from web.ui.nested import Nested

PLAN = "plan"


class Plan:
    """It is no part of the fight until it is carried out, and starts afresh from the fighter's last attack."""

    def __init__(self, rules: AnyRules, table: AnyTable, fighter: Fighter) -> None:
        self._rules, self._seen = rules, table.fighters
        self._basis = self._basis_of(table, fighter)
        self.take(strikes.remembered_aim(rules, table, fighter))

    @staticmethod
    def _basis_of(table: AnyTable, fighter: Any) -> object:
        return table.scene.round, fighter.id, fighter.aim

    def follow(self, table: AnyTable, fighter: Fighter) -> bool:
        """Catch up with the fight, and say whether the plan still holds. It does not if its target has just fallen."""
        before, self._seen = self._seen.get(self.aim.target), table.fighters
        target = table.fighters.get(self.aim.target)
        if target is None or (before and self._rules.is_out(target) and not self._rules.is_out(before)):
            return False
        return self._basis == self._basis_of(table, fighter)

    def take(self, aim: Aim) -> None:
        self.draft = Nested.holding(PLAN, aim)

    @property
    def aim(self) -> Aim:
        aim: Aim = getattr(self.draft.last_good, PLAN)
        return aim

    def strike(self, table: AnyTable) -> Strike | None:
        return strikes.planned_strike(table, table.fighters[table.scene.acting], self.aim)
