"""The server behind `python build.py serve`."""

import contextlib
import gzip
import http.client
import json
import socket
import subprocess
from pathlib import Path

import pytest

from tests.browser.harness import Host
from web.site import relay, server


@pytest.fixture
def get(tmp_path):
    site = tmp_path / "site"
    (site / "assets").mkdir(parents=True)
    (site / "index.html").write_text("page")
    (site / "assets" / "a.wasm").write_text("runtime")
    (tmp_path / "private.txt").write_text("not part of the site")

    def get(path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", host.server_port)
        connection.request("GET", path, headers={name.replace("_", "-"): v for name, v in headers.items()})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    with Host({"/": site}) as host:
        yield get


def test_assets_are_compressed_typed_and_kept(get):
    response = get("/assets/a.wasm", Accept_Encoding="gzip")
    assert gzip.decompress(response.body) == b"runtime"
    assert response.headers["Content-Type"] == "application/wasm"
    assert "immutable" in response.headers["Cache-Control"]


def test_the_page_is_always_checked_again(get):
    response = get("/?from=chat")
    assert (response.body, response.headers["Cache-Control"]) == (b"page", "no-cache")


@pytest.mark.parametrize("path", ["/../private.txt", "/%2e%2e/private.txt", "/assets", "/%00", "/nothing"])
def test_only_the_sites_files_are_served(get, path):
    assert get(path).status == 404


@pytest.mark.parametrize(("lan", "interface"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_other_devices_are_served_only_on_request(tmp_path, monkeypatch, capsys, lan, interface):
    bound, named = [], []
    monkeypatch.setattr(server.Server, "server_bind", lambda self: bound.append(self.server_address))
    monkeypatch.setattr(server.Server, "server_activate", lambda self: setattr(self, "server_port", 8000))
    monkeypatch.setattr(server.Server, "serve_forever", lambda self: named.append(self.lan_addresses))
    monkeypatch.setattr(server.node, "run_tool", lambda *_: ["192.0.2.7", "192.168.0.7"])
    server.serve(tmp_path, 8000, lan=lan)
    assert bound == [(interface, 8000)]
    assert named == [("http://192.168.0.7:8000/", "http://192.0.2.7:8000/") if lan else ()]
    assert ("http://192.0.2.7:8000/" in capsys.readouterr().out) == lan


def test_the_embedded_relay_is_named_and_reached_at_the_sites_own_address(tmp_path):
    (tmp_path / relay.SETTINGS).write_bytes(relay.settings("wss://elsewhere.example"))

    def get(path, origin):
        connection = http.client.HTTPConnection("127.0.0.1", host.server_port)
        handshake = {"Sec-WebSocket-Key": "A" * 22 + "==", "Sec-WebSocket-Version": "13", "Origin": origin}
        connection.request("GET", path, headers={"Connection": "Upgrade", "Upgrade": "websocket", **handshake})
        with contextlib.closing(connection), connection.getresponse() as response:
            return response.status, response.read()

    with Host({"/": tmp_path}) as host, relay.running() as host.relay_port:
        assert json.loads(get("/relay.json", host.origin)[1]) == {"relay": "relay", "sites": []}
        assert get("/relay", host.origin)[0] == 101
        assert get("/relay", "https://another.example")[0] == 403


def test_the_embedded_relay_delivers_a_retained_message_that_comes_with_another():
    with relay.running() as port:
        topics = subprocess.check_output(["node", Path(__file__).with_name("burst.js"), str(port)], timeout=60)
    assert topics.split() == [b"view", b"answer", b"end"]


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SystemExit, match=f"port {port}.*--port"):
            server.serve(tmp_path, port, lan=False)
