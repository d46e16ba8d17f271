"""The attack that comes next, while it is being lined up."""

from pyrules.contracts.fight import Aim, BaseRules, BaseStrike, BaseTable, Fighter
from pyrules.encounter import strikes
from web.app.session import Session
from web.ui.nested import Nested

PLAN = "plan"
WEAPON = "weapon-in-use"


class Plan:
    """A fighter's aim as it is edited. It starts from their last attack, and is no part of the fight until played."""

    def __init__(self, rules: BaseRules, table: BaseTable, fighter: Fighter) -> None:
        self._rules, self._seen = rules, table.fighters
        self._basis = table.scene.round, fighter.id, fighter.aim
        self.take(strikes.remembered_aim(rules, table, fighter))

    def follow(self, table: BaseTable, fighter: Fighter) -> bool:
        """Catch up with the fight, and say whether the plan still holds. It does not if its target has just fallen."""
        before, self._seen = self._seen.get(self.aim.target), table.fighters
        target = table.fighters.get(self.aim.target)
        if target is None or (before and self._rules.is_out(target) and not self._rules.is_out(before)):
            return False
        return self._basis == (table.scene.round, fighter.id, fighter.aim)

    def take(self, aim: Aim) -> None:
        self.aim, self.draft = aim, Nested.holding(PLAN, aim)

    def edit(self, session: Session, name: str, value: object) -> None:
        if name == WEAPON:
            self.take(self.aim.armed_with(int(str(value)) if value else None))
        else:
            session.edit_draft(self.draft, name, value)
            self.aim = self.draft.inner or self.aim

    def strike(self, table: BaseTable) -> BaseStrike | None:
        return strikes.planned_strike(table, table.fighters[table.scene.acting], self.aim)
