"""Telling the user when their work is at risk."""

from collections.abc import Iterator

from web.app.session import Notice, Session

_BACK_UP = ("Back up", "app.show", "backup")
FAILED_SAVES = {
    "blocked": Notice("This browser blocks storage, so your work lasts only while the page is open.", *_BACK_UP),
    "full": Notice("The browser's storage is full, so your last change was not saved.", *_BACK_UP),
    "conflict": Notice("Another tab saved first, and this one has caught up. Please do that again."),
}
_NEWER = Notice("Your saved data is from a newer version of pyrules. It is untouched; update to use it.")
_EVICTION = Notice(
    "Safari deletes your work here after seven days without a visit, unless the page is on your home screen.", *_BACK_UP
)
_PAGES_OF_WORK = ("fight", "armoury", "characters")
_MAX_NAMED = 3


class StorageWarnings:
    """Each is given once a visit, and a mere risk only on a page with work to lose."""

    def __init__(self) -> None:
        #: Whether this browser clears the storage of a site that goes unvisited.
        self.evicts = False
        self._given: set[Notice] = set()

    def next(self, session: Session) -> Notice | None:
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
        if session.page in _PAGES_OF_WORK and store.trouble == "blocked":
            yield FAILED_SAVES["blocked"]
        elif session.page in _PAGES_OF_WORK and self.evicts:
            yield _EVICTION
