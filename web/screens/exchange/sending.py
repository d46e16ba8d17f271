"""Choosing gear, characters, encounters and rules, and sending them by link or by file."""

import time
from collections.abc import Callable

from pyrules.core.errors import MalformedError
from pyrules.core.facts import counted
from pyrules.exchange.sets import LINK, RecordSet, sendable, write_set
from pyrules.links import MAX_CHARACTERS, pack
from pyrules.records import receipts
from pyrules.records.parcels import Item, Parcel, device_id
from web.app.session import Session
from web.kit.pager import Pager
from web.kit.ticks import Ticks, as_it_stands
from web.ui import html as h
from web.ui.sharing import link_panel
from web.ui.widgets import button, sheet_foot


class Sending:
    """The choice of what to send. A foe goes only if it is ticked: by itself, or as part of an encounter."""

    def __init__(self, session: Session, pager: Pager, is_ticked: Callable[[Item], bool]) -> None:
        self.game, self._session = session.game, session
        self._ticks = Ticks("exchange", pager, sendable(session.store, self.game), is_ticked)

    def edit(self, name: str, value: object) -> None:
        """Take a tick."""
        self._ticks.edit(name, value)

    def chosen(self) -> RecordSet:
        """Return what is ticked, as it is saved now, and remember that it was sent."""
        store = self._session.store
        items = [
            as_it_stands(store, item) for item in sendable(store, self.game) if item.address.key in self._ticks.keys
        ]
        seen = receipts.versions_seen(store, self.game, items)
        parcel = Parcel(items, device_id(store), time.time_ns() // 10**6, seen=seen)
        receipts.note_sent(store, parcel)
        return RecordSet(self.game, parcel)

    def view(self) -> h.Node:
        """Return the sheet in which records are ticked."""
        count = len(self._ticks.keys)
        send = button(f"Send {counted(count, 'item')}", "exchange.send", look="primary", disabled=not count)
        return [self._ticks.view(), sheet_foot(send)]

    def ways_to_send(self) -> h.Node:
        """Return the sheet with the link, if what is ticked fits in one, and the button for a file."""
        try:
            address = pack(LINK, write_set(self.chosen()), self._session.base)
        except MalformedError:
            return [
                h.p[
                    f"This is too much for a link, which must stay under {MAX_CHARACTERS + 1:,} characters. "
                    "Send it as a file: they open it with More › Open a link or file."
                ],
                button("Save as a file", "exchange.download", look="primary", symbol="download"),
            ]
        return [
            link_panel(address),
            button("Save as a file", "exchange.download", symbol="download"),
            h.p(".note")["They see what it would change before they accept it."],
        ]
