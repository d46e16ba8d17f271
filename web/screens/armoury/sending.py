"""Choosing gear, characters, encounters and rules, and sending them by link or by file."""

import time
from collections.abc import Callable

import htpy as h

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.saved import Encounter
from pyrules.core.errors import MalformedError
from pyrules.core.facts import counted
from pyrules.core.records import Gear, Record
from pyrules.exchange.gear import kind_of
from pyrules.exchange.sets import LINK, sendable, write_set
from pyrules.fight.encounters import up_to_date
from pyrules.links import MAX_CHARACTERS, pack
from pyrules.records.arrivals import Item, Parcel, device_id
from pyrules.records.kinds import CHARACTER
from pyrules.rulesets import ruleset
from web.app.session import Session
from web.screens.armoury.pager import Pager
from web.screens.armoury.wording import figures
from web.ui.controls import Control, checkbox
from web.ui.sharing import link_panel
from web.ui.widgets import button, sheet_foot

_RULES = "House rules"


class Sending:
    """The choice of what to send. A foe goes only if it is ticked: by itself, or as part of an encounter."""

    def __init__(self, session: Session, pager: Pager, wanted: Callable[[str, Record], bool]) -> None:
        self.game, self._session, self._pager = session.game, session, pager
        self._saved = {item.address.key: item.record for item in sendable(session.store, self.game)}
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

    def parcel(self) -> Parcel:
        """Return what is ticked, as it is saved now."""
        store, people = self._session.store, self._session.records(CHARACTER).all()
        items = [item for item in sendable(store, self.game) if item.address.key in self._ticked]
        for place, (address, record) in enumerate(items):
            if isinstance(record, Encounter):
                items[place] = Item(address, up_to_date(ruleset(self.game).fight(), record, people))
        return Parcel(items, device_id(store), time.time_ns() // 10**6)

    def view(self) -> h.Node:
        groups = (self._group(title, keys) for title, keys in self._groups.items() if keys)
        label = f"Send {counted(len(self._ticked), 'item')}"
        return [
            h.form(".stack", data_edit="armoury")[groups],
            sheet_foot(button(label, "armoury.send", look="primary", disabled=not self._ticked)),
        ]

    def ways_to_send(self, base: str) -> h.Node:
        try:
            address = pack(LINK, write_set(self.game, *self.parcel()[:3]), base)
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
