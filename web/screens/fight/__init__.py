"""A whole fight on one screen: its commands, each of which hands its work to `pyrules.encounter` or a sheet."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import htpy as h

from pyrules.contracts.adviser import AdvisedMove
from pyrules.contracts.fight import BaseStrike, BaseTable, Fighter, Move, Scene
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError, PyrulesError
from pyrules.core.records import read_record
from pyrules.encounter import moves, roster, strikes, turns
from pyrules.encounter.encounter import PREFIX, Action
from pyrules.encounter.moves import Answers
from pyrules.encounter.stored import CHARACTERS
from web.app.screen import Screen, Sheet, command
from web.app.session import Session
from web.screens.advice import errand
from web.screens.attack import talents
from web.screens.characters.editor import Editor
from web.screens.fight import page, picking, sheets, turn
from web.screens.fight.asking import MoveRoll, MoveSheet
from web.screens.fight.attack_sheet import TARGET_OF, AttackSheet
from web.screens.fight.board import board
from web.screens.fight.plan import WEAPON, Plan, aim_for, best, scenario_of
from web.screens.fight.recruits import AddingSheet, save_as_character
from web.screens.fight.rolling import RollSheet
from web.screens.fight.saved import SavedFight, inventory
from web.ui.nested import NestedDraft

__all__ = ["SCREEN", "inventory"]

KEY = "fight"
LOG_PAGE = 50

Dice = TypeVar("Dice", bound=RollSheet)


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
        glance = table.scene.round > 0 and board(fight, table, plan.strike(table) if plan else None)
        return page.under_way(fight, table, [glance, card], shows_all=self._shows_all)

    def edit(self, name: str, value: object) -> None:
        fight, plan = self.fight, self._current_plan(self.fight.table())
        if isinstance(self._asked, MoveSheet) and self._asked.edit(name, value):
            return
        if name.startswith(TARGET_OF):
            self._attack().retarget(int(name.removeprefix(TARGET_OF)), fight.fighter(str(value)).id)
        elif plan and name == turn.ALSO:
            plan.reach(picking.read(value, fight.encounter.fighters))
        elif plan and (name == WEAPON or plan.draft.owns(name)):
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

    def _scenario(self) -> Scenario:
        table = self.fight.table()
        return scenario_of(self.fight.rules, table, self._strike(table))

    def attack(self) -> Scenario | None:
        table = self.fight.table()
        plan = self._current_plan(table)
        return self._scenario() if plan and plan.strike(table) else super().attack()

    @command
    def target(self, number: str) -> None:
        table = self.fight.table()
        if plan := self._current_plan(table):
            plan.turn_on(table, self.fight.fighter(number))

    @command
    def group(self, name: str) -> None:
        table = self.fight.table()
        if isinstance(self._asked, MoveSheet) and self.session.sheets:
            self._asked.pick_group(name)
        elif plan := self._current_plan(table):
            plan.cover(table, roster.groups(self.fight.rules, table).get(name, ()))

    @command
    def talent(self, value: str) -> None:
        side, _ = talents.switched(self.session, self._scenario(), value)
        if plan := self.fight.plan:
            plan.switch_talent(side, int(value.split()[1]))

    @command
    def advise(self) -> None:
        errand.consult(self.session, self._scenario())

    @command
    def best(self) -> None:
        table = self.fight.table()
        self._take(best(self.fight.rules, table, self._strike(table)))

    def receive(self, data: object) -> None:
        """Take the move that was chosen in Advice."""
        if isinstance(data, AdvisedMove):
            self._take(data)
            self.session.notify(f"From Advice: {data.label}.")

    def _take(self, move: AdvisedMove[Scenario] | None) -> None:
        table = self.fight.table()
        aim = move and aim_for(self.fight.rules, table, self._strike(table), move)
        if not (aim and self.fight.plan):
            raise ImpossibleError("This turn has no room left for that move.")
        self.fight.plan.take(aim)

    @command
    def strike(self, how: str) -> None:
        """Begin the attack: `TOGETHER`, `BY_HAND`, with that step of real dice, or else with the app's."""
        strike = self._strike(self.fight.table())
        sheet = self._roll(lambda: AttackSheet(self.fight, strike, together=how == turn.TOGETHER))
        # Two players each throw their own dice, and may pick in secret first.
        step = how or "roll" * (not strike.target.player)
        if sheet.is_single and not sheet.is_resumed and step not in ("", turn.BY_HAND):
            sheet.step(step)

    def _attack(self) -> AttackSheet:
        if isinstance(self._asked, AttackSheet):
            return self._asked
        raise ImpossibleError("That attack is over.")

    @command
    def reply(self, value: str) -> None:
        self._attack().reply(*value.split(maxsplit=1))

    @command
    def roll_all(self) -> None:
        self._attack().declare(rolls_all=True)

    @command
    def line(self, key: str) -> None:
        """Open one roll of a volley: the one with that key, or else the next that needs a player's dice."""
        sheet = self._attack()
        sheet.declare(rolls_all=False)
        if line := sheet.lines.get(key) or sheet.waiting:
            sheet.opened = line.key
            self.session.open_sheet(Sheet(line.title, sheet.line_view))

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
            case "interruption":
                return rules.interruptions(table)
            case _:
                return moves.harm(rules, table), *rules.scene_moves(table)

    @command
    def move(self, value: str) -> None:
        """Begin the move "<source> <fighter> <key>". A move on the whole scene starts with that fighter picked."""
        move, (source, number, _) = self._move(self.fight.table(), value), value.split(maxsplit=2)
        if move.asks:
            picked = (int(number),) if source == "scene" and int(number) else ()
            self._ask(MoveSheet(self.fight, value, move, picked))
        else:
            self._make(value, Answers())

    def _move(self, table: BaseTable, value: str) -> Move:
        source, number, key = value.split(maxsplit=2)
        return moves.find(self._offered(table, source, number), key)

    def _make(self, value: str, answers: Answers) -> None:
        """Make a move that has its picks and form, or ask for its dice."""
        fight, move = self.fight, self._move(self.fight.table(), value)

        def make(table: BaseTable, answers: Answers) -> None:
            # A move is bound to its table, so it is found again on the one that the action changes.
            moves.make(table, self._move(table, value), answers)

        self._notifies = value.startswith(("mishap", "scene")) or not fight.encounter.scene.round
        if roll := moves.roll_of(move, answers):
            self._roll(lambda: MoveRoll(fight, value, move, answers, roll, make))
        else:
            self._act(lambda table: make(table, answers), notify=self._notifies)

    @command
    def harm(self, number: str) -> None:
        self.move(f"scene {number or 0} harm")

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

    @command
    def dice(self, value: str) -> None:
        if isinstance(self._asked, RollSheet):
            self._asked.step(value)

    @command
    def confirm(self, last_step: str) -> None:
        asked = self._asked
        if isinstance(asked, MoveSheet):
            self._make(asked.value, asked.answers())
        elif asked:
            if last_step:
                asked.step(last_step)
                self.session.effects.clear()
            if not asked.is_ready:
                raise ImpossibleError("A player's dice are due: roll them, or enter the real ones.")
            is_attack = isinstance(asked, AttackSheet)
            self._act(asked.play, notify=self._notifies and not is_attack)
            self.fight.plan = None if is_attack else self.fight.plan

    @command
    def resume(self) -> None:
        """Open the saved roll. One that no longer fits the fight is dropped."""
        saved, table = self.fight.roll, self.fight.table()
        try:
            match saved and saved.purpose, self._current_plan(table):
                case {"aim": aim, "together": together}, Plan() as plan:
                    plan.take(read_record(type(plan.aim), aim))
                    self.strike(turn.TOGETHER if together else turn.BY_HAND)
                case {"move": str(value), "picked": list(picked), "form": figures}, _:
                    form = self._move(table, value).form
                    self._make(value, Answers(tuple(picked), form and read_record(type(form), figures)))
                case _:
                    self.fight.save_roll(None)
        except (PyrulesError, LookupError, ValueError, TypeError):
            self.fight.save_roll(None)

    def _follow_roll(self) -> None:
        """Note that the roll's sheet has been closed, or open the one that a reload has closed."""
        if self.session.sheets:
            return
        if isinstance(self._asked, RollSheet):
            self._asked.save(is_open=False)
        self._asked = None
        if (saved := self.fight.roll) and saved.is_open:
            self.resume()


SCREEN = FightScreen
