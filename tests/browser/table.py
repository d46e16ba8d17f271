"""Setting up a live table in Chromium. The journey, the benchmark and the smoke test share this."""

import contextlib
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness import PATIENCE_MS, PHONE, SUB_PATH, Host, chromium, idle, tap
from tests.web.table import begin_fight, seated
from web.site import relay

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
STOCK = """async (records) => {
  const { name } = (await indexedDB.databases()).find((each) => each.name.startsWith("pyrules:"));
  const opened = await new Promise((resolve) => { indexedDB.open(name).onsuccess = resolve; });
  const transaction = opened.target.result.transaction("records", "readwrite");
  for (const [key, text] of Object.entries(records)) transaction.objectStore("records").put(text, key);
  await new Promise((resolve) => { transaction.oncomplete = resolve; });
}"""


def status(page):
    return page.locator(".live p")


def open_table(gm):
    """Open the table from the More menu, and return its link."""
    tap(gm, "More")
    tap(gm, "Live table")
    tap(gm, "Open the table")
    link = gm.locator("#sheet [data-share]").get_attribute("data-share", timeout=PATIENCE_MS)
    idle(gm)
    tap(gm, "Close", exact=True)
    return link


def join(gm, phone, name):
    """Take a seat with a phone that has opened the link."""
    tap(phone, "Join")
    tap(phone, name)
    tap(gm, "Let in")
    expect(phone.locator(".prompt").first).to_be_visible(timeout=PATIENCE_MS)


@contextlib.contextmanager
def mosquitto():
    """Run Mosquitto with the manual's configuration, on loopback, and give its address."""
    program = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin:/usr/local/sbin")
    assert program, "mosquitto is not on the PATH. docs/hosting.md says what to install."
    printed = HOSTING.read_text("utf-8").partition("```conf\n")[2].partition("```")[0]
    ports = {}
    for usual in ("1883", "9001"):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            ports[usual] = probe.getsockname()[1]
        assert f"listener {usual} 127.0.0.1" in printed
        printed = printed.replace(f"listener {usual}", f"listener {ports[usual]}")
    with tempfile.TemporaryDirectory() as folder:
        (settings := Path(folder, "mosquitto.conf")).write_text(printed)
        with subprocess.Popen([program, "-c", settings], stderr=subprocess.DEVNULL) as broker:
            try:
                while not _accepts(ports["9001"]):
                    assert broker.poll() is None, "Mosquitto refused the configuration"
                    time.sleep(0.05)
                yield f"ws://127.0.0.1:{ports['9001']}"
            finally:
                broker.terminate()


def play_through_mosquitto(dist):
    """Have a player join and end their turn, on a site whose relay.json names Mosquitto. Return a line about it."""
    disk = begin_fight(seated("dancer", "Dov"), first="Dov").gm.disk
    with mosquitto() as address, tempfile.TemporaryDirectory() as folder, chromium() as (launcher, options):
        site = shutil.copytree(dist, Path(folder, "site"))
        (site / relay.SETTINGS).write_bytes(relay.settings(address))
        with Host({SUB_PATH: site}) as host, launcher.launch(**options) as browser:
            gm, phone = (browser.new_page(**PHONE, service_workers="block") for _ in range(2))
            gm.goto(host.url)
            idle(gm)
            stock(gm, disk)
            phone.goto(open_table(gm))
            idle(phone)
            join(gm, phone, "Dov")
            tap(phone, "End my turn")
            expect(status(phone)).to_contain_text("Rook's turn", timeout=PATIENCE_MS)
            for name in ("Table", "Close the table"):
                tap(gm, name, exact=True)
            expect(status(phone)).to_contain_text("closed", timeout=PATIENCE_MS)
            phone.reload()
            expect(status(phone)).to_contain_text("has not answered", timeout=PATIENCE_MS)
            assert not phone.locator(".players-view").count(), "Mosquitto still retains the view"
    return "a player joined and ended their turn, and closing the table cleared the view"


def _accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def stock(page, disk):
    """Put a driver's saved work, without its keys, into a page's storage, and open the site afresh."""
    records = {key: text for key, text in disk.items() if not key.startswith("device/")}
    page.evaluate(STOCK, records)
    page.goto(page.url.partition("#")[0])
    idle(page)
