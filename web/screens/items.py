"""Editing any form's list of records, such as talents: adding one, changing it in a sheet, and removing it."""

from collections.abc import Callable, Sequence

import htpy as h

from pyrules.core.errors import PyrulesError
from pyrules.core.fields import Many, Whole
from pyrules.core.records import JsonObject, Part, Record, write_record
from pyrules.core.text import shorten
from web.app.screen import Screen, Sheet, command
from web.app.session import Session
from web.games import game_views
from web.ui.draft import Draft, ListChange, same
from web.ui.form import Form, read_back
from web.ui.widgets import button, list_button, sheet_foot


class Items:
    """A list in another screen's draft. It is reached by that screen's `edit`, so each change is kept as any other."""

    part: Part
    now: list[JsonObject]

    def __init__(self, session: Session, to: str, path: str) -> None:
        self._session, self.to, self._path, self._game = session, to, path, session.game
        self.change(lambda items: items)

    def change(self, change: Callable[[list[JsonObject]], list[JsonObject]]) -> None:
        def apply(part: Part, items: list[JsonObject]) -> list[JsonObject]:
            self.part, self.now, self._is_there = part, change(items), True
            return self.now

        self._is_there = False
        if self._session.game == self._game:
            self._session.edit(self.to, self._path, ListChange(apply))
        if not self._is_there:
            raise PyrulesError("That list is no longer open.")

    def replace(self, place: int, old: list[JsonObject], new: list[JsonObject]) -> None:
        def change(items: list[JsonObject]) -> list[JsonObject]:
            if not same(Many(self.part), items[place : place + 1], old):
                raise PyrulesError("This was changed elsewhere. Close it, and open it again.")
            return [*items[:place], *new, *items[place + 1 :]]

        self.change(change)


class ItemsScreen(Screen):
    _items: Items
    _draft: Draft[Record]
    #: The open item's place, and what the list has there: nothing, while a new one lacks a figure.
    _place = 0
    _kept: list[JsonObject]

    @command
    def add(self, value: str) -> None:
        """Add to the list at "<screen> <path>", from the examples if it has any."""
        self._items = Items(self.session, *value.split())
        if self._items.part.presets:
            self._show(Sheet(self._items.part.label, self._examples))
        else:
            self._append(self._items.part.fresh)

    def begin(self, items: Items, figures: JsonObject) -> None:
        """Open a new item for the user to finish."""
        self._items = items
        self._append(figures)

    @command
    def start(self, example: str) -> None:
        if self._is_showing(self._examples):
            self._append(self._items.part.preset(example) if example else self._items.part.fresh)

    @command
    def open(self, value: str) -> None:
        """Edit the item at "<screen> <path> <place>"."""
        to, path, place = value.split()
        items = Items(self.session, to, path)
        if int(place) < len(items.now):  # A late tap may name one that has gone.
            self._items = items
            self._open(int(place), items.now[int(place)])

    def edit(self, name: str, value: object) -> None:
        if self._is_showing(self._editor):
            self.session.edit_draft(self._draft, name, value)
            self._keep()

    @command
    def remove(self) -> None:
        if self._is_showing(self._editor):
            items, place, kept = self._items, self._place, self._kept
            items.replace(place, kept, [])
            self.session.close_sheet()
            text = f"Removed {shorten(self._draft.value('name')) or 'it'}."
            self.session.offer_undo(text)

    def _append(self, figures: JsonObject) -> None:
        if not self._is_showing(self._editor):
            self._open(len(self._items.now), figures)
            self._keep()

    def _open(self, place: int, figures: JsonObject) -> None:
        self._place, self._kept = place, self._items.now[place : place + 1]
        self._draft = Draft(self._items.part.record, figures)
        self._show(Sheet(figures.get("name") or self._items.part.label, self._editor))

    def _keep(self) -> None:
        if self._draft.record:
            self._items.replace(self._place, self._kept, kept := [write_record(self._draft.record)])
            self._kept = kept

    def _is_showing(self, view: Callable[[], h.Node]) -> bool:
        return any(sheet.view == view for sheet in self.session.sheets)

    def _show(self, sheet: Sheet) -> None:
        sheets = self.session.sheets
        sheets[:] = [*(each for each in sheets if each.view not in (self._examples, self._editor)), sheet]

    def _examples(self) -> h.Node:
        part = self._items.part
        return [
            button("Start from blank", "items.start", symbol="add"),
            h.h3["Examples"],
            h.p(".note")["These are ours, not the game's. Take one, and change it to suit."],
            h.div(".list")[(list_button(*read_back(part.read(name)), "items.start", name) for name in part.presets)],
        ]

    def _arrange(self, form: Form) -> Sequence[str]:
        form.labels, slots = game_views(self.session.game).attack().LABELS, form.draft.slots
        paths = [path for path in form.whole() if not slots[path].item]
        return sorted(paths, key=lambda path: (path != "name", not isinstance(slots[path].kind, Whole)))

    def _editor(self) -> h.Node:
        form = self.session.form("items", self._draft)
        paths = self.session.screen(self._items.to).arrange_item(form) or self._arrange(form)
        sentence = self._draft.last_good and form.describe(self._draft.last_good)[1]
        return [
            h.p(".quote.read-back", aria_live="polite")[sentence] if sentence else None,
            h.form(data_edit="items")[form.fields(*paths)],
            sheet_foot(
                button("Remove", "items.remove", look="danger", symbol="delete"),
                button("Done", "app.close", look="primary", disabled=bool(form.errors)),
            ),
        ]


SCREEN = ItemsScreen
