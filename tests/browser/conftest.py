"""Fixtures that build the site, serve it under a sub-path, and open it as a phone would."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from tests.browser.harness import PATIENCE_MS, PHONE, SUB_PATH, Host, chromium, idle, wait_for_image
from web.site.assemble import build
from web.site.files import CACHE

expect.set_options(timeout=PATIENCE_MS)

#: Tests run in several processes, which share the build's cache and may each find no Chromium installed.
SETTING_UP = FileLock(CACHE / "tests.lock")

# Chromium heeds only the last list of features, so this repeats those of Playwright's that a test could meet.
PLAYWRIGHTS = "DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding,ThirdPartyStoragePartitioning,OptimizationHints"
#: Work that each fresh profile would do for nothing: optimising all of Python, drawing an address bar's menus,
#: keeping a spare process, and imitating a graphics card. The benchmark and the smoke test leave a browser as it comes.
THRIFT = (
    "--js-flags=--liftoff-only",
    f"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,{PLAYWRIGHTS}",
    "--disable-gpu",
)

REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation",
    (event) => console.error(`Policy violation: ${event.violatedDirective} ${event.blockedURI}`))"""

SAVE_IMAGE = """async ([cacheName, key]) => {
    const href = URL.createObjectURL(await (await caches.match(key, { cacheName })).blob());
    Object.assign(document.createElement("a"), { href, download: "memory" }).click();
}"""
#: Stands in for the offline copy, as far as web/shell/image.js looks at it.
LEND_IMAGE = """if (location.hostname === "127.0.0.1") {
    Object.defineProperty(navigator.serviceWorker, "controller", { value: {} });
    caches.match = () => fetch("/image/memory.zip");
}"""


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    """The built site, in a folder that no other build will change."""
    with SETTING_UP:
        return build(tmp_path_factory.mktemp("dist"))


@pytest.fixture(scope="session")
def browser():
    with ExitStack() as stack:
        with SETTING_UP:
            launcher, options = stack.enter_context(chromium())
        yield launcher.launch(**options | {"args": [*options["args"], *THRIFT]})


@pytest.fixture(scope="session")
def image_folder(browser, dist, tmp_path_factory):
    """A folder with the image of Python's memory that one real first visit has made."""
    folder = tmp_path_factory.mktemp("image")
    with Host({SUB_PATH: dist}) as host, browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(host.url, timeout=PATIENCE_MS)
        idle(page)
        with page.expect_download(timeout=2 * PATIENCE_MS) as download:
            page.evaluate(SAVE_IMAGE, wait_for_image(page))
        download.value.save_as(folder / "memory.zip")  # The server spends no time compressing a zip.
    return folder


@pytest.fixture
def site(dist):
    """This test's own server: `site.url` is the page's address."""
    with Host({SUB_PATH: dist}) as host:
        yield host


@pytest.fixture
def problems():
    """Console errors, policy violations and requests to other origins. A test clears those it expects."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def open_page(browser, site, problems, request):
    """Opens the site on a phone with a fresh profile, and waits for Python.

    `address` is a fragment such as "#…", or a whole URL. `beside=page` opens another tab of that page's
    profile. `script` runs before the page's own. Other options go to Playwright's `new_context`:
    `color_scheme="dark"`, `**DESKTOP`, or `service_workers="allow"` (blocked unless asked, to save time).

    Python starts from an image of its memory, as on a return visit, which is much quicker. It starts afresh
    in a test marked `first_visit`, and wherever the real service worker is allowed.
    """
    contexts = []

    def note_request(sent):
        if urlsplit(sent.url.removeprefix("blob:")).port != site.server_port:
            problems.append(f"Request to another origin: {sent.url}")

    def new_profile(options):
        context = browser.new_context(**PHONE | {"service_workers": "block"} | options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        if "service_workers" not in options and not request.node.get_closest_marker("first_visit"):
            site.sites["/image/"] = request.getfixturevalue("image_folder")
            context.add_init_script(LEND_IMAGE)
        context.on("console", lambda message: message.type == "error" and problems.append(message.text))
        context.on("weberror", lambda error: problems.append(str(error.error)))
        context.on("request", note_request)
        contexts.append(context)
        return context

    def open_page(address="", *, beside=None, script=None, wait=True, **options):
        page = (beside.context if beside else new_profile(options)).new_page()
        if script:
            page.add_init_script(script)
        page.goto(address if "://" in address else site.url + address)
        if wait:
            idle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(open_page):
    """The site at 360×740 with touch, showing its first live result."""
    return open_page()
