"""What the GM's device and a player's phone have in common: a store, and a connection that may fail."""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import StrEnum
from functools import cache, partial
from typing import cast

from pyrules.core.records import R, Record, read_record, write_record
from pyrules.records.store import Store
from pyrules.table.messages import encode

#: Sends a text to the device with that public key or, with none, to everyone.
Send = Callable[[str, str], None]

#: A phone that is live calls the GM once in this many ticks of the carrier's clock.
TICKS_BETWEEN_CALLS = 5
#: After this many ticks of silence, the other side counts as away.
TICKS_UNTIL_AWAY = 8


class Relay(StrEnum):
    """The state of the connection, as the carrier reports it."""

    CONNECTING = "connecting"
    CONNECTED = "connected"
    DOWN = "down"
    REFUSED = "refused"
    SILENT = "silent"
    LOST = "lost"
    #: The carrier's own script could not be fetched.
    UNLOADED = "unloaded"


class Station(ABC):
    """One end of a table. Its keys and counters are device records, which no undo, backup or restore touches."""

    def __init__(self, store: Store, send: Send) -> None:
        self.store, self._send = store, send
        self.relay = Relay.CONNECTING
        #: This device's public key, once the carrier has worked it out.
        self.key = ""
        self.ticks = 0

    @property
    @abstractmethod
    def is_replaced(self) -> bool:
        """Whether another tab has taken this one's place at the table."""

    @abstractmethod
    def receive(self, sender: str, text: str) -> None:
        """Take a message that the carrier has found genuine. The common view has no sender."""

    @abstractmethod
    def flush(self) -> None:
        """Send whatever the other side has not been told."""

    def tick(self) -> None:
        """Let a few seconds pass."""
        self.ticks += 1

    def set_relay(self, state: Relay, key: str) -> None:
        """Take the carrier's news of the connection."""
        self.relay, self.key = state, key or self.key

    def send(self, to: str, message: Record) -> None:
        self._send(to, encode(message))


def load(store: Store, key: str, kind: type[R]) -> R | None:
    """Return a device record, or None if it is missing or damaged."""
    record = store.get(key, _reader(cast(type, kind)))
    return record if isinstance(record, kind) else None


def save(store: Store, key: str, record: Record | None) -> None:
    """Store a device record, or delete it with None."""
    store.put(key, record and write_record(record))


@cache
def _reader(kind: type) -> Callable[[object], Record]:
    return partial(read_record, kind)


def new_key() -> str:
    """Return 32 random bytes in hexadecimal."""
    return os.urandom(32).hex()


def next_epoch(last: int) -> int:
    """Return a number above the last. The clock keeps it rising even if the last one was never saved."""
    return max(last + 1, int(time.time()))


def code_of(key: str) -> str:
    """Return the few characters by which the GM and a player can tell that they mean the same phone."""
    return key[:4].upper()
