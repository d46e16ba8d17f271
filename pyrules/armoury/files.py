"""Telling what kind of file a table came in, and opening it."""

import io
import zipfile
from collections.abc import Callable, Sequence

from pyrules.armoury.delimited import read_text
from pyrules.armoury.grid import MAX_BYTES, MAX_UNPACKED_BYTES, MEGABYTE, TOO_LARGE, Worksheet
from pyrules.core.errors import MalformedError
from pyrules.core.text import decode

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_EXCEL = b"\xd0\xcf\x11\xe0"


def is_workbook(source: str | bytes) -> bool:
    """Whether reading this needs openpyxl. A file that is past a limit is refused without it."""
    if len(source) > MAX_BYTES or (isinstance(source, str) and len(source.encode(errors="replace")) > MAX_BYTES):
        raise MalformedError(TOO_LARGE)
    if isinstance(source, str):
        return False
    if source.startswith(_OLD_OR_LOCKED_EXCEL):
        raise MalformedError("an old .xls file, or one with a password; save it as xlsx or CSV, with no password")
    if source.startswith(_ZIP):
        _check_archive(source)
    return source.startswith(_ZIP)


def open_sheets(source: str | bytes, known_headings: Callable[[Sequence[str]], int]) -> list[Worksheet]:
    if is_workbook(source) and isinstance(source, bytes):
        from pyrules.armoury.xlsx import read_workbook

        return read_workbook(source)
    return [read_text(source if isinstance(source, str) else decode(source), known_headings)]


def _check_archive(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise MalformedError("this xlsx file is damaged or was cut short; save it again") from None
    # zipfile never unpacks more than a member's stated size.
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        limit = f"{MAX_UNPACKED_BYTES // MEGABYTE} MB"
        raise MalformedError(f"unpacks to more than {limit}, the limit for an xlsx file; save the table as CSV")
    if not any(member.filename.startswith("xl/") for member in members):
        raise MalformedError("not an xlsx file; save the table as xlsx or CSV")
