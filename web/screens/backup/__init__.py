"""Your data: what this device holds, a backup of it, and restoring one."""

from base64 import b64decode
from collections.abc import Mapping
from datetime import date
from functools import partial

import htpy as h

from pyrules.core.errors import MalformedError, PyrulesError
from pyrules.core.records import JsonObject
from pyrules.core.text import shorten
from web.app.screen import Screen, Sheet, command
from web.app.session import Session
from web.app.store import set_aside
from web.screens.backup import views
from web.screens.backup.contents import Contents, inspect
from web.screens.backup.file import MAX_BYTES, MAX_MEGABYTES, Backup, read_backup, write_backup


class BackupScreen(Screen):
    records = ("",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._inspected: tuple[int, Contents] | None = None
        self._refusal = ""
        self._offered: Backup | None = None
        self._before: Mapping[str, str] | None = None

    def enter(self) -> None:
        self.reload()
        self._refusal = ""

    def reload(self) -> None:
        self._inspected = self._before = None

    @property
    def contents(self) -> Contents:
        store = self.session.store
        if self._inspected is None or self._inspected[0] != store.revision:
            self._inspected = store.revision, inspect(store.texts)
        return self._inspected[1]

    def view(self) -> h.Node:
        return views.page(self.session.store, self.contents, self._refusal)

    @command
    def download(self) -> None:
        texts, today = self.session.store.texts, date.today()
        text = write_backup(texts, self.contents, today)
        self.session.download(f"pyrules-backup-{today}.json", "application/json", text)
        if len(text) > MAX_BYTES:
            self.session.notify(f"This backup is over {MAX_MEGABYTES} MB, too large to restore. End a fight first.")

    @command
    def choose(self, file: JsonObject) -> None:
        self._refusal, self._offered = "", None
        try:
            if file["size"] > MAX_BYTES:
                raise MalformedError(f"it is larger than {MAX_MEGABYTES} MB, the limit for a backup")
            self._offered = read_backup(b64decode(file["base64"]))
        except MalformedError as error:
            self._refusal = f"Could not restore {shorten(file['name'])}: {str(error).rstrip('.')}. Nothing has changed."
        else:
            self.session.open_sheet(Sheet("Restore this backup?", partial(self._preview, self._offered)))

    def _preview(self, backup: Backup) -> h.Node:
        return views.preview(backup, self.contents)

    @command
    def restore(self) -> None:
        if self._offered:
            texts = self.session.store.texts
            # The user has not seen what a damaged record holds, so has not agreed to lose it.
            kept = {
                set_aside(key, texts[key]): texts[key]
                for key in self.contents.damaged
                if self._offered.texts.get(key) != texts[key]
            }
            self._change({**kept, **self._offered.texts}, "The backup is restored.")
            if not kept:
                self._inspected = self.session.store.revision, self._offered.contents
            self._offered = None
            self.session.close_sheet()

    @command
    def discard(self) -> None:
        good = {key: text for key, text in self.session.store.texts.items() if key not in self.contents.damaged}
        self._change(good, "The damaged records are deleted.")

    @command
    def undo(self) -> None:
        if self._before is not None:
            self._replace(self._before)
            self.session.notify("Your data is as it was.")

    def _change(self, texts: Mapping[str, str], news: str) -> None:
        before = dict(self.session.store.texts)
        self._replace(texts)
        self._before = before
        self.session.notify(news, "Undo", "backup.undo")

    def _replace(self, texts: Mapping[str, str]) -> None:
        if self.session.store.newer:
            raise PyrulesError("This device holds data from a newer version of pyrules, so nothing was changed.")
        self.session.store.replace(texts)
        self.session.calculator.restore()
        self.session.reload()


SCREEN = BackupScreen
