"""A whole fight on one screen."""

from typing import Any

import htpy as h

from pyrules.encounter import roster, strikes, turns
from pyrules.rulesets import ruleset
from web.app.screen import command
from web.screens.fight import lineup, page, sheets, turn
from web.screens.fight.actions import ActionCommands
from web.screens.fight.fighters import FighterCommands
from web.screens.fight.kept import inventory
from web.ui.nested import Nested

__all__ = ["SCREEN", "inventory"]

LOG_PAGE = 50


class FightScreen(FighterCommands, ActionCommands):
    _logged = LOG_PAGE
    _shows_all = False

    @property
    def keeps_awake(self) -> bool:
        return bool(self.fight.encounter.scene.round)

    def view(self) -> h.Node:
        fight, table = self.fight, self.fight.table()
        if not table.fighters:
            return page.welcome(fight)
        if owed := strikes.owed_strike(fight.rules, table):
            card = turn.triggered(self.session, fight.rules, table, owed)
        elif plan := self._current_plan(table):
            card = turn.own(self.session, fight.rules, table, plan)
        else:
            card = page.between_turns(table.scene.round)
        return page.under_way(self.session.game, fight, table, card, shows_all=self._shows_all)

    def edit(self, name: str, value: Any) -> None:
        plan = self._current_plan(self.fight.table())
        if self._asked and self._asked.edit(name, value):
            return
        if plan and name == turn.WEAPON:
            plan.take(plan.aim.armed_with(int(value) if value else None))
        elif draft := next((each for each in (self._batch, plan and plan.draft) if each and each.owns(name)), None):
            self.session.edit_draft(draft, name, value)
        elif self._scene and self._scene.owns(name):
            self.session.edit_draft(self._scene, name, value)
            if revised := self._scene.inner:
                self.fight.act(
                    lambda table: roster.overrule_scene(self.fight.rules, table, revised), subject=self._scene
                )
        elif self._editor:
            self._editor.edit(name, value)

    @command
    def example(self) -> None:
        self._do(roster.start_example, ruleset(self.session.game))

    @command
    def next(self) -> None:
        self._do(turns.next_turn)

    @command
    def give_turn(self, number: str) -> None:
        self._do(turns.give_turn, self._fighter(number))

    @command
    def finish(self) -> None:
        self._do(turns.finish)

    @command
    def clear(self) -> None:
        self._do(roster.remove_all)

    @command
    def undo(self) -> None:
        self.session.notify(f"Undone: {self.fight.undo().facts[0]}")
        self.enter()

    @command
    def redo(self) -> None:
        self.session.announcement = f"Redone: {self.fight.redo().facts[0]}"
        self.enter()

    @command
    def scene(self) -> None:
        draft = self._scene = Nested.holding("scene", self.fight.encounter.scene)
        self._sheet("This fight", lambda table: sheets.scene(self.session, self.fight.rules, table, draft))

    @command
    def show_all(self) -> None:
        self._shows_all = not self._shows_all

    @command
    def log(self) -> None:
        self._logged = LOG_PAGE
        self._sheet("Log", lambda _: lineup.log(self.fight.encounter.history(), self._logged))

    @command
    def earlier(self) -> None:
        self._logged *= 2


SCREEN = FightScreen
