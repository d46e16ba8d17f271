"""The record editor. It follows its record, saves each good edit at once, and holds only what does not read yet."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import Whole
from pyrules.core.records import JsonObject, R, Record, write_record
from pyrules.core.text import shorten
from pyrules.records.merge import theirs_wins, three_way
from web.app.screen import SHEET_FORM, Sheet
from web.app.session import Session
from web.games import game_views
from web.ui import html as h
from web.ui.draft import Draft, same
from web.ui.form import Form
from web.ui.widgets import button, sheet_foot

ITEM = "item"


class _Typing(NamedTuple):
    """The field that is being typed in, with the record before the first keystroke and after the last."""

    name: str
    before: JsonObject
    after: JsonObject


class Editor(Generic[R]):
    """Edits the record that `load` returns and `save` stores. A new one has a `start`, and is saved by its first edit.

    A sheet's editor gets its edits from the session. One that is part of a page is named for its screen, which passes
    them on.
    """

    def __init__(
        self,
        session: Session,
        name: str,
        load: Callable[[], R | None],
        save: Callable[[R], object],
        start: Draft[R] | None = None,
    ) -> None:
        self.session, self.game, self.to = session, session.game, name
        self._load, self.save, self._start = load, save, start
        if start:
            self._draft = Draft(start.type, start.data)
        elif record := load():
            self._draft = Draft.of(record)
        else:
            raise ImpossibleError("That is no longer there.")
        #: The text of the fields that do not read, by key.
        self._unread: JsonObject = {}
        #: The record that the draft was last filled from.
        self._shown: R | None = self._draft.record
        self._typing: _Typing | None = None

    def open(self, title: str, view: Callable[[], h.Node], keep: int | None = None) -> None:
        """Show the editor in a sheet, which closes if the record goes."""
        self.to = SHEET_FORM + self.to
        self.session.open_sheet(Sheet(title, view, self), keep)

    @property
    def record(self) -> R | None:
        """The record as it is saved, or else as it starts. None if it has gone, or if its start lacks a figure."""
        if (saved := self._load()) is not None:
            self._start = None
            return saved
        return self._start.record if self._start else None

    @property
    def is_saved(self) -> bool:
        return self._load() is not None

    @property
    def is_gone(self) -> bool:
        return self.game != self.session.game or (self.record is None and self._start is None)

    @property
    def draft(self) -> Draft[R]:
        """What the controls show: the record, with any text that does not read."""
        if (record := self.record) and record != self._shown:
            self._fill(record)
        return self._draft

    def form(self) -> Form:
        """Return the draft's controls, for a `form[data-edit=to]`."""
        return self.session.form(self.to, self.draft)

    def edit(self, name: str, value: object) -> None:
        """Apply a control's value, and save whatever reads well."""
        if self.is_gone:
            return
        before = self._before_typing(name)
        if before:
            self._fill(before)
        self._shown = None
        revised = self.revise(before, name, value)
        if revised and revised != self.record:
            self.save(revised)
        self._typing = None
        if self.session.typing == name and before and (after := self.record):
            self._typing = _Typing(name, write_record(before), write_record(after))

    def keep(self) -> None:
        """Save a new record as it stands."""
        if not self.is_saved and (record := self.record):
            self.save(record)

    def revise(self, before: R | None, name: str, value: object) -> R | None:
        """Return the record after an edit. A field that does not read stays as it was, and its text is held."""
        draft = self._draft
        self.apply(draft, name, value)
        edited = draft.sound_part(before) if before else draft.record
        self._unread = _unread(draft, edited) if edited and draft.errors else {}
        return edited

    def apply(self, draft: Draft[R], name: str, value: object) -> None:
        """Put a control's value in the draft."""
        self.session.edit_draft(draft, name, value)

    def item_paths(self, form: Form) -> Sequence[str]:
        """Word the form of an item in one of the record's lists, and return the paths to show."""
        return _usual_paths(self.game, form)

    def _fill(self, record: R) -> None:
        self._draft.restore(write_record(record) | self._unread)
        self._shown = record

    def _before_typing(self, name: str) -> R | None:
        """Return the record without this field's earlier keystrokes, so that the 2 on the way to 25 leaves no trace."""
        record, typing = self.record, self._typing
        if not (record and typing and typing.name == name):
            return record
        # Whatever another tab has changed meanwhile stays.
        merged = three_way(typing.after, typing.before, write_record(record), theirs_wins).value
        return Draft(type(record), merged or {}).record or record


def _unread(draft: Draft[Record], saved: Record) -> JsonObject:
    """Return the draft's values that are wrong, or that could not be saved beside one that is."""
    wrong, values = {path.partition(".")[0] for path in draft.errors}, write_record(saved, defaults=True)
    differing = {key for key, value in draft.data.items() if not same(draft.slots[key].field.kind, value, values[key])}
    return {key: draft.data.get(key, "") for key in (wrong & values.keys()) | differing}


def _usual_paths(game: str, form: Form) -> Sequence[str]:
    form.labels, slots = game_views(game).attack().LABELS, form.draft.slots
    paths = [path for path in form.whole() if not slots[path].item]
    return sorted(paths, key=lambda path: (path != "name", not isinstance(slots[path].kind, Whole)))


class ListItem:
    """One record of a list in another form, such as a weapon. It is found again if the list changes around it."""

    def __init__(self, session: Session, to: str, path: str, place: int | None = None) -> None:
        """Take the item at a place or, with none, a new one for the end of the list."""
        owner = session.form_owner(to)
        slot = owner.draft.slot(path) if owner else None
        if not (owner and slot and slot.item):
            raise ImpossibleError("That list is no longer open.")
        self.owner, self.part, self._to, self._path = owner, slot.item, to, path
        self._place, self._seen = place, self._items()
        if place is not None and place >= len(self._seen):
            self._place = None

    @property
    def address(self) -> str:
        """The form, the path and the place where the item is, or where it will be added."""
        return f"{self._to} {self._path} {len(self._seen) if self._place is None else self._place}"

    def get(self) -> Record | None:
        """Return the item, or None if it is not in the list."""
        items = self._find()
        return None if self._place is None else items[self._place]

    def put(self, item: Record | None) -> None:
        """Store the item, or remove it with None."""
        items = self._find()
        place = len(items) if self._place is None else self._place
        revised = [*items[:place], *([item] if item else []), *items[place + 1 :]]
        self.owner.edit(self._path, [write_record(each) for each in revised])
        self._seen = self._items()
        self._place = place if item and place < len(self._seen) else None

    def _items(self) -> list[Record]:
        return [self.part.read(each) for each in self.owner.draft.value(self._path)]

    def _find(self) -> list[Record]:
        """Return the list as it is now, and note the item's place in it."""
        items, place = self._items(), self._place
        if place is not None and items[place : place + 1] != self._seen[place : place + 1]:
            last = self._seen[place]
            is_edited = len(items) == len(self._seen) and items[place].name == last.name
            is_moved = items.count(last) >= self._seen.count(last)
            self._place = items.index(last) if is_moved else place if is_edited else None
        self._seen = items
        return items


class ItemEditor(Editor[Record]):
    """The sheet of one item of a list."""

    def __init__(self, session: Session, item: ListItem, start: JsonObject | None = None) -> None:
        super().__init__(session, ITEM, item.get, item.put, None if start is None else Draft(item.part.record, start))
        self._item = item
        self.open(self.draft.value("name") or item.part.label, self._view)
        session.reopen_by("items.open", item.address)

    def remove(self) -> None:
        """Take the item out of its list, with Undo."""
        self.session.close_view(self._view)
        if record := self._item.get():
            self._item.put(None)
            self.session.offer_undo(f"Removed {shorten(record.name) or 'it'}.")

    def _view(self) -> h.Node:
        form, owner, record = self.form(), self._item.owner, self.record
        paths = owner.item_paths(form) if isinstance(owner, Editor) else _usual_paths(self.game, form)
        sentence = form.describe(record)[1] if record else ""
        return [
            sentence and h.p(".quote.read-back", aria_live="polite")[sentence],
            h.form(data_edit=self.to)[form.fields(*paths)],
            sheet_foot(
                button("Remove", "items.remove", look="danger", symbol="delete"),
                button("Done", "app.close", look="primary", disabled=bool(form.errors)),
            ),
        ]
