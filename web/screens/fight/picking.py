"""Picking several fighters: one by one, or a whole side or zone in one tap."""

from collections.abc import Collection, Mapping, Sequence

import htpy as h

from web.ui import controls
from web.ui.controls import Control, Option
from web.ui.widgets import bare_button

PICKED = "picked"


def several(
    name: str, label: str, among: Mapping[int, str], picked: Collection[int], groups: Mapping[str, Sequence[int]]
) -> h.Node:
    buttons = [
        bare_button("fight.group", group, aria_pressed=str({*members} <= {*picked}).lower())[group]
        for group, members in groups.items()
    ]
    options = tuple(Option(str(key), text) for key, text in among.items())
    return [
        bool(buttons) and h.div(".talents.groups", role="group", aria_label="Everyone in")[buttons],
        controls.chips(Control("fight", name, label), options, tuple(str(each) for each in picked if each in among)),
    ]


def within(groups: Mapping[str, Sequence[int]], among: Collection[int]) -> dict[str, list[int]]:
    """Each group's members who can be picked, if it has any."""
    return {name: kept for name, group in groups.items() if (kept := [each for each in group if each in among])}


def read(value: object, among: Collection[int]) -> tuple[int, ...]:
    """Those that a control's value picks."""
    values = value if isinstance(value, list) else [value]
    return tuple(key for key in among if str(key) in values)
