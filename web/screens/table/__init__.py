"""The live table: the GM's sheet, a player's page, and the news that the shell brings from the relay."""

from pyrules.table.host import table_of
from pyrules.table.station import Relay
from pyrules.table.view import View
from web.app.pages import pages_of
from web.app.screen import AtTable, Fields, Notice, Screen
from web.app.session import Session
from web.screens.table.board import board
from web.screens.table.connection import Connection
from web.screens.table.hosting import Hosting
from web.screens.table.joining import ROLE, Joining
from web.ui import html as h
from web.ui.widgets import button

_MAX_NEWS = 6


class TableScreen(Screen):
    """Once it has been made, it is also the session's `table`."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._connection = Connection(session)
        self._hosting, self._joining = Hosting(session, self._connection), Joining(session, self._connection)
        #: Whether a television window is open, and what it was last sent.
        self._is_watched = False
        self._televised: View | None = None
        self._drawn: object = None
        #: The latest news, and the notice that holds it.
        self._told: list[str] = []
        self._notice: Notice | None = None
        session.table = self

    def run(self, name: str, value: object, fields: Fields) -> None:
        (self._hosting if name in Hosting.commands else self._joining).run(name, value, fields)

    def view(self) -> h.Node:
        return self._joining.view()

    def receive(self, data: object) -> None:
        self._joining.invite(data)

    def edit(self, name: str, value: object) -> None:
        if self._hosting.review:
            self._hosting.review.edit(name, value)

    @property
    def is_active(self) -> bool:
        return self._is_watched or self._connection.station is not None

    @property
    def is_joined(self) -> bool:
        return self._connection.station is not None

    def hear(self, event: Fields) -> bool:
        """Take the shell's news, and send what it calls for. Return whether the page must be drawn again."""
        before = self.session.store.revision, self.session.notice, self.session.page
        self._step_aside_if_replaced()
        station = self._connection.station
        match event["event"]:
            case "resume":
                self._resume(event["role"])
            case "site":
                self._hosting.take_site(event["text"])
            case "watched":
                self._is_watched, self._televised = True, None
            case "relay" if station:
                station.set_relay(Relay(event["state"]), event["key"])
            case "received" if station:
                station.receive(event["from"], event["text"])
            case "tick" if station:
                station.tick()
        if event["event"] != "tick" or self._joining.phone:
            self._flush()
        drawn, self._drawn = self._drawn, self._appearance()
        has_changed = before != (self.session.store.revision, self.session.notice, self.session.page)
        return has_changed or drawn != self._drawn or event["event"] == "site"

    def _resume(self, role: str) -> None:
        """Return to a table after a reload. The role is the game that was hosted, or a player's with the GM's key."""
        first, _, gm = role.partition(" ")
        if first == ROLE:
            self._joining.resume(gm)
        elif relay := table_of(self.session.store, role).relay:
            self._hosting.start(role, relay)
        if self._connection.station is None:
            self._connection.close()
            self.session.notify("This browser did not keep the table's keys, so it must be opened or joined again.")

    def _step_aside_if_replaced(self) -> None:
        if self._connection.station and self._connection.station.is_replaced:
            self._connection.close()
            self.session.notify("Another tab is at the table now, so this one has left it.")

    def _flush(self) -> None:
        # What a backup brings back may be weeks old, so it must not replace the GM's sheet unasked.
        if self._joining.phone and self.session.page == "backup":
            self._joining.phone.offer_for_review()
        if station := self._connection.station:
            station.flush()
            self._tell(phone.news if (phone := self._joining.phone) else self._hosting.play().news)
        self._joining.follow_seat()
        hosting = self._hosting
        if self._is_watched and "fight" in pages_of(hosting.game):
            view = hosting.play().view(shows_figures=hosting.table.shows_figures)
            if view != self._televised:
                self._televised = view
                self.session.effects.append({"do": "television", "game": hosting.game, "html": str(board(view))})

    def _tell(self, news: list[str]) -> None:
        """Move news into the notice, after any earlier news that is still there."""
        if news:
            self._told = [*(self._told if self.session.notice is self._notice else ()), *news][-_MAX_NEWS:]
            self.session.notify(" ".join(self._told))
            self._notice = self.session.notice
            news.clear()

    def _appearance(self) -> object:
        """Return all that the table adds to the page, so that news which changes none of it draws nothing."""
        phone, host = self._joining.phone, self._hosting.host
        if phone:
            return self._joining.status(), phone.view, phone.prompts, phone.is_live, phone.key
        if host:
            return self._hosting.status(), host.waiting(), [host.is_present(key) for key in host.seats()]
        return None

    def banner(self) -> h.Node:
        """Draw the line that stays in view while this tab is at a table."""
        if phone := self._joining.phone:
            text, is_well = self._joining.status(), phone.is_live
            action = not self._joining.is_in_view and button("Table", "table.back")
            if phone.is_closed:
                action = button("Leave", "table.leave")
        elif host := self._hosting.host:
            text, label, command, value = self._hosting.status()
            is_well = host.relay is Relay.CONNECTED
            action = button(label, command, value, look="" if command == "table.show" else "primary")
        else:
            return None
        return h.div(class_={"live": True, "trouble": not is_well})[h.p(role="status")[text], action]

    def pending(self) -> str | None:
        return self._hosting.play().pending()[0] if self._hosting.host else None

    def rolling(self) -> list[str]:
        host = self._hosting.host
        return self._hosting.play().rolling() if host and host.game == self.session.game else []

    def controls(self, character_id: str) -> AtTable | None:
        phone = self._joining.phone
        if (
            phone
            and phone.is_seated
            and not phone.is_closed
            and (phone.invitation.game, phone.place.local_id) == (self.session.game, character_id)
        ):
            return self._joining.controls(phone)
        return None


TableScreen.commands = {**Hosting.commands, **Joining.commands}
SCREEN = TableScreen
