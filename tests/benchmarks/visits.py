"""Times a page from navigation to its first live result."""

import contextlib
import os
import signal
import tempfile
import threading
import time

import attrs

import pyrules
from pyrules.rulesets import ruleset
from tests.browser.harness import PATIENCE_MS, PHONE, SUB_PATH, Host, wait_for_image
from web.site.server import ALREADY_COMPRESSED, Handler, compressed

BYTES_A_SECOND = 9_000_000 / 8
ATTACK = {"ruleset": "dancer", **ruleset("dancer").example, "weapon": "Vulcan carbine"}
CHUNK = 16_384
#: A cheap phone on a poor line: how many times slower its processor is, and the seconds that each request waits.
SLOWDOWN, LATENCY = 4, 0.15
#: A visitor stays a while, and meanwhile the browser stores the machine code that it has compiled.
STAY_MS = 2500

# A timer that should fire every 5 ms: the longest gap between two beats is the longest freeze.
STOPWATCH = """
window.timed = new Promise((resolve) => {
  let last = performance.now(), freeze = 0;
  const beat = () => { const now = performance.now(); freeze = Math.max(freeze, now - last); last = now; };
  const timer = setInterval(beat, 5);
  const watch = () => {
    const isShown = document.querySelector("[data-chance]")?.checkVisibility({ visibilityProperty: true });
    if (isShown) setTimeout(() => performance.mark("figures shown"));
    else requestAnimationFrame(watch);
  };
  if (location.hash) requestAnimationFrame(watch);
  new MutationObserver(() => {
    beat();
    clearInterval(timer);
    resolve({ ready: performance.now(), freeze, origin: performance.timeOrigin });
  }).observe(document, { subtree: true, attributeFilter: ["data-ready"] });
});"""
MARKS = "performance.getEntriesByType('mark').map((mark) => [mark.name, performance.timeOrigin + mark.startTime])"
BLOCKING_BYTES = """performance.getEntries()
  .filter((entry) => entry.entryType === "navigation" || entry.renderBlockingStatus === "blocking")
  .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""


@attrs.frozen
class Visit:
    seconds: float
    freeze: float
    #: As sent, compressed: before the first result, and before the first paint.
    bytes_to_result: int
    bytes_to_paint: int
    #: Seconds from navigation to each of the page's performance marks.
    marks: dict


class MeteredHandler(Handler):
    def send_body(self, body):
        self.server.sent.append((time.time(), len(body)))
        time.sleep(self.server.latency)
        for start in range(0, len(body), CHUNK):
            chunk = body[start : start + CHUNK]
            self.server.wait_for_line(len(chunk))
            self.wfile.write(chunk)


class SlowHost(Host):
    """All connections share one slow line. Chromium's own throttle would miss a worker's requests."""

    def __init__(self, folder):
        super().__init__({SUB_PATH: folder}, MeteredHandler)
        self.sent = []
        self.throttled = True
        self.latency = 0
        self._line = threading.Lock()
        self._free_at = 0.0
        for file in folder.rglob("*.*"):  # A real host has done this beforehand.
            if file.suffix not in ALREADY_COMPRESSED:
                compressed(file.read_bytes())

    def wait_for_line(self, size):
        if self.throttled:
            with self._line:
                # A sleep that overran is made up for, but an idle line saves nothing up.
                self._free_at = max(self._free_at, time.monotonic() - 0.02) + size / BYTES_A_SECOND
                due = self._free_at
            time.sleep(max(0, due - time.monotonic()))


def processes(context):
    return context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]


def wait_for_quiet(context):
    """The browser's own start-up is not the page's, so wait until it uses under a tenth of a core."""
    used = -1
    while used + 0.04 < (used := sum(each["cpuTime"] for each in processes(context))):
        time.sleep(0.4)


@contextlib.contextmanager
def slowed(context):
    """Let the page's process run for one part in `SLOWDOWN`. Chromium's own throttle would miss the worker."""
    renderers = [each["id"] for each in processes(context) if each["type"] == "renderer"]
    done = threading.Event()

    def hold_back():
        while not done.is_set():
            for sign, seconds in ((signal.SIGSTOP, 0.005 * (SLOWDOWN - 1)), (signal.SIGCONT, 0.005)):
                for renderer in renderers:
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(renderer, sign)
                time.sleep(seconds)

    thread = threading.Thread(target=hold_back)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def one_visitor(folder, launcher, options, *, cheap_phone=False):
    """A new profile's visits, by kind, each in a newly started browser. Our first is by a link."""
    ours = (folder / "service-worker.js").exists()
    kinds = ["first", "return", "return", *(["return with no image"] if ours and not cheap_phone else [])]
    with SlowHost(folder) as host, tempfile.TemporaryDirectory() as profile:
        host.latency = LATENCY * cheap_phone
        for number, kind in enumerate(kinds, 1):
            with launcher.launch_persistent_context(profile, **options, **PHONE) as context:
                page = context.pages[0]
                if kind == "return with no image":
                    page.add_init_script("CacheStorage.prototype.match = async () => undefined")
                wait_for_quiet(context)
                with slowed(context) if cheap_phone else contextlib.nullcontext():
                    visit = _visit(page, host, pyrules.link(ATTACK, host.url) if ours and kind == "first" else host.url)
                yield kind, visit
                if ours:
                    host.throttled = False
                    wait_for_image(page)
                    host.throttled = True
                if number < len(kinds):
                    page.wait_for_timeout(STAY_MS)


def _visit(page, host, address):
    host.sent.clear()
    page.add_init_script(STOPWATCH)
    page.goto(address, wait_until="commit")
    too_long = f"new Promise((_, reject) => setTimeout(() => reject(new Error('No result')), {PATIENCE_MS}))"
    timed = page.evaluate(f"Promise.race([timed, {too_long}])")
    ready_at = (timed["origin"] + timed["ready"]) / 1000
    marks = [mark for scope in (page, *page.workers[:1]) for mark in scope.evaluate(MARKS)]
    return Visit(
        seconds=timed["ready"] / 1000,
        freeze=timed["freeze"] / 1000,
        bytes_to_result=sum(size for at, size in host.sent if at < ready_at),
        bytes_to_paint=page.evaluate(BLOCKING_BYTES),
        marks={name: (at - timed["origin"]) / 1000 for name, at in marks},
    )
