"""Three rounds of each game on a phone, with a reload in the middle."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import assert_accessible, assert_fits_a_small_phone, idle, seed_dice, tap

# Both sides are made too tough to fall in three rounds.
TOUGHENING = {
    "Dancer": ("Soldier", "Corsair", "max_hp", "99"),
    "Excommunicatis": ("Hunter", "Cult leader", "armour.rating", "9"),
}


def line_up(page, game):
    hero, foe, key, value = TOUGHENING[game]
    for name in (game, "Fight", "Add fighters", hero):
        tap(page, name)
    page.get_by_role("button", name="Raise How many").click()
    for name in (foe, "Done"):
        tap(page, name)
    for row in page.locator(".lineup button").all():
        row.click()
        idle(page)
        if game != "Dancer":
            page.locator("#sheet summary", has_text="Weapons and armour").click()
            page.locator("#sheet [name=armour]").select_option("Plate carrier")
            idle(page)
        page.locator("#sheet summary", has_text="More" if game == "Dancer" else "Edit armour").click()
        page.locator(f"#sheet [name='{key}']").fill(value)
        idle(page)
        tap(page, "Close")
    tap(page, "Start the fight")


def play_round(page, number):
    """Always the big button. Gives how many attacks were made."""
    attacks = 0
    while page.locator(".fight-bar h2").inner_text() == f"Round {number}":
        page.locator(".turn .primary").click()
        idle(page)
        if page.locator("#sheet[open]").count():
            if not page.locator("#sheet .apply").count():
                page.locator("#sheet").get_by_role("button", name="Roll", exact=True).click()
            while (due := page.locator("#sheet .apply .primary")).inner_text() != "Apply":
                due.click()
                idle(page)
            tap(page, "Apply")
            expect(page.locator(".latest")).to_contain_text(" attacks ")
            attacks += 1
    return attacks


@pytest.mark.parametrize("game", TOUGHENING)
def test_three_rounds_with_a_reload_in_the_middle(page, game):
    seed_dice(page)
    line_up(page, game)
    expect(page.locator(".lineup li")).to_have_count(3)
    attacks = play_round(page, 1)
    assert attacks == 3

    page.locator(".turn .primary").click()
    idle(page)
    if page.locator("#sheet[open]").count():
        assert_accessible(page)
        rolling = page.locator("#sheet").inner_text()
        page.reload()
        idle(page)
        assert page.locator("#sheet[open]").inner_text() == rolling
        tap(page, "Close")
    before = page.locator("#screen").inner_text()
    page.reload()
    idle(page)
    seed_dice(page, 2)
    assert page.locator("#screen").inner_text() == before
    assert_accessible(page)

    attacks += play_round(page, 2) + play_round(page, 3)
    tap(page, "Undo")
    expect(page.locator(".fight-bar h2")).to_have_text("Round 3")
    assert_fits_a_small_phone(page)
    tap(page, "Dismiss")
    tap(page, "Log")
    expect(page.locator(".log strong", has_text=" attacks ")).to_have_count(attacks)
