"""Keeping the browser's storage in step with the store, and telling the user when their work is at risk."""

from collections.abc import Iterator, Mapping

from pyrules.core.records import JsonObject
from pyrules.records import tabs
from pyrules.records.entries import Change
from pyrules.records.kinds import Scope, address_of
from pyrules.records.store import FORMAT, Store, Texts, format_of, needs_migration
from web.app.edition import BASE, Layer
from web.app.screen import Notice
from web.bundles import require
from web.ui.commands import Command

#: What the shell reads for the `start` message: all that the calculator needs.
FIRST_PREFIXES = ("app/", "character/")

_BACK_UP: tuple[str, Command, str] = ("Back up", "app.show", "backup")
_CAUSES = {
    "blocked": "this browser blocks storage, so your work lasts only while the page is open",
    "full": "the browser's storage is full, so your latest work lasts only while the page is open",
    "newer": "this device holds data from a newer version of pyrules. Update to save again",
}
_NOT_SAVED = {key: Notice(f"Not saved: {cause}.", *_BACK_UP) for key, cause in _CAUSES.items()}
_CLASH = Notice(
    "Another tab changed the same thing first. Your version is kept in Your data.", "See", "app.show", "backup"
)
_BLOCKED = Notice("This browser blocks storage, so your work lasts only while the page is open.", *_BACK_UP)
_NEWER = Notice("Your saved data is from a newer version of pyrules. It is untouched; update to use it.")
_EVICTION = Notice(
    "Safari deletes your work here after seven days without a visit, unless the page is on your home screen.", *_BACK_UP
)
_PAGES_OF_WORK = ("fight", "armoury", "characters")
_MAX_NAMED = 3


class RecordsNeeded(Exception):  # noqa: N818 (a request, not a fault)
    """The rest of the records must be read from the browser's storage before this message can be handled."""


class Saving:
    """Loads the store in two steps, the calculator's records and then all the rest, and saves it after each message."""

    def __init__(self, store: Store) -> None:
        self._store = store
        #: Whether the browser offers any storage, and whether it clears that of a site which goes unvisited.
        self.exists, self.evicts = True, False
        #: Set once a newer version's record is met. From then on nothing is saved.
        self.is_newer = False
        #: The records of this site's edition, which storage need not hold.
        self.layer = Layer({})
        self._loaded: tuple[str, ...] = ()
        self._has_old_records = False
        #: Why the last save failed: "blocked", "full", or empty if it did not.
        self._failure = ""
        #: The records of the last save, and what storage holds under their keys if it fails.
        self._sent: tuple[Texts, Texts] = {}, {}
        #: What could not be saved. It is tried again with the next change, and not before.
        self._refused: Texts = {}
        self._urgent: Notice | None = None
        self._given: set[Notice] = set()

    @property
    def obstacle(self) -> str:
        """Why work is not being saved: "newer", "blocked", "full", or empty while it is."""
        return "newer" if self.is_newer else self._failure if self.exists else "blocked"

    def require_all(self) -> None:
        """Raise RecordsNeeded until every record has been loaded."""
        if "" not in self._loaded:
            raise RecordsNeeded

    def load(self, prefixes: list[str], records: Mapping[str, str]) -> None:
        """Take records from storage. Those that were loaded or written before are at least as new."""
        records = self.layer.loaded(prefixes, records)
        unseen = {key: text for key, text in records.items() if not key.startswith(self._loaded)}
        self._store.load({key: text for key, text in unseen.items() if key not in self._store.saved})
        self._note_loaded(prefixes, unseen)

    def catch_up(self, prefixes: list[str], records: Mapping[str, str]) -> None:
        """Take all that has been loaded anew, as another tab has saved."""
        self.layer = self.layer.beneath(records)
        records = self.layer.loaded(prefixes, records)
        if tabs.catch_up(self._store, tuple(prefixes), records):
            self._urgent = _CLASH
        self._refused, self._failure = {}, self._failure if self._store.unsaved() else ""
        self._note_loaded(prefixes, records)

    def _note_loaded(self, prefixes: list[str], records: Mapping[str, str]) -> None:
        self._loaded += tuple(prefixes)
        for key, text in records.items():
            self.is_newer |= format_of(text) > FORMAT
            self._has_old_records = self._has_old_records or needs_migration(key, text)

    def migrate(self) -> None:
        """Bring any records of an older format up to date. That needs them all, and the code that does it."""
        if self._has_old_records and not self.is_newer:
            require("screens")
            self.require_all()
            from pyrules.records.migration import migrate

            self._store.replace_all(migrate(self._store.texts))
            for key, text in self._store.texts.items():
                if format_of(text) != FORMAT:
                    self._store.fault(key)  # So that the user is told of it.
            self._has_old_records = False

    def follow_edition(self) -> dict[str, Change]:
        """Carry the user's changes over to this site's edition, and return what is new since the last that they met."""
        if self.layer.is_base_of(self._store):
            return {}
        if is_update := BASE in self._store.texts:
            require("screens")
            self.require_all()
        changes = self.layer.rebase(self._store, self._loaded)
        return changes if is_update else {}

    def take_save(self) -> JsonObject | None:
        """Return the effect that saves, in one transaction, all that storage lacks.

        A save that failed goes again with the next, so storage never has an action without those before it.
        """
        unsaved = self._store.unsaved()
        if not unsaved or unsaved == self._refused:
            return None
        if self.is_newer or not self.exists:
            self._refused = unsaved
            return None
        self._sent, self._store.saved, self._refused, self._failure = (unsaved, self._store.saved), {}, {}, ""
        scope = max(address_of(key).kind.scope for key in unsaved)
        return {
            "do": "save",
            "records": self.layer.to_save(unsaved),
            "shared": scope >= Scope.DRAFT or BASE in unsaved,
            "persist": scope is Scope.WORK,
        }

    def fail(self, cause: str) -> None:
        """Note that the last save was not written. After a "conflict", the other tab's records follow."""
        (self._refused, stored), self._sent = self._sent, ({}, {})
        self._store.saved |= stored
        self._failure, self._urgent = "" if cause == "conflict" else cause, _NOT_SAVED.get(cause)

    def notice(self, notice: Notice | None, page: str) -> Notice | None:
        """Return the notice to show in place of a reply's own, so that none says "Saved" of what was not."""
        if urgent := self._urgent:
            self._urgent = None
            return urgent
        if (self.is_newer or not self.exists) and self._has_new_work():
            warning = _NOT_SAVED[self.obstacle]
            if notice or self.is_newer or warning not in self._given:
                self._given.add(warning)
                return notice._replace(text=warning.text) if notice and notice.button else warning
        if notice is None and (notice := next((each for each in self._risks(page) if each not in self._given), None)):
            self._given.add(notice)
        return notice

    def _has_new_work(self) -> bool:
        changed = self._store.unsaved().items() ^ self._refused.items()
        return any(address_of(key).kind.scope is Scope.WORK for key, _ in changed)

    def _risks(self, page: str) -> Iterator[Notice]:
        """Yield the warnings that apply. Those about storage come only on a page with work to lose."""
        if self.is_newer:
            yield _NEWER
        elif damaged := list(self._store.damaged):
            names = ", ".join(damaged[:_MAX_NAMED]) + (" and more" if damaged[_MAX_NAMED:] else "")
            yield Notice(f"Could not read {names}. It is kept, and the rest has loaded.", *_BACK_UP)
        if page in _PAGES_OF_WORK and not self.exists:
            yield _BLOCKED
        elif page in _PAGES_OF_WORK and self.evicts:
            yield _EVICTION
