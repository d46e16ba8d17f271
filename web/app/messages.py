"""The one entry point. docs/shell.md lists the messages and replies."""

import json
from random import Random, SystemRandom

from htpy import fragment

from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import MalformedError, PyrulesError
from pyrules.core.fields import Text
from pyrules.core.records import JsonObject
from pyrules.links import read_link
from web.app import frame
from web.app.screen import Commands, command
from web.app.session import HOME, LINK_RECEIVERS, PAGES, TABS, Session
from web.app.storage_warnings import StorageWarnings
from web.app.store import RecordsNeeded
from web.bundles import BundleNeeded

_FINISHED = object()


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
        self.session.show(self.session.page)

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
    def clear(self, control: str) -> None:
        to, _, name = control.partition(" ")
        self.session.edit(to, name, "")

    @command
    def focus(self, element: str) -> None:
        self.session.focus(element)

    def _act(self, message: JsonObject) -> None:
        if message["kind"] in ("edit", "command", "navigate"):
            self.session.notice = None
            self.session.typing = message.get("typing")
        try:
            getattr(self, f"_on_{message['kind']}")(message)
        except PyrulesError as error:
            self.session.notify(str(error))

    def _on_start(self, message: JsonObject) -> None:
        session = self.session
        session.base = message.get("base", "")
        self._warnings.evicts = message.get("evicts", False)
        session.store.load(["app/"], message["records"])
        session.calculator.restore()
        session.store.exists = message["storage"]
        if message["place"] is None and not message["address"]:
            self._return_to(session.store.get("app/page", Text("Page").read) or HOME, "")
            return
        # A tab that is reloaded keeps its own attack, whatever another tab has saved since.
        if message["place"] and "?" not in message["place"] and (scenario := _scenario_in(message["address"])):
            session.calculator.open(scenario)
        self._on_navigate(message)

    def _on_navigate(self, message: JsonObject) -> None:
        if message["place"] is not None:
            self._return_to(message["place"], message["address"])
        elif message["address"]:
            self.session.open_link("#" + message["address"])

    def _return_to(self, place: str, address: str) -> None:
        """Go to a place: a page, a slash for each sheet over it, and after a question mark the visitor's mark."""
        session, calculator = self.session, self.session.calculator
        place, _, mark = place.partition("?")
        page, was_on = place.rstrip("/"), calculator.visitor
        page = page if page in PAGES else HOME
        session.screen(page)
        if address[:1] in LINK_RECEIVERS and address != session.received:
            session.open_link("#" + address)
        elif mark != (was_on.mark if was_on else ""):
            if mark and (scenario := _scenario_in(address)):
                calculator.resume(scenario, mark)
            else:
                calculator.leave()
        if page != session.page or calculator.visitor is not was_on:
            session.show(page)
        del session.sheets[place.count("/") :]

    def _on_edit(self, message: JsonObject) -> None:
        for edit in message["edits"]:
            self.session.screen(edit["to"])  # Any that must be fetched, before the first change.
        for edit in message["edits"]:
            self.session.edit(edit["to"], edit["name"], edit["value"])

    def _on_command(self, message: JsonObject) -> None:
        to, _, name = message["name"].partition(".")
        receiver = self if to == "app" else self.session.screen(to)
        receiver.run(name, message.get("value", ""), message.get("fields", {}))

    def _on_records(self, message: JsonObject) -> None:
        with self.session.following_gear():
            self.session.store.load(message["prefixes"], message["records"], stale=True)
            self.session.reload()
            self.session.notify("Caught up with changes made in another tab.")

    def _on_unsaved(self, message: JsonObject) -> None:
        self._warnings.unsaved(self.session, message["cause"])

    def _on_advance(self, _: JsonObject) -> None:
        screen = self.session.screen(self.session.page)
        work = screen.work
        if work and next(work, _FINISHED) is _FINISHED and screen.work is work:
            screen.work = None

    def _reply(self) -> JsonObject:
        session = self.session
        screen = session.screen(session.page)
        views = {"screen": None, **screen.regions()}
        if not self._shown:
            views = {**session.screen(HOME).regions(), **views}
        address, visitor = session.received or session.calculator.address, session.calculator.visitor
        session.notice = self._warnings.notice(session)
        regions = {name: str(fragment[view]) for name, view in (views | frame.regions(session)).items()}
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


def prerender() -> JsonObject:
    """The reply that a new visitor gets, which the build writes into the page."""
    start: JsonObject = {"kind": "start", "address": "", "place": None, "records": {}, "storage": True}
    reply: JsonObject = json.loads(App().handle(json.dumps(start)))
    return reply
