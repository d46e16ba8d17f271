"""A whole fight on one screen: its commands, each of which hands its work to `pyrules.encounter` or a sheet."""

from collections.abc import Iterable

import htpy as h

from pyrules.contracts.fight import BaseStrike, BaseTable, Fighter, Move, Scene, npcs
from pyrules.core.errors import ImpossibleError, PyrulesError
from pyrules.core.records import read_record, write_record
from pyrules.encounter import moves, roster, strikes, turns
from pyrules.encounter.encounter import PREFIX, Action
from pyrules.encounter.moves import Answers
from pyrules.encounter.stored import CHARACTERS
from web.app.screen import Screen, Sheet, command
from web.app.session import Session
from web.screens.characters.editor import Editor
from web.screens.fight import page, sheets, turn
from web.screens.fight.asking import MoveSheet, RollSheet
from web.screens.fight.plan import WEAPON, Plan
from web.screens.fight.recruits import AddingSheet, save_as_character
from web.screens.fight.saved import SavedFight, inventory
from web.ui.nested import NestedDraft

__all__ = ["SCREEN", "inventory"]

KEY = "fight"
LOG_PAGE = 50


class FightScreen(Screen):
    records = (PREFIX, CHARACTERS)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._fights: dict[str, SavedFight] = {}
        self._logged, self._shows_all, self._notifies = LOG_PAGE, False, False
        self.enter()

    def enter(self) -> None:
        self._adding: AddingSheet | None = None
        self._editor: Editor | None = None
        self._scene: NestedDraft[Scene] | None = None
        self._asked: MoveSheet | RollSheet | None = None

    def _return(self) -> None:
        self.enter()
        self.session.sheets.clear()

    def reload(self) -> None:
        self._fights.clear()
        self.enter()
        if self.session.page == KEY:
            self.session.sheets.clear()

    @property
    def fight(self) -> SavedFight:
        if self.session.game not in self._fights:
            self._fights[self.session.game] = SavedFight(self.session)
        return self._fights[self.session.game]

    @property
    def keeps_awake(self) -> bool:
        return bool(self.fight.encounter.scene.round)

    def view(self) -> h.Node:
        fight, table = self.fight, self.fight.table()
        if not table.fighters:
            return page.welcome(fight)
        self._follow_roll()
        plan = self._current_plan(table)
        card = turn.card(fight, table, plan) if plan else page.between_turns(table.scene.round)
        return page.under_way(fight, table, card, shows_all=self._shows_all)

    def edit(self, name: str, value: object) -> None:
        fight, plan = self.fight, self._current_plan(self.fight.table())
        if isinstance(self._asked, MoveSheet) and self._asked.edit(name, value):
            return
        if plan and (name == WEAPON or plan.draft.owns(name)):
            plan.edit(self.session, name, value)
        elif self._adding and self._adding.batch.owns(name):
            self.session.edit_draft(self._adding.batch, name, value)
        elif self._scene and self._scene.owns(name):
            self.session.edit_draft(self._scene, name, value)
            if revised := self._scene.inner:
                entry = fight.act(lambda table: roster.overrule_scene(fight.rules, table, revised), subject=self._scene)
                if entry and entry.facts[1:]:
                    self.session.notify(page.in_brief(entry), "Undo", "fight.undo")
        elif self._editor:
            self._editor.edit(name, value)

    def _act(self, action: Action, *, notify: bool = False) -> None:
        """Carry out an action, and return to the fight. One that the turn's card would not show needs `notify`."""
        entry = self.fight.act(action)
        self._return()
        if entry and notify:
            self.session.notify(page.in_brief(entry), "Undo", "fight.undo")

    # The fight as a whole.

    @command
    def example(self) -> None:
        self._act(lambda table: roster.start_example(self.fight.rules, table, self.fight.encounter.ruleset))

    @command
    def next(self) -> None:
        self._act(lambda table: turns.next_turn(self.fight.rules, table))

    @command
    def give_turn(self, number: str) -> None:
        self._act(lambda table: turns.give_turn(self.fight.rules, table, self.fight.fighter(number)))

    @command
    def finish(self) -> None:
        self._act(lambda table: turns.finish(self.fight.rules, table), notify=True)

    @command
    def clear(self) -> None:
        self._act(lambda table: roster.remove_all(self.fight.rules, table), notify=True)

    @command
    def undo(self) -> None:
        self.session.notify(f"Undone: {self.fight.undo().facts[0]}")
        self._return()

    @command
    def redo(self) -> None:
        self.session.notify(f"Redone: {self.fight.redo().facts[0]}")
        self._return()

    @command
    def scene(self) -> None:
        draft = self._scene = NestedDraft.holding("scene", self.fight.encounter.scene)
        self.session.open_sheet(Sheet("This fight", lambda: sheets.scene(self.fight, draft)))

    @command
    def show_all(self) -> None:
        self._shows_all = not self._shows_all

    @command
    def log(self) -> None:
        self._logged = LOG_PAGE
        self.session.open_sheet(Sheet("Log", lambda: sheets.log(self.fight.encounter.history(), self._logged)))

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
        editor = self._editor = Editor(self.session, KEY, fighter, self._overrule)
        self.session.open_sheet(Sheet(fighter.name, lambda: sheets.fighter(self.fight, fighter.id, editor)))

    def _overrule(self, revised: Fighter) -> None:
        self.fight.act(lambda table: roster.overrule(table, revised), subject=self._editor)

    @command
    def item(self, value: str) -> None:
        if self._editor:
            self._editor.item(value)

    @command
    def remove(self, number: str) -> None:
        self._act(lambda table: roster.remove(self.fight.rules, table, self.fight.fighter(number)), notify=True)

    @command
    def keep(self, number: str) -> None:
        save_as_character(self.fight, self.fight.fighter(number))

    # Attacks.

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

    @command
    def targets(self) -> None:
        fight, table = self.fight, self.fight.table()
        rows = page.rows(fight, table, strikes.targets(fight.rules, table, fight.fighter("")), "fight.target")
        self.session.open_sheet(Sheet("Target", lambda: rows))

    @command
    def target(self, number: str) -> None:
        if plan := self._current_plan(self.fight.table()):
            plan.take(plan.aim.turned_on(self.fight.fighter(number).id))
        self.session.sheets.clear()

    @command
    def attack(self) -> None:
        rules, table = self.fight.rules, self.fight.table()
        strike = self._strike(table)

        def play(table: BaseTable, answers: Answers) -> None:
            strikes.play(rules, table, strike, answers.roll)

        automatic = npcs(strike.attacker, strike.target)
        sheet = RollSheet(self.fight, write_record(strike.aim), rules.roll(table, strike), automatic, play)
        self._ask(f"{strike.attacker.name} attacks {strike.target.name}", sheet)

    @command
    def hold(self) -> None:
        if strike := strikes.owed_strike(self.fight.rules, self.fight.table()):
            self._act(lambda table: strikes.hold_fire(table, strike))

    # Other moves, and the sheets that ask what an attack or a move needs.

    @command
    def moves(self, number: str) -> None:
        fighter = self.fight.fighter(number)
        self.session.open_sheet(Sheet(f"{fighter.name}: other actions", lambda: sheets.moves(self.fight, fighter)))

    def _offered(self, table: BaseTable, source: str, number: str) -> Iterable[Move]:
        rules = self.fight.rules
        match source:
            case "own":
                return rules.moves(table, self.fight.fighter(number))
            case "mishap":
                return rules.mishaps(table, self.fight.fighter(number))
            case "remedy":
                return strikes.remedies(rules, table, self._strike(table))
            case _:
                return moves.harm(rules, table), *rules.scene_moves(table)

    @command
    def move(self, value: str) -> None:
        """Begin the move "<source> <fighter> <key>". A move on the whole scene starts with that fighter picked."""
        source, number, key = value.split(maxsplit=2)

        def make(table: BaseTable, answers: Answers) -> None:
            # A move is bound to its table, so it is found again on the one that the action changes.
            moves.make(table, moves.find(self._offered(table, source, number), key), answers)

        move = moves.find(self._offered(self.fight.table(), source, number), key)
        is_out_of_turn = source in ("mishap", "scene") or not self.fight.encounter.scene.round
        if not move.asks and (roll := moves.roll_of(move, Answers())):
            self._ask(move.label, RollSheet(self.fight, value, roll, move.automatic, make), notify=is_out_of_turn)
        elif move.asks:
            picked = (int(number),) if source == "scene" and int(number) else ()
            self._ask(move.label, MoveSheet(self.fight, move, make, picked), notify=is_out_of_turn)
        else:
            self._act(lambda table: make(table, Answers()), notify=is_out_of_turn)

    @command
    def harm(self, number: str) -> None:
        self.move(f"scene {number or 0} harm")

    def _ask(self, title: str, asked: MoveSheet | RollSheet, *, notify: bool = False) -> None:
        """Open a sheet that `confirm` carries out, in place of any other such."""
        if before := self._asked:
            self.session.sheets[:] = [each for each in self.session.sheets if each.view != before.view]
        self._asked, self._notifies = asked, notify
        self.session.open_sheet(Sheet(title, asked.view))

    @command
    def dice(self, value: str) -> None:
        if isinstance(self._asked, RollSheet):
            self._asked.step(value)

    @command
    def confirm(self) -> None:
        if asked := self._asked:
            self._act(asked.action(), notify=self._notifies)
            if isinstance(asked, RollSheet) and isinstance(asked.purpose, dict):
                self.fight.plan = None

    def _follow_roll(self) -> None:
        """Note that the roll's sheet has been closed, or open the one that a reload has closed."""
        if self.session.sheets:
            return
        if isinstance(self._asked, RollSheet):
            self._asked.save(is_open=False)
            self._asked = None
        elif (saved := self.fight.roll) and saved.is_open:
            try:
                if isinstance(saved.purpose, str):
                    self.move(saved.purpose)
                elif plan := self._current_plan(self.fight.table()):
                    plan.take(read_record(type(plan.aim), saved.purpose))
                    self.attack()
            except (PyrulesError, ValueError):
                self.fight.save_roll(None)


SCREEN = FightScreen
