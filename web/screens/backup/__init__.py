"""Your data: what this device holds, a backup of it, restoring or merging one, and what the journal has kept."""

from base64 import b64decode
from collections.abc import Iterable, Sequence
from datetime import datetime

from pyrules.core.errors import MalformedError, PyrulesError
from pyrules.core.records import JsonObject
from pyrules.core.text import decode, parse_json, shorten
from pyrules.exchange import backups
from pyrules.exchange.backups import MAX_BYTES, MAX_MEGABYTES, Backup
from pyrules.records import inventory, journal
from pyrules.records.arrivals import Arrival, Merge
from pyrules.records.kinds import DISCARDED, EDIT, KEPT, RESTORE, address_of
from pyrules.records.store import Store
from pyrules.rulesets import TITLES
from web.app.screen import Screen, Sheet, command
from web.app.session import Session
from web.bundles import require
from web.kit.pager import Pager
from web.kit.review import Review
from web.screens.backup import views
from web.ui import html as h
from web.ui.controls import Control, Option, radios

KEY = "backup"
_FIGHT = "fight "


class BackupReview(Review):
    """The review of a backup that is merged. It also asks about each running fight that both have."""

    def __init__(self, session: Session, backup: Backup, pager: Pager) -> None:
        super().__init__(
            session, Merge(session.store, backups.parcel_of(backup, session.store)), pager, "backup.accept"
        )
        self._backup = backup
        self._taken: set[str] = set()

    def edit(self, name: str, value: object) -> None:
        if name.startswith(_FIGHT):
            game = {name.removeprefix(_FIGHT)}
            self._taken = self._taken | game if value == "theirs" else self._taken - game
        else:
            super().edit(name, value)

    def preamble(self) -> h.Node:
        options = Option("mine", "Keep mine"), Option("theirs", "Take the file's")
        return [
            radios(
                Control(KEY, _FIGHT + game, f"Both have a {TITLES[game]} fight"),
                options,
                "theirs" if game in self._taken else "mine",
            )
            if is_contested
            else h.p[f"The file's {TITLES[game]} fight is added."]
            for game, is_contested in backups.other_fights(self.session.store, self._backup).items()
        ]

    def action(self, arrivals: Sequence[Arrival]) -> str:
        return "Merge"

    def can_accept(self, arrivals: Sequence[Arrival]) -> bool:
        return True

    def accept(self) -> list[Arrival]:
        store = self.session.store
        fights = backups.other_fights(store, self._backup)
        taken = [game for game, is_contested in fights.items() if game in self._taken or not is_contested]
        arrivals = self.merge.accept()
        with store.transaction() as extras:
            for game in taken:
                backups.take_fight(store, self._backup, game, self.merge.local_id)
            backups.take_extras(store, self._backup)
        if taken or any(each.updates for each in arrivals):
            self.session.offer_undo("The backup is merged.", KEPT, "Merged a backup")
        elif extras() or any(each.adds for each in arrivals):
            self.session.offer_undo("The backup is merged.", EDIT, "Merged a backup")
        else:
            self.session.notify("The backup adds nothing new.")
        return arrivals


class BackupScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._faults: tuple[int, dict[str, str]] | None = None
        self._refusal = ""
        self._reader = backups.Reader()
        self._pager = Pager("backup.more")
        self._offered: Backup | None = None
        self._review: BackupReview | None = None

    def enter(self) -> None:
        self._faults, self._refusal = None, ""

    @property
    def faults(self) -> dict[str, str]:
        """The cause for each damaged record, by key."""
        store = self.session.store
        if self._faults is None or self._faults[0] != store.revision:
            self._faults = store.revision, inventory.faults(store)
        return self._faults[1]

    def view(self) -> h.Node:
        return views.page(self.session, self.faults, self._pager, self._refusal or self._reader.progress)

    def edit(self, name: str, value: object) -> None:
        if self._review:
            self._review.edit(name, value)

    @command
    def more(self, name: str) -> None:
        self._pager.lengthen(name)

    @command
    def download(self) -> None:
        now = datetime.now()
        if self.session.calculator.edition:
            # Nobody picks a game on an edition, and the plain site should open the backup on this one.
            self.session.calculator.switch_game(self.session.game)
        files = backups.split(backups.write_backup(self.session.store, now), MAX_BYTES)
        for number, text in enumerate(files, 1):
            which = f"-{number}-of-{len(files)}" if files[1:] else ""
            self.session.download(f"pyrules-backup-{now.date()}{which}.json", "application/json", text)
        if files[1:]:
            self.session.notify(f"This backup is so large that it is in {len(files)} files. Keep them all.")

    @command
    def choose(self, file: JsonObject) -> None:
        self._refusal, self._offered = "", None
        try:
            if file["size"] > MAX_BYTES or file["base64"] is None:
                raise MalformedError(f"it is larger than {MAX_MEGABYTES} MB, the limit for a backup")
            require("text")
            self.receive(parse_json(decode(b64decode(file["base64"]))))
        except MalformedError as error:
            self._refusal = f"Could not restore {shorten(file['name'])}: {str(error).rstrip('.')}. Nothing has changed."

    def receive(self, data: object) -> None:
        if backup := self._reader.read(data):
            self._offered, store = backup, self.session.store
            self.session.open_sheet(
                Sheet("Merge or restore?", lambda: views.preview(backup, store, _lost_by_restoring(store, backup)))
            )

    @command
    def restore(self) -> None:
        if backup := self._offered:
            self._check_writable()
            had_work, self._offered = inventory.summary(self.session.store), None
            backups.restore(self.session.store, backup)
            self.session.calculator.leave()
            self.session.has_put_back = True
            if had_work:
                self.session.offer_undo("The backup is restored.", RESTORE, "Restored a backup")
            else:
                self.session.notify("The backup is restored.")
            self._finish()

    @command
    def merge(self) -> None:
        if backup := self._offered:
            self._check_writable()
            review = self._review = BackupReview(self.session, backup, self._pager)
            self.session.open_sheet(Sheet("Merge", review.view), keep=1)

    @command
    def accept(self) -> None:
        if review := self._review:
            review.accept()
            self._offered = self._review = None
            self._finish()

    @command
    def look(self, key: str) -> None:
        store = self.session.store
        if entry := journal.entries(store, KEPT, RESTORE).get(key):
            self.session.open_sheet(Sheet(entry.facts[0], lambda: views.putting_back(key, _put_back(store, key))))

    @command
    def put_back(self, key: str) -> None:
        if key == DISCARDED.path:
            journal.take_back_discarded(self.session.store)
            self.session.notify("It is kept again.")
            self._finish()
        elif key in self.session.store.texts:
            self._check_writable()
            reversal = journal.put_back(self.session.store, key)
            # A restore is put back exactly. Other gear that is put back reaches those who have taken it up since.
            self.session.has_put_back = address_of(key).kind is RESTORE
            self.session.notify("It is put back.", "Undo", "backup.put_back" if reversal else None, reversal)
            self._finish()

    @command
    def forget(self, key: str) -> None:
        if key in journal.entries(self.session.store, KEPT, RESTORE):
            self._discard([key], "That is discarded.")

    @command
    def discard(self) -> None:
        if self.faults:
            self._discard(self.faults, "The damaged records are deleted.")

    def _discard(self, keys: Iterable[str], news: str) -> None:
        self._check_writable()
        journal.discard(self.session.store, keys)
        self.session.notify(news, "Undo", "backup.put_back", DISCARDED.path)
        self._finish()

    def _check_writable(self) -> None:
        if self.session.saving.is_newer:
            raise PyrulesError("This device holds data from a newer version of pyrules, so nothing was changed.")

    def _finish(self) -> None:
        self.session.close_sheets()
        self.session.reload()


def _lost_by_restoring(store: Store, backup: Backup) -> list[str]:
    """Return in words what a restore would change or remove."""
    trial = Store(store.texts)
    with trial.transaction() as changes:
        backups.restore(trial, backup)
        return journal.describe({key: change for key, change in changes().items() if change.before is not None})


def _put_back(store: Store, key: str) -> list[str]:
    """Return in words what putting an entry back would do."""
    trial = Store(store.texts)
    try:
        with trial.transaction() as changes:
            journal.put_back(trial, key)
            return journal.describe(changes())
    except PyrulesError as error:
        return [str(error)]


SCREEN = BackupScreen
