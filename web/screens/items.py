"""The commands of any form's list of records, such as talents: adding one, opening it, and removing it."""

from web.app.screen import SHEET_FORM, Screen, Sheet, command
from web.kit.editor import ITEM, ItemEditor, ListItem
from web.ui import html as h
from web.ui.form import read_back
from web.ui.widgets import button, list_button


class ItemsScreen(Screen):
    #: The item that is being added, while its examples are on offer.
    _new: ListItem

    @command
    def add(self, value: str) -> None:
        """Add to the list at "<form> <path>", from the examples if it has any."""
        to, path = value.split()
        self._new = item = ListItem(self.session, to, path)
        if item.part.presets:
            self.session.open_sheet(Sheet(item.part.label, self._examples))
        else:
            ItemEditor(self.session, item, item.part.fresh)

    @command
    def start(self, example: str) -> None:
        """Add an example as it is, or open a blank item."""
        if self.session.is_open(self._examples):
            self.session.close_view(self._examples)
            if example:
                ItemEditor(self.session, self._new, self._new.part.preset(example)).keep()
            else:
                ItemEditor(self.session, self._new, self._new.part.fresh)

    @command
    def open(self, value: str) -> None:
        """Edit the item at "<form> <path> <place>"."""
        to, path, place = value.split()
        ItemEditor(self.session, ListItem(self.session, to, path, int(place)))

    @command
    def remove(self) -> None:
        if isinstance(editor := self.session.form_owner(SHEET_FORM + ITEM), ItemEditor):
            editor.remove()

    def _examples(self) -> h.Node:
        part = self._new.part
        return [
            button("Start from blank", "items.start", symbol="add"),
            h.h3["Examples"],
            h.p(".note")["These are ours, not the game's. Take one, and change it to suit."],
            h.div(".list")[(list_button(*read_back(part.read(name)), "items.start", name) for name in part.presets)],
        ]


SCREEN = ItemsScreen
