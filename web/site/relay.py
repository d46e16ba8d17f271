"""The live table's relay: the file in which a site names one, and the one that `serve` runs."""

import json
import socket
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from web.site.files import ROOT
from web.site.node import TOOLS, BuildError

#: The page fetches this file when a GM opens a table.
SETTINGS = "relay.json"
#: The embedded relay's address, relative to the site, so that it needs no port of its own.
PATH = "relay"
_CHUNK_BYTES = 65536


def settings(relay: str, sites: Sequence[str] = ()) -> bytes:
    """Return the file's contents. `sites` are the site's addresses as phones reach it, if the GM's own will not do."""
    return json.dumps({"relay": relay, "sites": sites}).encode()


@contextmanager
def running() -> Iterator[int]:
    """Run the embedded relay, and give its port on loopback."""
    command = ["node", str(TOOLS / "relay.js")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=ROOT) as process:
        port = process.stdout.readline().strip() if process.stdout else ""
        if not port.isdecimal():
            raise BuildError("The relay could not start. It needs Node 20.19 or newer.")
        yield int(port)


def tunnel(client: socket.socket, request: bytes, port: int) -> None:
    """Pass a WebSocket's opening request to the relay, and then all that either side sends, until one closes."""
    with socket.create_connection(("127.0.0.1", port)) as relay:
        relay.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        relay.sendall(request)
        answers = threading.Thread(target=_copy, args=(relay, client), daemon=True)
        answers.start()
        _copy(client, relay)
        answers.join()


def _copy(source: socket.socket, target: socket.socket) -> None:
    with suppress(OSError):
        while chunk := source.recv(_CHUNK_BYTES):
            target.sendall(chunk)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)
