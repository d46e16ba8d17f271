"""The editor of a saved character, a fighter or a prepared foe, laid out as the game's sheet says."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from pyrules.contracts.characters import MAX_WEAPONS, BaseCharacter
from pyrules.contracts.fight import BaseState
from pyrules.core.differences import differences
from pyrules.core.records import Record, fields_of
from pyrules.records.kinds import CHARACTER, gear_kinds, gear_parts
from web.contracts.characters import BaseSheetViews
from web.games import game_views
from web.kit.editor import Editor, ItemEditor, ListItem
from web.ui import controls
from web.ui import html as h
from web.ui.controls import Control, Option
from web.ui.draft import CUSTOM, Draft
from web.ui.form import Form
from web.ui.widgets import fold, icon_button

_WEAPONS = "weapons"
_ADD_WEAPON = "add-weapon"

C = TypeVar("C", bound=BaseCharacter)


class CharacterEditor(Editor[C]):
    #: The words that the game's other characters and gear use, found when the sheet is first drawn.
    _coined: Mapping[str, Sequence[str]] | None = None
    #: The game's derived fields, while one of them does not read.
    _unread_derived: Draft[Record] | None = None

    @property
    def _views(self) -> BaseSheetViews:
        return game_views(self.game).sheet()

    @property
    def character(self) -> C:
        """The record, or an empty one once it has gone."""
        return self.record or self.draft.type()

    def edit(self, name: str, value: object) -> None:
        if name == _ADD_WEAPON:
            self._add_weapon(str(value))
        else:
            super().edit(name, value)

    def revise(self, before: C | None, name: str, value: object) -> C | None:
        """Return the character after an edit, with whatever follows from it."""
        if before and name not in fields_of(type(before)) and (derived := self._derived(before)).slot(name):
            self.session.edit_draft(derived, name, value)
            self._unread_derived = None if derived.record else derived
            revised = self._views.with_derived(before, derived.record) if derived.record else before
            assert isinstance(revised, type(before))
            return revised
        edited = super().revise(before, name, value)
        if not (before and edited) or edited == before:
            return edited
        following = edited.following(before)
        if following != edited and not (self.session.typing or isinstance(value, list)):
            self.session.notify(f"Changed to match: {'; '.join(map(str, differences(edited, following)))}.")
        return following

    def _derived(self, character: C) -> Draft[Record]:
        draft = Draft.of(self._views.derived(character))
        if unread := self._unread_derived:
            draft.update({path: unread.value(path) for path in unread.errors if unread.slot(path)})
        return draft

    def _add_weapon(self, value: str) -> None:
        figures = self.session.gear.pickers(self.game).pick(gear_parts(self.game)["weapon"], value)
        if figures is None and value != CUSTOM:
            return
        item, is_armed = ListItem(self.session, self.to, _WEAPONS), any(each.held for each in self.character.weapons)
        start = {**(figures or {"name": "Weapon", "damage": 1}), "held": not is_armed}
        if figures and (weapon := Draft(item.part.record, start).record):
            item.put(weapon)
        else:
            ItemEditor(self.session, item, start)

    def item_paths(self, form: Form) -> Sequence[str]:
        """Word the form of a weapon, an injury or the like. A talent is arranged as it is anywhere else."""
        parts = (self.draft.slots[key].item for key in self._views.LISTS)
        if not any(part and part.record is form.draft.type for part in parts):
            return super().item_paths(form)
        paths = self._worded(form).whole(skip=self._views.unused(form.draft.last_good))
        form.describe = self._views.describe
        return sorted(paths, key=lambda path: path not in ("held", "name"))

    def _worded(self, form: Form) -> Form:
        character = self.character
        offered = dict(self._views.offered(character))
        for coined in (self._coined or {}, self._views.coined([character])):
            offered |= {key: list(dict.fromkeys([*offered.get(key, ()), *words])) for key, words in coined.items()}
        form.labels, form.offered = self._views.LABELS, offered
        form.placeholders = self._views.placeholders(character)
        return form

    def _all_in_game(self, state: BaseState) -> Iterator[Record]:
        session = self.session
        yield from session.records(CHARACTER).all().values()
        yield from session.records(gear_kinds(self.game)["weapon"]).all().values()
        yield from state.fighters.values()
        if scenario := session.scenario:
            yield from (scenario.attacker, scenario.weapon, scenario.target, scenario.target_weapon)

    def fields(self, state: BaseState, *, in_fight: bool = False, first: Sequence[str] = ()) -> h.Node:
        """Return the form. The `first` keys are in view, or else the game's choice of them. The rest are folded."""
        views, character = self._views, self.character
        if self._coined is None:
            self._coined = views.coined(self._all_in_game(state))
        form = self._worded(self.form())
        derived = self._worded(self.session.form(self.to, self._derived(character)))
        slots, named = form.draft.slots, views.named(state.scene)
        first = first or (views.SECTIONS[views.IN_FIGHT[0]] if in_fight else views.ESSENTIALS)
        own = fields_of(form.draft.type if in_fight else CHARACTER.type_in(self.game))
        folded = (own.keys() | derived.draft.slots.keys()) - {*first, *(() if in_fight else named)}
        if character.is_in_party:
            folded.discard("unique")

        def section(keys: Sequence[str]) -> Iterator[h.Element]:
            for is_list, run in groupby(keys, key=views.LISTS.__contains__):
                paths = list(run)
                yield h.fragment[map(self._items, paths)] if is_list else h.div(".fields")[map(control, paths)]
            for key in keys:
                if key in slots and form.has_part(key):
                    title = f"Edit {form.label(key).lower()}"
                    yield fold(f"{self.to}-{key}-figures", title, form.fields(*form.whole(key)))

        def control(key: str) -> h.Element:
            if key in named:
                options = tuple(Option(str(number), name) for number, name in enumerate(named[key]))
                return controls.radios(Control(self.to, key, form.label(key)), options, str(form.draft.value(key)))
            return (form if key in slots else derived).control(key)

        folds = [
            fold(f"{self.to}-{title.split()[0].lower()}-fold", title, *section(keys))
            for title in (views.IN_FIGHT if in_fight else views.ON_ITS_OWN)
            if (keys := [key for key in views.SECTIONS[title] if key in folded])
        ]
        wrong = [
            h.p(".error")[f"{form.label(path)}: {cause}. This is not saved."] for path, cause in form.errors.items()
        ]
        return h.form(".stack", data_edit=self.to)[list(section(first)), folds, wrong]

    def _items(self, key: str) -> h.Node:
        form = self.form()
        form.describe = self._views.describe
        return [form.rows(key), key == _WEAPONS and self._weapon_picker()]

    def _weapon_picker(self) -> h.Node:
        if len(self.character.weapons) >= MAX_WEAPONS:
            return h.p(".note")[f"A character carries at most {MAX_WEAPONS} weapons."]
        offers = self.session.gear.offers(self.game, gear_parts(self.game)["weapon"])
        listed = [Option(offer.value, offer.name, group=offer.group) for offer in offers.values()]
        search = icon_button("search", "Search: Weapon", "picker.open", f"{self.to} {self.game} weapon {_ADD_WEAPON}")
        options = Option("", "Choose…"), *listed, Option(CUSTOM, "Custom")
        return controls.select(Control(self.to, _ADD_WEAPON, "Add a weapon"), options, "", search)
