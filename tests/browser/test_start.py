"""What the page does before Python is up, and when it cannot come up."""

import pytest
from playwright.sync_api import expect

import pyrules
from tests.browser.harness import assert_accessible, idle, odds, python_worker, step
from web.app.pages import TABS

pytestmark = pytest.mark.first_visit

AGILITY = '[name="attacker.agility"]'


def test_the_example_paints_first_and_what_is_typed_meanwhile_is_kept(open_page, site):
    live = open_page(first_visit=False)
    example = odds(live)
    step(live, "weapon.damage")
    step(live, "attacker.ranged")
    live.fill(AGILITY, "7")
    idle(live)
    assert odds(live) != example

    site.runtime_flows.clear()
    page = open_page(wait=False)
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert odds(page) == example
    assert_accessible(page)
    step(page, "weapon.damage")
    step(page, "attacker.ranged")
    page.fill(AGILITY, "7")
    expect(page.locator("html")).to_have_attribute("data-pending", "")
    expect(page.locator(".headline dd").first).to_have_css("opacity", "0.4")

    site.runtime_flows.set()
    idle(page)
    assert odds(page) == odds(live)
    expect(page.locator(AGILITY)).to_have_value("7")
    expect(page.locator(AGILITY)).to_be_focused()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert page.get_attribute("html", "data-pending") is None
    expect(page.locator(".headline dd").first).to_have_css("opacity", "1")


def test_a_returning_visitor_sees_their_last_screen_and_a_link_does_not_replace_it(open_page, site):
    site.headers = {"Cache-Control": "no-store"}
    page = open_page()
    step(page, "attacker.agility")
    idle(page)
    link = page.url
    step(page, "attacker.agility")
    idle(page)
    own = odds(page)
    page.goto("about:blank")

    site.runtime_flows.clear()
    page.goto(link)
    expect(page.locator("html")).to_have_attribute("data-opening", "")
    sent = odds(page)
    site.runtime_flows.set()
    idle(page)
    assert sent.items() <= odds(page).items() != own.items()
    page.goto("about:blank")

    site.runtime_flows.clear()
    page.goto(site.url)
    assert odds(page) == own
    assert page.get_attribute("html", "data-ready") is None
    site.runtime_flows.set()
    idle(page)
    assert odds(page) == own


def test_a_link_shows_its_sender_s_figures_as_text_before_python_has_started(open_page, site):
    attack = {"ruleset": "dancer", "attacker": {"name": "<img src=x> Zoë"}, "weapon": "Vulcan pistol"}
    site.runtime_flows.clear()
    page = open_page(pyrules.link(attack, site.url), wait=False)
    expect(page.locator("#sent h2")).to_have_text("Dancer: <img src=x> Zoë attacks a target with Vulcan pistol")
    expect(page.locator("#sent")).to_contain_text("sender's")
    expect(page.locator("[data-chance=hit]")).to_have_text("52%")
    assert odds(page)["hit"] == str(pyrules.odds(attack).chances["hit"])
    assert_accessible(page)
    site.runtime_flows.set()
    idle(page)
    expect(page.locator("#sent")).to_have_count(0)
    expect(page.locator("#answer [data-chance=hit]")).to_have_text("52%")


def test_any_missing_runtime_file_gives_an_error_with_a_retry(open_page, site, problems):
    site.headers = {"Cache-Control": "no-store"}
    page = open_page()
    needed = {path for path in site.requested if "/assets/" in path}
    needed -= {path for path in needed if any(part in path for part in ("/shell-", "/styles-", "/icon-", "/screens-"))}
    assert len(needed) >= 7
    for path in sorted(needed):
        site.missing = {path}
        page.reload()
        expect(page.locator("[data-status=failure]"), path).to_contain_text("could not start")
        expect(page.get_by_role("progressbar")).to_be_hidden()
    assert_accessible(page)

    before = odds(page)
    step(page, "attacker.agility")
    typed = page.input_value(AGILITY)
    site.missing = set()
    with page.expect_navigation():
        page.get_by_role("button", name="Retry").click()
    idle(page)
    assert page.input_value(AGILITY) == typed
    assert odds(page) != before
    problems.clear()


@pytest.mark.parametrize("pattern", ["pyodide-*.wasm", "start-*.tgz"])
def test_a_runtime_file_that_is_not_what_it_should_be_gives_an_error(
    open_page, site, dist, tmp_path, problems, pattern
):
    (tmp_path / next(dist.glob(f"assets/{pattern}")).name).write_text("<!doctype html><p>Sign in to this Wi-Fi")
    site.sites = {f"{next(iter(site.sites))}assets/": tmp_path} | site.sites
    page = open_page(wait=False)
    expect(page.get_by_role("button", name="Retry")).to_be_visible()
    page.close()
    problems.clear()


def test_the_other_screens_load_in_a_lull_but_excel_only_on_demand(page, site):
    imported = """async () => {
        const done = () => pyodide.runPython("'screens' in bundles.loaded and not unimported");
        for (let tries = 0; tries < 600 && !done(); tries++) {
            await new Promise((resolve) => setTimeout(resolve, 100));
        }
        return pyodide.runPython("' '.join(sys.modules)").split(" ");
    }"""
    assert {f"web.screens.{tab}" for tab in TABS} <= set(python_worker(page).evaluate(imported))
    assert not [path for path in site.requested if "excel-" in path]


def test_a_missing_bundle_leaves_the_calculator_working(open_page, site, problems):
    site.missing = {"screens-"}
    page = open_page()
    page.get_by_role("button", name="More").click()
    expect(page.locator("[data-status=failure]")).to_be_visible()
    before = odds(page)
    step(page, "attacker.agility")
    idle(page)
    assert odds(page) != before

    site.missing = set()
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    problems.clear()
