"""Fixtures that build the site, serve it under a sub-path, and open it as a phone would."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from tests.browser.harness import PHONE, SUB_PATH, Host, chromium, idle
from web.site.assemble import build
from web.site.files import CACHE

expect.set_options(timeout=15_000)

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
def open_page(browser, site, problems):
    """Opens the site on a phone with a fresh profile, and waits for Python.

    `address` is a fragment such as "#…", or a whole URL. `beside=page` opens another tab of that page's
    profile. `script` runs before the page's own. Other options go to Playwright's `new_context`:
    `color_scheme="dark"`, `**DESKTOP`, or `service_workers="allow"` (blocked unless asked, to save time).
    """
    contexts = []

    def note_request(request):
        if urlsplit(request.url.removeprefix("blob:")).port != site.server_port:
            problems.append(f"Request to another origin: {request.url}")

    def new_profile(options):
        context = browser.new_context(**PHONE | {"service_workers": "block"} | options)
        context.add_init_script(REPORT_VIOLATIONS)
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
