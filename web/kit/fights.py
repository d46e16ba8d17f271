"""The open game's fight as every screen shares it: acting on it, its planned attack and its log."""

from collections.abc import Iterable, Mapping
from itertools import groupby, islice

import attrs

from pyrules.contracts.fight import Aim, BaseState, Urgent
from pyrules.core.records import read_record, write_record
from pyrules.fight.log import as_text
from pyrules.fight.running import Action, Fight
from pyrules.play.aiming import AimEditor, aim_editor_for
from pyrules.records.entries import Entry
from web.app.screen import ANYWAY
from web.app.session import Session
from web.ui import html as h
from web.ui.widgets import button, copy_button, sheet_foot

#: The names under which the GM's planned attack is saved, and that of a player at the live table.
GM_PLAN, PLAYERS_PLAN = "plan", "players-plan"


@attrs.define
class _Shared:
    fight: Fight
    plan: AimEditor | None = None


def _open(session: Session) -> _Shared:
    return _Shared(Fight(session.store, session.game))


def fight_of(session: Session) -> Fight:
    """Return the open game's fight."""
    return session.shared(_open).fight


def state_of(session: Session) -> BaseState:
    """Return a working copy of the open game's fight."""
    return fight_of(session).state(session.random)


def aiming_of(session: Session, state: BaseState) -> AimEditor | None:
    """Return the attack that is being lined up, or None if nobody is acting."""
    shared = session.shared(_open)
    shared.plan = current_plan(shared.fight, state, shared.plan)
    return shared.plan


def current_plan(fight: Fight, state: BaseState, earlier: AimEditor | None, name: str = GM_PLAN) -> AimEditor | None:
    """Return the earlier plan if it still holds, or else a new one. With no earlier one, take up what was saved."""
    plan = aim_editor_for(fight.rules, state, earlier)
    if plan and earlier is None:
        plan.aim = _kept_aim(fight, plan, name) or plan.aim
    return plan


def keep_plan(fight: Fight, plan: AimEditor, name: str = GM_PLAN) -> None:
    """Save what has been chosen for the planned attack, so that it outlasts a reload."""
    kept = {"done": fight.done, "acting": fight.scene.acting, "aim": write_record(plan.aim)}
    fight.store.put(_plan_key(fight, name), None if plan.aim == plan.first_aim else kept)


def _kept_aim(fight: Fight, plan: AimEditor, name: str) -> Aim | None:
    """Return the aim that was saved, unless the fight has moved on since."""

    def read(raw: object) -> Aim | None:
        match raw:
            case {"done": fight.done, "acting": fight.scene.acting, "aim": aim}:
                return read_record(type(plan.aim), aim)
        return None

    return fight.store.get(_plan_key(fight, name), read)


def _plan_key(fight: Fight, name: str) -> str:
    return f"app/{name}/{fight.ruleset.key}"


def forget_plan(session: Session) -> None:
    """Start the next plan from the attacker's last attack."""
    session.shared(_open).plan = None
    session.store.put(_plan_key(fight_of(session), GM_PLAN), None)


def undo(session: Session, value: str) -> None:
    """Take back the last action, and say which.

    `value` is the command's, which may insist. From a notice it also has the number of the action that was told of.
    If a player or another tab has acted since, this asks first.
    """
    fight = fight_of(session)
    if value.removeprefix(ANYWAY) not in ("", str(fight.done)) and (last := next(fight.history(), None)):
        notify_with_undo(session, f"The last action is now another. Undo this? {in_brief(last)}", "Undo it")
    else:
        _after_undo(session, "Undone", fight.undo(overwrite=value.startswith(ANYWAY)))


def notify_with_undo(session: Session, text: str, label: str = "Undo") -> None:
    """Show a notice whose button takes back the action that is now the last, and no later one."""
    session.notify(text, label, "fight.undo", str(fight_of(session).done))


def redo(session: Session, value: str) -> None:
    """Do the last undone action again, and say which."""
    _after_undo(session, "Redone", fight_of(session).redo(overwrite=value.startswith(ANYWAY)))


def _after_undo(session: Session, verb: str, entry: Entry) -> None:
    forget_plan(session)
    session.notify(f"{verb}: {entry.facts[0]}")
    session.close_sheets()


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
            notify_with_undo(session, in_brief(entry))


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
            h.div(".row")[
                h.h3(".grow")[f"Round {number}" if number else "Between fights"], (buttons or {}).get(number)
            ],
            h.ul(".log")[[item(each) for each in group]],
        ]
        for number, group in groupby(entries, key=lambda entry: entry.round)
    ]
