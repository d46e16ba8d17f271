"""Tries the built site in Firefox and WebKit, online, offline and at a live table, and a table through Mosquitto."""

import argparse
import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from subprocess import DEVNULL
from urllib.parse import unquote

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.harness import IPHONE, PATIENCE_MS, SUB_PATH, Host
from tests.browser.table import STOCK, play_through_mosquitto
from tests.web.table import begin_fight, seated
from tests.web.test_me import party_link
from web.app.pages import TABS
from web.site import relay
from web.site.assemble import build

SETTLED = "html[data-ready]:not([data-busy]), [data-status=failure]"
ODDS = "return [...document.querySelectorAll('[data-chance]')].map((chance) => chance.dataset.exact)"
HAS_IMAGE = """return caches.keys().then(async ([name]) =>
    Boolean(name) && (await (await caches.open(name)).keys()).some(({ url }) => url.includes("/memory?")))"""
IMAGE_FAILURES = (
    """return JSON.parse(Object.entries(localStorage).find(([key]) => key.endsWith(":image"))[1]).failures"""
)
POCKET = "/pocket/"
POCKET_PAGE = f'<iframe src="{SUB_PATH}" height="740"></iframe><script type="module" src="smoke_pocket.js"></script>'
RAISE_AGILITY = """document.querySelector('[name="attacker.agility"]')
    .closest(".stepper").querySelector('[data-step="1"]').click()"""
# One script finds and clicks, as the page may scroll or redraw between two of WebDriver's steps.
TAP = """const button = [...(document.querySelector("#sheet[open]") ?? document).querySelectorAll("button:enabled")]
    .find((each) => each.checkVisibility() && (each.ariaLabel ?? each.textContent).trim().startsWith(arguments[0]));
    button?.click();
    return Boolean(button)"""
SHOWS = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])"


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or sys.exit(f"{names[0]} is not on the PATH. docs/hosting.md says what to install.")


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextlib.contextmanager
def display():
    """WebKitGTK has no headless mode, so a machine with no screen gets a virtual one."""
    if "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ:
        yield {}
        return
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        finally:
            screen.terminate()


def minibrowser():
    """Where Debian and Fedora keep WebKitGTK's own browser."""
    found = [*Path("/usr/lib").glob("*/webkit*/MiniBrowser"), *Path("/usr/libexec").glob("webkit*/MiniBrowser")]
    return program("MiniBrowser", *map(str, found))


@contextlib.contextmanager
def webkit(user_agent=None):
    options = webdriver.WebKitGTKOptions()
    if user_agent:
        options.binary_location = minibrowser()
        options.add_argument("--automation")
        options.add_argument(f"--user-agent={user_agent}")
    with display() as screen:
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | screen)
        with webdriver.WebKitGTK(options, service) as driver:
            assert user_agent in (None, driver.execute_script("return navigator.userAgent"))
            yield driver


# Pyodide takes another path through its code when the browser says that it is an iPhone's.
BROWSERS = {"firefox": firefox, "webkit": webkit, "webkit-as-iphone": lambda: webkit(IPHONE)}
TRIALS = (*BROWSERS, "mosquitto")


def wait_for(driver, script, *arguments):
    wait = WebDriverWait(driver, PATIENCE_MS / 1000, 0.1)
    return wait.until(lambda _: driver.execute_script(script, *arguments), f"waited for {arguments or script}")


def settle(driver):
    wait_for(driver, f"return document.querySelector('{SETTLED}') !== null")
    failures = driver.find_elements(By.CSS_SELECTOR, "[data-status=failure]")
    assert not failures, failures[0].text


def start(driver, url):
    driver.get("about:blank")
    began = time.monotonic()
    driver.get(url)
    settle(driver)
    return time.monotonic() - began


def reload(driver):
    """Reload as a player does. Firefox's WebDriver would force it, which bypasses the service worker."""
    driver.execute_script("document.body.dataset.old = true; location.reload()")
    wait_for(driver, "return document.body && !document.body.dataset.old")
    settle(driver)


def tap(driver, *names):
    """Tap the first button whose name begins with each of these, in turn: in the sheet, if one is open."""
    for name in names:
        wait_for(driver, TAP, name)
        settle(driver)


def change_odds(driver):
    before = driver.execute_script(ODDS)
    driver.execute_script(RAISE_AGILITY)
    settle(driver)
    after = driver.execute_script(ODDS)
    assert after != before, "a tap did not change the odds"
    return after


def open_every_screen(driver):
    for screen in TABS:
        driver.find_element(By.CSS_SELECTOR, f"#tabs [value={screen}]").click()
        settle(driver)
        assert driver.execute_script("return document.documentElement.dataset.screen") == screen


def descendants(process):
    for listing in Path(f"/proc/{process}/task").glob("*/children"):
        for child in map(int, listing.read_text().split()):
            yield child
            yield from descendants(child)


def end_network_process(browser):
    """End this browser's own, and no other's."""
    ours = descendants(browser.pid)
    found = [process for process in ours if b"WebKitNetworkProcess" in Path(f"/proc/{process}/cmdline").read_bytes()]
    assert found, "WebKit has no network process"
    for process in found:
        os.kill(process, signal.SIGKILL)


def news_from(host):
    """What smoke_pocket.js says, by asking for paths."""
    deadline, heard = time.monotonic() + 2 * PATIENCE_MS / 1000, 0
    while time.monotonic() < deadline:
        time.sleep(0.1)
        for path in host.requested[heard:]:
            heard += 1
            yield unquote(path).removeprefix(POCKET).partition("/")[::2]
    raise AssertionError("the fight did not finish")


def fight_from_a_pocket(dist):
    """An iPhone ends WebKit's network process in the background, and with it the page's storage and message ports."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name, display() as screen:
        folder = Path(name)
        shutil.copy(Path(__file__).with_name("smoke_pocket.js"), folder)
        (folder / "index.html").write_text(POCKET_PAGE)
        profile = {f"XDG_{kind}_HOME": str(folder / kind) for kind in ("DATA", "CACHE", "CONFIG")}
        with (
            Host({POCKET: folder, SUB_PATH: dist}) as host,
            subprocess.Popen([minibrowser(), host.url], env=os.environ | screen | profile, stderr=DEVNULL) as browser,
        ):
            try:
                for kind, detail in news_from(host):
                    if kind == "end":
                        end_network_process(browser)
                        (folder / f"ended-{detail}.txt").touch()
                    elif kind == "verdict":
                        assert detail == "kept", detail
                        break
            finally:
                browser.terminate()


def journey(driver, dist):
    with Host({SUB_PATH: dist}) as host:
        host.headers = {"Cache-Control": "no-store"}  # So that only the service worker can answer later.
        online = start(driver, host.url)
        odds = change_odds(driver)
        wait_for(driver, HAS_IMAGE)
    offline = start(driver, host.url)
    assert driver.execute_script(IMAGE_FAILURES) == 0, "Python did not start from its image"
    assert driver.execute_script(ODDS) == odds, "the edit was not saved"
    change_odds(driver)
    open_every_screen(driver)
    play_on_me(driver, host.url)
    return f"started in {online:.1f} s, and offline in {offline:.1f} s; opened {', '.join(TABS)}; played on Me"


def play_on_me(driver, url):
    """Take a character from a party's link, roll and lose a hit point, which must outlast a reload."""
    driver.get(f"{url}#{party_link('dancer').partition('#')[2]}")
    tap(driver, "Dov", "Roll 8 dice")
    assert driver.find_element(By.CSS_SELECTOR, "#sheet .roll-verdict h2").text != "Ready to roll"
    tap(driver, "Close", "Lose 1 HP")
    reload(driver)
    wait_for(driver, SHOWS, "#screen", "7/8")


def live_table(driver, dist):
    """Be the GM in one window and a player in another. Each has its own origin, and so its own storage."""
    disk = begin_fight(seated("dancer", "Dov"), first="Dov").gm.disk
    records = {key: text for key, text in disk.items() if not key.startswith("device/")}
    with relay.running() as port, Host({SUB_PATH: dist}) as gm_host, Host({SUB_PATH: dist}) as phone_host:
        gm_host.relay_port = phone_host.relay_port = port
        gm_host.lan_addresses = (phone_host.url,)
        gm = driver.current_window_handle
        driver.get(gm_host.url)
        wait_for(driver, "return indexedDB.databases().then((found) => found.length)")
        driver.execute_script(f"return ({STOCK})(arguments[0])", records)
        start(driver, gm_host.url)
        tap(driver, "More", "Live table", "Open the table")
        link = wait_for(driver, "return document.querySelector('#sheet [data-share]')?.dataset.share")
        assert link.startswith(phone_host.url), link
        tap(driver, "Close")

        driver.switch_to.new_window("window")
        phone = driver.current_window_handle
        start(driver, link)
        tap(driver, "Join", "Dov")
        driver.switch_to.window(gm)
        tap(driver, "Let in")
        driver.switch_to.window(phone)
        tap(driver, "End my turn")
        wait_for(driver, SHOWS, ".live p", "Rook's turn")
        reload(driver)
        wait_for(driver, SHOWS, ".live p", "Live")

        driver.switch_to.window(gm)
        tap(driver, "Table", "Close the table")
        driver.switch_to.window(phone)
        wait_for(driver, SHOWS, ".live p", "closed")
    return "opened a table, and in another window joined it, ended a turn, reloaded and saw it close"


def main():
    parser = argparse.ArgumentParser(prog="build.py smoke", description=__doc__)
    parser.add_argument("browsers", nargs="*", metavar="BROWSER", help=f"any of: {', '.join(TRIALS)}")
    names = parser.parse_args().browsers or list(TRIALS)
    if unknown := set(names) - set(TRIALS):
        parser.error(f"no such browser: {', '.join(sorted(unknown))}")
    dist = build()
    failed = False
    for name in names:
        try:
            if name == "mosquitto":
                print(f"{name}: {play_through_mosquitto(dist)}", flush=True)
                continue
            with BROWSERS[name]() as driver:
                print(f"{name} {driver.capabilities['browserVersion']}: {journey(driver, dist)}", flush=True)
                print(f"{name}: {live_table(driver, dist)}", flush=True)
            if name == "webkit":
                fight_from_a_pocket(dist)
                print(f"{name}: lost no turn with its network process", flush=True)
        except (AssertionError, WebDriverException) as error:
            print(f"{name}: FAILED: {error}", flush=True)
            failed = True
    sys.exit(failed)


if __name__ == "__main__":
    main()
