"""The address and the place in the browser's history: going where they say, and saying where the user is.

A place is a page, a slash for each sheet over it, and after a question mark the visitor's mark.
"""

from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import MalformedError
from pyrules.core.fields import Text
from pyrules.links import read_link, rule_in
from pyrules.records.kinds import ATTACK
from web.app.pages import TABS
from web.app.session import HOME, LINK_RECEIVERS, Session

_LAST_PAGE = "app/page"


def place_of(session: Session) -> str:
    """Return the place that is on screen."""
    visitor = session.calculator.visitor
    return session.page + "/" * len(session.sheets) + (f"?{visitor.mark}" if visitor else "")


def show(session: Session, page: str) -> None:
    """Show a page. If it is one of the tabs, the next visit opens on it."""
    session.show(page)
    if page in TABS:
        session.store.put(_LAST_PAGE, page)


def start(session: Session, place: str | None, address: str) -> None:
    """Open a tab: where it was before a reload, on a link, or on the last page."""
    calculator = session.calculator
    if session.is_embedded:
        calculator.visit(read_link("#" + address))
        return
    calculator.leave()
    if not address:
        place = place or session.store.get(_LAST_PAGE, Text("Page").read) or HOME
    elif place and "?" not in place and (scenario := _scenario_in(address)):
        # A reloaded tab stays in its game. Where nothing could be saved, the address has its attack.
        calculator.game = scenario.ruleset
        # On an edition with storage, an unsaved attack is only the last edition's opening one.
        may_be_unsaved = not (calculator.edition and session.saving.exists)
        if may_be_unsaved and not session.records(ATTACK).get() and scenario != calculator.example(session.game):
            calculator.make_own(scenario)
    navigate(session, place, address)


def navigate(session: Session, place: str | None, address: str) -> None:
    """Return to a place in the history or, with none, follow a new link."""
    if place is not None:
        _return_to(session, place, address)
    elif address:
        session.open_link("#" + address)


def _return_to(session: Session, place: str, address: str) -> None:
    calculator = session.calculator
    place, _, mark = place.partition("?")
    page, was_on = place.rstrip("/"), calculator.visitor
    if mark != (was_on.mark if was_on else ""):
        if mark and (scenario := _scenario_in(address) or calculator.unlinked(mark)):
            calculator.visit(scenario, mark=mark)
        else:
            calculator.leave()
    if page != session.page or calculator.visitor != was_on:
        session.show(page)
    if (address[:1] in LINK_RECEIVERS or rule_in(address)) and address != session.received:
        session.open_link("#" + address)
    session.close_sheets(keep=place.count("/"))


def _scenario_in(address: str) -> Scenario | None:
    try:
        return read_link("#" + address)
    except MalformedError:
        return None
