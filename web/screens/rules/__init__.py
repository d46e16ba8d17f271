"""The rules reference: a searchable page, and one rule as a sheet over whatever led to it."""

import htpy as h

from pyrules.common.search import entries_of, search
from pyrules.contracts.reference import Entry
from pyrules.rulesets import TITLES, ruleset
from web.app.screen import Screen, Sheet, command
from web.app.session import Session
from web.screens.rules import views
from web.ui.controls import Control, text_field
from web.ui.widgets import button, card

_SEARCH = Control("rules", "query", "Search")


def _rule(address: str) -> tuple[str, Entry]:
    game, _, rule = address.partition("/")
    return game, entries_of(ruleset(game).reference().CHAPTERS)[rule]


class RulesScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._query = ""
        # The element that takes the focus when the screen next opens, in place of the search field.
        self._destination = ""

    def enter(self) -> None:
        self.session.focus(self._destination or _SEARCH.id)
        self._destination = ""

    @command
    def show(self, address: str) -> None:
        """Open one rule as a sheet. `address` is "<game>/<rule id>"."""
        game, entry = _rule(address)
        onward = button(f"All of {TITLES[game]}'s rules", "rules.browse", address, symbol="book")
        self.session.open_sheet(Sheet(entry.title, lambda: [views.passages(entry), onward]))

    @command
    def browse(self, address: str) -> None:
        game, entry = _rule(address)
        self._query, self._destination = "", views.element_id(game, entry)
        self.session.calculator.switch_game(game)
        self.session.show("rules")

    def edit(self, name: str, value: object) -> None:
        self._query = str(value)
        if self._query.strip():
            self.session.announcement = views.count(self._found(self.session.game))

    def view(self) -> h.Node:
        game = self.session.game
        field = text_field(_SEARCH, self._query, placeholder="A rule, weapon or injury")
        title, form = f"{TITLES[game]} rules", h.form(data_edit="rules", role="search")[field]
        if self._query.strip():
            return card(title, form), self._results(game)
        reference = ruleset(game).reference()
        return card(title, form, views.key(reference.SOURCES)), views.contents(game, reference.CHAPTERS)

    def _found(self, game: str) -> list[Entry]:
        return search(ruleset(game).reference().CHAPTERS, self._query)

    def _results(self, game: str) -> h.Node:
        found = self._found(game)
        elsewhere = (
            button(f"{views.count(there)} in {title}", "app.game", other, look="quiet")
            for other, title in TITLES.items()
            if other != game and ruleset(other).reference and (there := self._found(other))
        )
        return [
            h.div(".row")[h.p(".note.grow")[views.count(found)], elsewhere],
            [views.result(game, entry, whole=entry == _rule(f"{game}/{entry.id}")[1]) for entry in found],
        ]


SCREEN = RulesScreen
