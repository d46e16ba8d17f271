"""Choosing gear, characters, encounters and rules, and sending them by link or by file."""

from collections.abc import Callable

import htpy as h

from pyrules.contracts.characters import BaseCharacter
from pyrules.core.errors import MalformedError
from pyrules.core.facts import counted
from pyrules.core.records import Gear, Record
from pyrules.exchange.gear import kind_of
from pyrules.exchange.sets import LINK, GearSet, write_set
from pyrules.fight.encounters import Encounter, up_to_date
from pyrules.fight.stored import CHARACTERS
from pyrules.links import MAX_CHARACTERS, pack
from pyrules.rulesets import ruleset
from web.screens.armoury.pager import Pager
from web.screens.armoury.stock import Stock
from web.screens.armoury.wording import figures
from web.ui.controls import Control, checkbox
from web.ui.sharing import link_panel
from web.ui.widgets import button, sheet_foot

_RULES = "House rules"


class Sending:
    """The choice of what to send. A foe goes only if it is ticked: by itself, or as part of an encounter."""

    def __init__(self, game: str, stock: Stock, pager: Pager, wanted: Callable[[str, Record], bool]) -> None:
        self.game = game
        self._saved = stock.saved(game)
        self._pager = pager
        self._groups: dict[str, list[str]] = {}
        for key, item in self._saved.items():
            self._groups.setdefault(self._heading(item), []).append(key)
        self._ticked = {key for key, item in self._saved.items() if wanted(key, item)}

    def _heading(self, item: Record) -> str:
        match item:
            case Gear():
                return kind_of(self.game, item).plural
            case BaseCharacter():
                return "The party" if item.is_in_party else "Foes and others"
            case Encounter():
                return "Encounters, with their foes"
        return _RULES

    def edit(self, name: str, value: object) -> None:
        keys = set(self._groups.get(name, [name]))
        self._ticked = self._ticked | keys if value else self._ticked - keys

    def items(self) -> list[Record]:
        people = {
            key.removeprefix(CHARACTERS): item for key, item in self._saved.items() if isinstance(item, BaseCharacter)
        }
        return [
            up_to_date(ruleset(self.game).fight(), item, people) if isinstance(item, Encounter) else item
            for key, item in self._saved.items()
            if key in self._ticked
        ]

    def view(self) -> h.Node:
        groups = (self._group(title, keys) for title, keys in self._groups.items() if keys)
        label = f"Send {counted(len(self._ticked), 'item')}"
        return [
            h.form(".stack", data_edit="armoury")[groups],
            sheet_foot(button(label, "armoury.send", look="primary", disabled=not self._ticked)),
        ]

    def ways_to_send(self, base: str) -> h.Node:
        try:
            address = pack(LINK, write_set(GearSet(self.game, self.items())), base)
        except MalformedError:
            return [
                h.p[
                    f"This is too much for a link, which must stay under {MAX_CHARACTERS + 1:,} characters. "
                    "Send it as a file: they open it with More › Open a link or file."
                ],
                button("Save as a file", "armoury.download", look="primary", symbol="download"),
            ]
        return [
            link_panel(address),
            button("Save as a file", "armoury.download", symbol="download"),
            h.p(".note")["They see what it would change before they accept it."],
        ]

    def _group(self, title: str, keys: list[str]) -> h.Node:
        def box(key: str) -> h.Node:
            return checkbox(Control("armoury", key, self._saved[key].name or "Unnamed"), key in self._ticked)

        if title == _RULES:
            control = Control("armoury", title, title, figures(self.game, self._saved[keys[0]]))
            return h.div(".armoury-group")[checkbox(control, keys[0] in self._ticked)]
        every = checkbox(Control("armoury", title, f"{title} ({len(keys):,})"), self._ticked.issuperset(keys))
        return h.div(".armoury-group", role="group", aria_label=title)[every, self._pager.view(title, keys, box)]
