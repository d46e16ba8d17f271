"""A backup that is too large for one file goes in several, so that whatever is stored can be restored."""

import json
import zlib

from pyrules.core.errors import MalformedError

_MARK = "backup part"
_ROOM_FOR_HEAD = 200


def split(backup: str, max_bytes: int) -> list[str]:
    """The files of a backup, whose text is ASCII. Quoting that text at most doubles it."""
    if len(backup) <= max_bytes:
        return [backup]
    size = (max_bytes - _ROOM_FOR_HEAD) // 2
    starts = range(0, len(backup), size)
    head = {"pyrules": _MARK, "backup": zlib.crc32(backup.encode()), "of": len(starts)}
    return [json.dumps(head | {"part": n, "text": backup[at : at + size]}) for n, at in enumerate(starts, 1)]


def is_part(file: object) -> bool:
    return isinstance(file, dict) and file.get("pyrules") == _MARK


class Parts:
    """Those of one backup that have been chosen so far."""

    def __init__(self) -> None:
        self._backup = self._count = 0
        self._texts: dict[int, str] = {}

    def add(self, file: object) -> str | None:
        """The whole backup, once this part completes it. A part of another backup starts afresh."""
        match file:
            case {"backup": int(backup), "of": int(count), "part": int(part), "text": str(text)} if 0 < part <= count:
                if (backup, count) != (self._backup, self._count):
                    self._backup, self._count, self._texts = backup, count, {}
                self._texts[part] = text
            case _:
                raise MalformedError("this part of a backup is damaged")
        if len(self._texts) < count:
            return None
        texts, self._texts = self._texts, {}
        return "".join(texts[part] for part in sorted(texts))

    @property
    def progress(self) -> str:
        return f"Read {len(self._texts)} of this backup's {self._count} files. Choose the next." if self._texts else ""
