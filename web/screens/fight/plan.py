"""The attack that comes next, while it is being lined up."""

from pyrules.contracts.fight import Aim, BaseRules, BaseStrike, BaseTable, Fighter
from pyrules.encounter import strikes
from web.app.session import Session
from web.ui.nested import NestedDraft

PLAN = "plan"
WEAPON = "weapon-in-use"


class Plan:
    """An aim as it is edited: that of a triggered shot, or else the acting fighter's, which starts as their last."""

    def __init__(self, rules: BaseRules, table: BaseTable, attacker: Fighter, owed: BaseStrike | None) -> None:
        self._rules, self._seen = rules, table.fighters
        self._attacker, self._is_triggered = attacker.id, owed is not None
        self._basis = table.scene.round, attacker.id, attacker.aim, owed and owed.aim
        self.take(owed.aim if owed else strikes.remembered_aim(rules, table, attacker))

    def follow(self, table: BaseTable, attacker: Fighter, owed: BaseStrike | None) -> bool:
        """Catch up with the fight, and say whether the plan still holds. It does not if its target has just fallen."""
        before, self._seen = self._seen.get(self.aim.target), table.fighters
        target = table.fighters.get(self.aim.target)
        if target is None or (before and self._rules.is_out(target) and not self._rules.is_out(before)):
            return False
        return self._basis == (table.scene.round, attacker.id, attacker.aim, owed and owed.aim)

    def take(self, aim: Aim) -> None:
        self.aim, self.draft = aim, NestedDraft.holding(PLAN, aim)

    def edit(self, session: Session, name: str, value: object) -> None:
        if name == WEAPON:
            self.take(self.aim.armed_with(int(str(value)) if value else None))
        else:
            session.edit_draft(self.draft, name, value)
            self.aim = self.draft.inner or self.aim

    def strike(self, table: BaseTable) -> BaseStrike | None:
        strike = strikes.planned_strike(table, table.fighters[self._attacker], self.aim)
        return strike and strike._replace(triggered=self._is_triggered)
