"""The site on hosts that are less than ideal."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import INSECURE_HOST, SUB_PATH, idle, odds, step
from web.site import server

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("Blocked", "SecurityError"); } });
}"""


def assert_answers(page):
    before = odds(page)
    step(page, "attacker.agility")
    idle(page)
    assert odds(page) != before


@pytest.mark.first_visit
def test_embedded_in_another_site_with_storage_blocked(open_page, site, tmp_path, problems):
    (tmp_path / "index.html").write_text(
        f"""<link rel="icon" href="data:,"><meta name="viewport" content="width=device-width">
        <iframe src="{site.url}" width="340" height="700"
            sandbox="allow-scripts allow-same-origin allow-forms allow-downloads"></iframe>"""
    )
    site.sites["/wiki/"] = tmp_path
    page = open_page(f"http://localhost:{site.server_port}/wiki/", script=BLOCK_STORAGE, wait=False)
    frame = page.wait_for_selector("iframe").content_frame()
    idle(frame)
    assert_answers(frame)
    frame.get_by_role("button", name="More", exact=True).click()
    idle(frame)
    expect(frame.get_by_role("dialog")).to_be_visible()
    # PyScript opens a database of its own as it loads, and leaves that failure uncaught.
    problems[:] = [problem for problem in problems if problem != "Blocked"]


@pytest.mark.first_visit
def test_plain_http_as_on_a_phone_at_the_table(open_page, site):
    page = open_page(f"http://{INSECURE_HOST}:{site.server_port}{SUB_PATH}", service_workers="allow")
    assert page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    assert_answers(page)

    page.evaluate("""() => {
        const button = Object.assign(document.createElement("button"), { id: "share", textContent: "Share" });
        button.dataset.share = location.hash;
        const field = Object.assign(document.createElement("input"), { id: "to" });
        document.querySelector("main").prepend(button, field);
    }""")
    page.click("main > #share")
    expect(page.locator("#status")).to_contain_text("Copied")
    page.press("main > #to", "ControlOrMeta+V")
    expect(page.locator("main > #to")).to_have_value(page.url)


@pytest.mark.first_visit
def test_a_host_that_knows_no_wasm_and_unzips_archives(open_page, site, monkeypatch):
    monkeypatch.delitem(server.MEDIA_TYPES, ".wasm")
    usual = site.headers_for
    site.headers_for = lambda file: usual(file) | ({"Content-Encoding": "gzip"} if file.suffix == ".tgz" else {})
    assert_answers(open_page())


def test_the_policy_stops_inline_script(page, problems):
    page.evaluate("""document.querySelector("main").insertAdjacentHTML(
        "beforeend", '<button id="trap" onclick="window.ran = true">Trap</button>')""")
    with page.expect_console_message(lambda message: "Policy violation" in message.text):
        page.dispatch_event("#trap", "click")
    assert page.evaluate("window.ran") is None
    problems.clear()


def test_the_site_carries_the_licences_of_what_it_bundles(dist):
    text = (dist / "licences.txt").read_text("utf-8")
    titles = {title.lower() for title in re.findall(r"^(\S+).*\n=+\n\n\S", text, flags=re.MULTILINE)}
    bundled = "pyrules pyodide python @pyscript/core polyscript idiomorph attrs markupsafe segno"
    assert {*bundled.split(), "micropip", "openpyxl", "et_xmlfile"} <= titles
    for licence in ("Mozilla Public License Version 2.0", "Apache License", "PYTHON SOFTWARE FOUNDATION"):
        assert licence in text
