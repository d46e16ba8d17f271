"""The open game's fight as every screen shares it: acting on it, its planned attack and its log."""

from collections.abc import Iterable, Mapping
from itertools import groupby, islice

import attrs
import htpy as h

from pyrules.contracts.fight import BaseState, Urgent
from pyrules.fight.log import as_text
from pyrules.fight.running import Action, Fight
from pyrules.play.plans import Plan, plan_for
from pyrules.records.entries import Entry
from web.app.session import Session
from web.ui.widgets import button, copy_button, sheet_foot


@attrs.define
class _Shared:
    fight: Fight
    plan: Plan | None = None


def _open(session: Session) -> _Shared:
    return _Shared(Fight(session.store, session.game))


def fight_of(session: Session) -> Fight:
    """Return the open game's fight."""
    return session.shared(_open).fight


def state_of(session: Session) -> BaseState:
    """Return a working copy of the open game's fight."""
    return fight_of(session).state(session.random)


def plan_of(session: Session, state: BaseState) -> Plan | None:
    """Return the attack that is being lined up, or None if nobody is acting."""
    shared = session.shared(_open)
    shared.plan = plan_for(shared.fight.rules, state, shared.plan)
    return shared.plan


def forget_plan(session: Session) -> None:
    """Start the next plan from the attacker's last attack."""
    session.shared(_open).plan = None


def perform(session: Session, action: Action, *, notify: bool = False) -> Entry | None:
    """Do and log an action. One that the page would not otherwise show needs `notify`."""
    entry = fight_of(session).act(action, session.random)
    report(session, entry, notify=notify)
    return entry


def report(session: Session, entry: Entry | None, *, notify: bool) -> None:
    """Tell a screen reader what an action did and, with `notify`, say it in a notice with Undo."""
    if entry:
        session.announcement = ". ".join(entry.facts)
        if notify:
            session.notify(in_brief(entry), "Undo", "fight.undo")


def in_brief(entry: Entry, most: int = 2) -> str:
    """Return the first sentences of a log entry."""
    return ". ".join(entry.facts[:most]) + ("…" if entry.facts[most:] else ".")


def badges(conditions: Iterable[str]) -> h.Node:
    """Draw a fighter's conditions, or whatever is in play."""
    listed = [h.span(class_={"badge": True, "urgent": isinstance(each, Urgent)})[each] for each in conditions]
    return bool(listed) and h.span(".conditions")[listed]


def log_sheet(fight: Fight, most: int) -> h.Node:
    """Draw the latest entries of the log, with buttons that copy one round or the whole fight."""
    history, entries = fight.history(), fight.entries()
    shown = list(islice(history, most))
    # Earlier entries are of the fight before this one, whose rounds have the same numbers.
    own, earlier = shown[: len(entries)], shown[len(entries) :]
    copies = {
        number: copy_button(f"Copy round {number}", as_text(each for each in entries if each.round == number), "quiet")
        for number in {each.round for each in own} - {0}
    }
    return [
        log_entries(own, copies),
        log_entries(earlier),
        next(history, None) is not None and button("Show earlier", "fight.earlier"),
        sheet_foot(copy_button("Copy the whole fight", as_text(entries))),
    ]


def log_entries(entries: Iterable[Entry], buttons: Mapping[int, h.Node] | None = None) -> h.Node:
    """Draw entries under the heading of their round. `buttons` stand beside those headings, by round."""

    def item(entry: Entry) -> h.Element:
        title, *rest = entry.facts
        return h.li[h.strong[title], [h.span[fact] for fact in rest], [h.small[step] for step in entry.steps]]

    return [
        [
            h.div(".row")[h.h3(".grow")[f"Round {number}" if number else "Line-up"], (buttons or {}).get(number)],
            h.ul(".log")[[item(each) for each in group]],
        ]
        for number, group in groupby(entries, key=lambda entry: entry.round)
    ]
