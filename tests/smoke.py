"""Tries the built site in Firefox and WebKit, online and offline, and a live table through Mosquitto."""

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
from tests.browser.table import play_through_mosquitto
from web.app.pages import TABS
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


def wait_for(driver, script):
    WebDriverWait(driver, PATIENCE_MS / 1000, 0.05).until(lambda _: driver.execute_script(script), script)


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


def tap(driver):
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
        odds = tap(driver)
        wait_for(driver, HAS_IMAGE)
    offline = start(driver, host.url)
    assert driver.execute_script(IMAGE_FAILURES) == 0, "Python did not start from its image"
    assert driver.execute_script(ODDS) == odds, "the edit was not saved"
    tap(driver)
    open_every_screen(driver)
    return f"started in {online:.1f} s, and offline in {offline:.1f} s; opened {', '.join(TABS)}"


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
            if name == "webkit":
                fight_from_a_pocket(dist)
                print(f"{name}: lost no turn with its network process", flush=True)
        except (AssertionError, WebDriverException) as error:
            print(f"{name}: FAILED: {error}", flush=True)
            failed = True
    sys.exit(failed)


if __name__ == "__main__":
    main()
