"""Asking whether a fight is fair, on a phone with no network."""

import re

import pytest
from playwright.sync_api import expect

from pyrules.rulesets import TITLES
from tests.browser.harness import assert_accessible, assert_fits_a_small_phone, idle, tap, wait_for_offline_copy
from tests.simulation.line_ups import FOUR_AGAINST_SIX


def line_up_in(page, game):
    for button in (f'[data-command="app.game"][value="{game}"]', '#tabs [value="fight"]'):
        page.click(button)
        idle(page)
    page.locator('[data-command="fight.recruit"]').first.click()
    idle(page)
    for name, copies in FOUR_AGAINST_SIX[game].items():
        page.fill('[name="batch.copies"]', str(copies))
        idle(page)
        page.locator(f'[data-command="fight.add"][value$="{name}"]').first.click()
        idle(page)
    tap(page, "Done")


@pytest.mark.parametrize("game", TITLES)
def test_a_line_up_is_judged_offline(open_page, site, game):
    site.headers = {"Cache-Control": "no-store"}
    first = open_page(service_workers="allow", wait=False)
    wait_for_offline_copy(first)
    site.stop()
    page = open_page(beside=first)
    line_up_in(page, game)

    page.get_by_role("button", name="Is it fair?").click()
    expect(page.locator("#verdict")).to_contain_text(re.compile(r"% after [\d,]{3,} fights"))
    tap(page, "Stop")
    expect(page.locator("#verdict")).to_contain_text("Stopped")
    expect(page.locator("#verdict h2")).to_contain_text("The party should win")
    assert_fits_a_small_phone(page)
    assert_accessible(page)

    tap(page, "A bad fight")
    expect(page.locator("#sheet")).to_contain_text("Round 1")
    page.go_back()
    idle(page)
    page.get_by_role("button", name="Go on").click()
    expect(page.locator("#verdict")).to_contain_text("Stop")
    page.click('#tabs [value="fight"]')
    idle(page)
    expect(page.get_by_role("button", name="Start")).to_be_visible()
