"""A fight's moves as buttons."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Literal

import htpy as h

from pyrules.contracts.fight import Move
from pyrules.core.odds import percent
from web.ui.widgets import button, tile

#: The list that a move is on, in which the command "fight.move" looks for it again.
MoveSource = Literal["own", "mishap", "remedy", "interruption", "scene"]


def priced(label: str, cost: str) -> h.Node:
    return [label, cost and h.small[cost]]


def chance_tiles(chances: Mapping[str, Fraction]) -> h.Element:
    """Draw the chance of each of a move's outcomes."""
    return h.dl(".tiles")[[tile(name, percent(chance)) for name, chance in chances.items()]]


def move_buttons(source: MoveSource, fighter: int, moves: Iterable[Move]) -> list[h.Element]:
    return [
        button(
            priced(move.label, move.cost), "fight.move", f"{source} {fighter} {move.key}", disabled=not move.affordable
        )
        for move in moves
    ]
