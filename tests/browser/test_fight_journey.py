"""A boarding party and a monster's cult, each fought to the end on a phone; and a whole fight by keyboard."""

import pytest
from playwright.sync_api import expect

from pyrules.rulesets import TITLES
from tests.browser.harness import (
    DESKTOP,
    assert_accessible,
    assert_fits_a_small_phone,
    double_tap,
    idle,
    seed_dice,
    tap,
)

LINE_UPS = {
    "Dancer": {"Soldier": 3, "Duellist": 1, "Riot guard": 1, "Corsair": 5},
    "Excommunicatis": {"Hunter": 2, "Templar": 2, "Walking corpse": 1, "Cult leader": 1, "Thug": 8},
}
GRENADIERS = {"Dancer": "Soldier 1", "Excommunicatis": "Hunter 1"}
MOST_TAPS = 400
#: test_everyone.py runs axe on these.
SHEETS_ON_THE_TOUR = ("Harm", "Log", "Other action")
#: Those that the masthead, the dock and the tabs leave in view, without scrolling.
IN_VIEW = """(found) => found.filter((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return each.contains(document.elementFromPoint(x + width / 2, y + height - 6));
}).length"""
#: Brings into view the main button of the open sheet, or else the one that moves the most fighters.
#: A fight takes hundreds of taps, and this does in one call what costs Playwright a dozen.
NEXT_BUTTON = """() => {
    const inSheet = document.querySelector("#sheet[open]");
    const choices = inSheet ? ["#roll-go"] : ['.turn [value="together"]', "#fight-main", "#fight-next"];
    const button = choices.map((selector) => document.querySelector(selector)).find(Boolean);
    for (const block of ["nearest", "center"]) {
        button.scrollIntoView({ block });
        const box = button.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
        const isUsable = !button.disabled && button.contains(document.elementFromPoint(x, y));
        if (isUsable) return { label: button.innerText, command: button.dataset.command, x, y };
    }
    throw new Error(`${button.innerText} is disabled or covered`);
}"""


def line_up(page, game, fighters):
    for name in (game, "Fight", "Add fighters"):
        tap(page, name)
    for name, copies in fighters.items():
        page.fill('[name="batch.copies"]', str(copies))
        idle(page)
        tap(page, name)
    tap(page, "Done")


def click(control):
    control.first.click()
    idle(control.page)


def hand_out_a_grenade(page, name):
    click(page.locator(".lineup button", has_text=name))
    page.locator("#sheet summary", has_text="Weapons and armour").click()
    page.select_option('#sheet [name="add-weapon"]', "Grenade")
    idle(page)
    tap(page, "Close")


def throw_it(page, name):
    while page.locator(".turn h2").inner_text() != f"{name}'s turn":
        click(page.locator(".dock [data-command='fight.next']"))
    page.click("[id^=fight-options] > summary")
    page.locator(".turn").get_by_label("Grenade").check()
    idle(page)
    page.click("[id^=fight-spread] > summary")
    tap(page, "All enemies")
    while not page.locator("#sheet[open]").count():
        click(page.locator("#fight-main"))
    assert_usable(page)
    tap(page, "Roll all")
    rolled = page.locator("#sheet").inner_text()
    page.reload()
    idle(page)
    assert page.locator("#sheet[open]").inner_text() == rolled
    seed_dice(page, 3)
    tap(page, "Apply all")
    expect(page.locator(".latest")).to_contain_text(" targets")


def assert_usable(page):
    assert_accessible(page)
    assert_fits_a_small_phone(page)


def play_to_the_end(page, check_at=()):
    """Tap the main button until the fight has ended, and return the kinds of button that were tapped.

    The screen must be usable when each kind in `check_at` first comes up.
    """
    tapped = set()
    for _ in range(MOST_TAPS):
        button = page.evaluate(NEXT_BUTTON)
        kind = "reply" if button["command"] == "host.reply" else button["label"]
        if kind in check_at and kind not in tapped:
            assert_usable(page)
            button = page.evaluate(NEXT_BUTTON)  # The check resizes the page, which may scroll it.
        tapped.add(kind)
        page.mouse.click(button["x"], button["y"])
        idle(page)
        if kind == "End the fight":
            return tapped
    raise AssertionError("The fight never ends")


@pytest.mark.parametrize("game", LINE_UPS)
def test_a_real_fight_is_played_to_its_end_on_a_phone(open_page, game):
    page = open_page(reduced_motion="reduce")
    seed_dice(page)
    line_up(page, game, LINE_UPS[game])
    hand_out_a_grenade(page, GRENADIERS[game])
    tap(page, "Start the fight")
    throw_it(page, GRENADIERS[game])
    tapped = play_to_the_end(page, check_at=("reply", "Roll all", "Apply"))
    expect(page.locator(".fight-bar h2")).to_contain_text("Line-up")
    expect(page.locator(".lineup li")).to_have_count(4)
    assert {"Roll all", "Apply all", "Apply"} <= tapped


@pytest.mark.parametrize("game", LINE_UPS)
def test_ten_fighters_and_a_turns_buttons_need_no_scrolling_and_each_sheet_is_usable(open_page, game):
    page = open_page(reduced_motion="reduce")
    hero, *_, foe = LINE_UPS[game]
    line_up(page, game, {hero: 4, foe: 6})
    assert_usable(page)
    tap(page, "Start the fight")
    assert page.evaluate("scrollY") == 0
    for selector in (".board button", "#fight-main", ".keypad button", ".dock button"):
        assert page.locator(selector).evaluate_all(IN_VIEW) == page.locator(selector).count() > 0, selector
    assert_usable(page)
    for _ in range(3):
        click(page.locator(".dock [data-command='fight.next']"))
    for name, acting in (("Undo", 0), ("Redo", 3)):
        double_tap(page.locator(".fight-bar").get_by_role("button", name=name), times=3)
        expect(page.locator(".board button").nth(acting)).to_contain_text("Now")
    last_move = {"Dancer": "Take cover", "Excommunicatis": "Create an advantage"}[game]
    for names in (["Harm"], ["Log"], ["Fight menu"], [", now"], ["Other action", last_move], ["Other real dice", "0"]):
        for name in names:
            tap(page, name, exact=name == "0")
            if name not in SHEETS_ON_THE_TOUR:
                assert_accessible(page)
        assert_fits_a_small_phone(page)
        while page.locator("#sheet[open]").count():
            tap(page, "Close")


@pytest.mark.parametrize("game", TITLES.values())
def test_a_whole_fight_is_played_by_keyboard(open_page, game):
    page = open_page(**DESKTOP, reduced_motion="reduce")
    seed_dice(page)
    tabs = 0

    def press_on(control):
        nonlocal tabs
        for _ in range(100):
            if control.evaluate_all("([each]) => each === document.activeElement"):
                page.keyboard.press("Enter")
                return idle(page)
            page.keyboard.press("Tab")
            tabs += 1
        raise AssertionError(f"Tab never reaches {control}")

    for name in (game, "Fight", "Start an example fight", " 3, "):
        press_on(page.get_by_role("button", name=name).first)
    tabs = 0
    button = page.locator("#sheet[open] #roll-go, body:not(:has(#sheet[open])) #fight-main")
    for _ in range(MOST_TAPS):
        label = button.inner_text()
        press_on(button)
        if label == "End the fight":
            break
    expect(page.locator(".fight-bar h2")).to_contain_text("Line-up")
    assert tabs < 20, "the focus should stay on the main button"
