"""The sheets that gather what an action needs: a move's choices and form, and a roll's dice."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any

import htpy as h

from pyrules.contracts.fight import Move
from pyrules.core.errors import ImpossibleError
from pyrules.encounter.encounter import Action
from web.app.session import Session
from web.games import views
from web.screens.roll.panel import Panel
from web.ui import controls
from web.ui.controls import Control, Option
from web.ui.moves import priced
from web.ui.nested import Nested
from web.ui.widgets import button, fold

ROLL_COMMAND = "fight.dice"
_MOVE = "move"
_PICKED = "picked"


class Question:
    """A move's picks and form. `do` is given the answers."""

    def __init__(self, session: Session, move: Move, do: Callable[..., None], picked: tuple[int, ...] = ()) -> None:
        self._session, self._move, self._do = session, move, do
        self._draft = Nested.holding(_MOVE, move.form) if move.form else None
        self._picked = picked if move.several else tuple(move.among or ())[:1]

    def edit(self, name: str, value: Any) -> bool:
        if name == _PICKED:
            values = value if isinstance(value, list) else [value]
            self._picked = tuple(key for key in self._move.among or () if str(key) in values)
        elif self._draft and self._draft.owns(name):
            self._session.edit_draft(self._draft, name, value)
        else:
            return False
        return True

    def confirm(self) -> None:
        answers: list[object] = []
        if self._move.among is not None:
            answers.append(self._picked if self._move.several else self._picked[0])
        if self._draft:
            for path, cause in self._draft.errors.items():
                raise ImpossibleError(f"{self._session.form('fight', self._draft).label(path)}: {cause}.")
            answers.append(self._draft.inner)
        self._do(*answers)

    def view(self) -> h.Node:
        move = self._move
        return [
            move.warning and h.p(".hindrance")[move.warning.reason],
            h.form(".stack.question", data_edit="fight")[bool(move.among) and self._picks(), self._fields()],
            button(priced(move.label, move.cost), "fight.confirm", look="primary wide"),
        ]

    def _picks(self) -> h.Node:
        options = tuple(Option(str(key), label) for key, label in (self._move.among or {}).items())
        picked = tuple(map(str, self._picked))
        if self._move.several:
            return controls.chips(Control("fight", _PICKED, "Who"), options, picked)
        return controls.radios(Control("fight", _PICKED, "Choose"), options, picked[0])

    def _fields(self) -> h.Node:
        if self._draft is None:
            return None
        game, form = views(self._session.game, "fight"), self._session.form("fight", self._draft)
        name, naming = f"{_MOVE}.name", game.NAMES.get(type(self._move.form))
        form.labels, form.offered = {**game.LABELS, name: naming}, game.OFFERED
        paths = [*([name] if naming else []), *(path for path in form.paths(_MOVE) if path != name)]
        parts = [path for path in paths if form.has_part(path)]
        # A preset has its name, and needs no more. Anything else is still to be filled in.
        custom = {path for path in parts if not self._draft.value(f"{path}.name")}
        figures = (
            fold(f"{path}-fold", "Figures", form.fields(*form.whole(path)), opened=path in custom) for path in parts
        )
        return [form.fields(*paths), list(figures)]


class Throw:
    """A roll at the table. `action` makes the fight's action out of its result and its steps."""

    def __init__(
        self,
        panel: Panel,
        action: Callable[[object, Iterable[object]], Action],
        rehearse: Callable[[Action], None],
        do: Callable[[Action], None],
    ) -> None:
        self.panel, self._action, self._rehearse, self._do = panel, action, rehearse, do
        self._was_sound = self._refusal() is None

    def edit(self, name: str, value: Any) -> bool:
        return False

    def step(self, value: str) -> None:
        """A step that the fight could not pay for, such as a prayer or an invoke, is refused as it is taken."""
        self.panel.do(value)
        refusal = self._refusal()
        if refusal and self._was_sound:
            self.panel.do("undo")
            raise refusal
        self._was_sound = refusal is None

    def _refusal(self) -> ImpossibleError | None:
        (roll,) = self.panel.rolls
        try:
            self._rehearse(self._action(roll.finished(Random(0)).result(), ()))
        except ImpossibleError as error:
            return error
        return None

    def confirm(self) -> None:
        (result,) = self.panel.finish()
        self._do(self._action(result, self.panel.lines()))

    def view(self) -> h.Node:
        apply = button("Apply", "fight.confirm", look="primary wide", symbol="check")
        return [self.panel.view(), self.panel.is_decided and h.div(".apply")[apply]]
