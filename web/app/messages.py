"""The one entry point. docs/shell.md lists the messages and replies."""

import json
from random import Random, SystemRandom

from htpy import fragment

from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import MalformedError, PyrulesError
from pyrules.core.fields import Text
from pyrules.core.records import JsonObject
from pyrules.fight.stored import CHARACTERS
from pyrules.links import read_link
from web.app import frame
from web.app.pages import TABS
from web.app.screen import Commands, command
from web.app.session import HOME, LINK_RECEIVERS, Session
from web.app.storage_warnings import StorageWarnings
from web.app.store import RecordsNeeded
from web.bundles import BundleNeeded


class App(Commands):
    def __init__(self, random: Random | None = None) -> None:
        self.session = Session(random or SystemRandom())
        self._shown: dict[str, str] = {}
        self._warnings = StorageWarnings()

    def handle(self, text: str) -> str:
        message = json.loads(text)
        try:
            if message["kind"] == "records" and not message.get("stale"):
                self.session.store.load(message["prefixes"], message["records"])
                return "{}"
            self._act(message)
            return json.dumps(self._reply())
        except BundleNeeded as need:
            return json.dumps({"needs": {"bundle": need.name}})
        except RecordsNeeded as need:
            return json.dumps({"needs": {"records": need.prefixes}})

    @command
    def show(self, page: str) -> None:
        self.session.show(page)
        if page in TABS:
            self.session.store.put("app/page", page, shared=False)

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
    def undo(self) -> None:
        undo, self.session.undo = self.session.undo, None
        if undo:
            undo()
            self.session.notify("Undone.")

    @command
    def put(self, edit: str) -> None:
        self.session.edit(*json.loads(edit))

    @command
    def focus(self, element: str) -> None:
        self.session.focus(element)

    def _act(self, message: JsonObject) -> None:
        session = self.session
        if message["kind"] in ("edit", "command", "navigate"):
            session.notice, session.typing = None, message.get("typing")
        try:
            match message["kind"]:
                case "start":
                    self._start(message)
                case "navigate":
                    self._navigate(message["place"], message["address"])
                case "edit":
                    self._edit(message["edits"])
                case "command":
                    to, _, name = message["name"].partition(".")
                    receiver = self if to == "app" else session.screen(to)
                    receiver.run(name, message.get("value", ""), message.get("fields", {}))
                case "records":
                    self._catch_up(message)
                case "unsaved":
                    self._warnings.unsaved(session, message["cause"])
                case "advance":
                    session.screen(session.page).advance()
                case unknown:
                    raise LookupError(f"There is no message {unknown!r}")
        except PyrulesError as error:
            session.notify(str(error))

    def _start(self, message: JsonObject) -> None:
        session = self.session
        session.base = message.get("base", "")
        self._warnings.evicts = message.get("evicts", False)
        session.store.load(["app/", CHARACTERS], message["records"])
        session.calculator.restore()
        session.store.exists = message["storage"]
        place, address = message["place"], message["address"]
        if not address:
            place = place or session.store.get("app/page", Text("Page").read) or HOME
        elif place and "?" not in place and (scenario := _scenario_in(address)):
            # A tab that is reloaded keeps its own attack, whatever another tab has saved since.
            session.calculator.open(scenario)
        self._navigate(place, address)

    def _navigate(self, place: str | None, address: str) -> None:
        if place is not None:
            self._return_to(place, address)
        elif address:
            self.session.open_link("#" + address)

    def _return_to(self, place: str, address: str) -> None:
        """Go to a place: a page, a slash for each sheet over it, and after a question mark the visitor's mark."""
        session, calculator = self.session, self.session.calculator
        place, _, mark = place.partition("?")
        page, was_on = place.rstrip("/"), calculator.visitor
        if address[:1] in LINK_RECEIVERS and address != session.received:
            session.open_link("#" + address)
        elif mark != (was_on.mark if was_on else ""):
            if mark and (scenario := _scenario_in(address) or calculator.unlinked(mark)):
                calculator.visit(scenario, mark=mark)
            else:
                calculator.leave()
        if page != session.page or calculator.visitor is not was_on:
            session.show(page)
        del session.sheets[place.count("/") :]

    def _edit(self, edits: list[JsonObject]) -> None:
        for edit in edits:
            self.session.screen(edit["to"])  # Any that must be fetched, before the first change.
        for edit in edits:
            self.session.edit(edit["to"], edit["name"], edit["value"])

    def _catch_up(self, message: JsonObject) -> None:
        with self.session.following_gear():
            self.session.store.load(message["prefixes"], message["records"], stale=True)
            self.session.reload()
            self.session.notify("Caught up with changes made in another tab.")

    def _reply(self) -> JsonObject:
        session = self.session
        session.calculator.follow_characters()
        screen = session.current()
        views = {"screen": None, **screen.regions()}
        if not self._shown:
            views = {**session.screen(HOME).regions(), **views}
        address, visitor = session.received or session.calculator.address, session.calculator.visitor
        session.notice = self._warnings.notice(session)
        regions = {name: str(fragment[view]) for name, view in (views | frame.regions(session, screen)).items()}
        changed = {name: html for name, html in regions.items() if self._shown.get(name) != html}
        self._shown |= changed
        save = session.store.take_save()
        effects, session.effects = [*([save] if save else []), *session.effects], []
        return {
            "regions": changed,
            "root": {"game": session.game, "screen": session.page},
            "address": address,
            "place": session.page + "/" * len(session.sheets) + (f"?{visitor.mark}" if visitor else ""),
            "visiting": bool(visitor or session.received),
            "awake": screen.keeps_awake,
            "working": screen.work is not None,
            "effects": effects,
        }


def _scenario_in(address: str) -> Scenario | None:
    try:
        return read_link("#" + address)
    except MalformedError:
        return None
