"""The armoury's page: the saved gear of one kind, and what can be done with it all."""

from collections.abc import Mapping

import htpy as h

from pyrules.contracts.tables import GearKind
from pyrules.core.records import Gear, write_record
from pyrules.exchange.gear import kinds_of
from pyrules.exchange.sets import sendable
from pyrules.records import journal
from pyrules.records.entries import Entry
from pyrules.records.kinds import GEAR, gear_kinds
from pyrules.records.names import identity
from pyrules.rulesets import TITLES, ruleset
from web.app.session import Session
from web.kit.pager import Pager
from web.kit.wording import figures
from web.ui.controls import Control, text_field
from web.ui.widgets import button, card, fold, icon_button, list_button, switch

#: A shorter list needs no search.
FEWEST_SEARCHED = 7


class Shelf:
    def __init__(self, session: Session, pager: Pager) -> None:
        self.game = session.game
        self.query = ""
        self._store = session.store
        self._pager = pager
        self._kind: GearKind | None = None

    @property
    def kind(self) -> GearKind:
        return self._kind or ruleset(self.game).tables()[0]

    def turn_to(self, kind: GearKind) -> None:
        self._kind, self.query = kind, ""

    def view(self) -> h.Node:
        if not kinds_of(self.game):
            return h.p(".note.armoury-empty")[f"{TITLES[self.game]} has no armoury."]
        saved = [item.record for item in sendable(self._store, self.game)]
        own = self._store.of(gear_kinds(self.game)[self.kind.key], self.game).all()
        last = journal.last_change_to(self._store, GEAR.format(game=self.game))
        entry = self._store.record(last)
        undo = isinstance(entry, Entry) and icon_button("undo", f"Undo: {entry.facts[0]}", "app.undo", last)
        kinds = {kind.key: kind.plural for kind in kinds_of(self.game)}
        has_gear = any(isinstance(item, Gear) for item in saved)
        return [
            h.div(".row.armoury-head")[h.h2["Armoury"], undo],
            h.div(".armoury-tools")[
                button("Add", "armoury.add", look="primary", symbol="add"),
                button("Import", "exchange.bring", symbol="upload"),
                any(map(write_record, saved)) and button("Send", "exchange.choose", symbol="share"),
                has_gear and button("Export", "exchange.export", symbol="download"),
            ],
            card(
                None,
                switch("Kind of gear", "armoury.kind", kinds, self.kind.key),
                self._list(own) if own else self._nothing_yet(),
                self._deleted(),
            ),
        ]

    def _deleted(self) -> h.Node:
        rows = [
            list_button(f"Restore {item.name}", figures(self.game, item), "armoury.restore", key)
            for key, item in journal.deleted(self._store, gear_kinds(self.game)[self.kind.key].key(self.game)).items()
        ]
        return rows and fold("armoury-deleted", "Recently deleted", h.div(".list")[rows])

    def _nothing_yet(self) -> h.Node:
        return h.p(".note.armoury-empty")[
            "Nothing here yet. Start from a preset, or import the spreadsheet that your table already keeps. "
            "What you save appears in every picker."
        ]

    def _list(self, own: Mapping[str, Gear]) -> h.Node:
        words = identity(self.query).split()
        found = [key for key, item in own.items() if all(word in identity(item.name) for word in words)]

        def row(key: str) -> h.Node:
            return list_button(own[key].name, figures(self.game, own[key]), "armoury.open", key)

        search = text_field(Control("armoury", "query", "Search by name"), self.query)
        return [
            (len(own) >= FEWEST_SEARCHED or self.query) and h.form(data_edit="armoury")[search],
            self._pager.view("shelf", found, row) if found else h.p(".note")["Nothing has that name."],
        ]
