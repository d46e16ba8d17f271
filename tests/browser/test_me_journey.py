"""A player's evening on a phone, counted in taps."""

from playwright.sync_api import expect

from tests.browser.harness import assert_accessible, assert_fits_a_small_phone, idle, seed_dice, tap
from tests.web.test_me import party_link


def taps_for(page, *labels):
    """Tap these in turn, and return how many taps the page itself has seen."""
    page.evaluate("window.taps = 0; window.count ??= () => window.taps++; addEventListener('click', count, true)")
    for label in labels:
        tap(page, label)
    return page.evaluate("taps")


def arrive(open_page, game):
    page = open_page("#" + party_link(game).partition("#")[2])
    seed_dice(page)
    return page


def expect_dice(page, within="#sheet"):
    verdict = page.locator(f"{within} .roll-verdict h2")
    expect(verdict).to_be_visible()
    expect(verdict).not_to_have_text("Ready to roll")


def assert_one_tap_rolls(page, *, skill, attack):
    """One tap rolls a skill on the sheet, and one rolls the attack in the calculator."""
    assert taps_for(page, skill) == 1
    expect_dice(page)
    tap(page, "Apply")
    assert_fits_a_small_phone(page)
    assert_accessible(page)

    page.locator('#tabs [value="attack"]').click()
    idle(page)
    assert taps_for(page, attack) == 1
    expect_dice(page, "#screen")


def test_an_evening_of_dancer(open_page):
    page = arrive(open_page, "dancer")
    assert taps_for(page, "Dov", "Roll 8 dice") == 2
    expect_dice(page)
    tap(page, "Close")

    assert taps_for(page, "Lose 1 HP", "Lose 1 HP") == 2
    expect(page.get_by_role("group", name="HP")).to_contain_text("6/8")
    page.get_by_role("button", name="Roll 8 dice").click(trial=True)
    expect(page.get_by_role("button", name="Roll 8 dice")).to_be_in_viewport()

    # Nothing but the roll itself counts the round.
    taps_for(page, "Auto", "Roll 6 dice", "Close")
    expect(page.get_by_role("img", name="7 of 8 rounds of autofire left")).to_be_visible()

    assert_one_tap_rolls(page, skill="Observation", attack="Roll 8 dice")


def test_an_evening_of_excommunicatis(open_page):
    page = arrive(open_page, "excommunicatis")
    assert taps_for(page, "Dov", "Roll at +4") == 2
    expect_dice(page)
    expect(page.locator("#sheet")).to_contain_text("Reload roll")
    tap(page, "Close")

    assert taps_for(page, "Stress box 2") == 1
    expect(page.get_by_role("button", name="Stress box 2")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".trigger")).to_be_in_viewport()

    assert_one_tap_rolls(page, skill="Notice", attack="Roll Shoot")
