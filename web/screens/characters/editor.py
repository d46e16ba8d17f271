"""The form of a character or a fighter. Each good edit is passed on at once, so there is nothing to confirm."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import TypeVar, cast

import htpy as h
from markupsafe import Markup

from pyrules.contracts.characters import MAX_WEAPONS, Persona
from pyrules.contracts.fight import BaseTable
from pyrules.core.differences import differences
from pyrules.core.fields import Many
from pyrules.core.records import JsonObject, Part, Record, fields_of, write_record
from pyrules.rulesets import ruleset
from web.app.characters import characters_of
from web.app.gear import GEAR, gear_parts
from web.app.screen import Sheet
from web.app.session import Session
from web.app.store_records import SavedRecords
from web.games import game_views
from web.ui import controls
from web.ui.commands import Command
from web.ui.controls import Control, Option
from web.ui.draft import CUSTOM, Draft
from web.ui.form import Form
from web.ui.nested import NestedDraft
from web.ui.widgets import button, fold, icon_button, list_button, sheet_foot

WEAPONS = "weapons"
_ADD_WEAPON = "add-weapon"
_ITEM = "item"
_FIRST = (f"{_ITEM}.held", f"{_ITEM}.name")
_ITEM_COMMANDS: dict[str, Command] = {
    "fight": "fight.item",
    "characters": "characters.item",
    "encounters": "encounters.item",
}

P = TypeVar("P", bound=Persona)


class Editor:
    """Edits one character for the screen named `to`, which passes on edits and the value of its `item` command."""

    def __init__(self, session: Session, to: str, character: P, keep: Callable[[P], None]) -> None:
        self._session, self._to, self._keep = session, to, cast(Callable[[Persona], None], keep)
        self._views = game_views(session.game).sheet()
        self._weapon_part = gear_parts(session.game)["weapon"]
        self._command = _ITEM_COMMANDS[to]
        self._coined: Mapping[str, Sequence[str]] | None = None
        self._item: NestedDraft[Record] | None = None
        self._list, self._place = "", 0
        self.show(character)

    def show(self, character: Persona) -> None:
        self._draft, self._derived = Draft.of(character), Draft.of(self._views.derived(character))
        #: As last passed on, and as it was before the typing that is under way.
        self.character = self._settled = character

    def edit(self, name: str, value: object) -> None:
        if name == _ADD_WEAPON:
            self._add_weapon(str(value))
        elif self._item and self._item.owns(name):
            self._session.edit_draft(self._item, name, value)
            self._keep_item()
        elif self._draft.slot(name):
            self._session.edit_draft(self._draft, name, value)
            self._pass_on(tell=not isinstance(value, list))
            self._derived = Draft.of(self._views.derived(self.character))
        elif self._derived.slot(name):
            self._edit_derived(name, value)

    def _edit_derived(self, name: str, value: object) -> None:
        self._session.edit_draft(self._derived, name, value)
        if (derived := self._derived.record) and self._draft.record:
            revised = self._views.with_derived(self._settled, derived)
            self._draft, self.character = Draft.of(revised), revised
            self._keep(revised)
            if not self._session.typing:
                self.show(revised)

    def _pass_on(self, *, tell: bool) -> None:
        """Keep the edit with what follows from it. The form waits for typing to end, as 12 is typed by way of 1."""
        if (edited := self._draft.record) is None:
            return
        following = edited if edited == self._settled else edited.following(self._settled)
        if following != self.character:
            self.character = following
            self._keep(following)
        if self._session.typing:
            return
        self._settled = following
        if following != edited:
            self.show(following)
            if tell:
                self._session.notify(f"To match: {'; '.join(map(str, differences(edited, following)))}.")

    def item(self, value: str) -> None:
        """Open the item at "<list> <place>", or with no value remove the open one."""
        if value:
            key, place = value.split()
            if int(place) < len(items := self._draft.value(key)):  # A late tap may name one that has gone.
                self._open_item(key, int(place), items[int(place)])
        elif self._item:
            self._put_item(None)
            self._item = None
            self._session.close_sheet()

    def _part(self, key: str) -> Part:
        return cast(Part, cast(Many, fields_of(self._draft.type)[key].kind).item)

    def _add_weapon(self, value: str) -> None:
        figures = self._session.gear.pickers(self._session.game).pick(self._weapon_part, value)
        if figures is None and value != CUSTOM:
            return
        carried = self._draft.value(WEAPONS)
        data = {**(figures or {"name": "Weapon", "damage": 1}), "held": not any(each.get("held") for each in carried)}
        self._open_item(WEAPONS, len(carried), data)
        self._keep_item()
        if figures and self._item and self._item.inner:
            self._session.close_sheet()

    def _open_item(self, key: str, place: int, data: JsonObject) -> None:
        self._list, self._place, self._item = key, place, NestedDraft(_ITEM, self._part(key).record, data)
        sheets = self._session.sheets
        sheets[:] = [sheet for sheet in sheets if sheet.view != self._item_view]  # A late tap may have opened one.
        self._session.open_sheet(Sheet(data.get("name") or self._part(key).label, self._item_view))

    def _keep_item(self) -> None:
        if self._item and self._item.inner:
            self._put_item(write_record(self._item.inner))

    def _put_item(self, data: JsonObject | None) -> None:
        items = list(self._draft.value(self._list))
        items[self._place : self._place + 1] = [] if data is None else [data]
        self._draft.update({self._list: items})
        self._pass_on(tell=False)
        self._derived = Draft.of(self._views.derived(self.character))

    def _form(self, draft: Draft[Record]) -> Form:
        form = self._session.form(self._to, draft)
        offered = dict(self._views.offered(self.character))
        for coined in (self._coined or {}, self._views.coined([self.character])):
            offered |= {key: list(dict.fromkeys([*offered.get(key, ()), *words])) for key, words in coined.items()}
        form.labels, form.offered = self._views.LABELS, offered
        form.placeholders = self._views.placeholders(self.character)
        return form

    def _all_in_game(self, table: BaseTable) -> Iterator[Record]:
        session = self._session
        yield from characters_of(session.store, session.game).all().values()
        store, prefix = session.store, f"{GEAR}{session.game}/weapon/"
        weapons = partial(SavedRecords, store, prefix, self._weapon_part.read, write_record, lambda _: ())
        yield from store.kept(prefix, weapons).all().values()
        yield from table.fighters.values()
        if scenario := session.scenario:
            yield from (scenario.attacker, scenario.weapon, scenario.target, scenario.target_weapon)

    def _item_view(self) -> h.Node:
        assert self._item
        form = self._form(self._item)
        unused = [f"{_ITEM}.{key}" for key in self._views.unused(self._item.inner)]
        paths = sorted(form.whole(_ITEM, unused), key=lambda path: path not in _FIRST)
        return [
            h.form(data_edit=self._to)[form.fields(*paths)],
            sheet_foot(
                button("Remove", self._command, look="danger", symbol="delete"),
                button("Done", "app.close", look="primary"),
            ),
        ]

    def view(self, *, in_fight: bool, table: BaseTable, place: Sequence[str] = ()) -> h.Node:
        """The keys of a `place`, or else the first section, are in view. The rest are folded."""
        if self._coined is None:
            self._coined = self._views.coined(self._all_in_game(table))
        form, derived = self._form(self._draft), self._form(self._derived)
        named = self._views.named(table.scene)
        own = fields_of(self._draft.type if in_fight else ruleset(self._session.game).characters().Character)
        shown = (own.keys() | self._derived.slots.keys()) - {*place, *(() if in_fight else named)}
        if self.character.is_in_party:
            shown.discard("unique")

        def section(keys: Sequence[str]) -> Iterator[h.Node]:
            for is_list, run in groupby(keys, key=self._views.LISTS.__contains__):
                paths = list(run)
                yield [self._items(key) for key in paths] if is_list else h.div(".fields")[map(control, paths)]
            for key in keys:
                if key in self._draft.slots and form.has_part(key):
                    title = f"Edit {form.label(key).lower()}"
                    yield fold(f"{self._to}-{key}-figures", title, form.fields(*form.whole(key)))

        def control(key: str) -> Markup:
            if key in named:
                options = tuple(Option(str(number), name) for number, name in enumerate(named[key]))
                return controls.radios(Control(self._to, key, form.label(key)), options, str(self._draft.value(key)))
            return (form if key in self._draft.slots else derived).control(key)

        titles = self._views.IN_FIGHT if in_fight else self._views.ON_ITS_OWN
        sections = {title: [key for key in self._views.SECTIONS[title] if key in shown] for title in titles}
        first = place or sections.pop(titles[0])
        folds = [
            fold(f"{self._to}-{title.split()[0].lower()}-fold", title, list(section(keys)))
            for title, keys in sections.items()
        ]
        wrong = [
            h.p(".error")[f"{form.label(path)}: {cause}. Changes wait for this."] for path, cause in form.errors.items()
        ]
        return h.form(".stack", data_edit=self._to)[list(section(first)), folds, wrong]

    def _items(self, key: str) -> h.Node:
        """From the draft, which is ahead of the character while another field is wrong."""
        items = map(self._part(key).read, self._draft.value(key))
        rows = [
            list_button(title, detail, self._command, f"{key} {place}")
            for place, (title, detail) in enumerate(map(self._views.describe, items))
        ]
        return [bool(rows) and h.div(".list")[rows], key == WEAPONS and self._weapon_picker()]

    def _weapon_picker(self) -> h.Node:
        if len(self._draft.value(WEAPONS)) >= MAX_WEAPONS:
            return h.p(".note")[f"A character carries at most {MAX_WEAPONS} weapons."]
        game, offers = self._session.game, self._session.gear.offers(self._session.game, self._weapon_part)
        listed = [Option(offer.value, offer.name, group=offer.group) for offer in offers.values()]
        search = icon_button("search", "Search: Weapon", "picker.open", f"{self._to} {game} weapon {_ADD_WEAPON}")
        options = Option("", "Choose…"), *listed, Option(CUSTOM, "Custom")
        return controls.select(Control(self._to, _ADD_WEAPON, "Add a weapon"), options, "", Markup(search))
