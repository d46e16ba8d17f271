"""What an import or a set would add, shown before anything changes."""

from collections.abc import Sequence

import attrs
import htpy as h

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.tables import NOTES
from pyrules.core.differences import differences
from pyrules.core.facts import counted
from pyrules.core.records import Gear, Record, write_record
from pyrules.exchange.gear import identity, kind_of
from pyrules.exchange.merging import Arrival, Keep, arrivals, merged
from pyrules.rulesets import TITLES
from web.screens.armoury.pager import Pager
from web.screens.armoury.stock import RULINGS, Stock
from web.screens.armoury.wording import figures, title
from web.ui.controls import Control, Option, radios
from web.ui.widgets import button, fold, sheet_foot

_CHOICES = (Option(Keep.BOTH, "Keep both"), Option(Keep.MINE, "Keep mine"), Option(Keep.THEIRS, "Replace"))
_CLASH = "clash."

#: What to save, each with the key that it replaces.
Changes = list[tuple[str | None, Record]]


class Review:
    def __init__(self, game: str, items: Sequence[Record], stock: Stock, pager: Pager) -> None:
        self.game = game
        self.items = items
        self._stock = stock
        self._pager = pager
        self._choices: dict[str, Keep] = {}

    def edit(self, name: str, value: object) -> None:
        if name == "clashes":
            choice = Keep(str(value))
            # A table has one set of rules, so "both" keeps its own.
            rules = {RULINGS + self.game: Keep.MINE} if choice is Keep.BOTH else {}
            self._choices = dict.fromkeys(self._stock.saved(self.game), choice) | rules
        elif name.startswith(_CLASH):
            self._choices[name.removeprefix(_CLASH)] = Keep(str(value))

    def changes(self) -> Changes:
        saved = self._stock.saved(self.game)
        return list(merged(list(arrivals(self.items, saved)), saved, self._choices))

    def view(self) -> h.Node:
        saved = self._stock.saved(self.game)
        incoming = list(arrivals(self.items, saved))
        clashing = [arrival for arrival in incoming if arrival.clashes]
        new = [arrival for arrival in incoming if not arrival.rival]
        same = [arrival for arrival in incoming if arrival.rival and not arrival.clashes]
        changes = list(merged(incoming, saved, self._choices))
        return [
            h.form(".stack", data_edit="armoury")[
                self._overview({"new": len(new), "different": len(clashing), "already saved": len(same)}),
                self.preamble(),
                bool(clashing) and self._clashes(clashing),
                bool(new) and [h.h3[f"New: {len(new):,}"], self._pager.view("new", new, self._entry)],
                bool(same)
                and fold("armoury-same", f"Already saved: {len(same):,}", self._pager.view("same", same, self._entry)),
            ],
            sheet_foot(
                button(outcome(changes), "armoury.accept", look="primary", disabled=not changes),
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
            h.strong[title(self.game, item)],
            h.small[self._described(item)],
            preset and h.small[f"The preset {preset} stays as it is."],
        ]

    def _described(self, item: Record) -> str:
        notes = write_record(item).get(NOTES)
        return " · ".join(filter(None, [figures(self.game, item), notes and f"Notes: {notes}"]))

    def _clashes(self, clashing: list[Arrival]) -> h.Node:
        chosen = {arrival.choice(self._choices) for arrival in clashing}
        every = radios(
            Control("armoury", "clashes", "For all of them"), _CHOICES, "" if len(chosen) > 1 else min(chosen)
        )
        return [
            h.h3[f"Different from yours: {len(clashing):,}"],
            Keep.BOTH in chosen and h.p(".note")["If you keep both, the new one gains a number."],
            len(clashing) > 1 and every,
            self._pager.view("clashes", clashing, self._clash),
        ]

    def _clash(self, arrival: Arrival) -> h.Node:
        key, mine, theirs = arrival.rival, self._stock.saved(self.game)[arrival.rival], arrival.item
        namesake, name = attrs.evolve(theirs, name=mine.name), title(self.game, mine)
        details: h.Node
        if isinstance(mine, Gear):
            label = f"Differs in: {', '.join(one.label for one in differences(mine, namesake, deep=False))}"
            details = [h.small[h.b["Mine: "], self._described(mine)], h.small[h.b["New: "], self._described(theirs)]]
        else:
            label, details = "Which to keep", h.ul[[h.li[str(one)] for one in differences(mine, namesake)]]
        choices, chosen = _CHOICES[1:] if key.startswith(RULINGS) else _CHOICES, arrival.choice(self._choices)
        return h.div(".armoury-entry", role="group", aria_label=name)[
            h.strong[name], details, radios(Control("armoury", _CLASH + key, label), choices, chosen)
        ]


def outcome(changes: Changes, adding: str = "Add", replacing: str = "Replace", updating: str = "Update") -> str:
    """What the changes do, with those words for it: "Add 2 characters", "Add 3, replace 1"."""
    added = sum(key is None for key, _ in changes)
    noun = "character" if all(isinstance(item, BaseCharacter) for _, item in changes) else "item"
    verb = replacing if all(isinstance(item, Gear) for key, item in changes if key) else updating
    if added == len(changes):
        return f"{adding} {counted(added, noun)}" if added else "Nothing to add"
    if not added:
        is_rules = all(key and key.startswith(RULINGS) for key, _ in changes)
        return f"{verb} {'the house rules' if is_rules else counted(len(changes), noun)}"
    return f"{adding} {added:,}, {verb.lower()} {len(changes) - added:,}"
