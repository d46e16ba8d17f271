"""An evening on a phone: an imported party plays two prepared encounters, and has the same wounds everywhere."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import idle, seed_dice, tap
from tests.browser.test_fight_journey import assert_usable, click, play_to_the_end

TABLES = {
    "Dancer": "Name,Side,Player,Strength,Agility,Ranged,Armour,Weapons\n"
    "Ada,party,yes,5,5,5,Heavy armour,Vulcan carbine\nBo,party,yes,5,5,5,Heavy armour,Vulcan carbine\n"
    "Rat,enemy,no,1,1,0,,",
    "Excommunicatis": "Name,Side,Player,Shoot,Fight,Athletics,Armour,Weapons\n"
    "Ada,party,yes,6,6,6,Plate carrier,Assault rifle\nBo,party,yes,6,6,6,Plate carrier,Assault rifle\n"
    "Rat,enemy,no,0,0,0,,",
}
RESTS = {"Dancer": "Let time pass", "Excommunicatis": "Start an evening of play"}


def fill(page, name, value):
    page.locator(f'#sheet [name="{name}"]').fill(value)
    idle(page)


def prepare(page, name, check=lambda page: None):
    tap(page, "New encounter")
    fill(page, "name", name)
    for button in ("Add foes", "Rat", "Rat"):
        tap(page, button)
    for _sheet in ("the foes to add", "the encounter"):
        check(page)
        tap(page, "Done")


def start(page, name):
    tap(page, "Fight", exact=True)
    for button in ("Encounters", name):
        tap(page, button)
    tap(page, "Start", exact=True)
    assert sorted(page.locator(".lineup strong").all_inner_texts()) == ["Ada", "Bo", "Rat 1", "Rat 2"]
    tap(page, "Start the fight")


def harm_ada(page):
    tap(page, "Harm", exact=True)
    page.locator("#sheet").get_by_label("Ada").check()
    idle(page)
    fill(page, "move.amount", "8")
    click(page.locator("#roll-go"))


def wounds(page, game, side=""):
    """Ada's hit points, or the consequences that she has taken, as the open sheet or the calculator's side has them."""
    if game == "Dancer":
        return page.input_value(f'[name="{side}hp"]')
    shown = f'[name="{side}consequences"]:not(:checked)' if side else '[name="taken"]:checked'
    # The calculator also offers a second mild consequence, which she does not have.
    values = page.locator(shown).evaluate_all("(boxes) => boxes.map((box) => box.value)")
    return sorted(values[:-1] if side else values)


def on_her_sheet(page, game):
    tap(page, "Party", exact=True)
    tap(page, "Ada")
    tap(page, "Edit")
    found = wounds(page, game)
    tap(page, "Done")
    tap(page, "Party", exact=True)
    return found


def test_a_sheet_is_as_it_was_left_when_a_weapon_s_closes(open_page):
    page = open_page(reduced_motion="reduce")
    for button in ("Party", "Soldier"):
        tap(page, button)
    page.locator("#sheet summary", has_text="Weapons and armour").click()
    weapon = page.locator("#sheet").get_by_role("button", name="Vulcan carbine")
    weapon.evaluate("(row) => row.scrollIntoView({ block: 'center' })")
    box = weapon.bounding_box()
    for leave in (lambda: tap(page, "Done"), page.go_back):
        click(weapon)
        expect(page.locator("#sheet-title")).to_have_text("Vulcan carbine")
        leave()
        expect(weapon).to_be_visible()
        assert weapon.bounding_box()["y"] == pytest.approx(box["y"], abs=1)


@pytest.mark.parametrize("game", TABLES)
def test_two_encounters_with_a_rest_and_a_reload_between_them(open_page, game):
    page = open_page(reduced_motion="reduce")
    seed_dice(page)
    tap(page, game)
    tap(page, "Party", exact=True)
    tap(page, "Import")
    page.fill("#exchange-table", TABLES[game])
    for name in ("Preview", "Add 3 characters"):
        tap(page, name)
    tap(page, "Fight", exact=True)
    tap(page, "Encounters")
    prepare(page, "Cellar")
    prepare(page, "Roof", check=assert_usable)

    start(page, "Cellar")
    harm_ada(page)
    play_to_the_end(page)
    after_the_fight = on_her_sheet(page, game)
    assert after_the_fight
    assert_usable(page)
    tap(page, RESTS[game])
    if game == "Dancer":
        fill(page, "move.hours", "2")
        click(page.locator("#roll-go"))
    rested = str(int(after_the_fight) + 2) if game == "Dancer" else after_the_fight

    page.reload()
    idle(page)
    seed_dice(page, 2)
    assert on_her_sheet(page, game) == rested
    tap(page, "Attack", exact=True)
    page.click("#target-section > summary")
    page.select_option('[name="target"]', label="Ada")
    idle(page)
    assert wounds(page, game, "target.") == rested
    start(page, "Roof")
    click(page.locator(".lineup button", has_text="Ada"))
    assert wounds(page, game) == rested
    tap(page, "Close")
    play_to_the_end(page)

    tap(page, "Encounters")
    assert page.locator('[data-command="encounters.read"] strong').all_inner_texts() == ["Roof", "Cellar"]
    click(page.locator('[data-command="encounters.read"]'))
    assert "Ada attacks Rat" in page.locator("#sheet").inner_text()
    assert_usable(page)
