"""How the armoury words its items, and shows long lists a part at a time."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

import htpy as h

from pyrules.armoury.kinds import kind_of, summary
from pyrules.armoury.people import essentials
from pyrules.armoury.sets import RULINGS, group_of
from pyrules.contracts.characters import Persona
from pyrules.core.differences import differences
from pyrules.core.records import Gear, Record
from pyrules.encounter.prepared import Prepared
from web.ui.widgets import button

AT_FIRST = 40
AT_A_TIME = 200

T = TypeVar("T")


def title(game: str, item: Record) -> str:
    return "House rules" if group_of(game, item) == RULINGS else item.name or "Unnamed"


def figures(game: str, item: Record) -> str:
    if isinstance(item, Persona):
        return re.sub(r" (?=-?[0-9]|·)", "\N{NO-BREAK SPACE}", essentials(game, item))
    if isinstance(item, Prepared):
        foes = (foe.fighter.name + f" ×{foe.copies}" * (foe.copies > 1) for foe in item.foes)
        return f"Encounter: {', '.join(foes) or 'no foes yet'}"
    if not isinstance(item, Gear):
        return "; ".join(map(str, differences(type(item)(), item))) or "As the source has them"
    text = summary(kind_of(game, item), item)
    return text[0].upper() + text[1:]


class Pager:
    """How much of each named list is in view."""

    def __init__(self) -> None:
        self.lengths: dict[str, int] = {}

    def lengthen(self, name: str) -> None:
        self.lengths[name] = self.lengths.get(name, AT_FIRST) + AT_A_TIME

    def view(self, name: str, entries: Sequence[T], row: Callable[[T], h.Node]) -> h.Node:
        length = self.lengths.get(name, AT_FIRST)
        hidden = len(entries) - length
        return [
            h.div(".list")[[row(entry) for entry in entries[:length]]],
            hidden > 0 and button(f"Show more of the other {hidden:,}", "armoury.more", name, look="quiet"),
        ]
