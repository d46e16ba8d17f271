"""The Print page. It shows what will be on paper, and the browser's own printing does the rest."""

from pyrules.core.records import Record
from pyrules.exchange.sets import sendable
from pyrules.records.kinds import CHARACTER, Address, gear_kinds, gear_parts
from pyrules.records.parcels import Item, id_from_name
from web.app.screen import Screen, command
from web.app.session import Session
from web.kit.pager import Pager
from web.kit.ticks import Ticks
from web.screens.printing import cards, pages
from web.ui import html as h
from web.ui.icons import icon
from web.ui.rulebook import rulebook
from web.ui.widgets import card, fold, switch

KEY = "printing"
MAX_CARDS = 60
_CHOICES = {"sheet": "Cheat sheet", "cards": "Cards", "rules": "All the rules"}


class PrintingScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._choice = "sheet"
        #: The cards that the user has ticked or unticked. Until then, only the party's are ticked.
        self._ticks: dict[str, bool] = {}
        self._pager = Pager("printing.more")

    @command
    def choose(self, choice: str) -> None:
        """Go to the page, with the cheat sheet, the cards or the rules on show."""
        self._choice = choice
        self.session.show(KEY)

    @command
    def more(self, heading: str) -> None:
        self._pager.lengthen(heading)

    def edit(self, name: str, value: object) -> None:
        self._ticks |= dict.fromkeys(self._list(self._subjects()).keys_of(name), bool(value))

    def view(self) -> h.Node:
        session = self.session
        rulings = session.calculator.rulings(session.game)
        book = rulebook(session.game, rulings, session.calculator.edition_of(session.game).notes)
        controls: h.Node = None
        if self._choice == "cards":
            controls, paper = self._cards(rulings)
        elif self._choice == "rules":
            paper = pages.all_rules(book, session.title)
        else:
            paper = pages.cheat_sheet(book, rulings, session.title)
        start = h.button(".button.primary", type="button", data_print=True, disabled=paper is None)
        choices = switch("What to print", "printing.choose", _CHOICES, self._choice)
        return [
            h.div(".print-controls")[card("Print", choices, start[icon("print"), "Print, or save as PDF"], controls)],
            paper and h.div(".paper.broad")[paper],
        ]

    def _subjects(self) -> list[Item]:
        """Return all that can have a card: the party, the other characters, and the table's weapons and the presets."""
        game, weapon = self.session.game, gear_kinds(self.session.game)["weapon"]
        saved = [item for item in sendable(self.session.store, game) if item.address.kind in (CHARACTER, weapon)]
        presets = cards.complete_presets(gear_parts(game)["weapon"])
        items = [*saved, *(Item(Address(weapon, game, id_from_name(each.name)), each) for each in presets)]
        return sorted(items, key=lambda item: (not item.is_in_party, item.address.kind is weapon))

    def _list(self, subjects: list[Item]) -> Ticks:
        return Ticks(KEY, self._pager, subjects, lambda item: self._ticks.get(item.address.key, item.is_in_party))

    def _cards(self, rulings: Record) -> tuple[h.Node, h.Element | None]:
        """Return the boxes that choose the cards, and the cards."""
        subjects = self._subjects()
        ticks = self._list(subjects)
        chosen = [record for address, record in subjects if address.key in ticks.keys]
        title = f"Choose up to {MAX_CARDS} cards: {len(chosen):,} ticked"
        boxes = fold("printing-cards", title, ticks.view(), opened=not chosen)
        if not 0 < len(chosen) <= MAX_CARDS:
            return boxes, None
        drawn = (cards.card(self.session.game, each, rulings, self.session.base) for each in chosen)
        return boxes, h.div(".paper-cards")[drawn]


SCREEN = PrintingScreen
