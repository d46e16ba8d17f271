"""What follows a message's own changes, in the same transaction: copies keep up, and the journal gets its entry."""

from collections.abc import Mapping
from contextlib import suppress

from pyrules.core.errors import PyrulesError
from pyrules.core.text import shorten
from pyrules.records import following, journal
from pyrules.records.entries import Change
from pyrules.records.kinds import ATTACK, CHARACTER, EDIT, FIGHTER, POSITION, address_of
from web.app.screen import Notice
from web.app.session import Session

_MAX_NAMED = 3


def update_carriers(session: Session, changes: Mapping[str, Change]) -> None:
    """Give edited gear to whoever carries it, and say who that was."""
    carriers = following.update_carriers(session.store, changes)
    names = ["the calculator's attack" if address.kind is ATTACK else shorten(each.name) for address, each in carriers]
    if names := list(dict.fromkeys(filter(None, names))):
        more = f" and {len(names) - _MAX_NAMED} more" if names[_MAX_NAMED:] else ""
        session.add_to_notice(f"Also updated: {', '.join(names[:_MAX_NAMED])}{more}.")


def update_fighters(session: Session, changes: Mapping[str, Change]) -> None:
    """Bring each fight into line with the sheets that were edited outside it."""
    for game in {address.game for address in map(address_of, changes) if address.kind is CHARACTER}:
        if session.store.of(FIGHTER, game).ids() and POSITION.key(game) not in changes:
            from pyrules.fight.running import Fight  # The calculator starts without it.

            Fight(session.store, game).follow_sheets(changes)


def follow_edition(session: Session) -> None:
    """Carry the user's changes over to this site's edition, and its changes to whatever copies its records."""
    if changes := session.saving.follow_edition():
        session.add_to_notice(f"{session.title} has a new edition. Your own changes are kept.")
        # A copy that cannot take its new figures keeps the old, since a failure here would stop every start.
        with suppress(PyrulesError), session.store.transaction():
            update_carriers(session, changes)
            update_fighters(session, changes)


def enter_in_journal(session: Session, changes: Mapping[str, Change]) -> None:
    """Write the entry that a screen has asked for, and put Undo on the notice."""
    if not (session.entry and changes):
        return
    title, kind = session.entry
    if kind is EDIT and POSITION.key(session.game) in changes and (position := session.records(POSITION).get()):
        undo = Notice("", "Undo", "fight.undo", str(position.done))  # The fight's log has the entry already.
    else:
        session.last_entry = journal.record(session.store, title, changes, kind)
        undo = Notice("", "Undo", "app.undo", session.last_entry)
    session.notice = session.notice and undo._replace(text=session.notice.text)
