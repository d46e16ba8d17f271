"""Telling the user when their work is at risk."""

from collections.abc import Iterator

from web.app.session import Notice, Session
from web.ui.commands import Command

_BACK_UP: tuple[str, Command, str] = ("Back up", "app.show", "backup")
_CAUSES = {
    "blocked": "this browser blocks storage, so your work lasts only while the page is open",
    "full": "the browser's storage is full, so your latest work lasts only while the page is open",
    "newer": "this device holds data from a newer version of pyrules. Update to save again",
}
_NOT_SAVED = {key: Notice(f"Not saved: {cause}.", *_BACK_UP) for key, cause in _CAUSES.items()}
_CLASH = Notice(
    "Another tab changed the same thing first. Your version is kept in Your data.",
    "See",
    "app.show",
    "backup",
)
_BLOCKED = Notice("This browser blocks storage, so your work lasts only while the page is open.", *_BACK_UP)
_NEWER = Notice("Your saved data is from a newer version of pyrules. It is untouched; update to use it.")
_EVICTION = Notice(
    "Safari deletes your work here after seven days without a visit, unless the page is on your home screen.", *_BACK_UP
)
_PAGES_OF_WORK = ("fight", "armoury", "characters")
_MAX_NAMED = 3


class StorageWarnings:
    """Has the last word on each reply's notice, so that none says "Saved" of what was not."""

    def __init__(self) -> None:
        #: Whether this browser clears the storage of a site that goes unvisited.
        self.evicts = False
        self._given: set[Notice] = set()

    def unsaved(self, session: Session, cause: str) -> None:
        session.store.fail(cause)
        session.notice = _NOT_SAVED.get(cause)  # After a conflict, catching up says what became of the work.

    def notice(self, session: Session) -> Notice | None:
        store, notice = session.store, session.notice
        if store.clashed:
            store.clashed = False
            return _CLASH
        if store.loses_work:
            warning = _NOT_SAVED[store.obstacle]
            if notice or store.newer or warning not in self._given:
                self._given.add(warning)
                return notice._replace(text=warning.text) if notice and notice.button else warning
        return notice or self._next(session)

    def _next(self, session: Session) -> Notice | None:
        """Each is given once a visit, and a mere risk only on a page with work to lose."""
        for warning in self._due(session):
            if warning not in self._given:
                self._given.add(warning)
                return warning
        return None

    def _due(self, session: Session) -> Iterator[Notice]:
        store = session.store
        if store.newer:
            yield _NEWER
        elif store.damaged:
            more = " and more" if len(store.damaged) > _MAX_NAMED else ""
            names = ", ".join(list(store.damaged)[:_MAX_NAMED]) + more
            yield Notice(f"Could not read {names}. It is kept, and the rest has loaded.", *_BACK_UP)
        if session.page in _PAGES_OF_WORK and not store.exists:
            yield _BLOCKED
        elif session.page in _PAGES_OF_WORK and self.evicts:
            yield _EVICTION
