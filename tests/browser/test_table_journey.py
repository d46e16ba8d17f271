"""A GM, four players and a television, in Chromium, through the embedded relay."""

import contextlib
import re
import socket

import pytest
from playwright.sync_api import expect

from tests.browser.harness import (
    DESKTOP,
    INSECURE_HOST,
    PATIENCE_MS,
    assert_accessible,
    assert_fits_a_small_phone,
    idle,
    tap,
)
from tests.browser.table import join, open_table, status, stock
from tests.web.table import begin_fight, seated
from web.site import relay

PLAYERS = ("Dov", "Mira", "Kai", "Zed")
#: MQTT's CONNACK, with return code 5.
NOT_AUTHORISED = bytes([0x20, 2, 0, 5])
FOE = "<img src=x>Rook"


def shows(locator, text):
    expect(locator).to_contain_text(text, timeout=PATIENCE_MS)


def test_a_gm_and_four_players_play_through_reloads_and_a_restart_of_the_relay(open_page, site, problems):
    foes = {"name": FOE, "max_hp": 777}, {"name": "Ambusher", "hidden": True}
    disk = begin_fight(seated("dancer", *PLAYERS), *foes, first="Dov").gm.disk
    frames = []
    with contextlib.ExitStack() as running:
        site.relay_port = running.enter_context(relay.running())
        # Phones reach the site as they do with --lan: by plain HTTP, which is no secure context.
        site.lan_addresses = (site.url.replace("127.0.0.1", INSECURE_HOST),)
        gm = open_page(**DESKTOP)
        gm.on("websocket", lambda socket: socket.on("framesent", lambda frame: frames.append(frame)))
        stock(gm, disk)
        assert not [path for path in site.requested if "carrier" in path or "table-" in path or "relay" in path]
        link = open_table(gm)
        television = open_page(f"{site.url}television.html", beside=gm, wait=False)
        phones = {}
        for name in PLAYERS:
            phones[name] = open_page(link, first_visit=name == "Dov")
            assert "#t1" not in phones[name].url
            join(gm, phones[name], name)
        dov = phones["Dov"]
        assert_fits_a_small_phone(dov)
        assert_accessible(dov)

        dov.get_by_role("button", name="1", exact=True).click()
        shows(dov.locator(".prompt.due"), "You have 1 success.")
        for page in (gm, dov):
            page.reload()
            idle(page)
        running.close()
        shows(status(dov), "Trying again")
        site.relay_port = running.enter_context(relay.running())
        shows(status(dov), "Live")
        tap(dov, "Done")
        for page in (television, *phones.values()):
            shows(page.locator(".results"), f"Dov attacks {FOE}. {FOE} is hurt.")
            assert not page.locator("main img").count()
            assert not any(secret in page.content() for secret in ("Ambusher", "777"))
        tap(gm, "Undo")
        for page in (television, *phones.values()):
            expect(page.locator(".players-view")).not_to_contain_text("Dov attacks", timeout=PATIENCE_MS)

        tap(gm, "Table", exact=True)
        tap(gm, "Close the table")
        shows(status(dov), "The GM has closed the table")
        late = open_page(link)
        tap(late, "Join")
        shows(status(late), "has not answered")
        assert not late.locator(".players-view").count()
        for page in (late, *phones.values()):
            page.close()
    wire = b"".join(frames)
    assert b"pyrules/" in wire
    assert not any(word in wire for word in (b"Rook", b"Mira", b"Vulcan"))
    problems[:] = [each for each in problems if "WebSocket connection" not in each]


@pytest.mark.parametrize("cause", ["it is down", "refused", "no answer"])
def test_a_relay_that_is_down_refuses_or_hangs_is_named_and_the_gm_plays_on(open_page, problems, cause):
    page = open_page(wait=False)
    if cause == "refused":
        page.route_web_socket(
            re.compile("^ws:"), lambda socket: socket.on_message(lambda _: socket.send(NOT_AUTHORISED))
        )
        page.reload()
    idle(page)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        address = f"ws://127.0.0.1:{mute.getsockname()[1]}"
        if cause == "it is down":
            mute.close()
        for name in ("More", "Live table", "Open the table"):
            tap(page, name)
        page.get_by_label("Or your own MQTT broker").fill(address)
        tap(page, "Use this relay")
        shows(status(page), cause)
        tap(page, "Close", exact=True)
        for name in ("Fight", "Start an example fight"):
            tap(page, name, exact=True)
        shows(page.locator("#screen"), "Round 1")
        page.close()
    problems[:] = [each for each in problems if "WebSocket connection" not in each]


def test_the_last_visits_banner_is_hidden_until_python_is_up(open_page, site):
    with relay.running() as site.relay_port:
        page = open_page()
        open_table(page)
        page.goto("about:blank")
        site.runtime_flows.clear()
        page.goto(site.url)
        expect(status(page)).to_contain_text("The table is open")
        assert not status(page).is_visible()
        site.runtime_flows.set()
        idle(page)
        expect(status(page)).to_be_visible()
        page.close()
