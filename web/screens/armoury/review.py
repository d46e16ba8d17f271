"""The review of what has arrived in a set, an import or a backup, before anything changes."""

from collections.abc import Sequence

import htpy as h

from pyrules.core.differences import differences
from pyrules.core.facts import counted
from pyrules.core.records import Gear, write_record
from pyrules.exchange.gear import kind_of
from pyrules.records.arrivals import Arrival, Choice, Merge, identity
from pyrules.records.kinds import EDIT, KEPT
from pyrules.records.merge import Path
from pyrules.rulesets import TITLES
from web.app.session import Session
from web.screens.armoury.pager import Pager
from web.screens.armoury.wording import figures, title
from web.ui.commands import Command
from web.ui.controls import Control, Option, radios
from web.ui.widgets import button, fold, sheet_foot

_CHOICES = (Option(Choice.UPDATE, "Update"), Option(Choice.MINE, "Keep mine"), Option(Choice.BOTH, "Keep both"))
_MINE, _THEIRS = "mine", "theirs"
_ALL = "all"


class Review:
    """Shows a merge and takes the user's choices. Its controls go to the screen named `to`."""

    def __init__(self, session: Session, merge: Merge, pager: Pager, to: str = "armoury") -> None:
        self.session, self.merge, self._pager, self._to = session, merge, pager, to

    def edit(self, name: str, value: object) -> None:
        """Take a choice: "all", "choice <arrival>" or "field <conflict's number> <arrival>"."""
        merge, arrivals = self.merge, {each.key: each for each in self.merge.arrivals()}
        match name.split(maxsplit=2):
            case ["all"]:
                merge.choices = dict.fromkeys(arrivals, Choice(str(value)))
            case ["choice", key]:
                merge.choices[key] = Choice(str(value))
            case ["field", number, key] if key in arrivals:
                fields = {(key, path) for path in list(arrivals[key].conflicts)[int(number) : int(number) + 1]}
                merge.kept_fields = merge.kept_fields | fields if value == _MINE else merge.kept_fields - fields

    def accept(self) -> list[Arrival]:
        """Store what has arrived, as chosen. The journal keeps whatever that replaces."""
        arrivals = self.merge.accept()
        news = outcome(arrivals, "Saved", "Updated") or "Nothing was new"
        self.session.offer_undo(f"{news}.", KEPT if any(each.updates for each in arrivals) else EDIT)
        return arrivals

    def view(self, accept: Command = "armoury.accept") -> h.Node:
        arrivals = [each for each in self.merge.arrivals() if each.address.kind.noun]
        different, new = [each for each in arrivals if each.differs], [each for each in arrivals if not each.mine]
        same = [each for each in arrivals if each.mine and not each.differs]
        return [
            h.form(".stack", data_edit=self._to)[
                self._overview(arrivals, {"new": len(new), "different": len(different), "already saved": len(same)}),
                self.preamble(),
                bool(different) and self._different(different),
                bool(new) and [h.h3[f"New: {len(new):,}"], self._pager.view("new", new, self._entry)],
                bool(same)
                and fold("armoury-same", f"Already saved: {len(same):,}", self._pager.view("same", same, self._entry)),
            ],
            sheet_foot(
                button(self.action(arrivals), accept, look="primary", disabled=not self.can_accept(arrivals)),
                button("Cancel", "app.close"),
            ),
        ]

    def preamble(self) -> h.Node:
        """Return what comes before the items, such as how they were read."""
        return None

    def trouble(self) -> str:
        """Return what must not be missed, though its details are further down."""
        return ""

    def action(self, arrivals: Sequence[Arrival]) -> str:
        """Return the label of the button that accepts."""
        return outcome(arrivals, "Add", "Update") or ("Done" if arrivals else "Nothing to add")

    def can_accept(self, arrivals: Sequence[Arrival]) -> bool:
        """Return whether there is anything to accept."""
        return bool(arrivals)

    def _overview(self, arrivals: Sequence[Arrival], counts: dict[str, int]) -> h.Node:
        games = " and ".join(dict.fromkeys(TITLES[each.address.game] for each in arrivals)) or TITLES[self.session.game]
        found = ", ".join(f"{count:,} {state}" for state, count in counts.items() if count) or "nothing"
        is_older = any(each.is_older and each.differs for each in arrivals)
        older = "This is older than a version that you have accepted since. " if is_older else ""
        return h.p("#armoury-overview", tabindex="-1")[
            f"For {games}: {found}. ", h.strong(".error")[older, self.trouble()]
        ]

    def _entry(self, arrival: Arrival) -> h.Node:
        game, record, preset = arrival.address.game, arrival.theirs, None
        if isinstance(record, Gear):
            preset = next(
                (name for name in kind_of(game, record).presets if identity(name) == identity(record.name)), None
            )
        notes = write_record(record).get("notes")
        return h.div(".armoury-entry")[
            h.strong[title(arrival.address.kind, record)],
            h.small[" · ".join(filter(None, [figures(game, record), notes and f"Notes: {notes}"]))],
            preset and h.small[f"The preset {preset} stays as it is."],
        ]

    def _different(self, arrivals: list[Arrival]) -> h.Node:
        chosen = {arrival.choice for arrival in arrivals}
        every = radios(Control(self._to, _ALL, "For all of them"), _CHOICES, "" if len(chosen) > 1 else min(chosen))
        return [
            h.h3[f"Different from yours: {len(arrivals):,}"],
            Choice.BOTH in chosen and h.p(".note")["If you keep both, the new one gains a number."],
            len(arrivals) > 1 and every,
            self._pager.view("clashes", arrivals, self._difference),
        ]

    def _difference(self, arrival: Arrival) -> h.Node:
        mine, updated, kind = arrival.mine or arrival.theirs, arrival.updated or arrival.theirs, arrival.address.kind
        is_updating = arrival.choice is Choice.UPDATE
        contested = {each.label for pair in arrival.conflicts.values() for each in differences(*pair)}
        changes = [each for each in differences(mine, updated) if not (is_updating and each.label in contested)]
        choices = _CHOICES[:2] if kind.is_single else _CHOICES
        return h.div(".armoury-entry", role="group", aria_label=title(kind, mine))[
            h.strong[title(kind, mine)],
            arrival.is_namesake and h.small[f"You have a {kind.noun} of this name, which may be another."],
            bool(changes) and h.ul[[h.li[str(each)] for each in changes]],
            radios(Control(self._to, f"choice {arrival.key}", "What to do"), choices, arrival.choice),
            is_updating and [self._conflict(arrival, number, path) for number, path in enumerate(arrival.conflicts)],
        ]

    def _conflict(self, arrival: Arrival, number: int, path: Path) -> h.Node:
        found = list(differences(*arrival.conflicts[path]))
        if not found:
            return None
        label, mine, theirs = found[0]
        if found[1:]:
            mine = "; ".join(f"{each.label}: {each.before}" for each in found)
            theirs = "; ".join(f"{each.label}: {each.after}" for each in found)
        options = Option(_MINE, f"Mine: {mine}"), Option(_THEIRS, f"New: {theirs}")
        chosen = _MINE if (arrival.key, path) in self.merge.kept_fields else _THEIRS
        return radios(Control(self._to, f"field {number} {arrival.key}", label), options, chosen, "chips")


def outcome(arrivals: Sequence[Arrival], adding: str, updating: str) -> str:
    """Return what accepting does, with those words for it: "Add 2 characters", "Add 3, update 1", or nothing."""
    named = [each for each in arrivals if each.address.kind.noun]
    added, updated = [each for each in named if each.adds], [each for each in named if each.updates]
    if added and updated:
        return f"{adding} {len(added):,}, {updating.lower()} {len(updated):,}"
    kinds = {each.address.kind for each in added or updated}
    if not kinds:
        return ""
    kind = kinds.pop()
    noun = kind.noun if not kinds and kind.group else "item"
    what = f"the {noun}" if kind.is_single and not kinds else counted(len(added or updated), noun)
    return f"{adding if added else updating} {what}"
