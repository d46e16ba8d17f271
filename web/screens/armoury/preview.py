"""The review of a spreadsheet or an actor, with how it was understood and the means to correct it."""

import htpy as h

from pyrules.armoury import importing
from pyrules.armoury.finding import Found
from pyrules.armoury.headings import LEFT_OUT, UNKNOWN
from pyrules.armoury.tables import Remark
from pyrules.contracts.importing import Mention
from pyrules.core.facts import counted
from pyrules.core.text import shorten
from web.screens.armoury import sources
from web.screens.armoury.pager import Pager
from web.screens.armoury.review import Review
from web.screens.armoury.stock import Stock
from web.ui.controls import Control, Option, checkbox, select
from web.ui.widgets import fold

_OTHER_USES = (Option(UNKNOWN, "Keep in notes"), Option(LEFT_OUT, "Leave out"))


class Preview(Review):
    def __init__(self, game: str, found: Found, stock: Stock, pager: Pager) -> None:
        self._found, self._tables = found, list(found.tables)
        #: The statements of the questions that the user has ticked.
        self._agreed: set[str] = set()
        self._matches: dict[Mention, str] = {}
        super().__init__(game, [], stock, pager)
        self.catch_up()

    def extend(self, more: Found) -> None:
        """Take in another file."""
        self._tables += more.tables
        self._found = Found([], [*self._found.skipped, *more.skipped], [*self._found.actors, *more.actors])
        self.catch_up()

    def edit(self, name: str, value: object) -> None:
        match name.split("."):
            case ["holds", number]:
                kind = next(kind for kind in importing.table_kinds(self.game) if kind.key == value)
                self._tables[int(number)] = self._tables[int(number)].as_kind(kind)
            case ["column", number, place]:
                self._tables[int(number)] = self._tables[int(number)].with_meaning(int(place), str(value))
            case ["agree", number]:
                statement = {self._questions[int(number)]}
                self._agreed = self._agreed | statement if value else self._agreed - statement
            case ["match", number]:
                self._matches[list(self._unknown)[int(number)]] = str(value)
            case _:
                return super().edit(name, value)
        return self.catch_up()

    def preamble(self) -> h.Node:
        unread, remarks = self._unread, self._remarks
        questions, unknown = range(len(self._questions)), range(len(self._unknown))
        return [
            bool(self._found.actors) and sources.upload_button("Add another file", "armoury.upload_more"),
            bool(unknown) and [h.h3["Gear that is not known"], self._pager.view("unknown", unknown, self._match)],
            bool(questions) and [h.h3["Tick what is true"], self._pager.view("questions", questions, self._question)],
            self._pager.view("tables", range(len(self._tables)), self._columns),
            unread
            and [h.h3(".error")[f"Not read: {counted(len(unread), 'row')}"], self._pager.view("unread", unread, _line)],
            remarks and [h.h3[f"To check: {len(remarks):,}"], self._pager.view("remarks", remarks, _line)],
        ]

    def trouble(self) -> str:
        return f"{counted(len(self._unread), 'row')} cannot be read: see below." if self._unread else ""

    def _question(self, number: int) -> h.Node:
        statement = self._questions[number]
        box = checkbox(Control("armoury", f"agree.{number}", statement), statement in self._agreed)
        return h.div(".armoury-entry")[box]

    def _match(self, number: int) -> h.Node:
        mention, names = list(self._unknown.items())[number]
        options = (Option("", "None of these"), *(Option(name, name) for name in names))
        control = Control("armoury", f"match.{number}", f"{shorten(mention[1])} counts as")
        return h.div(".armoury-entry")[select(control, options, self._matches.get(mention, ""))]

    def catch_up(self) -> None:
        found, saved = self._found._replace(tables=self._tables), self._stock.saved(self.game).values()
        result, self._unknown = importing.read(self.game, found, saved, self._agreed, self._matches)
        self.items, self._unread, self._remarks = result.items, result.unread, result.remarks + found.skipped
        self._questions = list(dict.fromkeys(result.questions))

    def _columns(self, number: int) -> h.Node:
        table = self._tables[number]
        kind, meanings = table.layout
        kinds = tuple(Option(kind.key, kind.plural) for kind in importing.table_kinds(self.game))
        uses = (*(Option(one.key, kind.labels.get(one.key, one.label)) for one in kind.columns), *_OTHER_USES)

        def column(place: int) -> h.Node:
            hint = f"e.g. {shorten(sample)}" if (sample := table.sample(place)) else "Empty"
            control = Control("armoury", f"column.{number}.{place}", shorten(table.heading(place)), hint)
            return select(control, uses, meanings[place])

        title = f"{shorten(table.sheet.name) or 'Columns'}: {counted(len(table.rows), 'row')}"
        unknown = sum(meanings[place] == UNKNOWN for place in table.columns_in_use())
        return fold(
            f"armoury-table-{number}",
            f"{title}, read as {kind.plural.lower()}" + (f", {counted(unknown, 'column')} as notes" if unknown else ""),
            not table.recognised and h.p(".error")["These headings are not known. Say what each column holds."],
            select(Control("armoury", f"holds.{number}", "These rows are"), kinds, kind.key),
            h.div(".fields.armoury-columns")[[column(place) for place in table.columns_in_use()]],
            opened=not table.recognised or (number == 0 and not importing.holds_characters(table)),
        )


def _line(remark: Remark) -> h.Node:
    return h.p(".armoury-entry")[str(remark)]
