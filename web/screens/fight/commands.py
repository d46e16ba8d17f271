"""What all of the Fight screen's commands share: the fight, the attack in hand, and the sheet that is asking."""

from collections.abc import Callable
from typing import TypeVar

from pyrules.contracts.fight import BaseStrike, BaseTable
from pyrules.core.errors import ImpossibleError
from pyrules.encounter import strikes
from pyrules.encounter.encounter import Action
from web.app.screen import Screen, Sheet
from web.app.session import Session
from web.screens.fight import page
from web.screens.fight.asking import MoveSheet
from web.screens.fight.plan import Plan
from web.screens.fight.rolling import RollSheet
from web.screens.fight.saved import SavedFight, fight_on_page

Dice = TypeVar("Dice", bound=RollSheet)


class FightCommands(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        #: Whether the move that is being rolled is one that the turn's card would not show.
        self._notifies = False
        self.enter()

    def enter(self) -> None:
        self._asked: MoveSheet | RollSheet | None = None

    @property
    def fight(self) -> SavedFight:
        return fight_on_page(self.session)

    def _return(self) -> None:
        self.enter()
        self.session.sheets.clear()

    def _act(self, action: Action, *, notify: bool = False) -> None:
        """Carry out an action, and return to the fight. One that the turn's card would not show needs `notify`."""
        entry = self.fight.act(action)
        self._return()
        if entry and notify:
            self.session.notify(page.in_brief(entry), "Undo", "fight.undo")

    def _current_plan(self, table: BaseTable) -> Plan | None:
        fight = self.fight
        owed = strikes.owed_strike(fight.rules, table)
        attacker = owed.attacker if owed else table.fighters.get(table.scene.acting)
        if not (attacker and fight.plan and fight.plan.follow(table, attacker, owed)):
            fight.plan = Plan(fight.rules, table, attacker, owed) if attacker else None
        return fight.plan

    def _strike(self, table: BaseTable) -> BaseStrike:
        if (plan := self._current_plan(table)) and (strike := plan.strike(table)):
            return strike
        raise ImpossibleError("There is nobody to attack.")

    def _ask(self, asked: MoveSheet | RollSheet) -> None:
        """Open a sheet that `confirm` carries out, in place of any other such."""
        if before := self._asked:
            self.session.sheets[:] = [each for each in self.session.sheets if each.view != before.view]
        self._asked = asked
        self.session.open_sheet(Sheet(asked.title, asked.view))

    def _roll(self, begin: Callable[[], Dice]) -> Dice:
        """Open a sheet of dice. If that drops a roll which was never applied, say so, with Undo."""
        earlier, sheet = self.fight.roll, begin()
        self._ask(sheet)
        if earlier and not sheet.is_resumed:

            def bring_back() -> None:
                self._return()
                self.fight.save_roll(earlier._replace(is_open=True))

            self.session.offer_undo("This is a new roll. The last one was never applied.", bring_back)
        return sheet
