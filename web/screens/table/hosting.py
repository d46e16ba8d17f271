"""The GM's side of the table: opening it, the link, the seats, and what the players are shown."""

from collections.abc import Iterator
from typing import Annotated

import attrs

from pyrules import links
from pyrules.contracts.characters import UNNAMED
from pyrules.core.errors import ImpossibleError, MalformedError, PyrulesError
from pyrules.core.facts import counted
from pyrules.core.fields import Many, Text
from pyrules.core.records import Record, read_record, write_record
from pyrules.core.text import parse_json
from pyrules.records.arrivals import Merge
from pyrules.records.kinds import CHARACTER, INVITATION, RECEIPT, ROLL, Address
from pyrules.records.parcels import Item, Parcel
from pyrules.rulesets import TITLES
from pyrules.table.host import Host, Table, save_table, table_of
from pyrules.table.messages import EMBEDDED, LINK, Request
from pyrules.table.station import Relay, code_of, new_key
from web.app.screen import Commands, Fields, Sheet, command
from web.app.session import Session
from web.kit.pager import Pager
from web.kit.review import Review
from web.kit.roll_host import FIGHT, host_of
from web.screens.table.connection import LOOPBACK, Connection
from web.screens.table.play import Play
from web.screens.table.rolls import own_slot
from web.ui import html as h
from web.ui.commands import Command
from web.ui.controls import Control, text_field
from web.ui.sharing import link_panel
from web.ui.widgets import bare_button, button, command_form, fold, list_button, switch

#: Brokers that anyone may use, and that promise nothing.
PUBLIC_RELAYS = (
    "wss://broker.emqx.io:8084/mqtt",
    "wss://broker.hivemq.com:8884/mqtt",
    "wss://test.mosquitto.org:8081/mqtt",
)
#: Where a player's changes from home are said to come from, in a merge.
_SOURCE = "live-table"


@attrs.frozen(kw_only=True)
class Site(Record):
    """What the site's relay.json says."""

    relay: Annotated[str, Text("Relay")] = ""
    sites: Annotated[tuple[str, ...], Many(Text("Sites"))] = ()


class Hosting(Commands):
    def __init__(self, session: Session, connection: Connection) -> None:
        self._session, self._connection = session, connection
        self._site = Site()
        self._is_asking_site = False
        self._relay_error = ""
        self.review: Review | None = None
        self._reviewed: Request | None = None
        self._plays: dict[str, Play] = {}

    @property
    def host(self) -> Host | None:
        station = self._connection.station
        return station if isinstance(station, Host) else None

    @property
    def game(self) -> str:
        """The game of the open table, or else the one on screen."""
        return self.host.game if self.host else self._session.game

    @property
    def table(self) -> Table:
        return table_of(self._session.store, self.game)

    def play(self, game: str = "") -> Play:
        """Return a game as the players meet it."""
        game = game or self.game
        return self._plays.get(game) or self._plays.setdefault(game, Play(self._session, game))

    def _open_host(self) -> Host:
        if self.host is None:
            raise ImpossibleError("The table is closed.")
        return self.host

    def _keep(self, table: Table) -> None:
        save_table(self._session.store, self.game, table)

    # Opening and closing.

    @command
    def show(self) -> None:
        # It takes the place of the menu that led here, so that Close returns to the page.
        self._session.close_sheets()
        self._session.open_sheet(Sheet("Live table", self._sheet))

    @command
    def open(self) -> None:
        """Ask the site which relay to use. Its answer opens the table."""
        if self._connection.station and not self.host:
            raise ImpossibleError("This tab has joined a table as a player. Leave that first.")
        self.show()
        self._is_asking_site = True
        self._session.effects.append({"do": "find-relay"})

    def take_site(self, text: str) -> None:
        """Open the table on the site's relay, or else on the last one. With neither, ask the GM."""
        try:
            self._site = read_record(Site, parse_json(text))
        except MalformedError:
            self._site = Site()  # A host may answer for a missing file with a page of its own.
        if not self._is_asking_site:
            return
        self._is_asking_site, table = False, self.table
        sites = self._site.sites
        self._keep(attrs.evolve(table, site=table.site if table.site in sites else next(iter(sites), "")))
        if relay := self._site.relay or table.relay:
            self.start(self.game, relay)
        else:
            self.relays()

    def start(self, game: str, relay: str = "") -> None:
        """Host a game's table, on that relay or else its last one."""
        store = self._session.store
        table = table_of(store, game)
        self._connection.address(relay := relay or table.relay)
        if self.host:
            self._end()
        save_table(store, game, attrs.evolve(table, relay=relay))
        host = Host(store, self._connection.send, game, self.play(game))
        self._connection.open(host, game, relay, {"secret": table.secret, "seed": table.seed, "gm": ""})

    def _end(self) -> None:
        self._open_host().close()
        self._connection.close(clears=True)

    @command
    def close(self) -> None:
        is_connected = self._open_host().relay is Relay.CONNECTED
        self._end()
        kept = "" if is_connected else " The relay was out of reach, so it may keep the last view, encrypted."
        self._session.notify(f"The table is closed. Its link works again when you next open it.{kept}")

    @command
    def relink(self) -> None:
        game = self._open_host().game
        self._keep(attrs.evolve(self.table, secret=new_key()))
        self.start(game)
        self._session.notify("The old link no longer works. Send everyone this one.")

    @command
    def relays(self) -> None:
        self._relay_error = ""
        self._session.open_sheet(Sheet("Choose a relay", self._relay_sheet))

    @command
    def relay(self, address: str, fields: Fields) -> None:
        try:
            self.start(self.game, address or str(fields["relay"]).strip() or "none")
        except PyrulesError as error:
            self._relay_error = error.cause if isinstance(error, MalformedError) else str(error)
        else:
            self._session.close_sheet()

    @command
    def site(self, address: str) -> None:
        if address in self._site.sites:
            self._keep(attrs.evolve(self.table, site=address))

    @command
    def figures(self) -> None:
        self._keep(attrs.evolve(self.table, shows_figures=not self.table.shows_figures))

    # Seats.

    @command
    def let_in(self, value: str) -> None:
        key, _, character = value.partition(" ")
        self._open_host().let_in(key, character)

    @command
    def shut_out(self, key: str) -> None:
        self._open_host().shut_out(key)

    @command
    def homework(self, character: str) -> None:
        """Review what a player changed at home."""
        host = self._open_host()
        if (request := host.homework().get(character)) is None:
            raise ImpossibleError("Those changes have been dealt with.")
        sheet = read_record(CHARACTER.type_in(host.game), request.after)
        address = Address(CHARACTER, host.game, character)
        parcel = Parcel([Item(address, sheet)], _SOURCE, bases={address.key: request.before or {}})
        review = Review(self._session, Merge(self._session.store, parcel), Pager("table.show"), "table.accept")
        self.review, self._reviewed = review, request
        self._session.open_sheet(Sheet("Changes from home", review.view))

    @command
    def accept(self) -> None:
        if self.review:
            (arrival,), host = self.review.accept(), self._open_host()
            # Each offer names the version that it started from, so none may be merged against an earlier one.
            receipts = self._session.store.of(RECEIPT, host.game)
            for receipt in [each for each in receipts.ids() if each.startswith(_SOURCE)]:
                receipts.put(receipt, None)
            # More may have come while the sheet was open.
            if host.homework().get(arrival.address.id) == self._reviewed:
                host.drop_homework(arrival.address.id)
            self.review = None
            self._session.close_sheet()

    # Views.

    def status(self) -> tuple[str, str, Command, str]:
        """Return the line that the GM most needs to see, with its button's label, command and value."""
        host = self._open_host()
        if self._connection.trouble:
            return self._connection.trouble, "Table", "table.show", ""
        for key, character in host.waiting().items():
            # Taking a seat from another phone is not for a single tap.
            if character in host.seats().values():
                return f"Another phone asks to play {self._name(character)}", "See", "table.show", ""
            asks = f"Phone {code_of(key)} asks to play {self._name(character)}"
            return asks, "Let in", "table.let_in", f"{key} {character}"
        pending, awaits_gm = self.play().pending()
        if awaits_gm:
            return pending, "Answer", "table.answer", FIGHT
        for character in host.homework():
            return f"{self._name(character)} has changes from home", "Review", "table.homework", character
        present = counted(sum(map(host.is_present, host.seats())), "phone")
        return pending or f"The table is open · {present}", "Table", "table.show", ""

    @command
    def answer(self, slot: str) -> None:
        """Open a player's roll, to take a step for them or to apply it."""
        self._session.calculator.switch_game(self.game)
        self._session.show("fight")
        host_of(self._session).resume(slot)
        self._session.reopen_by("host.resume", slot)

    def _name(self, character: str) -> str:
        """Return a character's name as the phones list it."""
        members = self.play().view(shows_figures=self.table.shows_figures).members
        return next((each.name for each in members if each.id == character), UNNAMED)

    def _sheet(self) -> h.Node:
        shows_figures = str(self.table.shows_figures).lower()
        return [
            self._while_open(self.host) if self.host else self._while_closed(),
            h.h3["What the players see"],
            h.p(".note")["The order, the party's health, the last results, and each foe as unhurt, hurt or down."],
            h.div(".ways.ticks")[
                bare_button("table.figures", aria_pressed=shows_figures)["Also show foes' health and the full odds"]
            ],
            h.a(".button", href="television.html", target="_blank", rel="noopener")["Show it in a second window"],
            self._more(self.host) if self.host else None,
        ]

    def _while_closed(self) -> h.Node:
        return [
            h.p["Players follow the fight on their own phones, and take their turns there. They need no account."],
            button("Open the table", "table.open", look="primary wide", disabled=self._is_asking_site),
            INVITATION in self._session.store.texts and button("Go to your GM's table", "app.show", "table"),
        ]

    def _while_open(self, host: Host) -> h.Node:
        invitation, base = host.invitation, host.table.site or self._session.base
        is_local = host.table.relay == EMBEDDED and base.split("/")[2].startswith(LOOPBACK)
        sites = {each: each.split("/")[2] for each in self._site.sites}
        return [
            host.game != self._session.game and h.p(".quote")[f"This is your table for {TITLES[host.game]}."],
            self._connection.trouble and h.p(".quote.warning", role="status")[self._connection.trouble],
            link_panel(links.pack(LINK, write_record(invitation), base)) if invitation else None,
            is_local and h.p(".note")["This link works only on this computer. For phones, run serve with --lan."],
            len(sites) > 1 and switch("Network that the phones are on", "table.site", sites, base),
            h.div(".seats")[list(self._seats(host)) or h.p(".note")["No phone has joined yet."]],
        ]

    def _seats(self, host: Host) -> Iterator[h.Element]:
        def row(character: str, detail: str, *buttons: h.Node) -> h.Element:
            return h.div(".row")[h.p(".grow")[h.strong[self._name(character)], h.small[detail]], buttons]

        seats = host.seats()
        for key, character in host.waiting().items():
            rival = ", in place of the phone that does" if character in seats.values() else ""
            yield row(
                character,
                f"Phone {code_of(key)} asks to play{rival}",
                button("Refuse", "table.shut_out", key),
                button("Let in", "table.let_in", f"{key} {character}", look="primary"),
            )
        for character in host.homework():
            yield row(character, "Has changes from home", button("Review", "table.homework", character))
        for key, character in seats.items():
            detail = f"Phone {code_of(key)} is {'here' if host.is_present(key) else 'away'}"
            slot = own_slot(character)
            roll = self._session.store.of(ROLL, host.game).get(slot)
            opener = button(f"Open their {roll.name} roll", "table.answer", slot) if roll else None
            yield row(character, detail, opener, button("Free the seat", "table.shut_out", key))

    def _more(self, host: Host) -> h.Node:
        return [
            fold(
                "table-link",
                "The link and the relay",
                h.p(".note")[
                    f"Messages go, encrypted, through {self._connection.host(host.table.relay)}. "
                    "Anyone with the link can watch. To shut someone out, free their seat and change the link."
                ],
                h.div(".actions")[
                    button("Change the link", "table.relink"), button("Change the relay", "table.relays")
                ],
            ),
            button("Close the table", "table.close", look="danger"),
        ]

    def _relay_sheet(self) -> h.Node:
        host = self._connection.host
        return [
            h.p[
                "A relay passes messages between the phones. Whoever runs it sees their network addresses and when "
                "they talk, but not what they say. These public ones are free, promise nothing, and were not tried."
            ],
            h.div(".list")[(list_button(host(each), "Public", "table.relay", each, "link") for each in PUBLIC_RELAYS)],
            command_form("table.relay", class_="stack")[
                text_field(
                    Control("table", "relay", "Or your own MQTT broker", error=self._relay_error),
                    "",
                    placeholder="wss://relay.example/mqtt",
                ),
                h.button(".button")["Use this relay"],
            ],
        ]
