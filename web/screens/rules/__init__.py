"""The rules reference: a searchable page, and one rule as a sheet over whatever led to it."""

import htpy as h

from pyrules.common.search import entries_of, search
from pyrules.contracts.reference import Entry
from pyrules.rulesets import TITLES, ruleset
from web.app.calculator import Visitor
from web.app.screen import Screen, Sheet, command
from web.app.session import Session
from web.screens.rules import views
from web.screens.rules.edition import Edition, edition
from web.ui.controls import Control, text_field
from web.ui.widgets import button, card

_SEARCH = Control("rules", "query", "Search")


class RulesScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._query = ""
        # The element that takes the focus when the screen next opens, in place of the search field.
        self._destination = ""
        # The visiting attack that led to this page, whose rulings it follows.
        self._led_by: Visitor | None = None

    def enter(self) -> None:
        self.session.focus(self._destination or _SEARCH.id)
        self._destination, self._led_by = "", self._visitor

    @property
    def _visitor(self) -> Visitor | None:
        is_reading_on = self.session.page == "rules" and self._led_by == self.session.calculator.visitor
        return self._led_by if is_reading_on else self.session.visitor

    def _edition(self, game: str) -> Edition:
        scenario = visitor.draft.last_good if (visitor := self._visitor) and visitor.game == game else None
        return edition(game, scenario.rulings if scenario else self.session.calculator.rulings(game))

    def _rule(self, address: str) -> tuple[Edition, Entry]:
        game, _, rule = address.partition("/")
        book = self._edition(game)
        return book, entries_of(book.chapters)[rule]

    @command
    def show(self, address: str) -> None:
        """Open one rule as a sheet. `address` is "<game>/<rule id>"."""
        book, entry = self._rule(address)
        onward = button(f"All of {TITLES[book.game]}'s rules", "rules.browse", address, symbol="book")
        self.session.open_sheet(Sheet(entry.title, lambda: [views.passages(*self._rule(address)), onward]))

    @command
    def browse(self, address: str) -> None:
        book, entry = self._rule(address)
        self._query, self._destination = "", views.element_id(book.game, entry)
        self.session.calculator.switch_game(book.game)
        self.session.show("rules")

    def edit(self, name: str, value: object) -> None:
        self._query = str(value)
        if self._query.strip():
            self.session.announcement = views.count(self._found(self.session.game))

    def view(self) -> h.Node:
        game, book = self.session.game, self._edition(self.session.game)
        field = text_field(_SEARCH, self._query, placeholder="A rule, weapon or injury")
        title, form = f"{TITLES[game]} rules", h.form(data_edit="rules", role="search")[field]
        if self._query.strip():
            return card(title, form), self._results(book)
        changer = bool(book.changes) and ("the attack on screen" if self._visitor else "your table")
        return card(title, form, views.key(ruleset(game).reference().SOURCES, changer or "")), views.contents(book)

    def _found(self, game: str) -> list[Entry]:
        return search(self._edition(game).chapters, self._query)

    def _results(self, book: Edition) -> h.Node:
        found = self._found(book.game)
        elsewhere = (
            button(f"{views.count(there)} in {title}", "app.game", other, look="quiet")
            for other, title in TITLES.items()
            if other != book.game and ruleset(other).reference and (there := self._found(other))
        )
        return [
            h.div(".row")[h.p(".note.grow")[views.count(found)], elsewhere],
            [views.result(book, entry) for entry in found],
        ]


SCREEN = RulesScreen
