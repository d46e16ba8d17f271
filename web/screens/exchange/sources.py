"""The sheets that take a link, pasted text or a file, and the reading of whatever they are given."""

import base64
from typing import NamedTuple

import attrs

from pyrules import scenario
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import MalformedError
from pyrules.core.records import JsonObject
from pyrules.core.text import decode, parse_json
from pyrules.exchange import backups, importing
from pyrules.exchange.finding import Found, is_json
from pyrules.exchange.grid import MAX_BYTES, TOO_LARGE, is_workbook
from pyrules.exchange.sets import RecordSet
from pyrules.exchange.tables import Headings
from pyrules.rulesets import ruleset
from web import bundles
from web.publishing import edition_file
from web.ui import html as h
from web.ui.commands import Command
from web.ui.controls import Control, text_field
from web.ui.widgets import command_form, file_button

#: The ids of two elements that take the focus.
LINK_FIELD, REFUSAL = "exchange-link", "exchange-refusal"

_ACCEPTED = ".csv,.tsv,.txt,.xlsx,.json,text/csv,text/plain,text/tab-separated-values,application/json"
#: An attack has one of these, and no set or actor has any.
_KEYS_OF_AN_ATTACK = {"attacker", "weapon", "target", "target_weapon", "attack"}
#: What may come before the first brace of JSON, in any encoding.
_BLANK = b"\x00\t\n\r \xef\xbb\xbf\xfe\xff"


class BackupFile(NamedTuple):
    """The JSON of a backup, or of one of its parts."""

    data: object


Opened = Scenario | BackupFile | RecordSet | Found


@attrs.define
class Source:
    """One sheet that asks for something to open, with what was pasted into it and why that was refused."""

    #: Whether a table whose headings do not say is taken for one of characters.
    of_characters: bool = False
    pasted: str = ""
    refusal: str = ""

    def link_or_file(self) -> h.Node:
        """Return the sheet that opens anything."""
        return [
            self._refusal(),
            command_form("exchange.follow", class_="stack")[
                text_field(Control("exchange", "link", "Link"), self.pasted, placeholder="Paste it here"),
                h.button(".button.primary")["Open"],
            ],
            file_button("Choose a file", "exchange.upload", _ACCEPTED, backups.MAX_BYTES),
            h.p(".note")["An attack, something that your GM sent, a spreadsheet, a Foundry actor or a backup."],
        ]

    def table_or_file(self, game: str) -> h.Node:
        """Return the sheet that imports gear or characters."""
        takes, example = "CSV, tab-separated or xlsx, or a file that your GM sent.", None
        if self.of_characters:
            importer = ruleset(game).importing()
            takes = f"A CSV or xlsx table with a character on each row, or a Foundry actor of {importer.foundry.title}."
            example = ", ".join(["Name", "Side", *map(str.title, importer.essentials), "Armour", "Weapons"])
        return [
            self._refusal(),
            upload_button("Choose a file", "exchange.upload", "primary"),
            h.p(".note")[takes],
            command_form("exchange.paste", class_="stack")[
                h.div(".field")[
                    h.label(for_="exchange-table")["Or paste a table, with its headings"],
                    h.textarea("#exchange-table", name="table", rows=6, wrap="off", spellcheck="false")[self.pasted],
                    example and h.small[f"Such as {example}"],
                ],
                h.button(".button")["Preview"],
            ],
        ]

    def _refusal(self) -> h.Node:
        return self.refusal and h.p(".error", id=REFUSAL, role="alert", tabindex="-1")[self.refusal]

    def read_file(self, file: JsonObject, game: str) -> Opened:
        """Return what a chosen file holds. The shell sends none of one that is past its button's limit."""
        if file["base64"] is None:
            raise MalformedError(TOO_LARGE)
        content = base64.b64decode(file["base64"])
        # Only a backup may be larger than a table, so JSON is measured once it is known not to be one.
        if not content.lstrip(_BLANK).startswith(b"{") and is_workbook(content):
            bundles.require("excel")
            return self._tables(content, game)
        bundles.require("text")
        return self.read(decode(content), game)

    def read(self, text: str, game: str) -> Opened:
        """Return what a text holds. Raises MalformedError."""
        if not is_json(text):
            return self._tables(text, game)
        data = parse_json(text)
        if backups.is_backup(data):
            return BackupFile(data)
        if len(text) > MAX_BYTES:
            raise MalformedError(TOO_LARGE)
        if isinstance(data, dict) and {"title", "ruleset"} <= data.keys():
            return importing.from_json(edition_file.set_within(data), game)
        if isinstance(data, dict) and data.keys() & _KEYS_OF_AN_ATTACK:
            return scenario.read(data)
        return importing.from_json(data, game)

    def _tables(self, source: str | bytes, game: str) -> Opened:
        if not (kinds := importing.table_kinds(game, characters_first=self.of_characters)):
            raise MalformedError("it is not an attack, a set or a backup")
        return importing.find(source, game, Headings(kinds))


def upload_button(label: str, command: Command, look: str = "") -> h.Element:
    """Return a button that takes a table or an actor."""
    return file_button(label, command, _ACCEPTED, MAX_BYTES, look=look)
