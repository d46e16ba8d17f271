"""The armoury: the table's own gear, made by hand, imported, exported and sent."""

import re
from collections.abc import Callable
from typing import TypeVar

import htpy as h

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.tables import GearKind
from pyrules.core.errors import MalformedError
from pyrules.core.records import Gear, JsonObject, Record, fields_of, write_record
from pyrules.core.text import shorten
from pyrules.exchange.export import export_characters, export_csv, export_set
from pyrules.exchange.finding import Found
from pyrules.exchange.gear import kind_of, kinds_of
from pyrules.exchange.sets import RecordSet, read_set, sendable
from pyrules.records import journal
from pyrules.records.arrivals import Merge, Names
from pyrules.records.kinds import CHARACTER, EDIT, ENCOUNTER, KEPT, RULINGS, address_of, gear_kinds
from pyrules.records.store import Records, new_id
from pyrules.rulesets import ruleset
from web.app.gear import OWN
from web.app.screen import Fields, Screen, Sheet, command
from web.app.session import HOME, Session
from web.screens.armoury import sources
from web.screens.armoury.editor import GearEditor
from web.screens.armoury.pager import Pager
from web.screens.armoury.preview import Preview
from web.screens.armoury.review import Review
from web.screens.armoury.sending import Sending
from web.screens.armoury.shelf import Shelf
from web.ui.widgets import button

__all__ = ["SCREEN", "ArmouryScreen"]

Task = GearEditor | Review | Sending
T = TypeVar("T", bound=Task)

_LINK = re.compile(r"\s*https?://[^\s#]*#\S+\s*")


class ArmouryScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pager = Pager()
        self._shelf = Shelf(session, self._pager)
        #: What the open sheet is for.
        self._task: Task | None = None
        self._pasted = self._refusal = ""
        #: Whether a table whose headings do not say is taken for one of characters.
        self._of_characters = False
        #: The parts of the last download: each one's name, media type and text.
        self._files: list[tuple[str, str, str]] = []

    def enter(self) -> None:
        if self._shelf.game != self.session.game:
            self._shelf = Shelf(self.session, self._pager)

    def reload(self) -> None:
        if isinstance(self._task, GearEditor | Preview):
            self._task.catch_up()

    def view(self) -> h.Node:
        return self._shelf.view()

    def edit(self, name: str, value: object) -> None:
        if name == "query":
            self._shelf.query = str(value)
        elif self._task:
            self._task.edit(name, value)

    @command
    def kind(self, key: str) -> None:
        self._shelf.turn_to(next(kind for kind in kinds_of(self.session.game) if kind.key == key))

    @command
    def more(self, name: str) -> None:
        self._pager.lengthen(name)

    @command
    def add(self) -> None:
        kind = self._shelf.kind
        self._open_editor(kind, {key: 1 for key, field in fields_of(kind.record).items() if field.required})

    @command
    def open(self, key: str) -> None:
        if item := self._gear(self._shelf.kind).get(key):
            self._open_editor(self._shelf.kind, write_record(item), key)

    @command
    def keep(self, path: str) -> None:
        """Save a part of the calculator's forms."""
        kind = next(kind for kind in ruleset(self.session.game).tables() if path in self._places_for(kind))
        self._open_editor(kind, self.session.calculator.draft.value(path) or {}).origin = path

    @command
    def save(self) -> None:
        if (editor := self._doing(GearEditor)) and (key := self._save(editor)) and editor.origin:
            self._equip(editor.origin, key)

    @command
    def use(self) -> None:
        if (editor := self._doing(GearEditor)) and (key := self._save(editor)):
            places = self._places_for(editor.kind)
            self._equip(next((path for path in places if path.startswith("target.")), places[0]), key)
            self.session.show(HOME)

    @command
    def copy(self) -> None:
        if (editor := self._doing(GearEditor)) and (item := editor.finished()):
            self.session.close_sheet()
            self._open_editor(editor.kind, write_record(Names(editor.saved.all().values()).claim(item)))
            self.session.focus("armoury-name")

    @command
    def delete(self) -> None:
        if (editor := self._doing(GearEditor)) and (item := editor.saved.get(editor.key or "")):
            self._finish()
            editor.saved.put(editor.key or "", None)
            self.session.offer_undo(f"Deleted {shorten(item.name)}.", KEPT)

    @command
    def restore(self, key: str) -> None:
        kind, game, record_id = address_of(key)
        saved = self.session.store.of(kind, game)
        item = Names(saved.all().values()).claim(journal.undelete(self.session.store, key))
        saved.put(record_id, item)
        self.session.offer_undo(f"Restored {shorten(item.name)}.")

    @command
    def bring(self) -> None:
        self._ask_for_source("Import gear", of_characters=False)

    @command
    def bring_characters(self) -> None:
        self._ask_for_source("Import characters", of_characters=True)

    @command
    def paste(self, _: str, fields: Fields) -> None:
        self._pasted = fields["table"]
        try:
            if _LINK.fullmatch(self._pasted):
                self.session.open_link(self._pasted)
            else:
                self._review(self._read(self._pasted))
        except MalformedError as error:
            self._refuse("The pasted text", error)

    @command
    def upload(self, file: JsonObject) -> None:
        try:
            self._review(self._read(sources.contents(file)))
        except MalformedError as error:
            self._refuse(shorten(file["name"]), error)

    @command
    def upload_more(self, file: JsonObject) -> None:
        if preview := self._doing(Preview):
            try:
                found = self._read(sources.contents(file))
                if isinstance(found, RecordSet):
                    raise MalformedError("a set is opened by itself")
            except MalformedError as error:
                raise MalformedError(f"{shorten(file['name'])}: {error}.") from None
            preview.extend(found)

    def receive(self, data: object) -> None:
        try:
            self._review(read_set(data))
        except MalformedError as error:
            raise MalformedError(f"This link cannot be opened: {error}.") from None

    @command
    def accept(self) -> None:
        if review := self._doing(Review):
            arrivals, self._pasted = review.accept(), ""
            self._finish()
            for arrival in arrivals[:1]:
                self.session.calculator.switch_game(arrival.address.game)
                self.enter()
                if isinstance(arrival.theirs, Gear):
                    self._shelf.turn_to(kind_of(self.session.game, arrival.theirs))

    @command
    def export(self) -> None:
        game = self.session.game
        gear = [item for _, item in sendable(self.session.store, game) if isinstance(item, Gear)]
        self._download(f"{game}-gear.csv", "text/csv", export_csv(game, gear))

    @command
    def export_characters(self) -> None:
        game = self.session.game
        people = list(self.session.records(CHARACTER).all().values())
        self._download(f"{game}-characters.csv", "text/csv", export_characters(game, people))

    @command
    def choose(self) -> None:
        """Start with the gear, and the rules if they are not the source's."""
        self._choose(
            lambda key, item: isinstance(item, Gear) or (address_of(key).kind is RULINGS and bool(write_record(item)))
        )

    @command
    def send_party(self) -> None:
        self._choose(lambda _, item: isinstance(item, BaseCharacter) and item.is_in_party)

    @command
    def send_encounter(self, encounter: str) -> None:
        """With the party ticked too, so that its file can be simulated."""
        wanted = ENCOUNTER.key(self.session.game, encounter)
        self._choose(lambda key, item: key == wanted or (isinstance(item, BaseCharacter) and item.is_in_party))

    @command
    def send_rules(self) -> None:
        self._choose(lambda key, _: address_of(key).kind is RULINGS)

    @command
    def send(self) -> None:
        if sending := self._doing(Sending):
            ways = sending.ways_to_send(self.session.base)
            self.session.open_sheet(Sheet("Send to players", lambda: ways))

    @command
    def send_character(self, character: str) -> None:
        self._task = Sending(
            self.session, self._pager, lambda key, _: key == CHARACTER.key(self.session.game, character)
        )
        self.send()

    @command
    def download(self) -> None:
        if sending := self._doing(Sending):
            self._download(
                f"{sending.game}-set.json", "application/json", export_set(sending.game, *sending.parcel()[:3])
            )

    @command
    def download_part(self, number: str) -> None:
        self.session.download(*self._files[int(number)])

    def _choose(self, wanted: Callable[[str, Record], bool]) -> None:
        self._begin("What to send", Sending(self.session, self._pager, wanted))

    def _ask_for_source(self, title: str, *, of_characters: bool) -> None:
        game, self._refusal, self._of_characters = self.session.game, "", of_characters
        sheet = Sheet(title, lambda: sources.view(game, self._pasted, self._refusal, of_characters=of_characters))
        self.session.open_sheet(sheet)

    def _read(self, source: str | bytes) -> RecordSet | Found:
        return sources.read(source, self.session.game, of_characters=self._of_characters)

    def _download(self, name: str, media_type: str, texts: list[str]) -> None:
        """Save the one file, or offer each of several, as a browser allows one download for a tap."""
        if len(texts) == 1:
            self.session.download(name, media_type, texts[0])
            return
        self._files = [(name.replace(".", f"-{place}."), media_type, text) for place, text in enumerate(texts, 1)]
        advice = h.p[f"This is more than one import can take, so it comes in {len(texts)} files. Save each of them."]
        buttons = [button(file[0], "armoury.download_part", place) for place, file in enumerate(self._files)]
        self.session.open_sheet(Sheet("Save in parts", lambda: [advice, buttons]))

    def _begin(self, title: str, task: Task) -> None:
        self._task = task
        if not isinstance(task, GearEditor):
            self._pager.lengths.clear()
        self.session.open_sheet(Sheet(title, task.view))
        if isinstance(task, Review):
            self.session.focus("armoury-overview")

    def _doing(self, task: type[T]) -> T | None:
        """The open task of this type. None if it is over, as it is for the second tap of a double tap."""
        return self._task if isinstance(self._task, task) else None

    def _finish(self) -> None:
        self._task = None
        self.session.sheets.clear()

    def _open_editor(self, kind: GearKind, figures: JsonObject, key: str | None = None) -> GearEditor:
        editor = GearEditor(self.session, kind, figures)
        editor.key = key
        self._begin(kind.label if key else f"New {kind.label.lower()}", editor)
        return editor

    def _save(self, editor: GearEditor) -> str | None:
        item = editor.finished()
        if item is None:
            return None
        replaced = editor.namesake()
        key = replaced or editor.key or new_id()
        self._finish()
        if replaced and editor.key:
            editor.saved.put(editor.key, None)
        editor.saved.put(key, item)
        self.session.offer_undo(f"Saved {shorten(item.name)}.", KEPT if replaced or editor.contested else EDIT)
        if editor.contested:
            self.session.add_to_notice("Another tab changed the same figure: its version is kept under Your data.")
        return key

    def _gear(self, kind: GearKind) -> Records[Gear]:
        return self.session.records(gear_kinds(self.session.game)[kind.key])

    def _places_for(self, kind: GearKind) -> list[str]:
        """The paths at which the calculator takes this kind of gear."""
        slots = self.session.calculator.draft.slots
        return [path for path, slot in slots.items() if slot.part and slot.part.record is kind.record]

    def _equip(self, path: str, key: str) -> None:
        self.session.screen(HOME).edit(path, OWN + key)

    def _review(self, found: RecordSet | Found) -> None:
        self._refusal = ""
        if isinstance(found, RecordSet):
            self._begin("Sent to you", Review(self.session, Merge(self.session.store, found.parcel), self._pager))
        else:
            self._begin("Check the import", Preview(self.session, found, self._pager))

    def _refuse(self, what: str, error: MalformedError) -> None:
        self._refusal = f"{what}: {error}"
        self.session.focus("armoury-error")


SCREEN = ArmouryScreen
