"""The invitation in a table's link, and the three messages of docs/live-table.md."""

import json
import re
from enum import StrEnum
from typing import Annotated

import attrs

from pyrules.core.errors import MalformedError
from pyrules.core.fields import Choice, Flag, Many, Maybe, Text, Whole
from pyrules.core.records import JsonObject, Part, R, Record, read_record, write_record
from pyrules.core.text import parse_json, quote
from pyrules.records.entries import AnyObject
from pyrules.rulesets import TITLES
from pyrules.table.prompts import Prompt
from pyrules.table.view import View

#: The letter of a table's link.
LINK = "t"
#: The relay that `python build.py serve` runs. Each device reaches it at the address where it found the site.
EMBEDDED = "relay"
#: The most that a phone may send at once.
MAX_CALL_CHARACTERS = 60_000
#: The GM's messages are numbered from a multiple of this, which is higher each time that a page starts hosting.
EPOCH = 10**9

_ADDRESS = re.compile(r"(wss?)://(?:[^\s/@\\?#]+@)?([A-Za-z0-9.-]+|\[[0-9A-Fa-f:]+\])(?::([0-9]{1,5}))?(?:/[!-~]*)?")
_MAX_ADDRESS = 200
_MAX_PORT = 65535

Number = Annotated[int, Whole("Number", high=10**24)]
Sheet = Annotated[JsonObject | None, Maybe(AnyObject("Sheet"))]


class _Key(Text):
    """32 bytes in hexadecimal."""

    def read(self, raw: object) -> str:
        if not (isinstance(raw, str) and re.fullmatch(r"[0-9a-f]{64}", raw)):
            raise MalformedError("is not a key")
        return raw


Key = Annotated[str, _Key("Key")]


def relay_host(address: str) -> str:
    """Return the host in a relay's address. Raises MalformedError if it is no such address."""
    found = _ADDRESS.fullmatch(address)
    if not found or len(address) > _MAX_ADDRESS or int(found[3] or 0) > _MAX_PORT:
        raise MalformedError(f"must be an address such as wss://relay.example/mqtt, not {quote(address)}", "relay")
    return found[2]


@attrs.frozen(kw_only=True)
class Invitation(Record):
    """What a table's link holds."""

    game: Annotated[str, Text("Game")]
    relay: Annotated[str, Text("Relay")]
    secret: Key
    # The GM's public key.
    gm: Key

    def __attrs_post_init__(self) -> None:
        if self.game not in TITLES:
            raise MalformedError(f"this version of pyrules does not know {quote(self.game)}", "game")
        if self.relay != EMBEDDED:
            relay_host(self.relay)


@attrs.frozen(kw_only=True)
class Broadcast(Record):
    """From the GM to everyone. It has no view once the table is closed."""

    number: Number
    view: Annotated[View | None, Maybe(Part("View", View))] = None


@attrs.frozen(kw_only=True)
class Request(Record):
    """One thing that a player asks for: an option of a prompt, or else a change to their sheet."""

    number: Number
    basis: Annotated[str, Text("Basis")] = ""
    option: Number = 0
    typed: Annotated[str, Text("Typed")] = ""
    # The sheet as the GM last sent it, and as the player has made it.
    before: Sheet = None
    after: Sheet = None
    # A change that was made away from the table waits for the GM's review.
    is_from_home: Annotated[bool, Flag("From home")] = False


@attrs.frozen(kw_only=True)
class Call(Record):
    """From a phone to the GM: all that it has to say. It is sent again until it is answered."""

    nonce: Annotated[str, Text("Nonce")]
    # The character that the player has picked, and the number of that pick.
    character: Annotated[str, Text("Character")] = ""
    picked: Number = 0
    request: Annotated[Request | None, Maybe(Part("Request", Request))] = None
    # The numbers of the last broadcast and the last full answer that arrived.
    broadcast: Number = 0
    answer: Number = 0
    # The last request that the GM has said was dealt with.
    done: Number = 0


class Admission(StrEnum):
    WAITING = "waiting"
    SEATED = "seated"
    OUT = "out"


@attrs.frozen(kw_only=True)
class Private(Record):
    """All that is for one player alone."""

    admission: Annotated[Admission, Choice("Admission", Admission)] = Admission.WAITING
    # The pick that the admission is about.
    picked: Number = 0
    # The last request that was dealt with, and why it was refused, if it was.
    done: Number = 0
    refusal: Annotated[str, Text("Refusal")] = ""
    sheet: Sheet = None
    # The GM's device, as the source of that sheet in a merge.
    source: Annotated[str, Text("Source")] = ""
    prompts: Annotated[tuple[Prompt, ...], Many(Part("Prompts", Prompt))] = ()


@attrs.frozen(kw_only=True)
class Answer(Record):
    """From the GM to one phone. It has nothing private if the phone's copy is up to date."""

    number: Number
    nonce: Annotated[str, Text("Nonce")]
    # The number of the latest broadcast.
    broadcast: Number = 0
    private: Annotated[Private | None, Maybe(Part("Private", Private))] = None


def encode(message: Record) -> str:
    """Return a message's text."""
    return json.dumps(write_record(message), separators=(",", ":"), ensure_ascii=False)


def decode(kind: type[R], text: str) -> R:
    """Read a message that has arrived. Raises MalformedError."""
    if kind is Call and len(text) > MAX_CALL_CHARACTERS:
        raise MalformedError("is too long")
    return read_record(kind, parse_json(text))
