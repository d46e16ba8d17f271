"""The rules reference: a searchable page, one rule as a sheet over whatever led to it, and the links to both."""

from collections.abc import Sequence

from pyrules.common.search import entries_of, search
from pyrules.contracts.reference import Entry
from pyrules.core.facts import counted
from pyrules.links import link_to_rule
from pyrules.rulesets import TITLES, ruleset
from web.app.calculator import Visitor
from web.app.pages import pages_of
from web.app.screen import Screen, Sheet, command
from web.app.session import Session
from web.ui import html as h
from web.ui.controls import Control, text_field
from web.ui.passages import CHANGED, key, passages, plain_text
from web.ui.rulebook import Rulebook, rulebook
from web.ui.sharing import link_panel
from web.ui.widgets import button, card, copy_button, fold, list_button

_SEARCH = Control("rules", "query", "Search")


class RulesScreen(Screen):
    """A rule's address, in its commands, is "<game>/<rule id>"."""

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

    def _book(self, game: str) -> Rulebook:
        scenario = visitor.draft.last_good if (visitor := self._visitor) and visitor.game == game else None
        rulings = scenario.rulings if scenario else self.session.calculator.rulings(game)
        return rulebook(game, rulings, self.session.calculator.edition_of(game).notes)

    def _rule(self, address: str) -> tuple[Rulebook, Entry]:
        game, _, rule = address.partition("/")
        book = self._book(game)
        return book, entries_of(book.chapters)[rule]

    def receive(self, data: object) -> None:
        """Open the rule whose id a link holds. A link to the whole rulebook holds none."""
        if data in entries_of(self._book(self.session.game).chapters):
            self.show(f"{self.session.game}/{data}")
        elif data:
            self.session.notify("The link names a rule that is not here. Try searching for it.")

    @command
    def show(self, address: str) -> None:
        """Open one rule as a sheet."""
        book, entry = self._rule(address)
        onward = button(f"All of {TITLES[book.game]}'s rules", "rules.browse", address, symbol="book")
        actions = h.div(".actions")[onward, button("Share", "rules.share", address, symbol="share")]
        self.session.open_sheet(Sheet(entry.title, lambda: [passages(*self._rule(address)), actions]))

    @command
    def browse(self, address: str) -> None:
        """Go to a rule's place in the rulebook."""
        book, entry = self._rule(address)
        self._query, self._destination = "", _element_id(book.game, entry)
        self.session.calculator.switch_game(book.game)
        self.session.show("rules")

    @command
    def share(self, address: str) -> None:
        """Offer one rule's link, and its text for a chat."""
        book, entry = self._rule(address)
        link = link_to_rule(book.game, entry.id, self.session.base)
        caveat = "The link shows this rule with the reader's own house rules. The text for a chat has the figures here."
        panel: h.Node = [
            link_panel(link),
            copy_button("Copy for chat", plain_text(entry)),
            entry.id in book.changes and h.p(".note")[caveat],
        ]
        self.session.open_sheet(Sheet(f"Share: {entry.title}", lambda: panel))

    @command
    def share_page(self, open_folds: str) -> None:
        """Share the one rule that is unfolded or found. With none or several, share the rulebook and offer each."""
        game = self.session.game
        rules = entries_of(self._book(game).chapters).values()
        unfolded = [entry for entry in rules if _element_id(game, entry) in open_folds.split()]
        on_screen = self._found(game) if self._query.strip() else unfolded
        if len(on_screen) == 1:
            self.share(f"{game}/{on_screen[0].id}")
            return
        rows = [list_button(entry.title, "", "rules.share", f"{game}/{entry.id}", "share") for entry in on_screen]
        panel: h.Node = [
            bool(rows) and [h.h3["One rule"], h.div(".list")[rows], h.h3["The whole rulebook"]],
            link_panel(link_to_rule(game, "", self.session.base)),
        ]
        self.session.open_sheet(Sheet(f"Share {TITLES[game]}'s rules", lambda: panel))

    def edit(self, name: str, value: object) -> None:
        self._query = str(value)
        if self._query.strip():
            self.session.announcement = _count(self._found(self.session.game))

    def view(self) -> h.Node:
        game, book = self.session.game, self._book(self.session.game)
        field = text_field(_SEARCH, self._query, placeholder="A rule, weapon or injury")
        title, form = f"{self.session.title} rules", h.form(data_edit="rules", role="search")[field]
        printing = "printing" in pages_of(game) and button(
            "Print", "printing.choose", "rules", look="quiet", symbol="print"
        )
        heading = h.div(".row")[h.h2[title], printing]
        if self._query.strip():
            return card(None, heading, form), self._results(book)
        marks = key(ruleset(game).reference().SOURCES, self._changers() if book.changes else "")
        return card(None, heading, form, marks), _contents(book)

    def _changers(self) -> str:
        """Return in words whose figures stand in place of the source's."""
        if self._visitor:
            return "the attack on screen"
        calculator, game = self.session.calculator, self.session.game
        usual = calculator.usual_rulings(game)
        changers = {"this edition": usual != type(usual)(), "your table": calculator.rulings(game) != usual}
        return " or ".join(who for who, has_changed in changers.items() if has_changed)

    def _found(self, game: str) -> list[Entry]:
        return search(self._book(game).chapters, self._query)

    def _results(self, book: Rulebook) -> h.Node:
        found = self._found(book.game)
        elsewhere = (
            button(f"{_count(there)} in {TITLES[other]}", "app.game", other, look="quiet")
            for other in self.session.calculator.games
            if other != book.game and ruleset(other).reference and (there := self._found(other))
        )
        return [h.div(".row")[h.p(".note.grow")[_count(found)], elsewhere], [_result(book, entry) for entry in found]]


def _element_id(game: str, entry: Entry) -> str:
    return f"rule-{game}-{entry.id}"


def _count(found: Sequence[Entry]) -> str:
    return counted(len(found), "match", "matches") if found else "No rule mentions that"


def _share_button(book: Rulebook, entry: Entry) -> h.Element:
    return button("Share this rule", "rules.share", f"{book.game}/{entry.id}", look="quiet share-rule", symbol="share")


def _contents(book: Rulebook) -> h.Node:
    def folded(entry: Entry) -> h.Element:
        title = entry.title, entry.id in book.changes and CHANGED
        return fold(_element_id(book.game, entry), title, passages(book, entry), _share_button(book, entry))

    return h.div(".columns")[
        (h.section(".card.stack.chapter")[h.h3[title], [*map(folded, entries)]] for title, entries in book.chapters)
    ]


def _result(book: Rulebook, entry: Entry) -> h.Element:
    is_whole = entry == entries_of(book.chapters)[entry.id]
    rest = not is_whole and button("In full", "rules.show", f"{book.game}/{entry.id}", look="quiet")
    heading = h.div(".row")[h.h3(".grow")[entry.title], rest]
    return card(None, heading, passages(book, entry), is_whole and _share_button(book, entry))


SCREEN = RulesScreen
