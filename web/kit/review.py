"""The review of what has arrived in a set, an import or a backup, before anything changes."""

from collections.abc import Sequence

from pyrules.core.differences import differences
from pyrules.core.facts import counted
from pyrules.core.records import Gear, write_record
from pyrules.core.text import shorten
from pyrules.exchange.gear import kind_of
from pyrules.records.arrivals import Arrival, Choice, Conflict, Match, Merge
from pyrules.records.kinds import KEPT
from pyrules.records.names import identity
from pyrules.rulesets import TITLES
from web.app.session import Session
from web.kit.pager import Pager
from web.kit.wording import figures, title
from web.ui import html as h
from web.ui.commands import Command
from web.ui.controls import Control, Option, radios
from web.ui.phrases import summary
from web.ui.widgets import button, fold, sheet_foot

#: The id of the first line, which takes the focus.
OVERVIEW = "review-overview"

_CHOICES = (Option(Choice.UPDATE, "Update"), Option(Choice.MINE, "Keep mine"), Option(Choice.BOTH, "Keep both"))
_IF_DELETED = (Option(Choice.MINE, "Leave deleted"), Option(Choice.UPDATE, "Bring back"))
_MINE, _THEIRS = "mine", "theirs"


class Review:
    """Shows a merge and takes the user's choices. Its controls go to the screen whose command `accept` is."""

    def __init__(self, session: Session, merge: Merge, pager: Pager, accept: Command) -> None:
        self.session, self.merge, self._pager, self._accept = session, merge, pager, accept
        self._to = accept.partition(".")[0]

    def edit(self, name: str, value: object) -> None:
        """Take a choice: "all", "choice <key>" or "field <conflict's number> <key>"."""
        merge = self.merge
        match name.split(maxsplit=2):
            case ["all"]:
                merge.choices |= {each.address.key: Choice(str(value)) for each in merge.arrivals() if each.conflicts}
            case ["choice", key]:
                merge.choices[key] = Choice(str(value))
            case ["field", number, key]:
                conflicts = next((each.conflicts for each in merge.arrivals() if each.address.key == key), ())
                if int(number) < len(conflicts):
                    merge.keeps_mine[key, conflicts[int(number)].path] = value == _MINE

    def accept(self) -> list[Arrival]:
        """Store what has arrived, as chosen. The journal keeps whatever that replaces."""
        arrivals = self.merge.accept()
        news = _outcome(arrivals, "Added", "Updated") or "Nothing was new"
        if replaced := [shorten(title(each.address.kind, each.updated)) for each in arrivals if each.updates]:
            others = f" and {counted(len(replaced) - 1, 'other')}" if replaced[1:] else ""
            self.session.offer_undo(f"{news}.", KEPT, f"Updated {replaced[0]}{others}")
        else:
            self.session.offer_undo(f"{news}.")
        return arrivals

    def view(self) -> h.Node:
        """Return the sheet: first what the user must decide, and then what follows by itself."""
        arrivals = [each for each in self.merge.arrivals() if each.address.kind.noun]
        contested = [each for each in arrivals if each.conflicts]
        changed = [each for each in arrivals if each.differs and not each.conflicts]
        new = [each for each in arrivals if not (each.match or each.was_deleted)]
        deleted = [each for each in arrivals if each.was_deleted]
        same = [each for each in arrivals if each.match and not each.differs]
        counts = {"new": len(new), "changed": len(changed), "to decide": len(contested)}
        counts |= {"deleted here": len(deleted), "already saved": len(same)}
        pager = self._pager
        return [
            h.form(".stack", data_edit=self._to)[
                self._overview(arrivals, counts),
                self.preamble(),
                bool(contested) and [h.h3["To decide"], self._for_all(contested)],
                bool(contested) and pager.view("contested", contested, self._comparison),
                bool(changed) and [h.h3["Changed"], pager.view("changed", changed, self._comparison)],
                bool(new) and [h.h3["New"], pager.view("new", new, _entry)],
                bool(deleted) and [h.h3["Deleted here"], pager.view("deleted", deleted, self._deleted)],
                bool(same) and fold("review-same", "Already saved", pager.view("same", same, _entry)),
            ],
            sheet_foot(
                button(self.action(arrivals), self._accept, look="primary", disabled=not self.can_accept(arrivals)),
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
        return _outcome(arrivals, "Add", "Update") or ("Done" if arrivals else "Nothing to add")

    def can_accept(self, arrivals: Sequence[Arrival]) -> bool:
        """Return whether there is anything to accept."""
        return bool(arrivals)

    def _overview(self, arrivals: Sequence[Arrival], counts: dict[str, int]) -> h.Node:
        games = dict.fromkeys(each.address.game for each in arrivals)
        found = ", ".join(f"{count:,} {state}" for state, count in counts.items() if count)
        is_older = any(each.match and each.match.is_older and each.differs for each in arrivals)
        older = "This is older than a version that you have already accepted. " if is_older else ""
        return h.p(id=OVERVIEW, tabindex="-1")[
            f"Compared with what you have: {found}. " if found else "Nothing to add. ",
            bool(games.keys() - {self.session.game}) and f"It is for {' and '.join(TITLES[each] for each in games)}. ",
            h.strong(".error")[older, self.trouble()],
            counts["already saved"] < len(arrivals) and h.small["Nothing is saved yet."],
        ]

    def _for_all(self, contested: Sequence[Arrival]) -> h.Node:
        first, *others = (arrival.choice for arrival in contested)
        chosen = first if set(others) == {first} else ""
        return bool(others) and radios(Control(self._to, "all", "For all of them"), _CHOICES, chosen)

    def _comparison(self, arrival: Arrival) -> h.Node:
        """Return the card of a record that differs from a saved one. With no conflict, its choices are folded."""
        assert arrival.match, "only a saved record can differ"
        address, mine = arrival.address, arrival.match.mine
        asked = arrival.conflicts if arrival.choice is Choice.UPDATE else ()
        asked_about = {each.label for one in asked for each in differences(one.with_mine, one.with_theirs)}
        shown = arrival.updated if arrival.choice is Choice.UPDATE else arrival.theirs
        changes = [each for each in differences(mine, shown) if each.label not in asked_about]
        control = Control(self._to, f"choice {address.key}", "What to do", _consequence(arrival))
        choices = radios(control, _CHOICES[:2] if address.kind.is_single else _CHOICES, arrival.choice)
        return h.div(".review-card", role="group", aria_label=title(address.kind, mine))[
            h.h4[title(address.kind, mine)],
            bool(arrival.conflicts) and [h.p(".note")[_why_it_asks(arrival.match)], choices],
            bool(changes) and h.ul[(h.li[str(each)] for each in changes)],
            [self._conflict(f"field {number} {address.key}", conflict) for number, conflict in enumerate(asked)],
            not arrival.conflicts and fold(f"{control.id}-fold", "Other choices", choices),
        ]

    def _deleted(self, arrival: Arrival) -> h.Node:
        control = Control(self._to, f"choice {arrival.address.key}", title(arrival.address.kind, arrival.theirs))
        return h.div(".review-entry")[radios(control, _IF_DELETED, arrival.choice)]

    def _conflict(self, name: str, conflict: Conflict) -> h.Node:
        found = list(differences(conflict.with_mine, conflict.with_theirs))
        if not found:
            return None
        label, mine, theirs = found[0]
        if found[1:]:
            label = "These go together"
            mine = "; ".join(f"{each.label}: {each.before}" for each in found)
            theirs = "; ".join(f"{each.label}: {each.after}" for each in found)
        options = Option(_MINE, f"Mine: {mine}"), Option(_THEIRS, f"Theirs: {theirs}")
        return radios(Control(self._to, name, label), options, _MINE if conflict.keeps_mine else _THEIRS, "chips sides")


def _entry(arrival: Arrival) -> h.Node:
    game, record = arrival.address.game, arrival.theirs
    presets = kind_of(game, record).presets if isinstance(record, Gear) else ()
    preset = next((name for name in presets if identity(name) == identity(record.name)), None)
    notes = write_record(record).get("notes")
    return h.div(".review-entry")[
        h.strong[title(arrival.address.kind, record)],
        h.small[summary(figures(game, record), notes and f"Notes: {notes}")],
        preset and h.small[f"The preset {preset} stays as it is."],
    ]


def _why_it_asks(match: Match) -> str:
    if match.is_namesake:
        return "You have one of this name already. Update it if they are the same."
    if match.is_older:
        return "Updating goes back to the older version."
    return "Yours is different." if match.base is None else "You have changed this too."


def _consequence(arrival: Arrival) -> str:
    if arrival.choice is Choice.UPDATE:
        return ""
    return "Yours stays as it is" + (", and theirs is added with a number." if arrival.adds else ".")


def _outcome(arrivals: Sequence[Arrival], adding: str, updating: str) -> str:
    """Return what accepting does, with those words for it: "Add 2 characters", "Add 3, update 1", or nothing."""
    named = [each for each in arrivals if each.address.kind.noun]
    added, updated = [each for each in named if each.adds], [each for each in named if each.updates]
    if added and updated:
        return f"{adding} {len(added):,}, {updating.lower()} {len(updated):,}"
    if not (added or updated):
        return ""
    kind, *others = {each.address.kind for each in added or updated}
    noun = "item" if others or kind.is_gear else kind.noun
    what = f"the {noun}" if kind.is_single and not others else counted(len(added or updated), noun)
    return f"{adding if added else updating} {what}"
