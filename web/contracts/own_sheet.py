"""What a game shows on a character's own sheet, around the attacks and skills that every game has."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from pyrules.contracts.fight import BaseState, Fighter, Move
from web.ui import html as h
from web.ui.commands import Command
from web.ui.widgets import bare_button

T_contra = TypeVar("T_contra", contravariant=True)
F_contra = TypeVar("F_contra", contravariant=True)


class Offers(NamedTuple):
    """The moves that a sheet offers, by key, and the command that takes such a key."""

    moves: Mapping[str, Move]
    command: Command

    def press(self, key: str, **attributes: h.Attribute) -> h.Element:
        """Return a bare button that makes the move. It is disabled while that cannot be made."""
        move = self.moves.get(key)
        return bare_button(self.command, key, disabled=not (move and move.affordable), **attributes)

    def buttons(self, *starts: str) -> list[h.Element]:
        """Return an ordinary button for each move whose key starts in one of these ways, in that order."""
        return [
            self.press(key, class_="button")[move.label, not move.affordable and h.small[move.cost]]
            for start in starts
            for key, move in self.moves.items()
            if key.startswith(start)
        ]

    def gauge(self, label: str, figure: h.Node, key: str) -> h.Element:
        """Return a figure between the buttons for the moves "<key>-down" and "<key>-up"."""
        down, up = (
            self.press(each, aria_label=self.moves[each].label, data_repeats=True)
            for each in (f"{key}-down", f"{key}-up")
        )
        return h.div(".gauge", role="group", aria_label=label)[down["−"], h.p[h.small[label], figure], up["+"]]


class OwnSheetViews(Protocol[T_contra, F_contra]):
    """A game's `own_sheet` module."""

    @property
    def ACTIONS(self) -> Sequence[str]:  # noqa: N802 (a constant of a module)
        """How the keys start of the moves for harm, care and rest, in the order of their buttons."""

    def health(self, me: F_contra, offers: Offers, /) -> h.Node:
        """Draw the points, boxes and wounds that are marked in play."""

    def weapon(self, state: T_contra, me: F_contra, place: int | None, /) -> tuple[str, str, h.Node]:
        """Return a weapon's name, its figures, and what is left of its ammunition. None is bare hands."""

    def traits(self, me: F_contra, /) -> h.Node:
        """Draw the rest of the sheet, such as attributes and armour."""


BaseOwnSheetViews = OwnSheetViews[BaseState, Fighter]
