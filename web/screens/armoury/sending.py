"""Choosing gear and characters, and sending them by link or by file."""

import htpy as h

from pyrules.armoury.kinds import kinds_of
from pyrules.armoury.sets import LINK, GearSet, write_set
from pyrules.core.errors import MalformedError
from pyrules.core.facts import counted
from pyrules.core.records import Gear, Record
from pyrules.links import pack
from web.screens.armoury.lists import Pager
from web.screens.armoury.stock import Stock
from web.ui.controls import Control, checkbox
from web.ui.sharing import link_panel
from web.ui.widgets import button, sheet_foot


class Sending:
    """The choice of what to send. At first that is all the gear but no character, as some are the GM's enemies."""

    def __init__(self, game: str, stock: Stock, pager: Pager, only: str = "") -> None:
        self.game = game
        self._saved = stock.saved(game)
        self._pager = pager
        gear = {
            kind.plural: [key for key, item in self._saved.items() if type(item) is kind.record]
            for kind in kinds_of(game)
        }
        self._groups = gear | {"Characters": [key for key, item in self._saved.items() if not isinstance(item, Gear)]}
        self._ticked = {only} if only else {key for keys in gear.values() for key in keys}

    def edit(self, name: str, value: object) -> None:
        keys = set(self._groups.get(name, [name]))
        self._ticked = self._ticked | keys if value else self._ticked - keys

    def items(self) -> list[Record]:
        return [item for key, item in self._saved.items() if key in self._ticked]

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
                h.p["This is too much for a link, so send it as a file. The players open it with Armoury › Import."],
                button("Save as a file", "armoury.download", look="primary", symbol="download"),
            ]
        return [
            link_panel(address),
            button("Save as a file", "armoury.download", symbol="download"),
            h.p(".note")["They see what it would add before anything changes."],
        ]

    def _group(self, title: str, keys: list[str]) -> h.Node:
        def box(key: str) -> h.Node:
            return checkbox(Control("armoury", key, self._saved[key].name or "Unnamed"), key in self._ticked)

        every = checkbox(Control("armoury", title, f"{title} ({len(keys):,})"), self._ticked.issuperset(keys))
        return h.div(".armoury-group", role="group", aria_label=title)[every, self._pager.view(title, keys, box)]
