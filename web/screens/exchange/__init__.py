"""What comes in and what goes out: opening a link or a file, importing, exporting and sending. It only opens sheets."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import MalformedError
from pyrules.core.records import JsonObject, Record
from pyrules.core.text import shorten
from pyrules.exchange.export import export_characters, export_csv, export_set
from pyrules.exchange.finding import Found
from pyrules.exchange.sets import RecordSet, read_set
from pyrules.records.arrivals import Merge
from pyrules.records.kinds import CHARACTER, ENCOUNTER, RULINGS, Address, RecordKind, gear_kinds
from pyrules.records.parcels import Item
from web.app.screen import Fields, Screen, Sheet, command
from web.app.session import Session
from web.kit.pager import Pager
from web.kit.review import OVERVIEW, Review
from web.screens.exchange import sources
from web.screens.exchange.players import SetReview, own_character
from web.screens.exchange.preview import Preview
from web.screens.exchange.sending import Sending
from web.screens.exchange.sources import BackupFile, Opened
from web.ui import html as h
from web.ui.widgets import button

_LINK = re.compile(r"\s*https?://[^\s#]*#\S+\s*")
#: The kinds of record that each page shows. After a set is accepted, the first page that fits it is shown.
_PAGES: dict[str, Callable[[RecordKind[Record]], bool]] = {
    "encounters": lambda kind: kind is ENCOUNTER,
    "characters": lambda kind: kind is CHARACTER,
    "armoury": lambda kind: kind.is_gear,
    "house": lambda kind: kind is RULINGS,
}


class ExchangeScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pager = Pager("exchange.more")
        #: What the open sheet is for. It is None once that is done, so a second tap does nothing.
        self._task: Review | Sending | None = None
        self._source = sources.Source()
        #: The parts of the last download: each one's name, media type and text.
        self._files: list[tuple[str, str, str]] = []

    def reload(self) -> None:
        if isinstance(self._task, Preview):
            self._task.read_again()

    def edit(self, name: str, value: object) -> None:
        if self._task:
            self._task.edit(name, value)

    @command
    def more(self, name: str) -> None:
        self._pager.lengthen(name)

    def _begin(self, title: str, task: Review | Sending) -> None:
        self._task = task
        self._pager.lengths.clear()
        self.session.open_sheet(Sheet(title, task.view))
        if isinstance(task, Review):
            self.session.focus(OVERVIEW)

    # What comes in

    @command
    def open(self) -> None:
        """Ask for a link, or for a file of any kind."""
        self._source = sources.Source()
        self.session.open_sheet(Sheet("Open a link or file", self._source.link_or_file))
        self.session.focus(sources.LINK_FIELD)

    @command
    def bring(self) -> None:
        self._ask_for_table("Import gear", sources.Source())

    @command
    def bring_characters(self) -> None:
        self._ask_for_table("Import characters", sources.Source(of_characters=True))

    def _ask_for_table(self, title: str, source: sources.Source) -> None:
        self._source = source
        self.session.open_sheet(Sheet(title, partial(source.table_or_file, self.session.game)))

    @command
    def follow(self, _: str, fields: Fields) -> None:
        """Open a pasted link."""
        self._source.pasted = fields["link"]
        with self._refusing(""):
            self.session.open_link(self._source.pasted)

    @command
    def paste(self, _: str, fields: Fields) -> None:
        """Open a pasted table, or whatever else was pasted in its place."""
        text = self._source.pasted = fields["table"]
        with self._refusing("The pasted text: "):
            if _LINK.fullmatch(text):
                self.session.open_link(text)
            else:
                self._show(self._source.read(text, self.session.game))

    @command
    def upload(self, file: JsonObject) -> None:
        with self._refusing(f"{shorten(file['name'])}: "):
            self._show(self._source.read_file(file, self.session.game))

    @command
    def upload_more(self, file: JsonObject) -> None:
        """Add another file's tables or actors to the import."""
        if isinstance(self._task, Preview):
            try:
                found = self._source.read_file(file, self.session.game)
                if not isinstance(found, Found):
                    raise MalformedError("it is no table or actor, so it is opened by itself")
            except MalformedError as error:
                raise MalformedError(f"{shorten(file['name'])}: {error}.") from None
            self._task.extend(found)

    def receive(self, data: object) -> None:
        try:
            self._show(read_set(data))
        except MalformedError as error:
            raise MalformedError(f"This link cannot be opened: {error}.") from None

    @contextmanager
    def _refusing(self, subject: str) -> Iterator[None]:
        """Say in the open sheet why something cannot be read, and change nothing."""
        self._source.refusal = ""
        try:
            with self.session.transaction():
                yield
        except MalformedError as error:
            self._source.refusal = f"{subject}{error}"
            self.session.focus(sources.REFUSAL)

    def _show(self, opened: Opened) -> None:
        session = self.session
        match opened:
            case Scenario():
                session.visit(opened, "This attack came from a file.")
            case BackupFile():
                session.show("backup")
                session.screen("backup").receive(opened.data)
            case RecordSet():
                review = SetReview(session, Merge(session.store, opened.parcel), self._pager, "exchange.accept")
                self._begin(_title_of(opened.parcel.items), review)
            case Found():
                self._begin("Check the import", Preview(session, opened, self._pager))

    @command
    def accept(self, me: str = "") -> None:
        """Store what has arrived. `me` is the key under which the user's own character was sent, if they have said."""
        if isinstance(self._task, Review):
            addresses = {each.address.key: each.address._replace(id=each.local_id) for each in self._task.accept()}
            self._task = None
            self.session.close_sheets()
            if own := addresses.get(me) or own_character(self.session, addresses.values()):
                self._open_at("me", own)
            else:
                self._reveal(list(addresses.values()))

    def _reveal(self, addresses: Sequence[Address]) -> None:
        """Go to the page that shows the chief of these records."""
        for page, shows in _PAGES.items():
            if address := next((each for each in addresses if shows(each.kind)), None):
                self._open_at(page, address)
                return

    def _open_at(self, page: str, address: Address) -> None:
        self.session.calculator.switch_game(address.game)
        self.session.show(page)
        self.session.screen(page).reveal(address)

    # What goes out

    @command
    def export(self) -> None:
        game = self.session.game
        gear = [record for kind in gear_kinds(game).values() for record in self.session.records(kind).all().values()]
        self._download(f"{game}-gear.csv", "text/csv", export_csv(game, gear))

    @command
    def export_characters(self) -> None:
        game, people = self.session.game, list(self.session.records(CHARACTER).all().values())
        self._download(f"{game}-characters.csv", "text/csv", export_characters(game, people))

    @command
    def choose(self) -> None:
        """Start with the gear ticked, and the house rules if any is changed."""
        usual = self.session.records(RULINGS).initial
        self._choose(lambda item: item.address.kind.is_gear or (item.address.kind is RULINGS and item.record != usual))

    @command
    def send_party(self) -> None:
        self._choose(lambda item: item.is_in_party)

    @command
    def send_encounter(self, encounter: str) -> None:
        """Start with the party ticked too, so that its file can be simulated."""
        wanted = Address(ENCOUNTER, self.session.game, encounter)
        self._choose(lambda item: item.address == wanted or item.is_in_party)

    @command
    def send_rules(self) -> None:
        self._choose(lambda item: item.address.kind is RULINGS)

    @command
    def send_character(self, character: str) -> None:
        wanted = Address(CHARACTER, self.session.game, character)
        self._task = Sending(self.session, self._pager, lambda item: item.address == wanted)
        self.send()

    def _choose(self, is_ticked: Callable[[Item], bool]) -> None:
        self._begin("What to send", Sending(self.session, self._pager, is_ticked))

    @command
    def send(self) -> None:
        if isinstance(self._task, Sending):
            ways = self._task.ways_to_send()
            self.session.open_sheet(Sheet("Send to players", lambda: ways))

    @command
    def download(self) -> None:
        if isinstance(self._task, Sending):
            self._download(f"{self._task.game}-set.json", "application/json", export_set(self._task.chosen()))

    @command
    def download_part(self, number: str) -> None:
        self.session.download(*self._files[int(number)])

    def _download(self, name: str, media_type: str, texts: list[str]) -> None:
        """Save the one file, or offer each of several, as a browser allows one download for a tap."""
        if len(texts) == 1:
            self.session.download(name, media_type, texts[0])
            return
        self._files = [(name.replace(".", f"-{place}."), media_type, text) for place, text in enumerate(texts, 1)]
        advice = h.p[f"This is more than one import can take, so it comes in {len(texts)} files. Save each of them."]
        buttons = [button(file[0], "exchange.download_part", place) for place, file in enumerate(self._files)]
        self.session.open_sheet(Sheet("Save in parts", lambda: [advice, buttons]))


def _title_of(items: Sequence[Item]) -> str:
    """Return what a set is, in a player's words."""
    kinds = [item.address.kind for item in items]
    if ENCOUNTER in kinds:
        return "You were sent " + ("an encounter" if kinds.count(ENCOUNTER) == 1 else "encounters")
    if sum(item.is_in_party for item in items) > 1:
        return "Your GM sent the party"
    if CHARACTER in kinds:
        return "You were sent " + ("a character" if kinds.count(CHARACTER) == 1 else "characters")
    if any(kind.is_gear for kind in kinds):
        return "Your GM sent gear"
    return "Your GM sent the house rules" if RULINGS in kinds else "Sent to you"


SCREEN = ExchangeScreen
