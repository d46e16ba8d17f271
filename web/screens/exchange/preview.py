"""The review of a spreadsheet or an actor, with how it was understood and the means to correct it."""

from pyrules.contracts.importing import Mention
from pyrules.core.facts import counted
from pyrules.core.text import shorten
from pyrules.exchange import importing
from pyrules.exchange.finding import Found
from pyrules.exchange.sets import RecordSet, sendable
from pyrules.exchange.tables import LEFT_OUT, UNKNOWN, Remark
from pyrules.records.arrivals import Merge
from pyrules.records.parcels import IMPORT, Parcel
from web.app.session import Session
from web.kit.pager import Pager
from web.kit.review import Review
from web.screens.exchange import sources
from web.ui import html as h
from web.ui.controls import Control, Option, checkbox, select, text_field
from web.ui.widgets import fold

_MOST_ROWS_OFFERED = 200
_OTHER_USES = (Option(UNKNOWN, "Keep in notes"), Option(LEFT_OUT, "Leave out"))


class Preview(Review):
    """Reads the files again after each answer, so that the review always shows what would be saved."""

    def __init__(self, session: Session, found: Found, pager: Pager) -> None:
        self.game = session.game
        self._found, self._tables = found, list(found.tables)
        #: The statements of the questions that the user has ticked.
        self._agreed: set[str] = set()
        self._matches: dict[Mention, str] = {}
        #: Every question and choice so far. A control goes by its place here, which no answer changes.
        self._asked: dict[str | Mention, int] = {}
        #: The table and number of the row that is being corrected.
        self._correcting: tuple[int, int] | None = None
        super().__init__(session, Merge(session.store, Parcel([])), pager, "exchange.accept")
        self.read_again()

    def extend(self, more: Found) -> None:
        """Take in another file."""
        self._tables += more.tables
        self._found = Found([], [*self._found.skipped, *more.skipped], [*self._found.actors, *more.actors])
        self.read_again()

    def edit(self, name: str, value: object) -> None:
        match name.split("."):
            case ["holds", number]:
                kind = next(kind for kind in importing.table_kinds(self.game) if kind.key == value)
                self._tables[int(number)] = self._tables[int(number)].as_kind(kind)
            case ["column", number, place]:
                self._tables[int(number)] = self._tables[int(number)].with_meaning(int(place), str(value))
            case ["agree", number]:
                statement = {each for each in self._questions if self._asked[each] == int(number)}
                self._agreed = self._agreed | statement if value else self._agreed - statement
            case ["match", number]:
                self._matches |= {each: str(value) for each in self._open if self._asked[each] == int(number)}
            case ["correct"]:
                table, _, row = str(value).partition(".")
                self._correcting = (int(table), int(row)) if value else None
                return None
            case ["cell", number, row, place]:
                self._tables[int(number)] = self._tables[int(number)].with_cell(int(row), int(place), str(value))
            case _:
                return super().edit(name, value)
        return self.read_again()

    def preamble(self) -> h.Node:
        unread, remarks = self._unread, self._remarks
        questions, choices = self._questions, list(self._open)
        return [
            bool(self._found.actors) and sources.upload_button("Add another file", "exchange.upload_more"),
            bool(choices) and [h.h3["What the file leaves open"], self._pager.view("unknown", choices, self._match)],
            bool(questions) and [h.h3["Tick what is true"], self._pager.view("questions", questions, self._question)],
            self._pager.view("tables", range(len(self._tables)), self._columns),
            self._correction(),
            unread
            and [h.h3(".error")[f"Not read: {counted(len(unread), 'row')}"], self._pager.view("unread", unread, _line)],
            remarks and [h.h3[f"To check: {len(remarks):,}"], self._pager.view("remarks", remarks, _line)],
        ]

    def trouble(self) -> str:
        return f"{counted(len(self._unread), 'row')} cannot be read: see below." if self._unread else ""

    def _question(self, statement: str) -> h.Node:
        box = checkbox(Control(self._to, f"agree.{self._asked[statement]}", statement), statement in self._agreed)
        return h.div(".review-entry")[box]

    def _match(self, mention: Mention) -> h.Node:
        choice = self._open[mention]
        options = tuple(Option(value, label) for value, label in choice.options.items())
        control = Control(self._to, f"match.{self._asked[mention]}", choice.label)
        return h.div(".review-entry")[select(control, options, self._matches.get(mention, choice.default))]

    def read_again(self) -> None:
        """Read the files with the user's answers so far, and with the gear that is saved now."""
        found = self._found._replace(tables=self._tables)
        saved = [item.record for item in sendable(self.session.store, self.game)]
        result, self._open = importing.read(self.game, found, saved, self._agreed, self._matches)
        self.merge.parcel = RecordSet.of(self.game, result.items).parcel._replace(source=IMPORT)
        self._unread, self._remarks = result.unread, result.remarks + found.skipped
        self._questions = list(dict.fromkeys(result.questions))
        subjects: list[str | Mention] = [*self._open, *self._questions]
        for subject in subjects:
            self._asked.setdefault(subject, len(self._asked))

    def _correction(self) -> h.Node:
        """Offer the rows that were remarked on or not read, and a field for each cell of the chosen one."""
        doubtful = {(remark.sheet, remark.row) for remark in (*self._unread, *self._remarks)}
        offered: list[Option] = []
        fields, chosen = [], ""
        for number, table in enumerate(self._tables):
            for row in table.rows:
                is_chosen = (number, row.number) == self._correcting
                if is_chosen or ((table.sheet.name, row.number) in doubtful and len(offered) < _MOST_ROWS_OFFERED):
                    first = shorten(next(iter(row.filled), ""))
                    offered.append(
                        Option(f"{number}.{row.number}", f"Row {row.number}: {first}", group=shorten(table.sheet.name))
                    )
                if is_chosen:
                    chosen, cells = offered[-1].value, dict(enumerate(row.cells))
                    for place in table.columns_in_use():
                        control = Control(self._to, f"cell.{chosen}.{place}", shorten(table.heading(place)))
                        fields.append(text_field(control, cells.get(place, "")))
        return bool(offered) and [
            select(Control(self._to, "correct", "Correct a row"), (Option("", "Choose a row"), *offered), chosen),
            bool(fields) and h.div(".fields.import-columns")[fields],
        ]

    def _columns(self, number: int) -> h.Node:
        table = self._tables[number]
        kind, meanings = table.layout
        kinds = tuple(Option(kind.key, kind.plural) for kind in importing.table_kinds(self.game))
        uses = (*(Option(one.key, kind.labels.get(one.key, one.label)) for one in kind.columns), *_OTHER_USES)

        def column(place: int) -> h.Node:
            hint = f"e.g. {shorten(sample)}" if (sample := table.sample(place)) else "Empty"
            control = Control(self._to, f"column.{number}.{place}", shorten(table.heading(place)), hint)
            return select(control, uses, meanings[place])

        title = f"{shorten(table.sheet.name) or 'Columns'}: {counted(len(table.rows), 'row')}"
        unknown = sum(meanings[place] == UNKNOWN for place in table.columns_in_use())
        return fold(
            f"import-table-{number}",
            f"{title}, read as {kind.plural.lower()}" + (f", {counted(unknown, 'column')} as notes" if unknown else ""),
            not table.recognised and h.p(".error")["These headings are not known. Say what each column holds."],
            select(Control(self._to, f"holds.{number}", "These rows are"), kinds, kind.key),
            h.div(".fields.import-columns")[[column(place) for place in table.columns_in_use()]],
            opened=not table.recognised or (number == 0 and not importing.holds_characters(table)),
        )


def _line(remark: Remark) -> h.Node:
    return h.p(".review-entry")[str(remark)]
