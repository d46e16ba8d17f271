"""A fight's moves as buttons."""

from collections.abc import Iterable

import htpy as h

from pyrules.contracts.fight import Move
from web.ui.widgets import button


def priced(label: str, cost: str) -> h.Node:
    return [label, cost and h.small[cost]]


def move_buttons(source: str, fighter: int, moves: Iterable[Move]) -> list[h.Element]:
    return [
        button(
            priced(move.label, move.cost), "fight.move", f"{source} {fighter} {move.key}", disabled=not move.affordable
        )
        for move in moves
    ]
