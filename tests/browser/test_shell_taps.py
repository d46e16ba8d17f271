"""A double tap does one thing, with real touches on the real screens."""

from playwright.sync_api import expect

import pyrules
from tests.browser.harness import double_tap, idle, seed_dice, tap

INJURING = {"ruleset": "dancer", "attacker": {"name": "Sabah", "agility": 5, "ranged": 4}, "weapon": "Vulcan carbine"}
COUNT_CLICKS = """window.clicks = [];
    document.addEventListener("click", ({ target }) => clicks.push(target.closest("button")?.textContent.trim()))"""


def button(within, name):
    return within.get_by_role("button", name=name, exact=True).first


def assert_does_one_thing(control):
    control.page.evaluate("clicks.length = 0")
    label = control.evaluate("(control) => control.closest('button')?.textContent.trim()")
    double_tap(control)
    assert control.page.evaluate("clicks") == [label]


def test_a_roll_keeps_its_dice_and_counters_and_dice_take_every_tap(open_page, site):
    page = open_page(pyrules.link(pyrules.read(INJURING), site.url), script=COUNT_CLICKS)
    seed_dice(page)
    assert_does_one_thing(page.locator("#attacker-section > summary"))
    double_tap(page.locator('.stepper:has([name="attacker.agility"]) [data-step="-1"]'), times=3)
    expect(page.locator('[name="attacker.agility"]')).to_have_value("2")

    assert_does_one_thing(button(page.locator("#tabs"), "Roll"))
    assert_does_one_thing(button(page.get_by_role("region", name="Sabah: dice"), "5"))
    tap(page, "More: Critical injury")
    double_tap(button(page, "More: Injury reroll"))
    expect(button(page, "Roll the injury 3 times")).to_be_visible()
    assert_does_one_thing(button(page, "35"))
    expect(page.get_by_role("group", name="Result kept").get_by_role("button")).to_have_count(1)
    assert_does_one_thing(page.locator(".roll-bar").get_by_role("button", name="Roll the injury"))
    expect(page.get_by_role("group", name="Result kept").get_by_role("button").first).to_contain_text("35")

    tap(page, "Excommunicatis")
    page.locator("#tabs [value=roll]").click()
    idle(page)
    page.evaluate("clicks.length = 0")
    double_tap(page.get_by_role("button", name="Turn die 1").first, times=3)
    assert len(page.evaluate("clicks")) == 3


def test_a_fight_moves_on_by_one_step(open_page):
    page = open_page(script=COUNT_CLICKS)
    seed_dice(page)
    for name in ("Fight", "Start an example fight"):
        tap(page, name)
    assert_does_one_thing(page.locator(".turn .primary"))
    expect(page.locator("#sheet")).to_be_visible()
    while not button(page, "Apply").count():
        assert_does_one_thing(page.locator("#sheet .primary").last)
    assert_does_one_thing(button(page, "Apply"))
    expect(page.locator("html")).to_have_attribute("data-screen", "fight")
    assert_does_one_thing(button(page, "Next turn"))
    expect(page.locator("#sheet")).to_be_hidden()

    # This sheet's backdrop comes up under the finger, and under the mouse.
    assert_does_one_thing(button(page, "Share"))
    tap(page, "Close")
    button(page, "Share").dblclick(delay=50)
    idle(page)
    expect(page.locator("#sheet")).to_be_visible()
