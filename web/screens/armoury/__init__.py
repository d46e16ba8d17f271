"""The armoury: the table's own gear."""

import htpy as h

from pyrules.contracts.tables import GearKind
from pyrules.core.records import Gear, JsonObject, fields_of, write_record
from pyrules.core.text import shorten
from pyrules.exchange.gear import kind_of, kinds_of
from pyrules.records import journal
from pyrules.records.kinds import EDIT, KEPT, Address, address_of, gear_kinds
from pyrules.records.names import Names
from pyrules.records.store import Records, new_id
from pyrules.rulesets import ruleset
from web.app.gear import OWN
from web.app.screen import Screen, Sheet, command
from web.app.session import HOME, Session
from web.kit.pager import Pager
from web.screens.armoury.editor import GearEditor
from web.screens.armoury.shelf import Shelf


class ArmouryScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pager = Pager()
        self._shelf = Shelf(session, self._pager)
        self._editor: GearEditor | None = None

    def enter(self) -> None:
        if self._shelf.game != self.session.game:
            self._shelf = Shelf(self.session, self._pager)

    def reload(self) -> None:
        if self._editor:
            self._editor.catch_up()

    def reveal(self, address: Address) -> None:
        if item := self.session.store.record(address.key):
            assert isinstance(item, Gear), address
            self._shelf.turn_to(kind_of(address.game, item))

    def view(self) -> h.Node:
        return self._shelf.view()

    def edit(self, name: str, value: object) -> None:
        if name == "query":
            self._shelf.query = str(value)
        elif self._editor:
            self._editor.edit(name, value)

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
        if (editor := self._editor) and (key := self._save(editor)) and editor.origin:
            self._equip(editor.origin, key)

    @command
    def use(self) -> None:
        if (editor := self._editor) and (key := self._save(editor)):
            places = self._places_for(editor.kind)
            self._equip(next((path for path in places if path.startswith("target.")), places[0]), key)
            self.session.show(HOME)

    @command
    def copy(self) -> None:
        if (editor := self._editor) and (item := editor.finished()):
            self.session.close_sheet()
            self._open_editor(editor.kind, write_record(Names(editor.saved.all().values()).claim(item)))
            self.session.focus("armoury-name")

    @command
    def delete(self) -> None:
        if (editor := self._editor) and (item := editor.saved.get(editor.key or "")):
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

    def _finish(self) -> None:
        self._editor = None
        self.session.sheets.clear()

    def _open_editor(self, kind: GearKind, figures: JsonObject, key: str | None = None) -> GearEditor:
        editor = GearEditor(self.session, kind, figures)
        editor.key = key
        self._editor = editor
        self.session.open_sheet(Sheet(kind.label if key else f"New {kind.label.lower()}", editor.view))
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


SCREEN = ArmouryScreen
