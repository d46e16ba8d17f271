"""The armoury: the table's own gear, one kind at a time."""

from functools import partial

import attrs

from pyrules.contracts.importing import NAME, NOTES, GearKind
from pyrules.core.fields import Text, Whole
from pyrules.core.records import Gear, fields_of, write_record
from pyrules.core.text import shorten
from pyrules.exchange.gear import keys_in_use, kinds_of
from pyrules.exchange.sets import sendable
from pyrules.records import journal
from pyrules.records.entries import Entry
from pyrules.records.kinds import GEAR, KEPT, Address, RecordKind, gear_kinds, gear_parts
from pyrules.records.names import label_of
from web.app.gear import OWN
from web.app.screen import command
from web.app.session import HOME, Session
from web.kit.collection import Collection
from web.kit.editor import Editor
from web.ui import html as h
from web.ui.controls import Control, Option, select
from web.ui.draft import Draft, Offer
from web.ui.form import Form
from web.ui.widgets import button, card, icon_button, sheet_foot, switch

_START = "start"
#: The preference that holds the key of the kind of gear in view.
_IN_VIEW = "app/armoury"


class GearEditor(Editor[Gear]):
    """All its edits make one entry in the journal, so only those who carried the gear as it first was follow them."""

    def __init__(self, session: Session, kind: GearKind, record_id: str, start: Draft[Gear] | None) -> None:
        self.kind, self._id, self._saved = kind, record_id, session.records(gear_kinds(session.game)[kind.key])
        super().__init__(session, "gear", partial(self._saved.get, record_id), self._put, start)
        #: The path in the calculator that it was copied from, if it was. That keeps up with it.
        self.origin = ""
        self._is_new, self._started_from = start is not None, ""

    def apply(self, draft: Draft[Gear], name: str, value: object) -> None:
        if name != _START:
            super().apply(draft, name, value)
        elif offer := self._offers().get(str(value)):
            typed = self._typed_name(draft)
            self._started_from = offer.value
            draft.restore(offer.figures | ({NAME: typed} if typed else {}))

    def _typed_name(self, draft: Draft[Gear]) -> object:
        """Return the name that the user has given the gear, or None if it has none or still has a preset's."""
        earlier = self._offers().get(self._started_from)
        given = (self._unnamed, earlier and earlier.figures.get(NAME))
        return None if draft.value(NAME) in given else draft.value(NAME)

    @property
    def _unnamed(self) -> str:
        return f"Unnamed {self.kind.label.lower()}"

    def _put(self, gear: Gear) -> None:
        gear = attrs.evolve(gear, name=gear.name or self._unnamed)
        self.session.amend(self, f"Saved {shorten(gear.name)}")
        self._saved.put(self._id, gear)
        if self.origin:
            self.session.calculator.draft.set(self.origin, write_record(gear))
            self.session.calculator.save()

    def namesake(self) -> str | None:
        """Return the id of other gear that has this one's name."""
        label = (gear := self.record) and label_of(gear)
        return next(
            (key for key, each in self._saved.all().items() if key != self._id and label_of(each) == label), None
        )

    def fields(self) -> h.Node:
        """Return the form: the name, the figures that bear on this gear, and the notes."""
        form = self.form()
        form.labels, form.offered = self.kind.labels, self.kind.offered
        keys = [NAME, *sorted(keys_in_use(self.kind, form.draft.data), key=self._rank), NOTES]
        paths = [path for key in keys for path in (key, *_inner(form, key))]
        starts = self._is_new and not self.origin and self._starting_points()
        return h.form(".stack", data_edit=self.to)[starts, form.fields(*paths)]

    def _rank(self, key: str) -> tuple[bool, bool]:
        """Return a field's place: first the kind, which decides what follows, then steppers, two to a row."""
        return key != "kind", not isinstance(self.draft.slots[key].kind, Whole)

    def _offers(self) -> dict[str, Offer]:
        offers = self.session.gear.offers(self.game, gear_parts(self.game)[self.kind.key])
        return {value: offer for value, offer in offers.items() if value != OWN + self._id}

    def _starting_points(self) -> h.Node:
        options = (Option(offer.value, offer.name, group=offer.group) for offer in self._offers().values())
        return select(Control(self.to, _START, "Start from"), (Option("", "Choose…"), *options), self._started_from)


def _inner(form: Form, key: str) -> list[str]:
    return form.whole(key, skip=[f"{key}.{NAME}"]) if form.has_part(key) else []


class ArmouryScreen(Collection[Gear]):
    key = "armoury"

    @property
    def _table(self) -> GearKind:
        kinds, shown = kinds_of(self.session.game), self.session.store.get(_IN_VIEW, Text("Kind").read)
        return next((kind for kind in kinds if kind.key == shown), kinds[0])

    @property
    def kind(self) -> RecordKind[Gear]:
        return gear_kinds(self.session.game)[self._table.key]

    def open_editor(self, record_id: str, start: Draft[Gear] | None) -> GearEditor:
        editor, label = GearEditor(self.session, self._table, record_id, start), self._table.label
        editor.open(f"New {label.lower()}" if start else label, partial(self._sheet, editor))
        return editor

    def reveal(self, address: Address) -> None:
        self.turn_to(next((key for key, kind in gear_kinds(address.game).items() if kind is address.kind), ""))

    @command
    def turn_to(self, kind: str) -> None:
        self.session.store.put(_IN_VIEW, kind)
        self.queries.clear()

    @command
    def new(self) -> None:
        self.begin({key: 1 for key, field in fields_of(self._table.record).items() if field.required})

    @command
    def keep(self, path: str) -> None:
        """Save a part of the calculator's forms."""
        self.turn_to(next(kind.key for kind in kinds_of(self.session.game) if path in self._places_for(kind)))
        self.begin(self.session.calculator.draft.value(path) or {}, is_copy=True)
        if isinstance(editor := self.editor, GearEditor):
            editor.origin = path

    @command
    def use(self) -> None:
        """Take the open gear to the calculator."""
        if isinstance(editor := self.editor, GearEditor) and editor.record:
            editor.keep()
            places = self._places_for(editor.kind)
            path = next((path for path in places if path.startswith("target.")), places[0])
            self.session.edit(HOME, path, OWN + self.open_id)
            self.session.show(HOME)

    @command
    def replace(self) -> None:
        """Put the open gear in place of its namesake, whose carriers follow."""
        if isinstance(editor := self.editor, GearEditor) and (gear := editor.record) and (other := editor.namesake()):
            self.saved.put(self.open_id, None)
            self.saved.put(other, gear)
            self.session.close_sheets()
            self.session.offer_undo(f"Replaced {shorten(gear.name)}.", KEPT)

    def _places_for(self, kind: GearKind) -> list[str]:
        """Return the paths at which the calculator takes this kind of gear."""
        slots = self.session.calculator.draft.slots
        return [path for path, slot in slots.items() if slot.part and slot.part.record is kind.record]

    def _sheet(self, editor: GearEditor) -> h.Node:
        clash = h.div(".quote.stack")[
            h.p["You already have one of this name. Rename this one, or let it replace that."],
            button("Replace the other", "armoury.replace"),
        ]
        return [
            editor.fields(),
            editor.namesake() and clash,
            self.actions(),
            sheet_foot(not editor.origin and button("Use in the attack", "armoury.use"), self.done_button()),
        ]

    def view(self) -> h.Node:
        store, game, own = self.session.store, self.session.game, self.saved.all()
        everything = [item.record for item in sendable(store, game)]
        last = journal.last_change_to(store, GEAR.format(game=game))
        entry = store.record(last)
        undo = isinstance(entry, Entry) and icon_button("undo", f"Undo: {entry.facts[0]}", "app.undo", last)
        has_gear = any(isinstance(item, Gear) for item in everything)
        kinds = {kind.key: kind.plural for kind in kinds_of(game)}
        hint = (
            "Nothing here yet. Start from a preset, or import the spreadsheet that your table already keeps. "
            "What you save appears in every picker."
        )
        return [
            h.div(".row.armoury-head")[h.h2["Armoury"], undo],
            h.div(".armoury-tools")[
                button("Add", "armoury.new", look="primary", symbol="add"),
                button("Import", "exchange.bring", symbol="upload"),
                any(map(write_record, everything)) and button("Send", "exchange.choose", symbol="share"),
                has_gear and button("Export", "exchange.export", symbol="download"),
            ],
            card(
                None,
                switch("Kind of gear", "armoury.turn_to", kinds, self._table.key),
                self.listing(own) if own else h.p(".note.armoury-empty")[hint],
                self.recently_deleted(),
            ),
        ]


SCREEN = ArmouryScreen
