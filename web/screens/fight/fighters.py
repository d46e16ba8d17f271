"""The commands that add, change and remove fighters."""

from typing import Any, cast

from pyrules.common.characters import recast
from pyrules.core.errors import ImpossibleError
from pyrules.encounter import roster
from pyrules.rulesets import ruleset
from web.app.screen import command
from web.screens.characters import listing
from web.screens.characters.editor import Editor
from web.screens.characters.saved import Saved
from web.screens.fight import sheets
from web.screens.fight.desk import KEY, Batch, Desk
from web.ui.nested import Nested


class FighterCommands(Desk):
    @command
    def recruit(self) -> None:
        self._sheet("Add fighters", lambda table: sheets.adding(self.session, table, self._batch))

    @command
    def add(self, value: str) -> None:
        character, batch = listing.find(sheets.recruits(self.session), value), self._batch.inner
        for cause in self._batch.errors.values():
            raise ImpossibleError(f"How many: {cause}.")
        if character and value == "calculator target":
            character = recast(character, self.fight.rules.fighter, cover=cast(Any, self.session.scenario).cover)
        if character:
            origin = value.removeprefix("saved ") if value.startswith("saved ") else ""
            self.fight.act(lambda table: roster.add(self.fight.rules, table, character, batch.copies, origin))
            self._batch = Nested.holding("batch", Batch())

    @command
    def open(self, number: str) -> None:
        fighter = self._fighter(number)
        editor = self._editor = Editor(self.session, KEY, fighter, self._overrule)
        self._sheet(fighter.name, lambda table: sheets.fighter(self.fight.rules, table, editor))

    def _overrule(self, revised: Any) -> None:
        self.fight.act(lambda table: roster.overrule(table, revised), subject=self._editor)

    @command
    def item(self, value: str) -> None:
        if self._editor:
            self._editor.item(value)

    @command
    def remove(self, number: str) -> None:
        self._do(roster.remove, self._fighter(number))

    @command
    def keep(self, number: str) -> None:
        """A fighter who came from a saved character, and still has its name, brings that one up to date."""
        fighter, saved = self._fighter(number), Saved(self.session.store, self.session.game)
        character = recast(fighter, ruleset(self.session.game).feature("character").Character)
        known = saved.all().get(fighter.origin)
        if known and known.name == fighter.name:
            saved.put(fighter.origin, character)
        elif character not in saved.all().values():
            saved.add(character)
        self.session.notify(f"Saved {fighter.name}, as they are now, among your characters.")
