"""Searching a picker's gear by name."""

from collections.abc import Sequence

from pyrules.records.kinds import gear_parts
from pyrules.records.names import identity
from web.app.screen import Screen, Sheet, command
from web.ui import html as h
from web.ui.controls import Control, text_field
from web.ui.draft import Offer
from web.ui.widgets import command_form, list_button

MAX_FOUND = 40


class PickerScreen(Screen):
    _query = _to = _path = ""
    #: Each with its name as it is searched.
    _offers: Sequence[tuple[str, Offer]] = ()

    @command
    def open(self, value: str) -> None:
        self._to, game, kind, self._path = value.split()
        part = gear_parts(game)[kind]
        self._query = ""
        self._offers = [(identity(offer.name), offer) for offer in self.session.gear.everything(game, part).values()]
        self.session.open_sheet(Sheet(part.label, self._results))
        self.session.focus("picker-query")

    def edit(self, name: str, value: object) -> None:
        self._query = str(value)

    @command
    def pick(self, value: str) -> None:
        self.session.close_sheet()
        self.session.edit(self._to, self._path, value)

    @command
    def first(self) -> None:
        """Pick the first that is found, on Enter in the search field."""
        if self._query.strip() and (found := self._found()):
            self.pick(found[0].value)

    def _found(self) -> list[Offer]:
        words = identity(self._query).split()
        return [offer for name, offer in self._offers if all(word in name for word in words)]

    def _results(self) -> h.Node:
        found = self._found()
        rows = (list_button(offer.name, offer.group, "picker.pick", offer.value) for offer in found[:MAX_FOUND])
        return [
            command_form("picker.first", data_edit="picker")[
                text_field(Control("picker", "query", "Search by name"), self._query)
            ],
            h.div(".list")[rows] if found else h.p(".note")["Nothing has that name."],
            len(found) > MAX_FOUND and h.p(".note")[f"And {len(found) - MAX_FOUND:,} more: type to narrow the list."],
        ]


SCREEN = PickerScreen
