"""Everyone can use every screen: axe in both themes, small and enlarged screens, and the keyboard."""

import re

import pytest
from playwright.sync_api import expect

from pyrules.rulesets import TITLES
from tests.browser.harness import (
    DESKTOP,
    OVERFLOW,
    SMALL_PHONE,
    TOO_SMALL,
    assert_accessible,
    idle,
    odds,
    seed_dice,
    tap,
)

# The buttons that lead from each stop of the tour to the next, as patterns for the start of their names.
TOUR = [
    [],
    ["Share"],
    ["Close", "Search: Weapon"],
    ["Close", "Add to"],
    ["Start from blank"],
    ["Done", "Help"],
    ["Close", "Advice"],
    ["The attack", "Roll$"],
    ["Roll$"],
    ["Fight"],
    ["Encounters"],
    ["New encounter"],
    ["Close", "This fight", "Start an example fight"],
    ["Other action"],
    ["Close", "Harm"],
    ["Close", "Log"],
    ["Close", "More"],
    ["House rules"],
    ["Rulebook"],
    ["Party"],
    ["New character"],
    ["Close", "Armoury"],
    ["Import"],
    ["Close", "More", "Your data"],
    ["Attack", "Quick setup"],
    ["Close"],
]


def assert_usable(page):
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert page.evaluate(TOO_SMALL) == []
    page.emulate_media(color_scheme="light")
    assert_accessible(page)
    # A theme changes only colours.
    page.emulate_media(color_scheme="dark")
    assert_accessible(page, only=["color-contrast", "link-in-text-block"])
    for text_size in ("200%", "100%"):
        page.evaluate("(size) => (document.documentElement.style.fontSize = size)", text_size)
        assert page.evaluate(OVERFLOW) == 0, f"scrolls sideways with text at {text_size}"


@pytest.mark.parametrize("game", TITLES.values())
def test_every_screen_at_320_px_in_both_themes(open_page, game):
    page = open_page(viewport=SMALL_PHONE, reduced_motion="reduce")
    seed_dice(page)
    tap(page, game)
    for buttons in TOUR:
        for name in buttons:
            tap(page, re.compile(f"^{name}"))
        assert page.evaluate("document.getAnimations().length") == 0, f"moves after {buttons}"
        assert_usable(page)

    page.locator("#tabs").get_by_role("button", name="Attack").click()
    page.select_option('[name="cover"]', "Complete cover")
    expect(page.locator("#answer")).to_contain_text("Not possible")
    assert_usable(page)
    page.fill('[name="weapon.damage"]', "lots")
    expect(page.locator("#answer")).to_contain_text("must be a whole number")
    assert_usable(page)


@pytest.mark.parametrize("style", ["color: #aaa", "background: #333", "opacity: 0.2"])
def test_faint_text_is_found_beside_and_after_text_that_passes(browser, style):
    with browser.new_page() as page:
        page.set_content("<div><p>Plain</p></div>" * 2)
        assert_accessible(page, only=["color-contrast"])
        page.locator("div").last.evaluate("(box, style) => (box.style = style)", style)
        with pytest.raises(AssertionError, match="color-contrast"):
            assert_accessible(page, only=["color-contrast"])


def test_the_keyboard_alone_changes_the_odds(open_page):
    page = open_page(**DESKTOP)

    def press_on(selector, key="Enter"):
        for _ in range(80):
            if page.locator(selector).and_(page.locator(":focus")).count():
                page.keyboard.press(key)
                return idle(page)
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    press_on("#attacker-section > summary")
    press_on('[name="attacker.agility"]', "ArrowDown")
    press_on('[name="attack.action"]', "ArrowLeft")
    assert odds(page)["hit"] == "4651/7776"
    expect(page.locator("#announcer")).to_contain_text("Hit 60%")
