"""What the Fight screen has in hand, which all of its commands share."""

from collections.abc import Callable
from typing import Annotated

import attrs
import htpy as h

from pyrules.contracts.fight import MAX_FIGHTERS, Fighter
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import Whole
from pyrules.core.records import Record
from pyrules.encounter.encounter import PREFIX, Action
from pyrules.encounter.stored import CHARACTERS
from pyrules.encounter.turns import AnyTable
from web.app.screen import Screen, Sheet
from web.app.session import Session
from web.screens.characters.editor import Editor
from web.screens.fight.asking import Question, Throw
from web.screens.fight.kept import KeptFight
from web.screens.fight.plan import Plan
from web.ui.nested import Nested

KEY = "fight"


@attrs.frozen(kw_only=True)
class Batch(Record):
    copies: Annotated[int, Whole("How many", low=1, high=MAX_FIGHTERS)] = 1


class Desk(Screen):
    records = (PREFIX, CHARACTERS)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._fights: dict[str, KeptFight] = {}
        self._batch = Nested.holding("batch", Batch())
        self.enter()

    def enter(self) -> None:
        self._plan: Plan | None = None
        self._editor: Editor | None = None
        self._scene: Nested | None = None
        self._asked: Question | Throw | None = None

    def reload(self) -> None:
        self._fights.clear()
        self.enter()
        if self.session.page == KEY:
            self.session.sheets.clear()

    @property
    def fight(self) -> KeptFight:
        if self.session.game not in self._fights:
            self._fights[self.session.game] = KeptFight(self.session)
        return self._fights[self.session.game]

    def _do(self, action: Callable[..., None], *arguments: object) -> None:
        """Carry out one of the encounter's actions, and return to the fight."""
        self._act(lambda table: action(self.fight.rules, table, *arguments))

    def _act(self, action: Action) -> None:
        self.fight.act(action)
        self._return()

    def _return(self) -> None:
        self._editor = self._scene = self._asked = None
        self.session.sheets.clear()

    def _fighter(self, number: str) -> Fighter:
        """With no number, whoever is acting."""
        encounter = self.fight.encounter
        fighter: Fighter | None = encounter.fighters.get(int(number or 0) or encounter.scene.acting)
        if fighter is None:
            raise ImpossibleError("That fighter has left the fight.")
        return fighter

    def _sheet(self, title: str, view: Callable[[AnyTable], h.Node]) -> None:
        self.session.open_sheet(Sheet(title, lambda: view(self.fight.table())))

    def _current_plan(self, table: AnyTable) -> Plan | None:
        acting = table.fighters.get(table.scene.acting)
        if acting is None:
            return None
        if not (self._plan and self._plan.follow(table, acting)):
            self._plan = Plan(self.fight.rules, table, acting)
        return self._plan
