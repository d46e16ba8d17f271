"""The offline copy, and updates to it."""

import io
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.harness import (
    IPHONE,
    SUB_PATH,
    idle,
    odds,
    python_worker,
    started_from_image,
    step,
    tap,
    wait_for_image,
    wait_for_offline_copy,
)
from web.app.pages import TABS
from web.site.assemble import build
from web.site.page import stylesheet

BUILD = 'document.querySelector("meta[name=build]").content'
CACHED = "caches.keys().then(([name]) => caches.open(name)).then((c) => c.keys()).then((all) => all.map((r) => r.url))"
USE_EXCEL = """async (urls) => {
    for (const name of ["text", "excel"]) {
        const { body } = await fetch(urls.find((url) => url.includes(`/${name}-`)));
        const archive = new Response(body.pipeThrough(new DecompressionStream("gzip")));
        await pyodide.globals.get("install")(name, await archive.arrayBuffer());
    }
    return pyodide.runPython("import openpyxl; openpyxl.Workbook().active.title");
}"""
STYLED_BY_NEW = 'getComputedStyle(document.body).getPropertyValue("--new") === "1"'
INSTALL_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    const found = new Promise((resolve) => (registration.onupdatefound = resolve));
    registration.update();
    await found;
    const worker = registration.installing;
    return new Promise((resolve) => (worker.onstatechange = () => resolve(worker.state)));
}"""
# The news goes away by itself, perhaps before a busy machine has looked.
NOTE_NEWS = """new MutationObserver(() => {
    window.news ??= document.querySelector("[data-status=offline]")?.textContent;
}).observe(document, { subtree: true, childList: true })"""
# Taps Update as the image of memory is about to be made, and slows the hand-over so that a request has time to come.
UPDATE_AMID_REQUESTS = """{
    const { fetch, Worker } = window, { postMessage } = ServiceWorker.prototype;
    let isUpdating = false;
    const note = (what) => isUpdating && sessionStorage.setItem("late", what);
    window.fetch = (url, options) => (options?.signal?.aborted || note(url), fetch(url, options));
    window.Worker = new Proxy(Worker, { construct: (_, values) => (note(values[0]), new Worker(...values)) });
    ServiceWorker.prototype.postMessage = function (message, ...rest) {
        setTimeout(() => postMessage.call(this, message, ...rest), message === "take over" ? 1500 : 0);
    };
    new MutationObserver(() => {
        const button = document.querySelector("[data-status=update] button");
        isUpdating ||= Boolean(button);
        button?.click();
    }).observe(document, { subtree: true, childList: true });
}"""


@pytest.fixture
def newer(made_once, monkeypatch):
    """A later build of the site, which differs in its stylesheet."""

    def build_newer(folder):
        with monkeypatch.context() as patch:
            patch.setattr("web.site.page.stylesheet", lambda: stylesheet() + "body { --new: 1 }")
            build(folder)

    return made_once("newer", build_newer)


@pytest.fixture
def installed(open_page, site):
    """Opens the site, and waits until it says that it works offline."""
    site.headers = {"Cache-Control": "no-store"}  # So that nothing comes from the browser's own cache.

    def installed(address="", **options):
        page = open_page(address, service_workers="allow", wait=False, **options)
        wait_for_offline_copy(page)
        return page

    return installed


@pytest.mark.first_visit
def test_after_one_visit_every_screen_works_with_no_server(installed, open_page, site):
    first = installed(script=NOTE_NEWS)
    assert "works offline" in first.evaluate("news")
    site.stop()
    page = open_page(f"{site.url}index.html?from=wiki", beside=first)
    before = odds(page)
    step(page, "attacker.agility")
    idle(page)
    assert odds(page) != before

    for screen in TABS:
        page.click(f"#tabs [value={screen}]")
        expect(page.locator("html")).to_have_attribute("data-screen", screen)

    kept = "(path) => fetch(path).then((response) => response.ok)"
    dist = site.sites[SUB_PATH]
    for file in [*dist.glob("assets/*.tgz"), dist / "licences.txt"]:
        assert page.evaluate(kept, file.relative_to(dist).as_posix())


def test_a_failed_install_is_reported_and_tried_again(open_page, site, problems):
    site.headers = {"Cache-Control": "no-store"}
    site.missing = {"excel-"}
    page = open_page(service_workers="allow")
    state = page.locator("#offline")
    expect(page.locator("#status")).to_contain_text("Does not work offline yet")
    expect(state).to_contain_text("Does not work offline yet")
    site.missing = set()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(state).to_have_text("Works offline on this device.")
    expect(page.locator("#status")).not_to_contain_text(re.compile("Does not|new version"))

    site.missing = {"excel-"}
    page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
    page.reload()
    expect(state).to_contain_text("Does not work offline yet")
    site.missing = set()
    tap(page, "Try now")
    expect(state).to_have_text("Works offline on this device.")
    problems.clear()


# Pyodide takes another path through its code on an iPhone.
@pytest.mark.parametrize("device", [{}, {"user_agent": IPHONE}], ids=["android", "iphone"])
@pytest.mark.first_visit
def test_a_return_visit_starts_from_an_image_of_memory_and_differs_in_nothing(installed, device):
    page = installed(**device)
    assert not started_from_image(page)
    step(page, "attacker.agility")
    idle(page)
    afresh = odds(page)
    wait_for_image(page)

    rolls = set()
    for _ in range(2):
        page.reload()
        idle(page)
        assert started_from_image(page)
        assert odds(page) == afresh
        rolls.add(python_worker(page).evaluate("pyodide.runPython('import random; random.random()')"))
    assert len(rolls) == 2

    page.get_by_role("button", name="More", exact=True).click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert python_worker(page).evaluate(USE_EXCEL, page.evaluate(CACHED)) == "Sheet"


@pytest.mark.first_visit
def test_a_damaged_image_is_given_up(installed, problems):
    page = installed()
    example = odds(page)
    page.evaluate(
        """async ([name, key]) => {
            const cache = await caches.open(name);
            const image = new Uint8Array(await (await cache.match(key)).arrayBuffer());
            await cache.put(key, new Response(image.fill(0, 100_000)));
        }""",
        wait_for_image(page),
    )
    page.reload()
    idle(page)
    assert not started_from_image(page)
    assert odds(page) == example
    problems.clear()


@pytest.mark.first_visit
def test_a_new_version_waits_for_a_yes_and_never_mixes(installed, site, newer):
    page = installed()
    old = page.evaluate(BUILD)
    step(page, "attacker.agility")
    idle(page)
    edited = odds(page)

    site.sites[SUB_PATH] = newer
    site.requested.clear()
    for _ in range(2):
        page.reload()
        expect(page.locator("[data-status=update]")).to_be_visible()
        assert (page.evaluate(BUILD), page.evaluate(STYLED_BY_NEW)) == (old, False)
    assert not [path for path in site.requested if path.endswith(".wasm")], "unchanged files are reused"

    site.stop()
    with page.expect_navigation():
        page.get_by_role("button", name="Update").click()
    idle(page)
    assert page.evaluate(STYLED_BY_NEW)
    assert page.evaluate("caches.keys()") == [f"pyrules:{SUB_PATH}:{page.evaluate(BUILD)}"]
    assert odds(page) == edited


@pytest.mark.first_visit
def test_an_update_is_not_held_up_by_what_the_page_loads_ahead(installed, site, newer):
    page = installed()
    page.evaluate("([name, key]) => caches.open(name).then((cache) => cache.delete(key))", wait_for_image(page))
    site.sites[SUB_PATH] = newer
    page.evaluate(INSTALL_UPDATE)
    page.add_init_script(UPDATE_AMID_REQUESTS)
    page.reload(wait_until="commit")
    expect(page.locator("body")).to_have_css("--new", "1")
    assert page.evaluate("sessionStorage.late") is None


def test_a_new_version_that_lacks_a_file_is_not_offered(installed, site, newer, problems):
    page = installed()
    site.sites[SUB_PATH] = newer
    site.missing = {"styles-"}
    assert page.evaluate(INSTALL_UPDATE) == "redundant"
    page.reload()
    idle(page)
    assert not page.evaluate(STYLED_BY_NEW)
    expect(page.locator("[data-status=update]")).to_be_hidden()
    problems.clear()


def test_two_copies_on_one_host_keep_apart(installed, site, dist, newer):
    site.sites["/other/"] = newer
    first = installed()
    example = odds(first)
    step(first, "attacker.agility")
    idle(first)
    first.evaluate("caches.open('a wiki').then(() => null)")

    second = installed(f"{site.origin}/other/", beside=first)
    assert odds(second) == example
    ours = [f"pyrules:{SUB_PATH}:{first.evaluate(BUILD)}", f"pyrules:/other/:{second.evaluate(BUILD)}"]
    assert set(second.evaluate("caches.keys()")) == {"a wiki", *ours}
    assert all(key.startswith("pyrules:/") for key in second.evaluate("Object.keys(localStorage)"))


def test_the_site_is_installable(page, dist):
    assert started_from_image(page), "the tests' borrowed image is not being used"
    expect(page.locator("#offline")).to_contain_text("keeps no copy")  # This profile allows no service worker.
    report = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert report["errors"] == []
    manifest = json.loads(report["data"])
    assert manifest["display"] == "standalone"
    for icon in manifest["icons"]:
        width, height = Image.open(io.BytesIO((dist / icon["src"]).read_bytes())).size
        assert icon["sizes"] == f"{width}x{height}"
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["icons"]}
