"""Long lists, shown a part at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from web.ui import html as h
from web.ui.commands import Command
from web.ui.widgets import button

AT_FIRST = 40
AT_A_TIME = 200

T = TypeVar("T")


class Pager:
    """How much of each named list is in view."""

    def __init__(self, command: Command) -> None:
        self._command = command
        self.lengths: dict[str, int] = {}

    def lengthen(self, name: str) -> None:
        """Show more of a list."""
        self.lengths[name] = self.lengths.get(name, AT_FIRST) + AT_A_TIME

    def view(self, name: str, entries: Sequence[T], row: Callable[[T], h.Node]) -> h.Node:
        """Return the rows that are in view, and a button for more if there are any."""
        length = self.lengths.get(name, AT_FIRST)
        hidden = len(entries) - length
        return [
            h.div(".list")[[row(entry) for entry in entries[:length]]],
            hidden > 0 and button(f"Show more ({hidden:,} left)", self._command, name, look="quiet"),
        ]
