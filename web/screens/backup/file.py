"""The backup file: every saved record, in the envelope that storage keeps it in."""

import json
import zlib
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from pyrules.core.errors import MalformedError, within
from pyrules.core.fields import Text, whole_number
from pyrules.core.text import parse_json, quote, shorten
from web.app.store import FORMAT
from web.screens.backup.contents import Contents, inspect

MAX_MEGABYTES = 64
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024

_NEWER = "it was made by a newer version of pyrules; update, then try again"
_KEYS = ("pyrules", "format", "made", "records", "damaged")
_PART = "backup part"
_ROOM_FOR_HEAD = 200
_compact = json.JSONEncoder(separators=(",", ":")).encode


class Backup(NamedTuple):
    made: str
    texts: Mapping[str, str]
    contents: Contents


def write_backup(texts: Mapping[str, str], contents: Contents, today: date) -> str:
    """A record to a line. A damaged one goes as a string, since it may not be JSON."""
    records = (f"{json.dumps(key)}:{text}" for key, text in sorted(texts.items()) if key not in contents.damaged)
    damaged = json.dumps({key: texts[key] for key in contents.damaged})
    head = f'{{"pyrules":"backup","format":{FORMAT},"made":"{today}","records":{{\n'
    return head + ",\n".join(records) + f'\n}},"damaged":{damaged}}}\n'


def split(backup: str, max_bytes: int) -> list[str]:
    """The files of a backup: several if it is large. Quoting its text, which is ASCII, at most doubles it."""
    if len(backup) <= max_bytes:
        return [backup]
    size = (max_bytes - _ROOM_FOR_HEAD) // 2
    starts = range(0, len(backup), size)
    head = {"pyrules": _PART, "backup": zlib.crc32(backup.encode()), "of": len(starts)}
    return [json.dumps(head | {"part": n, "text": backup[at : at + size]}) for n, at in enumerate(starts, 1)]


class Reader:
    """Reads the files that the user chooses, and holds a large backup's parts until it has them all."""

    def __init__(self) -> None:
        self._backup = self._count = 0
        self._parts: dict[int, str] = {}

    def read(self, file: object) -> Backup | None:
        """None while parts are missing. A part of another backup starts afresh."""
        match file:
            case {"backup": int(backup), "of": int(count), "part": int(part), "text": str(text)} if 0 < part <= count:
                if (backup, count) != (self._backup, self._count):
                    self._backup, self._count, self._parts = backup, count, {}
                self._parts[part] = text
            case {"pyrules": mark} if mark == _PART:
                raise MalformedError("this part of a backup is damaged")
            case _:
                return read_backup(file)
        if len(self._parts) < count:
            return None
        parts, self._parts = self._parts, {}
        return read_backup(parse_json("".join(parts[part] for part in sorted(parts))))

    @property
    def progress(self) -> str:
        return f"Read {len(self._parts)} of this backup's {self._count} files. Choose the next." if self._parts else ""


def read_backup(data: object) -> Backup:
    """Check a file's JSON. Raises MalformedError unless every record opens, bar those that were damaged already."""
    file = _checked_head(data)
    records, damaged = _section("records", file.get("records")), _section("damaged", file.get("damaged", {}))
    texts = {key: _stored(record) for key, record in records.items()}
    for key, text in damaged.items():
        if key in texts or not isinstance(text, str):
            raise MalformedError("must be text, and not also among the records", f"damaged.{shorten(key)}")
        texts[key] = text
    contents = inspect(texts)
    if contents.newer:
        raise MalformedError(_NEWER)
    for key, cause in contents.damaged.items():
        if key not in damaged:
            raise MalformedError(cause, f"record {shorten(key)}")
    with within("made"):
        return Backup(shorten(Text("Made").read(file.get("made"))), texts, contents)


def _checked_head(file: object) -> dict[str, object]:
    if not isinstance(file, dict) or file.get("pyrules") != "backup":
        raise MalformedError("it is not a pyrules backup; a file of gear goes in the Armoury")
    number = _format(file.get("format"))
    if isinstance(number, int) and number > FORMAT:
        raise MalformedError(_NEWER)
    if number != FORMAT or number is True:
        raise MalformedError(f"must be {FORMAT}, not {quote(number)}", "format")
    if unknown := [key for key in file if key not in _KEYS]:
        raise MalformedError("unknown key", shorten(unknown[0]))
    return file


def _format(raw: object) -> object:
    """A number in quotes is that number, as in a scenario."""
    try:
        return whole_number(raw)
    except MalformedError:
        return raw


def _section(name: str, records: object) -> dict[str, object]:
    if not isinstance(records, dict):
        raise MalformedError(f"must be an object, not {quote(records)}", name)
    if unusable := [key for key in records if not key.isprintable()]:
        raise MalformedError(f"{quote(unusable[0])} is not a record's key", name)
    return records


def _stored(record: object) -> str:
    """An editor may have reordered the keys, and storage wants the format first."""
    if isinstance(record, dict):
        record = {"format": None, **record} | {"format": _format(record.get("format"))}
    return _compact(record)
