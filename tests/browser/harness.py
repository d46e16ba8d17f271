"""Serving a built site, and driving it in Chromium. The browser tests and the benchmarks share this."""

import contextlib
import socket
import threading
import time
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, sync_playwright

from tests.browser.chromium import find_chromium
from web.site.server import Handler, Server

SUB_PATH = "/tools/pyrules/"
#: A name for this machine that, unlike localhost, is not a secure context: as a phone sees `serve --lan`.
INSECURE_HOST = "table.test"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}, "has_touch": False, "is_mobile": False}
SMALL_PHONE = {"width": 320, "height": 640}
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/18.5 Mobile/15E148 Safari/604.1"
)
PATIENCE_MS = 90_000

# Factors are words within a sentence, and a tick box is tapped by its label.
TOO_SMALL = """() => [...document.querySelectorAll("button:not(.rule), summary, select, input:not([type=checkbox])")]
    .filter((each) => each.checkVisibility() && !each.closest(".stepper > input, .table"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML.slice(0, 120))"""
OVERFLOW = """() => Math.max(...[document.documentElement, document.querySelector("#sheet")]
    .map((each) => each.scrollWidth - each.clientWidth))"""
# Playwright's own waits look again only after pauses of up to half a second, so this watches for the change.
SETTLE = """(patience) => new Promise((resolve) => {
    const finish = (failure) => (observer.disconnect(), clearTimeout(timer), resolve(failure));
    const look = () => {
        const failed = document.querySelector("html:not([data-ready]) [data-status=failure]");
        if (failed) return finish(failed.innerText);
        if (!document.querySelector("html[data-ready]:not([data-busy])")) return;
        // A scroll begins with this event, which spares a test the pause that a player makes between two taps.
        document.documentElement.dispatchEvent(new Event("pointercancel"));
        finish(null);
    };
    const timer = setTimeout(finish, patience, "The page is still busy");
    const observer = new MutationObserver(look);
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ["data-ready", "data-busy"] });
    look();
})"""
# Contrast takes most of axe's time. It follows from a text's font and colour and the backgrounds under it,
# so once such a look has passed on this page, other texts that have the same look are not measured.
MEASURE_EACH_LOOK_ONCE = """() => {
    const id = "color-contrast", passed = new Set();
    const lookOf = (element) => {
        const { color, webkitTextFillColor, fontSize, fontWeight, textShadow } = getComputedStyle(element);
        const look = [color, webkitTextFillColor, fontSize, fontWeight, textShadow];
        for (let layer = element; layer; layer = layer.parentElement) {
            const { backgroundColor, backgroundImage, opacity } = getComputedStyle(layer);
            const paint = `${backgroundColor} ${backgroundImage} ${opacity}`;
            if (paint !== "rgba(0, 0, 0, 0) none 1") look.push(paint);
        }
        return look.join();
    };
    const range = new Range();
    const isDrawn = (element) => (range.selectNode(element), range.getClientRects().length > 0);
    const { matches } = axe._audit.rules.find((rule) => rule.id === id), { evaluate } = axe._audit.checks[id];
    const isNew = (element, ...rest) => isDrawn(element) && !passed.has(lookOf(element)) && matches(element, ...rest);
    function measure(element, ...rest) {
        const look = lookOf(element), verdict = passed.has(look) || evaluate.call(this, element, ...rest);
        if (verdict) passed.add(look);
        return verdict;
    }
    axe.configure({ rules: [{ id, matches: isNew }], checks: [{ id, evaluate: measure }] });
}"""
VIOLATIONS = """async (options) => {
    // axe checks nothing that is undrawn or behind a sheet, but would spend half its time finding the calculator so.
    const calculator = document.querySelector("#calculator"), gap = new Text(), top = scrollY;
    if (document.querySelector(":modal") || !calculator?.checkVisibility()) calculator?.replaceWith(gap);
    // The rest of axe's report is large, and slow to hand over.
    const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
    gap.replaceWith(calculator);
    scrollTo({ top });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\\n${node.failureSummary}`));
}"""


class Host(Server):
    """A running server on a free port. `sites` may be changed while it runs, to publish another build."""

    def __init__(self, sites, handler=Handler):
        super().__init__(sites, handler=handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + next(iter(sites))
        #: Parts of paths that are answered with 404.
        self.missing = set()
        #: Headers to send in place of the usual ones.
        self.headers = {}
        #: While this is clear, Python's runtime is held back, and a page stays in its loading state.
        self.runtime_flows = threading.Event()
        self.runtime_flows.set()
        self.requested = []
        self._connections = []
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def find(self, path):
        self.requested.append(path)
        if path.endswith(".wasm"):
            self.runtime_flows.wait()
        return None if any(part in path for part in self.missing) else super().find(path)

    def headers_for(self, file):
        return super().headers_for(file) | self.headers

    def process_request(self, request, client_address):
        self._connections.append(request)
        super().process_request(request, client_address)

    def stop(self):
        """Go off the air, even for a browser that has kept a connection open."""
        self.runtime_flows.set()
        self.shutdown()
        for connection in self._connections:
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self.server_close()

    def __exit__(self, *_):
        self.stop()


@contextlib.contextmanager
def chromium(*, prefer_shell=False):
    """Give Playwright's Chromium launcher, and the options to launch it with."""
    with sync_playwright() as playwright:
        program = find_chromium(Path(playwright.chromium.executable_path), prefer_shell=prefer_shell)
        names = f"MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
        yield playwright.chromium, {"executable_path": program, "args": [f"--host-resolver-rules={names}"]}


def idle(page):
    """Wait until Python is up, and has answered and saved everything. The next tap is then no double tap."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while True:
        try:
            failure = page.evaluate(SETTLE, PATIENCE_MS)
            break
        except Error as error:
            # A page may reload itself meanwhile, and is then asked again.
            if "Execution context was destroyed" not in error.message or time.monotonic() > deadline:
                raise
    assert failure is None, failure


def python_worker(page):
    """PyScript's worker, in which `pyodide` is a global."""
    return [worker for worker in page.workers if worker.url.startswith("blob:")][-1]


def seed_dice(page, seed=1):
    """Until the next reload, SystemRandom draws on a seeded stream, so that a journey is the same each time."""
    code = f"import random; random._urandom = random.Random({seed}).randbytes"
    python_worker(page).evaluate("(code) => pyodide.runPython(code)", code)


def wait_for_offline_copy(page):
    page.wait_for_selector("html[data-offline=ready]", state="attached", timeout=PATIENCE_MS)


def started_from_image(page):
    return python_worker(page).evaluate("Boolean(pyodide._api.config._loadSnapshot)")


def wait_for_image(page):
    """Wait until the offline copy holds an image of Python's memory, and give its cache and key."""
    return page.evaluate(
        """async (patience) => {
            for (const deadline = Date.now() + patience; Date.now() < deadline; ) {
                for (const name of await caches.keys()) {
                    const key = (await (await caches.open(name)).keys()).find(({ url }) => url.includes("/memory?"));
                    if (key) return [name, key.url];
                }
                await new Promise((resolve) => setTimeout(resolve, 200));
            }
            throw new Error("No image of Python's memory was made");
        }""",
        PATIENCE_MS,
    )


def odds(page):
    """The exact chances on the page, by name."""
    pairs = "(found) => found.map(({ dataset }) => [dataset.chance, dataset.exact])"
    chances = dict(page.locator("[data-chance]").evaluate_all(pairs))
    assert chances, "the page shows no odds"
    return chances


def tap(page, name, *, exact=False):
    """Tap the first button of that name: in the sheet, if one is open."""
    in_reach = page.locator("#sheet[open], body:not(:has(#sheet[open]))")
    in_reach.get_by_role("button", name=name, exact=exact).first.click()
    idle(page)


def double_tap(control, *, times=2, answered=True):
    """Touch one spot in quick succession. Each touch comes just after Python's reply, unless not `answered`."""
    page = control.page
    control.tap(trial=True)
    box = control.bounding_box()
    touch = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    screen = page.context.new_cdp_session(page)
    # The touches carry their own times, so that a busy machine cannot draw them apart.
    began = time.time()
    for count in range(times):
        for kind, touches, delay in (("touchStart", [touch], 0), ("touchEnd", [], 0.04)):
            moment = began + count * 0.15 + delay
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, "timestamp": moment})
        page.evaluate("new Promise(requestAnimationFrame)")
        if answered:
            page.wait_for_selector("html:not([data-busy])", state="attached")
    screen.detach()
    if answered:
        idle(page)


def step(page, name, by=1):
    """Tap a stepper's button, first opening whatever it is folded away in."""
    field = page.locator(f'[name="{name}"]')
    for folded in page.locator("details").filter(has=field).all():
        if folded.get_attribute("open") is None:
            folded.locator("summary").first.click()
    page.locator(".stepper").filter(has=field).locator(f'[data-step="{by}"]').click()


def assert_fits_a_small_phone(page):
    size = page.viewport_size
    page.set_viewport_size(SMALL_PHONE)
    assert page.evaluate(OVERFLOW) == 0
    assert page.evaluate(TOO_SMALL) == []
    page.set_viewport_size(size)


def assert_accessible(page, only=None):
    """Fail with axe's report if it finds anything on the page as it stands."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
        page.evaluate(MEASURE_EACH_LOOK_ONCE)
    violations = page.evaluate(VIOLATIONS, {"runOnly": only} if only else {})
    assert not violations, "\n\n".join(violations)
