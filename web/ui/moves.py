"""A fight's moves as buttons, and picking whom they concern."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from pyrules.contracts.fight import Move
from pyrules.core.odds import percent
from web.ui import controls
from web.ui import html as h
from web.ui.commands import Command
from web.ui.controls import Control, Option
from web.ui.widgets import bare_button, button, tile

if TYPE_CHECKING:
    from pyrules.play.moves import Source

#: The name of the roll host, which takes every move's commands and edits.
HOST = "host"


def priced(label: str, cost: str) -> h.Node:
    """Return a button's label with what it costs."""
    return [label, cost and h.small[cost]]


def chance_tiles(chances: Mapping[str, Fraction]) -> h.Element:
    """Draw the chance of each of a move's outcomes."""
    return h.dl(".tiles")[[tile(name, percent(chance)) for name, chance in chances.items()]]


def move_buttons(source: "Source", who: int | str, moves: Iterable[Move]) -> list[h.Element]:
    """Return a button for each move, which the roll host asks about and makes. `source` is the list that it is on."""
    return [
        button(priced(move.label, move.cost), "host.move", f"{source} {who} {move.key}", disabled=not move.affordable)
        for move in moves
    ]


def pick_several(
    control: Control,
    among: Mapping[int, str],
    picked: Collection[int],
    groups: Mapping[str, Sequence[int]],
    pick_group: Command,
) -> h.Node:
    """Draw a chip for each fighter, under buttons that pick a whole side or zone."""
    buttons = [
        bare_button(pick_group, group, aria_pressed=str({*members} <= {*picked}).lower())[group]
        for group, members in groups.items()
    ]
    options = tuple(Option(str(key), text) for key, text in among.items())
    return [
        bool(buttons) and h.div(".talents.groups", role="group", aria_label="Everyone in")[buttons],
        controls.chips(control, options, tuple(str(each) for each in picked if each in among)),
    ]


def groups_within(groups: Mapping[str, Sequence[int]], among: Collection[int]) -> dict[str, list[int]]:
    """Return each group's members who can be picked, if it has any."""
    return {name: kept for name, group in groups.items() if (kept := [each for each in group if each in among])}


def read_picks(value: object, among: Collection[int]) -> tuple[int, ...]:
    """Return those whom a control's value picks."""
    values = value if isinstance(value, list) else [value]
    return tuple(key for key in among if str(key) in values)
