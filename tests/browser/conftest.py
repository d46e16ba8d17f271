"""Fixtures that build the site, serve it under a sub-path, and open it as a phone would."""

from contextlib import ExitStack
from functools import partial
from urllib.parse import urlsplit

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from tests.browser.harness import PATIENCE_MS, PHONE, SUB_PATH, Host, chromium, idle
from tests.browser.image import IMAGE_PATH, LEND_IMAGE, make_image
from web.site.assemble import build
from web.site.files import CACHE

expect.set_options(timeout=PATIENCE_MS)

#: Tests run in several processes, which share the build's cache and may each find no Chromium installed.
SETTING_UP = FileLock(CACHE / "tests.lock")

# Chromium heeds only the last list of features, so this repeats those of Playwright's that a test could meet.
PLAYWRIGHTS = "DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding,ThirdPartyStoragePartitioning,OptimizationHints"
#: Work that each fresh profile would do for nothing: validating and optimising all of Python, collecting garbage
#: often, drawing an address bar's menus, keeping a spare process, and imitating a graphics card.
#: The benchmark and the smoke test leave a browser as it comes.
THRIFT = (
    "--js-flags=--liftoff-only --wasm-lazy-validation --single-threaded-gc --min-semi-space-size=8",
    f"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,{PLAYWRIGHTS}",
    "--disable-gpu",
)

REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation",
    (event) => console.error(`Policy violation: ${event.violatedDirective} ${event.blockedURI}`))"""


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """Return a function that has `make` fill a folder of that name, unless another of the run's processes has."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent

    def made_once(name, make):
        with SETTING_UP:
            if not (shared / name).exists():
                make(unfinished := tmp_path_factory.mktemp("unfinished"))
                unfinished.rename(shared / name)
        return shared / name

    return made_once


@pytest.fixture(scope="session")
def dist(made_once):
    """The built site, in a folder that no other build will change."""
    return made_once("dist", build)


@pytest.fixture(scope="session")
def browser():
    with ExitStack() as stack:
        with SETTING_UP:
            launcher, options = stack.enter_context(chromium(prefer_shell=True))
        yield launcher.launch(**options | {"args": [*options["args"], *THRIFT]})


@pytest.fixture(scope="session")
def image_folder(browser, dist, made_once):
    """A folder with the image of Python's memory that tests borrow."""
    return made_once("image", partial(make_image, browser, dist))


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
    from a real offline copy, in a test marked `first_visit`, and in a profile opened with `first_visit=True`.
    """
    contexts = []
    is_marked = bool(request.node.get_closest_marker("first_visit"))

    def note_request(sent):
        if urlsplit(sent.url.removeprefix("blob:")).port != site.server_port:
            problems.append(f"Request to another origin: {sent.url}")

    def new_profile(first_visit=is_marked, **options):
        context = browser.new_context(**PHONE | {"service_workers": "block"} | options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        if not first_visit:
            site.sites[IMAGE_PATH] = request.getfixturevalue("image_folder")
            context.add_init_script(LEND_IMAGE)
        context.on("console", lambda message: message.type == "error" and problems.append(message.text))
        context.on("weberror", lambda error: problems.append(str(error.error)))
        context.on("request", note_request)
        contexts.append(context)
        return context

    def open_page(address="", *, beside=None, script=None, wait=True, **options):
        page = (beside.context if beside else new_profile(**options)).new_page()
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
