"""The sheets that gather what a move needs: its choices and form, and then its dice."""

from collections.abc import Callable, Mapping, Sequence

import htpy as h

from pyrules.contracts.fight import BaseState, Move
from pyrules.contracts.rolling import Rolling
from pyrules.core.errors import ImpossibleError
from pyrules.core.odds import percent
from pyrules.core.records import write_record
from pyrules.fight import moves, roster
from pyrules.fight.moves import Answers
from web.screens.fight import picking
from web.screens.fight.picking import PICKED
from web.screens.fight.rolling import GO, RollSheet
from web.screens.fight.saved import SavedFight
from web.screens.roll.panel import Panel
from web.ui import controls
from web.ui.controls import Control, Option
from web.ui.moves import move_buttons, priced
from web.ui.nested import NestedDraft
from web.ui.widgets import button, fold, sheet_foot, tile

#: Makes a move, with the answers that its sheets have gathered.
Deed = Callable[[BaseState, Answers], None]

_MOVE = "move"
_MAX_IN_VIEW = 6


class MoveSheet:
    """Asks for a move's picks and form. `value` is that of the command which began it."""

    def __init__(self, fight: SavedFight, value: str, move: Move, picked: tuple[int, ...]) -> None:
        self._fight, self._session, self.value, self._move = fight, fight.session, value, move
        self.title = move.label
        self._draft = NestedDraft.holding(_MOVE, move.form) if move.form else None
        self._picked = picked if move.several else tuple(move.among or ())[:1]

    def edit(self, name: str, value: object) -> bool:
        if name == PICKED:
            self._picked = picking.read(value, self._move.among or ())
        elif self._draft and self._draft.owns(name):
            self._session.edit_draft(self._draft, name, value)
        else:
            return False
        return True

    def pick_group(self, name: str) -> None:
        """Pick everyone in a group, or unpick them if they all are."""
        members, picked = {*self._groups().get(name, ())}, {*self._picked}
        picked = picked - members if members <= picked else picked | members
        self._picked = tuple(key for key in self._move.among or () if key in picked)

    def _groups(self) -> Mapping[str, Sequence[int]]:
        return picking.within(roster.groups(self._fight.rules, self._fight.state()), self._move.among or ())

    def answers(self) -> Answers:
        if self._draft:
            for path, cause in self._draft.errors.items():
                raise ImpossibleError(f"{self._session.form('fight', self._draft).label(path)}: {cause}.")
        return Answers(self._picked, self._draft.inner if self._draft else None)

    def view(self) -> h.Node:
        move = self._move
        return [
            move.warning and h.p(".quote.warning", role="alert")[move.warning.reason],
            move.warning and move_buttons("scene", 0, move.warning.remedies),
            h.form(".stack.question", data_edit="fight")[bool(move.among) and self._picks(), self._fields()],
            sheet_foot(
                self._odds(), button(priced(move.label, move.cost), "fight.confirm", look="primary wide", id=GO)
            ),
        ]

    def _odds(self) -> h.Node:
        try:
            chances = self._move.odds(*moves.given(self._move, self.answers())) if self._move.odds else {}
        except ImpossibleError:
            return None
        return bool(chances) and h.dl(".tiles")[[tile(name, percent(chance)) for name, chance in chances.items()]]

    def _picks(self) -> h.Node:
        among = self._move.among or {}
        if self._move.several:
            return picking.several(PICKED, "Who", among, self._picked, self._groups())
        options = tuple(Option(str(key), label) for key, label in among.items())
        choice = controls.radios if len(options) <= _MAX_IN_VIEW else controls.select
        return choice(Control("fight", PICKED, "Choose"), options, str(next(iter(self._picked), "")))

    def _fields(self) -> h.Node:
        if not (self._draft and self._move.form):
            return None
        game, form = self._fight.views, self._session.form("fight", self._draft)
        name, naming = f"{_MOVE}.name", game.NAMES.get(type(self._move.form), "")
        form.labels, form.offered = {**game.LABELS, name: naming}, game.OFFERED
        form.choices = {f"{_MOVE}.{key}": each for key, each in self._move.choices.items()}
        paths = [*([name] if naming else []), *(path for path in form.paths(_MOVE) if path != name)]
        parts = [path for path in paths if form.has_part(path)]
        # A preset has its name, and needs no more. Anything else is still to be filled in.
        custom = {path for path in parts if not self._draft.value(f"{path}.name")}
        figures = (
            fold(f"{path}-fold", "Figures", form.fields(*form.whole(path)), opened=path in custom) for path in parts
        )
        return [form.fields(*paths), list(figures)]


class MoveRoll(RollSheet):
    """Asks for a move's dice."""

    def __init__(self, fight: SavedFight, value: str, move: Move, answers: Answers, roll: Rolling, deed: Deed) -> None:
        self._answers, self._deed = answers, deed
        self._panel = Panel(
            fight.game, roll, prefix="fight.dice", random=fight.session.random, automatic=move.automatic
        )
        form = answers.form and write_record(answers.form)
        super().__init__(fight, {"title": move.label, "move": value, "picked": list(answers.picked), "form": form})

    @property
    def panel(self) -> Panel:
        return self._panel

    @property
    def is_begun(self) -> bool:
        return not self._panel.progress.history.is_clear

    def saved(self) -> object:
        return self._panel.progress.saved

    def resume(self, saved: object) -> None:
        self._panel.progress.resume(saved)

    def view(self) -> h.Node:
        return self.roll_view(self._panel)

    def play(self, state: BaseState) -> None:
        self._deed(state, self._answers._replace(roll=self._panel.rolls[0]))
