"""The form of a character or a fighter. Each good edit is passed on at once, so there is nothing to confirm."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeVar, cast

import htpy as h
from markupsafe import Markup

from pyrules.contracts.characters import MAX_WEAPONS, BaseCharacter
from pyrules.contracts.fight import BaseState
from pyrules.core.differences import differences
from pyrules.core.records import Record, fields_of
from pyrules.records.kinds import CHARACTER, gear_kinds, gear_parts
from pyrules.rulesets import ruleset
from web.app.session import Session
from web.games import game_views
from web.screens.items import Items, ItemsScreen
from web.ui import controls
from web.ui.controls import Control, Option
from web.ui.draft import CUSTOM, Draft, ListChange
from web.ui.form import Form
from web.ui.widgets import fold, icon_button

WEAPONS = "weapons"
_ADD_WEAPON = "add-weapon"

P = TypeVar("P", bound=BaseCharacter)


class Editor:
    """Edits one character for the screen named `to`, which passes on `edit` and `arrange_item`."""

    def __init__(self, session: Session, to: str, character: P, keep: Callable[[P], None]) -> None:
        self._session, self._to, self._keep = session, to, cast(Callable[[BaseCharacter], None], keep)
        self._views = game_views(session.game).sheet()
        self._weapon_part = gear_parts(session.game)["weapon"]
        self._coined: Mapping[str, Sequence[str]] | None = None
        self.show(character)

    def show(self, character: BaseCharacter) -> None:
        self._draft, self._derived = Draft.of(character), Draft.of(self._views.derived(character))
        #: As last passed on, and as it was before the typing that is under way.
        self.character = self._settled = character

    def edit(self, name: str, value: object) -> None:
        if name == _ADD_WEAPON:
            self._add_weapon(str(value))
        elif self._draft.slot(name):
            self._session.edit_draft(self._draft, name, value)
            self._pass_on(tell=not isinstance(value, list | ListChange))
            self._derived = Draft.of(self._views.derived(self.character))
        elif self._derived.slot(name):
            self._edit_derived(name, value)

    def _edit_derived(self, name: str, value: object) -> None:
        self._session.edit_draft(self._derived, name, value)
        if derived := self._derived.record:
            revised = self._views.with_derived(self._settled, derived)
            self._draft, self.character = Draft.of(revised), revised
            self._keep(revised)
            if not self._session.typing:
                self.show(revised)

    def _pass_on(self, *, tell: bool) -> None:
        """Keep the edit with what follows from it. The form waits for typing to end, as 12 is typed by way of 1."""
        edited = self._draft.sound_part(self.character)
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

    def _add_weapon(self, value: str) -> None:
        figures = self._session.gear.pickers(self._session.game).pick(self._weapon_part, value)
        if figures is None and value != CUSTOM:
            return
        carried, items = self._draft.value(WEAPONS), Items(self._session, self._to, WEAPONS)
        data = {**(figures or {"name": "Weapon", "damage": 1}), "held": not any(each.get("held") for each in carried)}
        if figures and Draft(items.part.record, data).record:
            self.edit(WEAPONS, [*carried, data])
        else:
            self._session.screen_as("items", ItemsScreen).begin(items, data)

    def arrange_item(self, form: Form) -> Sequence[str]:
        """The paths to show of a weapon, an injury or the like. A talent is arranged as it is anywhere else."""
        parts = (self._draft.slots[key].item for key in self._views.LISTS)
        if not any(part and part.record is form.draft.type for part in parts):
            return ()
        form.describe = self._views.describe
        paths = self._worded(form).whole(skip=self._views.unused(form.draft.last_good))
        return sorted(paths, key=lambda path: path not in ("held", "name"))

    def _worded(self, form: Form) -> Form:
        offered = dict(self._views.offered(self.character))
        for coined in (self._coined or {}, self._views.coined([self.character])):
            offered |= {key: list(dict.fromkeys([*offered.get(key, ()), *words])) for key, words in coined.items()}
        form.labels, form.offered = self._views.LABELS, offered
        form.placeholders = self._views.placeholders(self.character)
        return form

    def _all_in_game(self, state: BaseState) -> Iterator[Record]:
        session = self._session
        yield from session.records(CHARACTER).all().values()
        yield from session.records(gear_kinds(session.game)["weapon"]).all().values()
        yield from state.fighters.values()
        if scenario := session.scenario:
            yield from (scenario.attacker, scenario.weapon, scenario.target, scenario.target_weapon)

    def view(self, *, in_fight: bool, state: BaseState, place: Sequence[str] = ()) -> h.Node:
        """The keys of a `place`, or else the first section, are in view. The rest are folded."""
        if self._coined is None:
            self._coined = self._views.coined(self._all_in_game(state))
        form, derived = (self._worded(self._session.form(self._to, draft)) for draft in (self._draft, self._derived))
        named = self._views.named(state.scene)
        own = fields_of(self._draft.type if in_fight else ruleset(self._session.game).characters().Character)
        shown = (own.keys() | self._derived.slots.keys()) - {*place, *(() if in_fight else named)}
        if self.character.is_in_party:
            shown.discard("unique")

        def section(keys: Sequence[str]) -> Iterator[h.Node]:
            for is_list, run in groupby(keys, key=self._views.LISTS.__contains__):
                paths = list(run)
                yield map(self._items, paths) if is_list else h.div(".fields")[map(control, paths)]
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
            h.p(".error")[f"{form.label(path)}: {cause}. This is not saved."] for path, cause in form.errors.items()
        ]
        return h.form(".stack", data_edit=self._to)[list(section(first)), folds, wrong]

    def _items(self, key: str) -> h.Node:
        form = self._session.form(self._to, self._draft)
        form.describe = self._views.describe
        return [form.rows(key), key == WEAPONS and self._weapon_picker()]

    def _weapon_picker(self) -> h.Node:
        if len(self._draft.value(WEAPONS)) >= MAX_WEAPONS:
            return h.p(".note")[f"A character carries at most {MAX_WEAPONS} weapons."]
        game, offers = self._session.game, self._session.gear.offers(self._session.game, self._weapon_part)
        listed = [Option(offer.value, offer.name, group=offer.group) for offer in offers.values()]
        search = icon_button("search", "Search: Weapon", "picker.open", f"{self._to} {game} weapon {_ADD_WEAPON}")
        options = Option("", "Choose…"), *listed, Option(CUSTOM, "Custom")
        return controls.select(Control(self._to, _ADD_WEAPON, "Add a weapon"), options, "", Markup(search))
