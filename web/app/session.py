"""The state of one tab, and what screens may ask of the app."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import TypeVar, cast

from pyrules import links
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError, MalformedError
from pyrules.core.records import JsonObject, R, Record
from pyrules.records import journal
from pyrules.records.entries import Change, Entry
from pyrules.records.kinds import EDIT, KEPT, RecordKind
from pyrules.records.store import Records, Store
from pyrules.rulesets import TITLES
from pyrules.scenario import read
from web.app.calculator import Calculator, Visitor
from web.app.edition import Edition, Layer
from web.app.gear import GearShelf
from web.app.pages import pages_of, screen_class
from web.app.saving import Saving
from web.app.screen import SHEET_FORM, LiveTable, Notice, Screen, Sheet, SheetEditor
from web.bundles import TABLE, require
from web.ui.commands import Command
from web.ui.draft import Draft, Pickers
from web.ui.form import Form

HOME = "attack"
#: The pages that are about the attack in the calculator.
ATTACK_PAGES = (HOME, "roll", "advice")
#: The pages whose answers rest on the rulings.
ANSWER_PAGES = (*ATTACK_PAGES, "fight", "simulation")
#: The screen that receives a link which holds something other than a scenario, by the link's letter.
LINK_RECEIVERS = {"g": "exchange", "t": TABLE}

S = TypeVar("S", bound=Screen)
T = TypeVar("T")


class Session:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.store = Store()
        self.saving = Saving(self.store)
        self.gear = GearShelf(self.store)
        self.calculator = Calculator(self.store)
        #: The page's address without its fragment.
        self.base = ""
        #: Whether this is `embed.html`, which shows one attack and nothing around it.
        self.is_embedded = False
        self.page = HOME
        #: The open sheets, the top one last. Only `open_sheet` and the `close_` methods change them.
        self.sheets: tuple[Sheet, ...] = ()
        self.notice: Notice | None = None
        #: What a screen reader says next.
        self.announcement = ""
        #: The name of the text field that has the focus.
        self.typing: str | None = None
        self.effects: list[JsonObject] = []
        #: What to call this message's changes in the journal, and where in it they go. With none they are not entered.
        self.entry: tuple[str, RecordKind[Entry]] | None = None
        #: The key of the journal's last entry, and the subject whose further edits may join it.
        self.last_entry = ""
        self._subject: object = None
        #: The records as they were before the entry that this message amends.
        self._amended: dict[str, JsonObject | None] = {}
        #: Whether this message has put records back as they were, so that nothing else may follow from it.
        self.has_put_back = False
        #: The live table, once its screen has been made.
        self.table: LiveTable | None = None
        self._shared: dict[tuple[object, str], object] = {}
        #: The game in which the page was last entered.
        self._entered_in = self.game
        self._screens: dict[str, Screen] = {}
        #: The link that another screen last received, and the sheets that it opened.
        self._received: tuple[str, tuple[Sheet, ...]] = "", ()

    @property
    def game(self) -> str:
        return self.calculator.game

    @property
    def title(self) -> str:
        """What the open game is called here: by its edition's title, or else its own."""
        return self.calculator.edition_of(self.game).title or TITLES[self.game]

    @property
    def scenario(self) -> Scenario | None:
        """What the calculator's forms hold, or None while one has a bad value."""
        return self.calculator.draft.record

    @property
    def visitor(self) -> Visitor | None:
        """The visiting attack, if this page is about it."""
        return self.calculator.visitor if self.page in ATTACK_PAGES else None

    @property
    def rulings(self) -> Record:
        """Those behind this page's answers: a visitor's own, or the table's."""
        scenario = self.calculator.draft.last_good if self.page in ATTACK_PAGES else None
        return scenario.rulings if scenario else self.calculator.rulings(self.game)

    @property
    def received(self) -> str:
        """The link whose contents wait in an open sheet. It stays in the address, so that a reload finds it."""
        address, sheets = self._received
        return address if any(sheet in self.sheets for sheet in sheets) else ""

    def use_edition(self, edition: Edition) -> None:
        """Run as an author's edition of the site. Call it before any records are loaded."""
        self.calculator.edition, self.calculator.game = edition, edition.game
        self.saving.layer = Layer(edition.records)

    def records(self, kind: RecordKind[R]) -> Records[R]:
        """Return the saved records of one kind in the open game."""
        return self.store.of(kind, self.game)

    def shared(self, make: Callable[["Session"], T]) -> T:
        """Return what several screens share in the open game. It is made once, and again after a `reload`."""
        if (make, self.game) not in self._shared:
            self._shared[make, self.game] = make(self)
        return cast(T, self._shared[make, self.game])

    def begin_message(self) -> None:
        """Forget what the last message asked of the journal."""
        self.entry, self._amended, self.has_put_back = None, {}, False

    @contextmanager
    def transaction(self) -> Iterator[Callable[[], dict[str, Change]]]:
        """Change the store and what is on screen all together or, if anything raises, not at all."""
        before = self.page, self._entered_in, self.calculator.game, self.sheets, list(self.effects), self.notice
        try:
            with self.store.transaction() as changes:
                yield lambda: self._with_amended(changes())
        except BaseException:
            self.page, self._entered_in, self.calculator.game, self.sheets, self.effects, self.notice = before
            raise

    def _with_amended(self, changes: dict[str, Change]) -> dict[str, Change]:
        changes |= {key: Change(before, self.store.value(key)) for key, before in self._amended.items()}
        return {key: change for key, change in changes.items() if change.before != change.after}

    def screen(self, key: str) -> Screen:
        """Return a screen. Any but the calculator waits for the rest of the code and the records."""
        if key not in self._screens:
            if key != HOME:
                require(TABLE if key == TABLE else "screens")
                self.saving.require_all()
            self._screens[key] = screen_class(key)(self)
        return self._screens[key]

    def screen_as(self, key: str, kind: type[S]) -> S:
        """A screen, for its own methods."""
        screen = self.screen(key)
        assert isinstance(screen, kind), key
        return screen

    def current(self) -> Screen:
        """The screen that fills the page, entered again if the game has been switched under it."""
        if self._entered_in != self.game:
            self._enter(self.page)
        return self.screen(self.page)

    def show(self, page: str) -> None:
        self._enter(page)
        self.close_sheets()

    def _enter(self, page: str) -> None:
        """Fill the page with a screen, or with the calculator if the game lacks that one."""
        page = page if page in pages_of(self.game) else HOME
        self.screen(page).enter()
        self.page, self._entered_in = page, self.game

    def visit(self, scenario: Scenario, origin: str) -> None:
        """Take a scenario to the calculator, as a visitor. `origin` tells the user where it came from."""
        self.calculator.visit(scenario, origin)
        self.show(HOME)

    def make_own(self, scenario: Scenario, news: str = "") -> None:
        """Make this the user's own attack. The journal keeps the one that it replaces."""
        if self.calculator.make_own(scenario):
            self.offer_undo(f"{news} Your previous attack is under More.".strip(), KEPT, "Replaced your attack")
        elif news:
            self.offer_undo(news)

    def open_link(self, address: str) -> None:
        """Show what a link holds, and save nothing. Raises MalformedError."""
        if rule := links.rule_in(address):
            self._open_rule(*rule)
            return
        holds, data = links.unpack(address)
        if receiver := LINK_RECEIVERS.get(holds):
            self.close_sheets()
            self.screen(receiver).receive(data)
            self._received = links.pack(holds, data, "").removeprefix("#"), self.sheets
        elif holds == links.SCENARIO and isinstance(data, dict):
            if self.calculator.is_own(scenario := read(data)):
                self.make_own(scenario)
                self.show(HOME)
            else:
                self.visit(scenario, "This is a shared attack. Your own is unchanged.")
            if links.has_other_figures(address, scenario):
                self.notify("The link came with other figures. Use these, which were worked out just now.")
        else:
            raise MalformedError("This link holds something that this version of pyrules does not know.")

    def _open_rule(self, game: str, rule: str) -> None:
        if game not in TITLES or "rules" not in pages_of(game):
            raise MalformedError("This link is to the rules of a game that this version of pyrules does not have.")
        self.calculator.game = game
        self.show("rules")
        self.screen("rules").receive(rule)
        self._received = links.link_to_rule(game, rule, "").removeprefix("#"), tuple(self.sheets)

    def form(self, to: str, draft: Draft[Record]) -> Form:
        """The controls of a draft, for a `form[data-edit=to]` whose screen passes edits to `edit_draft`."""
        return Form(to, draft, self._pickers(draft), self.typing)

    def _pickers(self, draft: Draft[Record]) -> Pickers:
        gear, attack = self.gear.pickers(self.game), self.calculator.draft
        return self.calculator.sides.pickers(attack, gear) if draft is attack else gear

    def edit(self, to: str, name: str, value: object) -> None:
        """Pass a control's value to its form's owner. One that comes after its sheet has closed is dropped."""
        if owner := self.form_owner(to):
            owner.edit(name, value)

    def form_owner(self, to: str) -> Screen | SheetEditor | None:
        """Return the screen or the open editor that a form is named for."""
        if not to.startswith(SHEET_FORM):
            return self.screen(to)
        return next((sheet.editor for sheet in self.sheets if sheet.editor and sheet.editor.to == to), None)

    def edit_draft(self, draft: Draft[Record], name: str, value: object) -> None:
        """Apply a control's value. If a pick replaces figures that the user had set, say so, with Undo."""
        if lost := draft.edit(name, value, self._pickers(draft), is_typing=self.typing == name):
            self.offer_undo(lost)

    def open_sheet(self, sheet: Sheet, keep: int | None = None) -> None:
        """Put a sheet on top of the others, or of the first `keep` of them. It replaces an open one of its kind."""
        if keep is not None:
            self.close_sheets(keep)
        self._close_first(lambda each: _kind_of(each) == _kind_of(sheet))
        self.sheets = (*self.sheets, sheet)

    def reopen_by(self, command: Command, value: str) -> None:
        """Name the command that opens a new record's sheet once it is saved, in case this Python dies."""
        self.effects.append({"do": "reopen", "message": {"kind": "command", "name": command, "value": value}})

    def close_sheet(self) -> None:
        """Close the top sheet, and return to the one beneath."""
        self.close_sheets(keep=len(self.sheets) - 1)

    def close_sheets(self, keep: int = 0) -> None:
        """Close all the sheets but the first `keep`."""
        self.sheets = self.sheets[:keep]

    def close_view(self, view: Callable[[], object]) -> None:
        """Close the sheet with this view, if it is open, and those over it."""
        self._close_first(lambda sheet: sheet.view == view)

    def close_gone(self) -> None:
        """Close any sheet whose record has gone, and say so."""
        if sheet := self._close_first(lambda sheet: bool(sheet.editor and sheet.editor.is_gone)):
            self.add_to_notice(f"“{sheet.title}” has closed, as what it showed is no longer there.")

    def _close_first(self, is_wanted: Callable[[Sheet], bool]) -> Sheet | None:
        for place, sheet in enumerate(self.sheets):
            if is_wanted(sheet):
                self.close_sheets(keep=place)
                return sheet
        return None

    def is_open(self, view: Callable[[], object]) -> bool:
        """Return whether a sheet with this view is open."""
        return any(sheet.view == view for sheet in self.sheets)

    def notify(self, text: str, button: str = "", command: Command | None = None, value: str = "") -> None:
        self.notice = Notice(text, button, command, value)

    def add_to_notice(self, text: str) -> None:
        notice = self.notice or Notice("")
        stop = "." if notice.text[-1:].isalnum() else ""
        self.notice = notice._replace(text=f"{notice.text}{stop} {text}".strip())

    def offer_undo(self, text: str, kind: RecordKind[Entry] = EDIT, title: str = "") -> None:
        """Enter this message's changes in the journal, under the title or else the text, and say so with Undo."""
        self.entry, self._subject = (title or text.removesuffix("."), kind), None
        self.notify(text)

    def amend(self, subject: object, title: str) -> None:
        """Enter the changes that follow in the journal, with no notice. A run of edits of one subject is one entry."""
        if subject is self._subject:
            # If another tab has changed the same thing since, that entry stands, and this is a new one.
            with suppress(ImpossibleError), self.store.transaction() as undone:
                journal.undo(self.store, self.last_entry)
                self._amended = {key: change.after for key, change in undone().items()} | self._amended
        else:
            self.last_entry = ""
        self.entry, self._subject = (title, EDIT), subject

    def focus(self, element: str) -> None:
        self.effects.append({"do": "focus", "id": element})

    def download(self, name: str, media_type: str, text: str) -> None:
        self.effects.append({"do": "download", "name": name, "type": media_type, "text": text})

    def reload(self) -> None:
        """Have every screen read the saved records again."""
        self._shared.clear()
        for screen in self._screens.values():
            screen.reload()


def _kind_of(sheet: Sheet) -> object:
    return sheet.editor.to if sheet.editor else sheet.view
