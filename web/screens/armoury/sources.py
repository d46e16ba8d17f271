"""The sheet that takes pasted text or a file, and the reading of what it is given."""

import base64

import htpy as h

from pyrules.armoury.finding import Found, find_gear
from pyrules.armoury.grid import MAX_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES, MEGABYTE, TOO_LARGE, is_workbook
from pyrules.armoury.headings import Headings
from pyrules.armoury.kinds import kinds_of
from pyrules.armoury.sets import GearSet
from pyrules.core.errors import MalformedError
from pyrules.core.fields import MAX_NAME, MAX_NOTES
from pyrules.core.records import JsonObject
from web import bundles
from web.ui.widgets import command_form, file_button

_ACCEPTED = ".csv,.tsv,.txt,.xlsx,.json,text/csv,text/plain,text/tab-separated-values,application/json"
_LIMITS = (
    f"CSV, tab-separated or xlsx, or a set that a GM sent. At most {MAX_BYTES // MEGABYTE} MB and {MAX_ROWS:,} rows;"
    f" an xlsx may unpack to {MAX_UNPACKED_BYTES // MEGABYTE} MB."
    f" A name may have {MAX_NAME} characters, and notes {MAX_NOTES:,}."
)


def view(pasted: str, error: str) -> h.Node:
    return [
        error and h.p("#armoury-error.error", role="alert", tabindex="-1")[error],
        file_button("Choose a file", "armoury.upload", _ACCEPTED, MAX_BYTES, look="primary"),
        h.p(".note")[_LIMITS],
        command_form("armoury.paste", class_="stack")[
            h.div(".field")[
                h.label(for_="armoury-table")["Or paste a table, with its headings"],
                h.textarea("#armoury-table", name="table", rows=6, wrap="off", spellcheck="false")[pasted],
            ],
            h.button(".button")["Preview"],
        ],
    ]


def contents(file: JsonObject) -> bytes:
    """The bytes of a chosen file. The shell sends none if it is past the limit."""
    if file["base64"] is None:
        raise MalformedError(TOO_LARGE)
    return base64.b64decode(file["base64"])


def read(source: str | bytes, game: str) -> GearSet | Found:
    """The set or the tables in it. May ask the shell for code and be called again, so call it before any change."""
    if isinstance(source, bytes):
        bundles.require("excel" if is_workbook(source) else "text")
    return find_gear(source, Headings(kinds_of(game)))
