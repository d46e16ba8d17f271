"""A static server that behaves as a good host should: media types, compression and caching."""

import functools
import gzip
import socket
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

from web.site import assets, node, relay

MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}
ALREADY_COMPRESSED = {".png", ".tgz", ".whl", ".zip"}


@functools.lru_cache(maxsize=128)
def compressed(content: bytes) -> bytes:
    return gzip.compress(content, 6)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "Server"

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        if self.server.relay_port and path.endswith(f"/{relay.PATH}"):
            self.pass_to_relay(self.server.relay_port)
            return
        file = self.server.find(path)
        if file is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        body = file.read_bytes()
        if self.server.relay_port and file.name == relay.SETTINGS:
            body = relay.settings(relay.PATH, self.server.lan_addresses)
        self.send_response(HTTPStatus.OK)
        if file.suffix not in ALREADY_COMPRESSED and "gzip" in self.headers.get("Accept-Encoding", ""):
            body = compressed(body)
            self.send_header("Content-Encoding", "gzip")
        for name, value in self.server.headers_for(file).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.send_body(body)

    def pass_to_relay(self, port: int) -> None:
        """Carry a WebSocket to the embedded relay, unless a page of another site opened it."""
        if urlsplit(self.headers.get("Origin", "")).netloc != self.headers.get("Host"):
            self.send_error(HTTPStatus.FORBIDDEN)
            return
        self.close_connection = True
        headers = "".join(f"{name}: {value}\r\n" for name, value in self.headers.items())
        relay.tunnel(self.connection, f"{self.requestline}\r\n{headers}\r\n".encode("latin-1"), port)

    def do_HEAD(self) -> None:
        self.do_GET()

    def send_body(self, body: bytes) -> None:
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not worth a line each."""


class Server(ThreadingHTTPServer):
    """Serves each folder of `sites` under its path, such as `/` or `/tools/pyrules/`."""

    request_queue_size = 64
    #: The embedded relay's port on loopback, if one is running.
    relay_port = 0
    #: The site's addresses on this machine's networks, if it is served to them.
    lan_addresses: tuple[str, ...] = ()

    def __init__(
        self, sites: dict[str, Path], host: str = "127.0.0.1", port: int = 0, handler: type[Handler] = Handler
    ) -> None:
        super().__init__((host, port), handler)
        self.sites = sites

    def find(self, path: str) -> Path | None:
        if path.endswith("/"):
            path += "index.html"
        for prefix, folder in self.sites.items():
            if path.startswith(prefix) and "\0" not in path:
                file = (folder / path.removeprefix(prefix)).resolve()
                if file.is_relative_to(folder.resolve()) and file.is_file():
                    return file
        return None

    def headers_for(self, file: Path) -> dict[str, str]:
        named_by_content = assets.FOLDER in (file.parent.name, file.parent.parent.name)
        return {
            "Content-Type": MEDIA_TYPES.get(file.suffix, "application/octet-stream"),
            "Cache-Control": "max-age=31536000, immutable" if named_by_content else "no-cache",
        }

    def handle_error(self, request: socket.socket | tuple[bytes, socket.socket], client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A browser may leave in mid-download.
            super().handle_error(request, client_address)


def serve(folder: Path, port: int, *, lan: bool) -> None:
    try:
        server = Server({"/": folder}, "0.0.0.0" if lan else "127.0.0.1", port)
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot serve on port {port}: {error}. Choose another with --port.")
    with server, relay.running() as server.relay_port:
        hosts = node.run_tool("addresses.js", None) if lan else ()
        # Home routers mostly give out 192.168 addresses, while the others are often a VPN's or a container's.
        hosts = sorted(hosts, key=lambda host: not host.startswith("192.168."))
        server.lan_addresses = tuple(f"http://{host}:{server.server_port}/" for host in hosts)
        print(f"Serving http://localhost:{server.server_port}/ (Ctrl+C stops)", flush=True)
        for address in server.lan_addresses:
            print(f"On a phone on the same network, open {address}", flush=True)
        server.serve_forever()
