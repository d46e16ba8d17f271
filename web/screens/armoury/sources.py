"""The sheet that takes pasted text or a file, and the reading of what it is given."""

import base64

import htpy as h

from pyrules.core.errors import MalformedError
from pyrules.core.fields import MAX_NAME, MAX_NOTES
from pyrules.core.records import JsonObject
from pyrules.exchange.finding import Found
from pyrules.exchange.grid import MAX_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES, MEGABYTE, TOO_LARGE, is_workbook
from pyrules.exchange.headings import Headings
from pyrules.exchange.importing import find, table_kinds
from pyrules.exchange.sets import RecordSet
from pyrules.rulesets import ruleset
from web import bundles
from web.ui.commands import Command
from web.ui.widgets import command_form, file_button

_ACCEPTED = ".csv,.tsv,.txt,.xlsx,.json,text/csv,text/plain,text/tab-separated-values,application/json"
_LIMITS = (
    f"At most {MAX_BYTES // MEGABYTE} MB and {MAX_ROWS:,} rows; an xlsx may unpack to"
    f" {MAX_UNPACKED_BYTES // MEGABYTE} MB. A name may have {MAX_NAME} characters, and notes {MAX_NOTES:,}."
)
_GEAR = "CSV, tab-separated or xlsx, or a set that a GM sent."


def upload_button(label: str, command: Command, look: str = "") -> h.Element:
    return file_button(label, command, _ACCEPTED, MAX_BYTES, look=look)


def view(game: str, pasted: str, error: str, *, of_characters: bool) -> h.Node:
    takes, example = _GEAR, None
    if of_characters:
        importer = ruleset(game).importing()
        takes = f"A CSV or xlsx table with a character on each row, or a Foundry actor of {importer.foundry.title}."
        example = ", ".join(["Name", "Side", *map(str.title, importer.essentials), "Armour", "Weapons"])
    return [
        error and h.p("#armoury-error.error", role="alert", tabindex="-1")[error],
        upload_button("Choose a file", "armoury.upload", "primary"),
        h.p(".note")[f"{takes} {_LIMITS}"],
        command_form("armoury.paste", class_="stack")[
            h.div(".field")[
                h.label(for_="armoury-table")["Or paste a table, with its headings"],
                h.textarea("#armoury-table", name="table", rows=6, wrap="off", spellcheck="false")[pasted],
                example and h.small[f"Such as {example}"],
            ],
            h.button(".button")["Preview"],
        ],
    ]


def contents(file: JsonObject) -> bytes:
    """The bytes of a chosen file. The shell sends none if it is past the limit."""
    if file["base64"] is None:
        raise MalformedError(TOO_LARGE)
    return base64.b64decode(file["base64"])


def read(source: str | bytes, game: str, *, of_characters: bool) -> RecordSet | Found:
    """What is in it. May ask the shell for code and be called again, so call it before any change."""
    if isinstance(source, bytes):
        bundles.require("excel" if is_workbook(source) else "text")
    return find(source, game, Headings(table_kinds(game, characters_first=of_characters)))
