"""A whole fight on one screen. Its commands hand their work to `pyrules.fight` or a sheet."""

import htpy as h

from pyrules.contracts.adviser import AdvisedMove
from pyrules.contracts.fight import Fighter
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError, PyrulesError
from pyrules.core.records import read_record
from pyrules.fight import roster, turns
from pyrules.fight.moves import Answers
from web.app.screen import ANYWAY, Screen, Sheet, command
from web.app.session import Session
from web.kit.character_editor import CharacterEditor
from web.screens.fight import page, picking, sheets, turn
from web.screens.fight.acting import Acting
from web.screens.fight.asking import MoveSheet
from web.screens.fight.attack_commands import AttackCommands
from web.screens.fight.attack_sheet import AttackSheet
from web.screens.fight.board import board
from web.screens.fight.move_commands import MoveCommands
from web.screens.fight.plan import WEAPON, Plan
from web.screens.fight.recruits import AddingSheet, save_as_character
from web.screens.fight.rolling import RollSheet
from web.screens.fight.saved import SavedFight
from web.screens.fight.setting import Setting

KEY = "fight"
LOG_PAGE = 50


class FightScreen(Screen, parts=(AttackCommands, MoveCommands)):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._acting = Acting(session)
        self.parts = self._attacks, self._moves = AttackCommands(self._acting), MoveCommands(self._acting)
        self._logged, self._shows_all = LOG_PAGE, False
        self.enter()

    @property
    def fight(self) -> SavedFight:
        return self._acting.fight

    def enter(self) -> None:
        self._acting.asked = None
        self._adding: AddingSheet | None = None
        self._setting: Setting | None = None

    def reload(self) -> None:
        """A fighter's sheet stays open, as its editor follows them."""
        if self._acting.asked or (self.session.page == KEY and not any(each.editor for each in self.session.sheets)):
            self.session.close_sheets()
        self.enter()

    def attack(self) -> Scenario | None:
        return self._attacks.on_screen()

    def receive(self, data: object) -> None:
        """Take the move that was chosen in Advice."""
        if isinstance(data, AdvisedMove):
            self._attacks.take(data)
            self.session.notify(f"From Advice: {data.label}.")

    @property
    def keeps_awake(self) -> bool:
        return bool(self.fight.encounter.scene.round)

    def view(self) -> h.Node:
        fight, state = self.fight, self.fight.state()
        if not state.fighters:
            return page.welcome(fight)
        self.follow_roll()
        plan = self._acting.plan(state)
        if state.scene.round:
            card = turn.card(fight, state, plan) if plan else page.between_turns()
            top = [
                board(fight, state, plan.strike(state) if plan else None),
                page.badges(fight.views.in_play(state)),
                card,
            ]
        else:
            top = [self._scene().line_up()]
        return page.under_way(fight, state, top, shows_all=self._shows_all)

    def edit(self, name: str, value: object) -> None:
        fight, plan = self.fight, self._acting.plan(self.fight.state())
        if isinstance(self._acting.asked, MoveSheet | AttackSheet) and self._acting.asked.edit(name, value):
            return
        if plan and name == turn.ALSO:
            plan.reach(picking.read(value, fight.encounter.fighters))
        elif plan and (name == WEAPON or plan.draft.owns(name)):
            plan.edit(self.session, name, value)
        elif self._adding and self._adding.batch.owns(name):
            self.session.edit_draft(self._adding.batch, name, value)
        elif self._setting and self._setting.draft.owns(name):
            self._setting.edit(name, value)

    # The fight as a whole.

    @command
    def example(self) -> None:
        self._acting.act(lambda state: roster.start_example(self.fight.rules, state, self.fight.encounter.ruleset))

    @command
    def next(self) -> None:
        self._acting.act(lambda state: turns.next_turn(self.fight.rules, state))

    @command
    def give_turn(self, number: str) -> None:
        self._acting.act(lambda state: turns.give_turn(self.fight.rules, state, self.fight.fighter(number)))

    @command
    def finish(self) -> None:
        self._acting.act(lambda state: turns.finish(self.fight.rules, state), notify=True)

    @command
    def clear(self) -> None:
        self._acting.act(lambda state: roster.remove_all(self.fight.rules, state), notify=True)

    @command
    def undo(self, value: str) -> None:
        self.session.notify(f"Undone: {self.fight.undo(overwrite=value.startswith(ANYWAY)).facts[0]}")
        self._acting.close_sheets()

    @command
    def redo(self, value: str) -> None:
        self.session.notify(f"Redone: {self.fight.redo(overwrite=value.startswith(ANYWAY)).facts[0]}")
        self._acting.close_sheets()

    @command
    def scene(self) -> None:
        self.session.open_sheet(Sheet("This fight", self._scene().sheet))

    def _scene(self) -> Setting:
        self._setting = self._setting or Setting(self.fight)
        return self._setting

    @command
    def show_all(self) -> None:
        self._shows_all = not self._shows_all

    @command
    def log(self) -> None:
        self._logged = LOG_PAGE
        self.session.open_sheet(Sheet("Log", lambda: sheets.log(self.fight.encounter, self._logged)))

    @command
    def earlier(self) -> None:
        self._logged *= 2

    # Adding, changing and removing fighters.

    @command
    def recruit(self) -> None:
        self._adding = AddingSheet(self.fight)
        self.session.open_sheet(Sheet("Add fighters", self._adding.view))

    @command
    def add(self, value: str) -> None:
        (self._adding if self._adding and self.session.page == KEY else AddingSheet(self.fight)).add(value)

    @command
    def open(self, number: str) -> None:
        fighter = self.fight.fighter(number)

        def overrule(revised: Fighter) -> None:
            self.fight.act(lambda state: roster.overrule(state, revised), subject=editor)

        editor = CharacterEditor(
            self.session, "fighter", lambda: self.fight.encounter.fighters.get(fighter.id), overrule
        )
        editor.open(fighter.name, lambda: sheets.fighter(self.fight, fighter.id, editor))

    @command
    def remove(self, number: str) -> None:
        self._acting.act(lambda state: roster.remove(self.fight.rules, state, self.fight.fighter(number)), notify=True)

    @command
    def keep(self, number: str) -> None:
        save_as_character(self.fight, self.fight.fighter(number))

    # The sheets that ask what an attack or a move needs.

    @command
    def dice(self, value: str) -> None:
        if isinstance(self._acting.asked, RollSheet):
            self._acting.asked.step(value)

    @command
    def confirm(self, last_step: str) -> None:
        asked = self._acting.asked
        if isinstance(asked, MoveSheet):
            self._moves.begin(asked.value, asked.answers())
        elif asked:
            if last_step:
                asked.step(last_step)
                self.session.effects.clear()
            if not asked.is_ready:
                raise ImpossibleError("A player's dice are due: roll them, or enter the real ones.")
            is_attack = isinstance(asked, AttackSheet)
            self._acting.act(asked.play, notify=self._acting.notifies and not is_attack)
            self.fight.plan = None if is_attack else self.fight.plan

    @command
    def resume(self) -> None:
        """Open the saved roll. One that no longer fits the fight is dropped."""
        saved, state = self.fight.roll, self.fight.state()
        try:
            match saved and saved.purpose, self._acting.plan(state):
                case {"aim": aim, "together": together}, Plan() as plan:
                    plan.take(read_record(type(plan.aim), aim))
                    self._attacks.strike(turn.TOGETHER if together else turn.BY_HAND)
                case {"move": str(value), "picked": list(picked), "form": figures}, _:
                    form = self._moves.find(state, value).form
                    self._moves.begin(value, Answers(tuple(picked), form and read_record(type(form), figures)))
                case _:
                    self.fight.save_roll(None)
        except (PyrulesError, LookupError, ValueError, TypeError):
            self.fight.save_roll(None)

    def follow_roll(self) -> None:
        """Note that the roll's sheet has been closed, or open the one that a reload has closed."""
        if self.session.sheets:
            return
        if isinstance(self._acting.asked, RollSheet):
            self._acting.asked.put_aside()
        self._acting.asked = self._adding = None
        if (saved := self.fight.roll) and saved.is_open:
            self.resume()


SCREEN = FightScreen
