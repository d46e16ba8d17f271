"""This tab's connection to a table: the effects that drive the carrier, and what to tell the user of its state."""

from pyrules.core.errors import ImpossibleError
from pyrules.table.messages import EMBEDDED, relay_host
from pyrules.table.station import Relay, Station
from web.app.session import Session

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_TROUBLES = {
    Relay.CONNECTING: "Connecting to {relay}…",
    Relay.DOWN: "Cannot reach {relay}: it is down, or this network blocks it. Trying again.",
    Relay.REFUSED: "The connection was refused by {relay}, which may need a name and password. Trying again.",
    Relay.SILENT: "There is no answer from {relay}. Trying again.",
    Relay.LOST: "The connection to {relay} was lost. Trying again.",
    Relay.UNLOADED: "The table's code could not be fetched. Check the network, then reload or update the page.",
}


class Connection:
    """A tab is at one table at most, as its GM or as a player."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.station: Station | None = None
        self._relay = ""

    def open(self, station: Station, role: str, relay: str, keys: dict[str, str]) -> None:
        """Connect a station. After a reload, the shell hands `role` back. Raises PyrulesError for a bad address."""
        self._session.effects.append({"do": "connect", "role": role, "relay": self.address(relay), **keys})
        self.station, self._relay = station, relay

    def close(self, *, clears: bool = False) -> None:
        """Leave the table. With `clears`, the relay is asked to delete the view that it retains."""
        self._session.effects.append({"do": "disconnect", "clears": clears})
        self.station = None

    def send(self, to: str, text: str) -> None:
        self._session.effects.append({"do": "send", "to": to, "text": text})

    def address(self, relay: str) -> str:
        """Return the address at which this page reaches a relay. Raises PyrulesError if it cannot."""
        base = self._session.base
        if relay == EMBEDDED:
            return f"ws{base.removeprefix('http')}{EMBEDDED}"
        if relay_host(relay) not in LOOPBACK and relay.startswith("ws:") and base.startswith("https:"):
            raise ImpossibleError("This site uses HTTPS, so browsers allow only a relay whose address starts wss://.")
        return relay

    def host(self, relay: str) -> str:
        """Return the name of the machine that carries a table's traffic."""
        return self._session.base.split("/")[2] if relay == EMBEDDED else relay_host(relay)

    @property
    def trouble(self) -> str:
        """Why there is no connection, or nothing."""
        words = _TROUBLES.get(self.station.relay, "") if self.station else ""
        return words and words.format(relay=f"the relay at {self.host(self._relay)}")
