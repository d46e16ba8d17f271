"""Tries the built site in Firefox and WebKit: start, tap, go offline, start again, open every screen."""

import argparse
import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.harness import IPHONE, PATIENCE_MS, SUB_PATH, Host
from web.app.session import TABS
from web.site.assemble import build

SETTLED = "html[data-ready]:not([data-busy]), [data-status=failure]"
ODDS = "return [...document.querySelectorAll('[data-chance]')].map((chance) => chance.dataset.exact)"
HAS_IMAGE = """return caches.keys().then(async ([name]) =>
    Boolean(name) && (await (await caches.open(name)).keys()).some(({ url }) => url.includes("/memory?")))"""
IMAGE_FAILURES = (
    """return JSON.parse(Object.entries(localStorage).find(([key]) => key.endsWith(":image"))[1]).failures"""
)
FIGHT = "return document.querySelector('#screen').textContent"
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


def minibrowsers():
    """Where Debian and Fedora keep WebKitGTK's own browser."""
    return [*Path("/usr/lib").glob("*/webkit*/MiniBrowser"), *Path("/usr/libexec").glob("webkit*/MiniBrowser")]


@contextlib.contextmanager
def webkit(user_agent=None):
    options = webdriver.WebKitGTKOptions()
    if user_agent:
        options.binary_location = program("MiniBrowser", *map(str, minibrowsers()))
        options.add_argument("--automation")
        options.add_argument(f"--user-agent={user_agent}")
    with display() as screen:
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | screen)
        with webdriver.WebKitGTK(options, service) as driver:
            assert user_agent in (None, driver.execute_script("return navigator.userAgent"))
            yield driver


# Pyodide takes another path through its code when the browser says that it is an iPhone's.
BROWSERS = {"firefox": firefox, "webkit": webkit, "webkit-as-iphone": lambda: webkit(IPHONE)}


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


def press(driver, command):
    driver.execute_script("document.querySelector(arguments[0]).click()", f'[data-command="{command}"]')
    settle(driver)


def descendants(process):
    for listing in Path(f"/proc/{process}/task").glob("*/children"):
        for child in map(int, listing.read_text().split()):
            yield child
            yield from descendants(child)


def end_network_process(driver):
    """End it in this driver's own WebKit, and in no other."""
    ours = descendants(driver.service.process.pid)
    found = [process for process in ours if b"WebKitNetworkProcess" in Path(f"/proc/{process}/cmdline").read_bytes()]
    assert found, "WebKit has no network process"
    for process in found:
        os.kill(process, signal.SIGKILL)


def fight_from_a_pocket(driver, url):
    """An iPhone ends WebKit's network process in the background, and with it the page's storage and message ports."""
    driver.find_element(By.CSS_SELECTOR, "#tabs [value=fight]").click()
    settle(driver)
    press(driver, "fight.example")
    driver.execute_script("window.isSamePage = true")
    for _ in range(2):
        end_network_process(driver)
        for _ in range(2):
            before = driver.execute_script(FIGHT)
            press(driver, "fight.next")
            assert driver.execute_script(FIGHT) != before, "a turn was not played"
    assert driver.execute_script("return window.isSamePage"), "the page had to reload"
    played = driver.execute_script(FIGHT)
    start(driver, url)
    assert driver.execute_script(FIGHT) == played, "turns were lost with the network process"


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
    report = f"started in {online:.1f} s, and offline in {offline:.1f} s; opened {', '.join(TABS)}"
    if isinstance(driver, webdriver.WebKitGTK):
        with Host({SUB_PATH: dist}) as host:
            start(driver, host.url)
            fight_from_a_pocket(driver, host.url)
        report += "; lost no turn with its network process"
    return report


def main():
    parser = argparse.ArgumentParser(prog="build.py smoke", description=__doc__)
    parser.add_argument("browsers", nargs="*", metavar="BROWSER", help=f"any of: {', '.join(BROWSERS)}")
    names = parser.parse_args().browsers or list(BROWSERS)
    if unknown := set(names) - set(BROWSERS):
        parser.error(f"no such browser: {', '.join(sorted(unknown))}")
    dist = build()
    failed = False
    for name in names:
        try:
            with BROWSERS[name]() as driver:
                print(f"{name} {driver.capabilities['browserVersion']}: {journey(driver, dist)}", flush=True)
        except (AssertionError, WebDriverException) as error:
            print(f"{name}: FAILED: {error}", flush=True)
            failed = True
    sys.exit(failed)


if __name__ == "__main__":
    main()
