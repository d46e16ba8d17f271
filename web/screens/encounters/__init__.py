"""The Encounters page: preparing fights, starting one with the party, and reading finished ones."""

from functools import partial
from itertools import count

from pyrules.common.characters import recast
from pyrules.contracts.saved import Encounter, Finished
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.fight import encounters, turns
from pyrules.records.kinds import CHARACTER, ENCOUNTER, FINISHED, RecordKind
from pyrules.rulesets import ruleset
from web.app.screen import SHEET_FORM, Sheet, command
from web.kit import recruits
from web.kit.collection import Collection, row
from web.kit.fights import fight_of, notify_with_undo, perform
from web.kit.wording import numbered
from web.screens.encounters.editor import EncounterEditor, FoeEditor
from web.ui import html as h
from web.ui.draft import Draft
from web.ui.phrases import summary
from web.ui.widgets import button, card, copy_button, sheet_foot

MAX_LINES_SHOWN = 2000
_MAX_FOES_NAMED = 4
_FIND = "find"


class EncountersScreen(Collection[Encounter]):
    key = "encounters"

    @property
    def kind(self) -> RecordKind[Encounter]:
        return ENCOUNTER

    def detail(self, record: Encounter) -> str:
        sheets, foes = self.session.records(CHARACTER), record.foes[:_MAX_FOES_NAMED]
        named = (numbered(foe, (sheets.get(foe.fighter.origin) or foe.fighter).name) for foe in foes)
        return summary(*named, record.foes[_MAX_FOES_NAMED:] and "…") or "No foes yet"

    def open_editor(self, record_id: str, start: Draft[Encounter] | None) -> EncounterEditor:
        editor = EncounterEditor(self.session, record_id, start)
        editor.open("Encounter", partial(self._sheet, editor))
        return editor

    @command
    def new(self) -> None:
        taken = {each.name for each in self.saved.all().values()}
        self.begin({"name": next(name for number in count(1) if (name := f"Encounter {number}") not in taken)})

    def view(self) -> h.Node:
        prepared, finished = self.saved.all(), self.session.records(FINISHED).all()
        latest_first = sorted(finished, key=lambda key: (finished[key].ended, key), reverse=True)

        def reader(key: str) -> h.Node:
            return row(_title(finished[key]), _when(finished[key]), "encounters.read", key)

        hint = "Prepare an evening's fights: the foes, where they stand, and your notes."
        return h.div(".columns")[
            card(
                "Prepared encounters",
                self.listing(prepared) if prepared else h.p(".note")[hint],
                button("New encounter", "encounters.new", look="" if prepared else "primary", symbol="add"),
                self.recently_deleted(FINISHED),
            ),
            card(
                "Finished fights",
                self.pager.view("finished", latest_first, reader)
                if finished
                else h.p(".note")["When a fight ends, its log is kept here."],
            ),
        ]

    def _sheet(self, editor: EncounterEditor) -> h.Node:
        key, has_no_foe = self.open_id, not editor.encounter.foes
        tools = h.div(".actions")[
            button("Add foes", "encounters.recruit", symbol="add"),
            button("Is it fair?", "simulation.encounter", key, symbol="advice", disabled=has_no_foe),
        ]
        can_send = bool(ruleset(editor.game).tables)
        return [
            editor.fields(tools),
            self.actions(can_send and button("Send", "exchange.send_encounter", key, symbol="share")),
            sheet_foot(
                self.done_button(look=""),
                button("Start", "encounters.start", key, look="primary", symbol="fight", disabled=has_no_foe),
            ),
        ]

    # Its foes.

    @command
    def recruit(self) -> None:
        if isinstance(editor := self.editor, EncounterEditor):
            self.session.open_sheet(Sheet("Add foes", partial(self._offers, editor)), keep=1)

    def _offers(self, editor: EncounterEditor) -> h.Node:
        foes = {key: each for key, each in editor.characters.all().items() if not each.is_in_party}
        so_far = summary(*map(numbered, editor.encounter.foes))
        return [
            recruits.offers(self.session, self.key, _FIND, self.queries.get(_FIND, ""), foes, "encounters.add"),
            list(recruits.starters(self.session, "encounters.add", only_foes=True)),
            sheet_foot(
                h.p(".note", aria_live="polite")[so_far or "Tap a foe again for one more."],
                button("Done", "app.close", look="primary wide"),
            ),
        ]

    @command
    def add(self, value: str) -> None:
        if isinstance(editor := self.editor, EncounterEditor) and (character := recruits.recruit(self.session, value)):
            editor.add_foe(recast(character, editor.rules.fighter, origin=recruits.saved_id(value)))

    @command
    def foe(self, place: str) -> None:
        if isinstance(editor := self.editor, EncounterEditor):
            FoeEditor(editor, int(place))

    @command
    def remove(self) -> None:
        if isinstance(editor := self.session.form_owner(f"{SHEET_FORM}foe"), FoeEditor):
            editor.remove()

    # Running it.

    @command
    def start(self, key: str) -> None:
        if (found := self.saved.get(key)) and (number := fight_of(self.session).scene.round):
            self.session.open_sheet(Sheet("A fight is going on", partial(_interrupting, key, found, number)), keep=1)
        else:
            self.take_over(key)

    @command
    def take_over(self, key: str) -> None:
        """Lay an encounter out, first ending any fight that is going on."""
        fight, found, sheets = fight_of(self.session), self.saved.get(key), self.session.records(CHARACTER)
        if not found or self.session.page != self.key:  # A late tap finds the page gone.
            return
        if not found.foes:
            raise ImpossibleError("Add a foe first.")
        encounter = encounters.with_sheet_ids(encounters.up_to_date(fight.rules, found, sheets.all()), sheets.all())
        self.saved.put(key, encounter)
        if fight.scene.round:
            perform(self.session, partial(turns.finish, fight.rules))
        replaces = any(not each.is_in_party for each in fight.fighters.values())
        perform(self.session, lambda state: encounters.lay_out(fight.rules, state, encounter, sheets.all(), key))
        self.session.show("fight")
        if replaces:
            notify_with_undo(self.session, "Its foes replace those who were lined up.")

    @command
    def notes(self) -> None:
        """Show the notes of the encounter that is being fought."""
        scene = fight_of(self.session).scene
        found = self.saved.get(scene.encounter)
        notes = (found.notes or "It has no notes.") if found else "This encounter is no longer saved."
        self.session.open_sheet(Sheet(scene.name or "Notes", lambda: h.p(".written")[notes]), keep=0)

    # Finished fights.

    @command
    def read(self, key: str) -> None:
        if fight := self.session.records(FINISHED).get(key):
            self.session.open_sheet(Sheet(_title(fight), partial(self._log, key, fight)), keep=0)

    def _log(self, key: str, fight: Finished) -> h.Node:
        lines = fight.log.splitlines()
        delete = button("Delete", "encounters.forget", key, look="danger", symbol="delete")
        can_rerun = self.saved.get(fight.encounter) is not None
        return [
            h.div(".row")[h.p(".note.grow")[_when(fight)], delete],
            h.div(".told")[[_line(line) for line in lines[:MAX_LINES_SHOWN] if line]],
            bool(lines[MAX_LINES_SHOWN:]) and h.p(".note")["It goes on. Copy it to read the rest."],
            sheet_foot(
                can_rerun and button("Run again", "encounters.start", fight.encounter, symbol="fight"),
                copy_button("Copy as text", f"{_title(fight)}\n{_when(fight)}\n\n{fight.log}\n", "primary"),
            ),
        ]

    @command
    def forget(self, key: str) -> None:
        self.delete_from(FINISHED, key)


def _title(fight: Encounter | Finished) -> str:
    return fight.name or "Unnamed fight"


def _when(fight: Finished) -> str:
    return summary(fight.ended.rpartition(":")[0], counted(fight.rounds, "round"))


def _line(line: str) -> h.Element:
    if line.startswith("- "):
        return h.p[line.removeprefix("- ")]
    return h.small[line.strip()] if line.startswith(" ") else h.h3[line]


def _interrupting(key: str, encounter: Encounter, round_number: int) -> h.Node:
    return [
        h.p[f"The present fight is in round {round_number}. To start {_title(encounter)}, it must end."],
        h.p(".note")["The party keeps its wounds, and the log is kept among the finished fights."],
        sheet_foot(
            button("Not now", "app.close"), button("End it and start", "encounters.take_over", key, look="primary")
        ),
    ]


SCREEN = EncountersScreen
