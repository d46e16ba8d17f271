"""The one entry point. docs/shell.md lists the messages and replies."""

import json
import traceback
from collections.abc import Callable
from contextlib import suppress
from random import Random, SystemRandom

from pyrules.core.errors import PyrulesError
from pyrules.core.records import JsonObject
from pyrules.records import journal
from pyrules.records.journal import LaterEditError
from pyrules.records.kinds import VISITOR, address_of
from web.app import consequences, frame, navigation
from web.app.edition import BASE, Edition
from web.app.saving import FIRST_PREFIXES, RecordsNeeded
from web.app.screen import ANYWAY, Commands, command
from web.app.session import HOME, Session
from web.bundles import TABLE, BundleNeeded
from web.ui.html import render


class App(Commands):
    """Handles each message in one transaction: all of it is applied, or none."""

    def __init__(self, random: Random | None = None) -> None:
        self.session = Session(random or SystemRandom())
        self._shown: dict[str, str] = {}
        #: The messages that will be sent again once their needs are met. By then their records are old news.
        self._waiting: list[str] = []
        #: Whether the message in hand may have changed the page. Most of a live table's and a simulation's do not.
        self._is_news = True
        self._send_ahead: Callable[[str], object] | None = None

    def handle(self, text: str, send_ahead: Callable[[str], object] | None = None) -> str:
        """Take a message from the shell, and return the reply. Both are JSON.

        `send_ahead` is given the region that answers an edit, as soon as that is drawn.
        """
        message = json.loads(text)
        self._send_ahead = send_ahead if message["kind"] == "edit" else None
        try:
            if text not in self._waiting:
                self._load(message)
            if message["kind"] == "records" and not message.get("stale"):
                return "{}"
            self.session.saving.migrate()
            if message["kind"] == "start":
                consequences.follow_edition(self.session)
            with self.session.transaction():
                self._is_news = True
                self._act(message)
                reply = self._reply(self._views() if self._is_news else {})
        except BundleNeeded as need:
            reply = {"needs": {"bundle": need.name}}
        except RecordsNeeded:
            reply = {"needs": {"records": [""]}}
        self._waiting = [*self._waiting, text] if "needs" in reply else [each for each in self._waiting if each != text]
        return json.dumps(reply)

    @command
    def show(self, page: str) -> None:
        navigation.show(self.session, page)

    @command
    def game(self, game: str) -> None:
        self.session.calculator.switch_game(game)

    @command
    def close(self) -> None:
        self.session.close_sheet()

    @command
    def dismiss(self) -> None:
        self.session.notice = None

    @command
    def undo(self, value: str) -> None:
        """Take back the journal's entry with this key."""
        session = self.session
        entry = journal.undo(session.store, value.removeprefix(ANYWAY), overwrite=value.startswith(ANYWAY))
        for address in map(address_of, entry.changes):
            if address.kind is VISITOR and address.key in session.store.texts:
                session.calculator.game = address.game
        session.has_put_back = True
        session.reload()
        session.notify(f"Undone: {entry.facts[0]}.")

    @command
    def put(self, edit: str) -> None:
        self.session.edit(*json.loads(edit))

    @command
    def focus(self, element: str) -> None:
        self.session.focus(element)

    def _load(self, message: JsonObject) -> None:
        """Take in what the message says of storage. That is no part of its transaction."""
        saving = self.session.saving
        match message["kind"]:
            case "start":
                saving.exists, saving.evicts = message["storage"], message.get("evicts", False)
                self.session.is_embedded = message.get("embed", False)
                if edition := message.get("edition"):
                    self.session.use_edition(Edition(**edition))
                saving.load(list(FIRST_PREFIXES), message["records"])
            case "records" if message.get("stale"):
                saving.catch_up(message["prefixes"], message["records"])
            case "records":
                saving.load(message["prefixes"], message["records"])
            case "unsaved":
                saving.fail(message["cause"])

    def _act(self, message: JsonObject) -> None:
        session = self.session
        session.begin_message()
        if message["kind"] in ("edit", "command", "navigate"):
            session.notice, session.typing = None, message.get("typing")
        try:
            with session.transaction() as changes:
                base = session.store.texts.get(BASE)
                self._dispatch(message)
                if session.store.texts.get(BASE) != base:  # A backup that was made on another edition is restored.
                    consequences.follow_edition(session)
                if not session.has_put_back:
                    consequences.update_carriers(session, changes())
                    consequences.update_fighters(session, changes())
                consequences.enter_in_journal(session, changes())
        except LaterEditError as error:
            session.notify(str(error), "Replace it", message["name"], ANYWAY + message.get("value", ""))
        except PyrulesError as error:
            session.notify(str(error))
        if session.table and session.table.is_active and message["kind"] not in ("table", "advance"):
            # The players are told once this reply is on screen, so that they never slow a tap.
            session.effects.append({"do": "later"})

    def _dispatch(self, message: JsonObject) -> None:
        session = self.session
        match message["kind"]:
            case "start":
                session.base = message.get("base", "")
                navigation.start(session, message["place"], message["address"])
            case "navigate":
                navigation.navigate(session, message["place"], message["address"])
            case "edit":
                self._edit(message["edits"])
            case "command":
                to, _, name = message["name"].partition(".")
                receiver = self if to == "app" else session.screen(to)
                receiver.run(name, message.get("value", ""), message.get("fields", {}))
            case "records":
                session.reload()
                session.notify("Caught up with changes made in another tab.")
            case "unsaved":
                session.notice = None
            case "table":
                session.screen(TABLE)
                self._is_news = session.table is None or session.table.hear(message)
            case "retrace":
                self._retrace(message["messages"])
            case "advance":
                self._is_news = session.screen(session.page).advance()
            case unknown:
                raise LookupError(f"There is no message {unknown!r}")

    def _retrace(self, messages: list[JsonObject]) -> None:
        """Open the sheets that these messages opened for a Python that has died. All else that they did is done."""
        session = self.session
        for message in messages:
            # The live table's commands act on other devices, which no rollback reaches.
            if not message.get("name", "").startswith(f"{TABLE}."):
                with suppress(PyrulesError), session.transaction(), session.store.transaction(is_trial=True):
                    self._dispatch(message)
        session.begin_message()
        session.notice, session.effects = None, []

    def _edit(self, edits: list[JsonObject]) -> None:
        for edit in edits:
            self.session.form_owner(edit["to"])  # Any that must be fetched, before the first change.
        for edit in edits:
            self.session.edit(edit["to"], edit["name"], edit["value"])

    def _views(self) -> dict[str, str]:
        """Return the HTML of each region. A screen that cannot be drawn gives way to the calculator."""
        session = self.session
        try:
            with session.transaction():
                return self._draw()
        except (BundleNeeded, RecordsNeeded):
            raise
        except Exception:
            if session.page == HOME and not session.sheets:
                raise
            # The page is drawn again on every visit, so a fault in it would lock the user out of their data.
            traceback.print_exc()
            session.show(HOME)
            session.reload()
            session.notify("That screen could not be shown. Your work is unchanged.", "Back up", "app.show", "backup")
            return self._draw()

    def _draw(self) -> dict[str, str]:
        session = self.session
        session.calculator.follow_characters()
        session.close_gone()
        screen = session.current()
        if self._send_ahead and (ahead := screen.regions_ahead()):
            self._send_ahead(json.dumps({name: render(view) for name, view in ahead.items()}))
            # The reply repeats them, so the page ends up right even if this message is rolled back.
            self._shown |= dict.fromkeys(ahead, "")
        if session.is_embedded:
            regions = screen.regions() if session.visitor else frame.broken_embed(session.notice)
            return {name: render(view) for name, view in regions.items()}
        views = {"screen": None, **screen.regions()}
        if not self._shown:
            views = {**session.screen(HOME).regions(), **views}
        session.notice = session.saving.notice(session.notice, session.page)
        return {name: render(view) for name, view in (views | frame.regions(session, screen)).items()}

    def _reply(self, regions: dict[str, str]) -> JsonObject:
        session, screen = self.session, self.session.current()
        address, visitor = session.received or session.calculator.address, session.calculator.visitor
        changed = {name: html for name, html in regions.items() if self._shown.get(name) != html}
        self._shown |= changed
        if session.is_embedded:
            return {"regions": changed, "root": {"game": session.game}, "visiting": True}
        save = session.saving.take_save()
        effects, session.effects = [*([save] if save else []), *session.effects], []
        return {
            "regions": changed,
            "root": {"game": session.game, "screen": session.page},
            "address": address,
            "place": navigation.place_of(session),
            "visiting": bool(visitor or session.received),
            "awake": screen.keeps_awake or bool(session.table and session.table.is_joined),
            "working": screen.work is not None,
            "effects": effects,
        }
