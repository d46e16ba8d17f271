"""The action in hand on the Fight screen: the attack that is planned, the sheet that is asking, and carrying it out."""

from collections.abc import Callable
from typing import TypeVar

from pyrules.contracts.fight import BaseState, BaseStrike
from pyrules.core.errors import ImpossibleError
from pyrules.fight import strikes
from pyrules.fight.running import Action
from web.app.screen import Sheet
from web.app.session import Session
from web.screens.fight import page
from web.screens.fight.asking import MoveSheet
from web.screens.fight.plan import Plan
from web.screens.fight.rolling import RollSheet
from web.screens.fight.saved import SavedFight, fight_on_page

Dice = TypeVar("Dice", bound=RollSheet)


class Acting:
    def __init__(self, session: Session) -> None:
        self.session = session
        #: Whether the move that is being rolled is one that the turn's card would not show.
        self.notifies = False
        self.asked: MoveSheet | RollSheet | None = None

    @property
    def fight(self) -> SavedFight:
        return fight_on_page(self.session)

    def close_sheets(self) -> None:
        self.asked = None
        self.session.sheets.clear()

    def act(self, action: Action, *, notify: bool = False) -> None:
        """Carry out an action, and return to the fight. One that the turn's card would not show needs `notify`."""
        entry = self.fight.act(action)
        self.close_sheets()
        if entry and notify:
            self.session.notify(page.in_brief(entry), "Undo", "fight.undo")

    def plan(self, state: BaseState) -> Plan | None:
        fight = self.fight
        owed = strikes.owed_strike(fight.rules, state)
        attacker = owed.attacker if owed else state.fighters.get(state.scene.acting)
        if not (attacker and fight.plan and fight.plan.follow(state, attacker, owed)):
            fight.plan = Plan(fight.rules, state, attacker, owed) if attacker else None
        return fight.plan

    def strike(self, state: BaseState) -> BaseStrike:
        if (plan := self.plan(state)) and (strike := plan.strike(state)):
            return strike
        raise ImpossibleError("There is nobody to attack.")

    def ask(self, asked: MoveSheet | RollSheet) -> None:
        """Open a sheet that `confirm` carries out, in place of any other such."""
        if before := self.asked:
            self.session.sheets[:] = [each for each in self.session.sheets if each.view != before.view]
        self.asked = asked
        self.session.open_sheet(Sheet(asked.title, asked.view))

    def roll(self, begin: Callable[[], Dice]) -> Dice:
        """Open a sheet of dice. If that drops a roll which was never applied, say so, with Undo."""
        earlier, sheet = self.fight.roll, begin()
        self.ask(sheet)
        if earlier and not sheet.is_resumed:
            self.session.offer_undo("This is a new roll. The last one was never applied.")
        return sheet
