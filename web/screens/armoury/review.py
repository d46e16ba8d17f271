"""What an import or a set would add, shown before anything changes."""

from collections.abc import Sequence

import attrs
import htpy as h

from pyrules.armoury.kinds import identity, kind_of
from pyrules.armoury.merging import Arrival, Keep, arrivals, merged
from pyrules.contracts.tables import NOTES
from pyrules.core.differences import differences
from pyrules.core.facts import counted
from pyrules.core.records import Gear, Record, write_record
from pyrules.rulesets import TITLES
from web.screens.armoury.lists import Pager, figures
from web.screens.armoury.stock import Stock
from web.ui.controls import Control, Option, radios
from web.ui.widgets import button, fold, sheet_foot

_CHOICES = (Option(Keep.BOTH, "Keep both"), Option(Keep.MINE, "Keep mine"), Option(Keep.THEIRS, "Replace"))
_CLASH = "clash."


class Review:
    def __init__(self, game: str, items: Sequence[Record], stock: Stock, pager: Pager) -> None:
        self.game = game
        self.items = items
        self._stock = stock
        self._pager = pager
        self._choices: dict[str, Keep] = {}

    def edit(self, name: str, value: object) -> None:
        if name == "clashes":
            self._choices = dict.fromkeys(self._stock.saved(self.game), Keep(str(value)))
        elif name.startswith(_CLASH):
            self._choices[name.removeprefix(_CLASH)] = Keep(str(value))

    def changes(self) -> list[tuple[str | None, Record]]:
        saved = self._stock.saved(self.game)
        return list(merged(arrivals(self.items, saved), saved, self._choices))

    def view(self) -> h.Node:
        saved = self._stock.saved(self.game)
        incoming = arrivals(self.items, saved)
        clashing = [arrival for arrival in incoming if arrival.clashes]
        new = [arrival for arrival in incoming if not arrival.rival]
        same = [arrival for arrival in incoming if arrival.rival and not arrival.clashes]
        changes = list(merged(incoming, saved, self._choices))
        return [
            h.form(".stack", data_edit="armoury")[
                self._overview({"new": len(new), "clashing": len(clashing), "already saved": len(same)}),
                self.preamble(),
                bool(clashing) and self._clashes(clashing),
                bool(new) and [h.h3[f"New: {len(new):,}"], self._pager.view("new", new, self._entry)],
                bool(same)
                and fold("armoury-same", f"Already saved: {len(same):,}", self._pager.view("same", same, self._entry)),
            ],
            sheet_foot(
                button(_outcome(changes), "armoury.accept", look="primary", disabled=not changes),
                button("Cancel", "app.close"),
            ),
        ]

    def preamble(self) -> h.Node:
        """How the items were come by."""
        return None

    def trouble(self) -> str:
        """What must not be missed, though its details are further down."""
        return ""

    def _overview(self, counts: dict[str, int]) -> h.Node:
        found = ", ".join(f"{count:,} {state}" for state, count in counts.items() if count) or "nothing"
        return h.p("#armoury-overview", tabindex="-1")[
            f"For {TITLES[self.game]}: {found}. ", h.strong(".error")[self.trouble()]
        ]

    def _entry(self, arrival: Arrival) -> h.Node:
        item, preset = arrival.item, None
        if isinstance(item, Gear):
            presets = kind_of(self.game, item).presets
            preset = next((name for name in presets if identity(name) == identity(item.name)), None)
        return h.div(".armoury-entry")[
            h.strong[item.name or "Unnamed"],
            h.small[self._described(item)],
            preset and h.small[f"The preset {preset} stays as it is."],
        ]

    def _described(self, item: Record) -> str:
        return " · ".join(filter(None, [figures(self.game, item), write_record(item).get(NOTES)]))

    def _clashes(self, clashing: list[Arrival]) -> h.Node:
        chosen = {self._choices.get(arrival.rival.key, Keep.BOTH) for arrival in clashing if arrival.rival}
        every = radios(
            Control("armoury", "clashes", "For all of them"), _CHOICES, "" if len(chosen) > 1 else min(chosen)
        )
        return [
            h.h3[f"Same name, but different: {len(clashing):,}"],
            h.p(".note")["If you keep both, the new one gains a number."],
            len(clashing) > 1 and every,
            self._pager.view("clashes", clashing, self._clash),
        ]

    def _clash(self, arrival: Arrival) -> h.Node:
        assert arrival.rival, "a clash has two sides"
        (key, mine), theirs = arrival.rival, arrival.item
        differing = [one.label for one in differences(mine, attrs.evolve(theirs, name=mine.name), deep=False)]
        control = Control("armoury", _CLASH + key, f"Differs in: {', '.join(differing)}")
        return h.div(".armoury-entry", role="group", aria_label=mine.name)[
            h.strong[mine.name or "Unnamed"],
            isinstance(mine, Gear)
            and [h.small[h.b["Mine: "], self._described(mine)], h.small[h.b["New: "], self._described(theirs)]],
            radios(control, _CHOICES, self._choices.get(key, Keep.BOTH)),
        ]


def _outcome(changes: list[tuple[str | None, Record]]) -> str:
    added = sum(key is None for key, _ in changes)
    if added == len(changes):
        return f"Add {counted(added, 'item')}" if added else "Nothing to add"
    replaced = len(changes) - added
    return f"Add {added:,}, replace {replaced:,}" if added else f"Replace {counted(replaced, 'item')}"
