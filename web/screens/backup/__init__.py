"""Your data: what this device holds, a backup of it, and restoring or merging one."""

from base64 import b64decode
from collections.abc import Mapping
from datetime import date

import htpy as h

from pyrules.core.errors import MalformedError, PyrulesError
from pyrules.core.records import JsonObject
from pyrules.core.text import decode, parse_json, shorten
from web.app.screen import Screen, Sheet, command
from web.app.session import Session
from web.app.store import DAMAGED, set_aside
from web.app.store_merging import changed_units, unit_of
from web.bundles import require
from web.screens.backup import views
from web.screens.backup.contents import Contents, inspect, replaced_in
from web.screens.backup.file import MAX_BYTES, MAX_MEGABYTES, Backup, Reader, split, write_backup
from web.screens.backup.merging import changes, merge


class BackupScreen(Screen):
    records = ("",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._inspected: tuple[int, Contents] | None = None
        self._refusal = ""
        self._reader = Reader()
        self._offered: Backup | None = None

    def enter(self) -> None:
        self._inspected, self._refusal = None, ""

    def reload(self) -> None:
        # An Undo from before would put back every record, over the other tab's work.
        self._inspected = self.session.undo = None

    @property
    def contents(self) -> Contents:
        store = self.session.store
        if self._inspected is None or self._inspected[0] != store.revision:
            self._inspected = store.revision, inspect(store.texts)
        return self._inspected[1]

    @property
    def _current(self) -> dict[str, str]:
        """Every record but the copies of what was replaced, which no backup holds and no restore touches."""
        return {key: text for key, text in self.session.store.texts.items() if key not in self.contents.replaced}

    def view(self) -> h.Node:
        return views.page(self.session.store, self.contents, self._refusal or self._reader.progress)

    @command
    def download(self) -> None:
        today = date.today()
        files = split(write_backup(self._current, self.contents, today), MAX_BYTES)
        for number, text in enumerate(files, 1):
            which = f"-{number}-of-{len(files)}" if files[1:] else ""
            self.session.download(f"pyrules-backup-{today}{which}.json", "application/json", text)
        if files[1:]:
            self.session.notify(f"This backup is so large that it is in {len(files)} files. Keep them all.")

    @command
    def choose(self, file: JsonObject) -> None:
        self._refusal, self._offered = "", None
        try:
            if file["size"] > MAX_BYTES:
                raise MalformedError(f"it is larger than {MAX_MEGABYTES} MB, the limit for a backup")
            require("text")
            if backup := self._reader.read(parse_json(decode(b64decode(file["base64"])))):
                self._offered = backup
                self.session.open_sheet(
                    Sheet(
                        "Merge or restore?", lambda: views.preview(backup, self.contents, self._changes(backup.texts))
                    )
                )
        except MalformedError as error:
            self._refusal = f"Could not restore {shorten(file['name'])}: {str(error).rstrip('.')}. Nothing has changed."

    @command
    def restore(self) -> None:
        if self._offered:
            backup, self._offered = self._offered, None
            self._take(backup.texts, "The backup is restored.")
            # Opening every record again is slow, and these have just been opened.
            store = self.session.store
            if not any(key.startswith(DAMAGED) for key in store.texts):
                self._inspected = store.revision, backup.contents._replace(replaced=replaced_in(store))

    @command
    def merge(self, winner: str) -> None:
        """Add the backup to what is here. Where the two differ, ask for the winner: "mine" or "theirs"."""
        if backup := self._offered:
            current = self._current
            merged = merge(current, self.contents.damaged, backup)
            if merged.differing and not winner:
                self.session.sheets[1:] = [Sheet("Which version stands?", lambda: views.differing(merged.differing))]
                return
            self._offered, texts = None, merged.taking if winner == "theirs" else merged.keeping
            self._take(texts, "The backup is merged." if texts != current else "The backup adds nothing new.")

    @command
    def look(self, key: str) -> None:
        if replaced := self.contents.replaced.get(key):
            after = inspect(texts := replaced.put_back(self._current))
            self.session.open_sheet(Sheet(replaced.title, lambda: views.putting_back(key, after, self._changes(texts))))

    @command
    def put_back(self, key: str) -> None:
        if replaced := self.contents.replaced.get(key):
            self._take(replaced.put_back(self._current), "It is put back.", spent=key)

    @command
    def forget(self, key: str) -> None:
        if key in self.contents.replaced:
            self._delete({key}, "That copy is discarded.")

    @command
    def discard(self) -> None:
        self._delete(set(self.contents.damaged), "The damaged records are deleted.")

    def _changes(self, after: Mapping[str, str]) -> list[str]:
        return changes(self._current, after, self.contents.damaged)

    def _take(self, texts: Mapping[str, str], news: str, spent: str = "") -> None:
        """Make these the user's records, and keep whatever they replace."""
        store, contents, current = self.session.store, self.contents, self._current
        # The user has not seen what a damaged record holds, so has not agreed to lose it.
        damaged = {
            set_aside(key, current[key]): current[key] for key in contents.damaged if texts.get(key) != current[key]
        }
        copies = {key: store.texts[key] for key in contents.replaced if key != spent}
        self._change({**damaged, **copies, **texts}, news)
        sound = {key: text for key, text in current.items() if key not in contents.damaged}
        units = changed_units(sound, texts) - contents.damaged.keys()
        if contents.summary and units and (spent or units & set(map(unit_of, sound))):
            store.keep_replaced("restore", sound, units)

    def _delete(self, keys: set[str], news: str) -> None:
        self._change({key: text for key, text in self.session.store.texts.items() if key not in keys}, news)

    def _change(self, texts: Mapping[str, str], news: str) -> None:
        before = dict(self.session.store.texts)
        self._replace(texts)
        self.session.sheets.clear()
        self.session.offer_undo(news, lambda: self._replace(before))

    def _replace(self, texts: Mapping[str, str]) -> None:
        if self.session.store.newer:
            raise PyrulesError("This device holds data from a newer version of pyrules, so nothing was changed.")
        self.session.store.replace(texts)
        self.session.calculator.restore()
        self.session.reload()


SCREEN = BackupScreen
