"""The sheet in which one piece of gear is made or changed."""

import htpy as h

from pyrules.contracts.tables import NAME, NOTES, GearKind
from pyrules.core.fields import Whole
from pyrules.core.records import Gear, JsonObject, write_record
from pyrules.exchange.gear import keys_in_use
from pyrules.records.kinds import gear_kinds, gear_parts
from pyrules.records.merge import three_way
from pyrules.records.names import label_of
from web.app.session import Session
from web.ui.controls import Control, Option, select
from web.ui.draft import Draft, Offer
from web.ui.form import Form
from web.ui.widgets import button, icon_button, sheet_foot

START = "start"


class GearEditor:
    def __init__(self, session: Session, kind: GearKind, figures: JsonObject) -> None:
        self.game = session.game
        self.kind = kind
        self.draft = Draft(kind.record, figures)
        #: Where it is saved, unless it is new.
        self.key: str | None = None
        #: The part of the calculator that it came from, if it did.
        self.origin = ""
        self._session = session
        self.saved = session.records(gear_kinds(session.game)[kind.key])
        #: The saved figures that the draft's changes are measured against.
        self._base = figures
        #: Whether another tab has changed a field that is changed here too.
        self.contested = False
        self._start = ""
        self._tried_to_save = False

    def edit(self, name: str, value: object) -> None:
        if name != START:
            self._session.edit_draft(self.draft, name, value, self.game)
        elif offer := self._offers().get(str(value)):
            self._start, self.draft = offer.value, Draft(self.kind.record, offer.figures)

    def catch_up(self) -> None:
        """Take in what another tab has changed in this item, and keep what is changed here."""
        if item := self.saved.get(self.key or ""):
            theirs = write_record(item)
            mine = write_record(self.draft.record) if self.draft.record else self.draft.data
            merged, conflicts = three_way(self._base, mine, theirs)
            self.draft.restore(merged or {})
            self.contested |= bool(conflicts)
            self._base = theirs

    def finished(self) -> Gear | None:
        """The item, or else None, with the focus on the field to correct."""
        self._tried_to_save = True
        if errors := self._name_error() | self.draft.errors:
            self._session.focus(Control("armoury", next(iter(errors)), "").id)
            return None
        return self.draft.record

    def namesake(self) -> str | None:
        """The key of the other item that saving this one would replace."""
        if self.draft.record is None:
            return None
        label = label_of(self.draft.record)
        saved = self.saved.all()
        if self.key and self.key in saved and label_of(saved[self.key]) == label:
            return None
        return next((key for key, item in saved.items() if label_of(item) == label), None)

    def view(self) -> h.Node:
        form = self._form()
        keys = [NAME, *sorted(keys_in_use(self.kind, self.draft.data), key=self._rank), NOTES]
        paths = [path for key in keys for path in (key, *self._inner(form, key))]
        starts = not (self.key or self.origin)
        replaces = self.namesake()
        return [
            h.form(".stack", data_edit="armoury")[starts and self._starting_points(), form.fields(*paths)],
            replaces and h.p(".quote")["You already have one of this name. Rename this one to keep both."],
            sheet_foot(
                button("Replace mine" if replaces else "Save", "armoury.save", look="primary"),
                not (self.origin or replaces) and button("Save and use", "armoury.use"),
                self.key and icon_button("copy", "Copy", "armoury.copy"),
                self.key and icon_button("delete", "Delete", "armoury.delete"),
            ),
        ]

    def _rank(self, key: str) -> tuple[bool, bool]:
        """A field's place: first the kind, which decides what follows, then steppers, which sit two to a row."""
        return key != "kind", not isinstance(self.draft.slots[key].kind, Whole)

    def _form(self) -> Form:
        form = self._session.form("armoury", self.draft, self.game)
        form.labels, form.offered = self.kind.labels, self.kind.offered
        form.errors = self._name_error() | form.errors
        return form

    def _name_error(self) -> dict[str, str]:
        unnamed = self._tried_to_save and not str(self.draft.value(NAME)).strip()
        return {NAME: "give it a name"} if unnamed else {}

    @staticmethod
    def _inner(form: Form, key: str) -> list[str]:
        return form.whole(key, skip=[f"{key}.{NAME}"]) if form.has_part(key) else []

    def _offers(self) -> dict[str, Offer]:
        return self._session.gear.offers(self.game, gear_parts(self.game)[self.kind.key])

    def _starting_points(self) -> h.Node:
        options = (Option(offer.value, offer.name, group=offer.group) for offer in self._offers().values())
        return select(Control("armoury", START, "Start from"), (Option("", "Choose…"), *options), self._start)
