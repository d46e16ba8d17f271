"""The commands for what fighters do: attacks, other moves, and the rolls that they need."""

from collections.abc import Iterable
from functools import partial

import htpy as h

from pyrules.contracts.fight import Move, Strike, names, npcs
from pyrules.core.errors import ImpossibleError
from pyrules.encounter import roster, strikes, turns
from pyrules.encounter.encounter import Action
from pyrules.encounter.turns import AnyTable
from web.app.screen import Sheet, command
from web.screens.fight import lineup, sheets
from web.screens.fight.asking import ROLL_COMMAND, Question, Throw
from web.screens.fight.desk import Desk
from web.screens.roll.panel import Panel


class ActionCommands(Desk):
    def _strike(self, table: AnyTable) -> Strike:
        plan = self._current_plan(table)
        strike = strikes.owed_strike(self.fight.rules, table) or (plan.strike(table) if plan else None)
        if strike is None:
            raise ImpossibleError("There is nobody to attack.")
        return strike

    @command
    def targets(self) -> None:
        rules, attacker = self.fight.rules, self._fighter("")

        def view(table: AnyTable) -> h.Node:
            return lineup.rows(self.session.game, rules, table, strikes.targets(rules, table, attacker), "fight.target")

        self._sheet("Target", view)

    @command
    def target(self, number: str) -> None:
        if plan := self._current_plan(self.fight.table()):
            plan.take(plan.aim.turned_on(self._fighter(number).id))
        self._return()

    @command
    def attack(self) -> None:
        table = self.fight.table()
        strike = self._strike(table)
        automatic = npcs(strike.attacker, strike.target)
        game, rules = self.fight.encounter.ruleset, self.fight.rules
        roll = rules.roll(table, strike)
        panel = Panel(game.key, roll, prefix=ROLL_COMMAND, random=self.session.random, automatic=automatic)

        def action(result: object, steps: Iterable[object]) -> Action:
            return lambda table: strikes.carry_out(rules, table, strike, result, steps)

        title = f"{strike.attacker.name} attacks {strike.target.name}"
        self._ask(title, Throw(panel, action, self.fight.rehearse, self._apply))

    def _apply(self, attack: Action) -> None:
        self._act(attack)
        self._plan = None

    @command
    def hold(self) -> None:
        if strike := strikes.owed_strike(self.fight.rules, self.fight.table()):
            self.fight.act(lambda table: strikes.hold_fire(table, strike))

    @command
    def moves(self, number: str) -> None:
        fighter = self._fighter(number)
        self._sheet(f"{fighter.name}: other actions", lambda table: sheets.moves(self.fight.rules, table, fighter))

    def _move(self, table: AnyTable, value: str) -> Move:
        """A move is bound to its table, so it is found again on the one that the action changes."""
        rules, (source, number, place) = self.fight.rules, value.split()
        if source == "scene":
            offered = list(rules.scene_moves(table))
        elif source == "remedy":
            offered = list(strikes.remedies(rules, table, self._strike(table)))
        else:
            offered = list((rules.moves if source == "own" else rules.mishaps)(table, self._fighter(number)))
        if int(place) >= len(offered):
            raise ImpossibleError("That can no longer be done.")
        return offered[int(place)]

    @command
    def move(self, value: str) -> None:
        def action(*answers: object, steps: Iterable[object] = ()) -> Action:
            def make(table: AnyTable) -> None:
                table.show_working(*steps)
                self._move(table, value).do(*answers)

            return make

        def rolled(result: object, steps: Iterable[object]) -> Action:
            return action(result, steps=steps)

        move, session = self._move(self.fight.table(), value), self.session
        if move.roll:
            panel = Panel(session.game, move.roll, prefix=ROLL_COMMAND, random=session.random, automatic=move.automatic)
            self._ask(move.label, Throw(panel, rolled, self.fight.rehearse, self._act))
        elif move.form or move.among is not None:
            self._ask(move.label, Question(session, move, lambda *answers: self._act(action(*answers))))
        else:
            self._act(action())

    @command
    def harm(self, number: str) -> None:
        everyone = names(turns.order(self.fight.rules, self.fight.table()))
        move = Move("Deal harm", partial(self._do, roster.deal_harm), "", everyone, True, self.fight.rules.harm)
        self._ask(move.label, Question(self.session, move, move.do, picked=(int(number),) if number else ()))

    def _ask(self, title: str, asked: Question | Throw) -> None:
        self._asked = asked
        self.session.open_sheet(Sheet(title, asked.view))

    @command
    def dice(self, value: str) -> None:
        if isinstance(self._asked, Throw):
            self._asked.step(value)
            self.session.announcement = self._asked.panel.announcement

    @command
    def confirm(self) -> None:
        if self._asked:
            self._asked.confirm()
