"""The sheets that gather what an action needs: a move's choices and form, and a roll's dice."""

from collections.abc import Callable, Collection

import htpy as h

from pyrules.contracts.fight import BaseTable, Move
from pyrules.contracts.rolling import Rolling, Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import JsonObject
from pyrules.encounter.encounter import Action
from pyrules.encounter.moves import Answers
from web.screens.fight.saved import SavedFight, SavedRoll
from web.screens.roll.panel import Panel
from web.ui import controls
from web.ui.controls import Control, Option
from web.ui.moves import move_buttons, priced
from web.ui.nested import NestedDraft
from web.ui.widgets import button, fold

#: Plays an attack or makes a move, with the answers that a sheet has gathered.
Deed = Callable[[BaseTable, Answers], None]

_MOVE = "move"
_PICKED = "picked"


class MoveSheet:
    """Asks for a move's picks and form."""

    def __init__(self, fight: SavedFight, move: Move, deed: Deed, picked: tuple[int, ...]) -> None:
        self._session, self._views, self._move, self._deed = fight.session, fight.views, move, deed
        self._draft = NestedDraft.holding(_MOVE, move.form) if move.form else None
        self._picked = picked if move.several else tuple(move.among or ())[:1]

    def edit(self, name: str, value: object) -> bool:
        if name == _PICKED:
            values = value if isinstance(value, list) else [value]
            self._picked = tuple(key for key in self._move.among or () if str(key) in values)
        elif self._draft and self._draft.owns(name):
            self._session.edit_draft(self._draft, name, value)
        else:
            return False
        return True

    def action(self) -> Action:
        if self._draft:
            for path, cause in self._draft.errors.items():
                raise ImpossibleError(f"{self._session.form('fight', self._draft).label(path)}: {cause}.")
        return lambda table: self._deed(table, Answers(self._picked, self._draft.inner if self._draft else None))

    def view(self) -> h.Node:
        move = self._move
        return [
            move.warning and h.p(".quote.warning", role="alert")[move.warning.reason],
            move.warning and move_buttons("scene", 0, move.warning.remedies),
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
        if not (self._draft and self._move.form):
            return None
        game, form = self._views, self._session.form("fight", self._draft)
        name, naming = f"{_MOVE}.name", game.NAMES.get(type(self._move.form), "")
        form.labels, form.offered = {**game.LABELS, name: naming}, game.OFFERED
        paths = [*([name] if naming else []), *(path for path in form.paths(_MOVE) if path != name)]
        parts = [path for path in paths if form.has_part(path)]
        # A preset has its name, and needs no more. Anything else is still to be filled in.
        custom = {path for path in parts if not self._draft.value(f"{path}.name")}
        figures = (
            fold(f"{path}-fold", "Figures", form.fields(*form.whole(path)), opened=path in custom) for path in parts
        )
        return [form.fields(*paths), list(figures)]


class RollSheet:
    """Asks for the dice of an attack or a move, and saves each step. A saved roll with the same `purpose` goes on."""

    def __init__(
        self, fight: SavedFight, purpose: str | JsonObject, roll: Rolling, automatic: Collection[Who], deed: Deed
    ) -> None:
        self._fight, self.purpose, self._deed = fight, purpose, deed
        self._panel = Panel(fight.game, roll, prefix="fight.dice", random=fight.session.random, automatic=automatic)
        if (saved := fight.roll) and saved.purpose == purpose:
            self._panel.progress.resume(saved.steps)
        self._was_sound = self._refusal() is None
        self.save(is_open=True)

    def save(self, *, is_open: bool) -> None:
        self._fight.save_roll(SavedRoll(self._fight.encounter.done, self.purpose, self._panel.progress.saved, is_open))

    def step(self, value: str) -> None:
        """Take a step of the roll. One that the fight could not pay for, such as a prayer, is refused at once."""
        card = self._panel.do(value)
        refusal = self._refusal()
        if refusal and self._was_sound:
            self._panel.do("undo")
            raise refusal
        self._was_sound = refusal is None
        self.save(is_open=True)
        self._fight.session.announcement = self._panel.announcement
        if card:
            self._fight.session.focus(card)

    def _refusal(self) -> ImpossibleError | None:
        try:
            self._fight.rehearse(self._play)
        except ImpossibleError as error:
            return error
        return None

    def _play(self, table: BaseTable) -> None:
        self._deed(table, Answers(roll=self._panel.rolls[0]))

    def action(self) -> Action:
        self._panel.finish()
        return self._play

    def view(self) -> h.Node:
        apply = button("Apply", "fight.confirm", look="primary wide", symbol="check")
        return [
            self._panel.view(),
            self._panel.is_decided and h.div(".apply.actions")[self._panel.due_buttons() or apply],
        ]
