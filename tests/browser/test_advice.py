"""Getting advice in both games, and taking it to the calculator."""

from playwright.sync_api import expect

import pyrules
from tests.advice.helpers import figures, named, ranked
from tests.browser.harness import assert_accessible, assert_fits_a_small_phone, idle, odds, tap


def test_dancer(open_page, site):
    scenario = pyrules.read({"ruleset": "dancer", "attacker": {"ranged": 3}, "weapon": "Accelerator carbine"})
    page = open_page(pyrules.link(scenario, site.url))
    tap(page, "Advice")
    ranking = ranked(scenario)
    expect(page.locator("#advice-turn h2")).to_have_text(ranking.headline)
    expect(page.locator("#advice-prayer")).to_contain_text("Praying on a miss takes the chance")
    for section in ("How long will it take?", "Autofire or three quick shots?", "Weapons against armours"):
        tap(page, section)
    expect(page.locator("#advice-rounds svg.chart")).to_be_visible()
    with page.expect_download() as download:
        tap(page, "Export as CSV")
    assert "Vulcan cricket" in download.value.path().read_text("utf-8-sig")
    assert_accessible(page)
    assert_fits_a_small_phone(page)

    tap(page, "An aimed shot")
    expect(page.locator('[name="attack.action"][value="aimed"]')).to_be_checked()
    assert odds(page)["down"] == str(figures(named(ranking.options, "An aimed shot"))["down"])


def test_excommunicatis(open_page, site):
    scenario = pyrules.read({"ruleset": "excommunicatis", "weapon": "Sword", "target": "Nameless thug"})
    page = open_page(pyrules.link(scenario, site.url), color_scheme="dark")
    tap(page, "Advice")
    for section in ("The mix of stances", "Weapons against armours", "Compare", "Pin this attack"):
        tap(page, section)
    expect(page.locator("#advice-stances .mark")).to_have_count(3)
    expect(page.locator("#advice-mix")).to_contain_text("no stance holds you below")

    best = ranked(scenario).options[0]
    page.locator(".ranking button").first.press("Enter")
    idle(page)
    expect(page.locator('[name="attacker.stance"][value="reach"]')).to_be_checked()
    assert odds(page)["down"] == str(figures(best)["down"])

    tap(page, "Advice")
    expect(page.locator("#advice-compare")).to_contain_text("Attacker › Stance")
    assert_accessible(page)
    assert_fits_a_small_phone(page)
