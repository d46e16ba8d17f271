"""The sheet that asks what a move needs to know before it is made: whom it concerns, and its form."""

import attrs

from pyrules.contracts.fight import BaseState, Move
from pyrules.contracts.pending import Intent
from pyrules.core.errors import ImpossibleError, PyrulesError
from pyrules.core.records import write_record
from pyrules.fight import moves, roster
from pyrules.fight.moves import Answers
from pyrules.play import moves as named_moves
from pyrules.play.moves import MoveName, Source
from web.app.session import Session
from web.games import game_views
from web.kit.fights import fight_of
from web.kit.roll_panel import GO
from web.ui import controls
from web.ui import html as h
from web.ui.controls import Control, Option
from web.ui.moves import HOST, chance_tiles, groups_within, move_buttons, pick_several, priced, read_picks
from web.ui.nested import NestedDraft
from web.ui.widgets import button, fold, sheet_foot

_PICKED, _FORM = "picked", "move"
_MAX_IN_VIEW = 6
#: The list that holds the remedies for a move's warning, where it is not the scene's.
_REMEDIES_ON: dict[str, Source] = {"rest": "rest", "care": "care"}


class MoveQuestion:
    """Holds the answers so far. The move itself is found afresh each time, as the fight may change underneath."""

    def __init__(self, session: Session, intent: Intent, move: Move, slot: str, step: str) -> None:
        #: The first step of its roll, if any.
        self.step = step
        self._session, self._intent, self.slot = session, attrs.evolve(intent, picked=()), slot
        self._draft = NestedDraft.holding(_FORM, move.form) if move.form else None
        self._picked = intent.picked if move.several else tuple(move.among or ())[:1]

    @property
    def name(self) -> MoveName:
        return MoveName.read(self._intent.move)

    @property
    def is_on_offer(self) -> bool:
        try:
            self._find()
        except PyrulesError:
            return False
        return True

    def answered(self) -> Intent:
        """Return the move with its answers. Raises ImpossibleError while a field is wrong."""
        answers = self._answers(self._find()[0])
        form = write_record(answers.form) if answers.form else None
        return attrs.evolve(self._intent, picked=answers.picked, form=form)

    def edit(self, name: str, value: object) -> None:
        """Take the value of one of the sheet's controls."""
        if name == _PICKED:
            self._picked = read_picks(value, self._find()[0].among or ())
        elif self._draft and self._draft.owns(name):
            self._session.edit_draft(self._draft, name, value)

    def pick_group(self, name: str) -> None:
        """Pick everyone in a group, or unpick them if they all are."""
        move, state = self._find()
        members, picked = {*self._groups(move, state).get(name, ())}, {*self._picked}
        self._picked = tuple(picked - members if members <= picked else picked | members)

    def view(self) -> h.Node:
        if not self.is_on_offer:
            return h.p(".note")["That can no longer be done."]
        (move, state), (source, who, _) = self._find(), self.name
        remedies = move.warning.remedies if move.warning else ()
        return [
            move.warning and h.p(".quote.warning", role="alert")[move.warning.reason],
            move_buttons(_REMEDIES_ON.get(source, "scene"), who if source == "care" else 0, remedies),
            h.form(".stack.question", data_edit=HOST)[
                bool(move.among) and self._picks(move, state), self._fields(move)
            ],
            sheet_foot(
                self._odds(move), button(priced(move.label, move.cost), "host.confirm", look="primary wide", id=GO)
            ),
        ]

    def _find(self) -> tuple[Move, BaseState]:
        fight = fight_of(self._session)
        state = named_moves.state_for(fight, self._intent.move, self._session.random)
        return named_moves.find(fight.rules, state, self._intent)[0], state

    def _answers(self, move: Move) -> Answers:
        if self._draft:
            for path, cause in self._draft.errors.items():
                raise ImpossibleError(f"{self._session.form(HOST, self._draft).label(path)}: {cause}.")
        picked = tuple(key for key in move.among or () if key in self._picked)
        return Answers(picked, self._draft.inner if self._draft else None)

    def _groups(self, move: Move, state: BaseState) -> dict[str, list[int]]:
        return groups_within(roster.groups(fight_of(self._session).rules, state), move.among or ())

    def _odds(self, move: Move) -> h.Node:
        try:
            chances = move.odds(*moves.given(move, self._answers(move))) if move.odds else {}
        except ImpossibleError:
            return None
        return bool(chances) and chance_tiles(chances)

    def _picks(self, move: Move, state: BaseState) -> h.Node:
        among = move.among or {}
        if move.several:
            groups = self._groups(move, state)
            return pick_several(Control(HOST, _PICKED, "Who"), among, self._picked, groups, "host.group")
        options = tuple(Option(str(key), label) for key, label in among.items())
        choice = controls.radios if len(options) <= _MAX_IN_VIEW else controls.select
        return choice(Control(HOST, _PICKED, "Choose"), options, str(next(iter(self._picked), "")))

    def _fields(self, move: Move) -> h.Node:
        if not (self._draft and move.form):
            return None
        views, form = game_views(self._session.game).fight(), self._session.form(HOST, self._draft)
        name, naming = f"{_FORM}.name", views.NAMES.get(type(move.form), "")
        form.labels, form.offered = {**views.LABELS, name: naming}, views.OFFERED
        form.choices = {f"{_FORM}.{key}": each for key, each in move.choices().items()}
        paths = [*([name] if naming else []), *(path for path in form.paths(_FORM) if path != name)]
        parts = [path for path in paths if form.has_part(path)]
        # A preset has its name, and needs no more. Anything else is still to be filled in.
        custom = {path for path in parts if not self._draft.value(f"{path}.name")}
        figures = (
            fold(f"{path}-fold", "Figures", form.fields(*form.whole(path)), opened=path in custom) for path in parts
        )
        return [form.fields(*paths), list(figures)]
