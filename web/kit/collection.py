"""The collection: a screen that lists the saved records of one kind, and adds, opens, copies and deletes them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar, Generic, cast

import attrs

from pyrules.contracts.characters import UNNAMED
from pyrules.core.records import Gear, JsonObject, R, Record
from pyrules.core.text import shorten
from pyrules.records import journal
from pyrules.records.kinds import KEPT, RecordKind, address_of
from pyrules.records.names import Names, identity
from pyrules.records.store import Records, new_id
from web.app.screen import Screen, command
from web.app.session import Session
from web.kit.editor import Editor
from web.kit.pager import Pager
from web.kit.wording import figures
from web.ui import html as h
from web.ui.commands import Command
from web.ui.controls import Control, text_field
from web.ui.draft import Draft
from web.ui.widgets import button, fold, list_button

#: A shorter list needs no search.
FEWEST_SEARCHED = 7
QUERY = "query"


class Collection(Screen, Generic[R]):
    """A subclass names its kind, makes its editor, and draws its page and the editor's sheet from the pieces here."""

    #: The screen's key, with which its commands start.
    key: ClassVar[str]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.pager = Pager(self._command("more"))
        #: What is typed in each search field, by the field's name.
        self.queries: dict[str, str] = {}
        #: The id of the record that was last opened, and its editor.
        self.open_id = ""
        self._editor: Editor[R] | None = None
        self._is_copy = False

    @property
    def kind(self) -> RecordKind[R]:
        raise NotImplementedError

    def open_editor(self, record_id: str, start: Draft[R] | None) -> Editor[R]:
        """Open the sheet of a saved record, or of a new one with this start."""
        raise NotImplementedError

    def detail(self, record: R) -> str:
        """Return the line under a record's name."""
        return figures(self.session.game, record)

    @property
    def saved(self) -> Records[R]:
        return self.session.records(self.kind)

    @property
    def editor(self) -> Editor[R] | None:
        """The editor whose sheet is open. There is none for a tap that comes after it has closed."""
        return self._editor if self._editor and self.session.form_owner(self._editor.to) is self._editor else None

    def edit(self, name: str, value: object) -> None:
        self.queries[name] = str(value)

    def begin(self, start: JsonObject, *, is_copy: bool = False) -> None:
        """Open a new record. It is saved by its first edit or, if it is a copy of something, by Done."""
        self._show(new_id(), Draft(self.kind.type_in(self.session.game), start))
        self._is_copy = is_copy

    @command
    def open(self, record_id: str) -> None:
        if self.saved.get(record_id):
            self._show(record_id, None)

    def _show(self, record_id: str, start: Draft[R] | None) -> None:
        self.session.close_sheets()
        self.open_id, self._is_copy = record_id, False
        self._editor = self.open_editor(record_id, start)
        self.session.reopen_by(self._command("open"), record_id)

    @command
    def done(self) -> None:
        if editor := self.editor:
            if self._is_copy:
                editor.keep()
            self.session.close_sheets()

    @command
    def duplicate(self, record_id: str) -> None:
        if (record := self.saved.get(record_id)) and record_id == self.open_id:
            copy = Names(self.saved.all().values()).claim(attrs.evolve(record, name=record.name or UNNAMED))
            self.open(self.saved.add(copy))
            self.session.notify("This is the copy.")
            if editor := self.editor:
                self.session.focus(Control(editor.to, "name", "").id)

    @command
    def delete(self, record_id: str) -> None:
        self.delete_from(self.kind, record_id)

    def delete_from(self, kind: RecordKind[Record], record_id: str) -> None:
        """Delete a record. The journal keeps it, for Undo and for Recently deleted."""
        saved = self.session.records(kind)
        if record := saved.get(record_id):
            saved.put(record_id, None)
            self.session.close_sheets()
            self.session.offer_undo(f"Deleted {shorten(record.name) or f'the {kind.noun}'}.", KEPT)

    @command
    def restore(self, key: str) -> None:
        """Bring back the deleted record with this key."""
        kind, game, record_id = address_of(key)
        saved = self.session.store.of(kind, game)
        names = Names(saved.all().values())
        record = journal.undelete(self.session.store, key)
        if isinstance(record, Gear):  # A picker tells gear apart by name alone.
            saved.put(record_id, record := names.claim(record))
        self.session.offer_undo(f"Restored {shorten(record.name) or f'the {kind.noun}'}.")

    @command
    def more(self, name: str) -> None:
        self.pager.lengthen(name)

    def listing(self, records: Mapping[str, R]) -> h.Node:
        """Return these records as rows that open them, with a search and a part at a time if they are many."""
        found, field = search(self.key, QUERY, self.queries.get(QUERY, ""), records)

        def opener(record_id: str) -> h.Element:
            return row(found[record_id].name, self.detail(found[record_id]), self._command("open"), record_id)

        return [field, bool(found) and self.pager.view("saved", list(found), opener)]

    def recently_deleted(self, *others: RecordKind[Record]) -> h.Node:
        """Return the fold that restores deleted records of this kind and of the others, if there are any."""
        game = self.session.game
        deleted = journal.deleted(self.session.store, self.kind.key(game))
        for kind in others:
            deleted |= journal.deleted(self.session.store, kind.key(game))

        def restorer(key: str) -> h.Element:
            title = f"Restore {deleted[key].name or UNNAMED}"
            return row(title, figures(game, deleted[key]), self._command("restore"), key)

        rows = self.pager.view("deleted", list(deleted), restorer)
        return bool(deleted) and fold(f"{self.key}-deleted", "Recently deleted", rows)

    def actions(self, *more: h.Node) -> h.Node:
        """Return the buttons for the open record. A new one's wait in their place, so that saving it moves nothing."""
        return h.fieldset(".actions", disabled=self.saved.get(self.open_id) is None)[
            button("Delete", self._command("delete"), self.open_id, look="danger", symbol="delete"),
            button("Copy", self._command("duplicate"), self.open_id, symbol="copy"),
            more,
        ]

    def done_button(self, look: str = "primary") -> h.Element:
        """Return the button that closes the open record's sheet."""
        return button("Done", self._command("done"), look=look)

    def _command(self, name: str) -> Command:
        return cast(Command, f"{self.key}.{name}")


def search(to: str, name: str, query: str, records: Mapping[str, R]) -> tuple[Mapping[str, R], h.Node]:
    """Return the records whose names hold each word of the query, and its field, which only a long list needs."""
    words = identity(query).split()
    if len(records) < FEWEST_SEARCHED and not words:
        return records, None
    found = {key: each for key, each in records.items() if all(word in identity(each.name) for word in words)}
    field = text_field(Control(to, name, "Search by name"), query)
    return found, [h.form(data_edit=to)[field], not found and h.p(".note")["Nothing has that name."]]


@lru_cache(maxsize=256)
def row(title: str, detail: str, command: Command, value: str) -> h.Element:
    """Return one row of a list. It is cached, as a tap changes one row and the rest are drawn again."""
    return list_button(title or UNNAMED, detail, command, value)
