"""From a spreadsheet to a shared attack, on the pruned build."""

from playwright.sync_api import expect

import pyrules
from pyrules.links import read_link
from tests.browser.harness import assert_accessible, idle, odds, tap, wait_for_offline_copy
from tests.exchange.importing import DATA, WEAPON_ROWS, workbook

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def pick_file(page, name, media_type, content):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": media_type, "buffer": content})


def open_import(page):
    tap(page, "Party")
    tap(page, "Armoury")
    tap(page, "Import")


def test_a_weapon_from_an_xlsx_attacks_and_its_link_opens_in_a_fresh_profile(open_page, site):
    page = open_page()
    open_import(page)
    pick_file(page, "coats.csv", "text/csv", "Armour;DR\nCuré’s coat;1".encode("cp1252"))
    expect(page.locator("#sheet")).to_contain_text("Curé’s coat")
    tap(page, "Cancel")
    assert not any("excel" in path for path in site.requested)

    pick_file(page, "guns.xlsx", XLSX, workbook(Guns=[["Our guns"], *WEAPON_ROWS]))
    expect(page.locator("#sheet")).to_contain_text("4 new")
    assert any("excel" in path for path in site.requested)
    assert_accessible(page)
    tap(page, "Add 4 items")
    assert_accessible(page)

    page.reload()
    idle(page)
    page.locator("#tabs").get_by_role("button", name="Attack").click()
    page.locator("#weapon-section > summary").click()
    page.locator("select[name=weapon]").select_option(label="Survey rifle")
    idle(page)
    scenario = read_link(page.url)
    assert (scenario.weapon.damage, scenario.weapon.bonus, scenario.weapon.piercing) == (4, 2, 2)
    assert odds(page)["hit"] == str(pyrules.odds(scenario).chances["hit"])

    fresh = open_page(page.url)
    assert odds(fresh) == odds(page)
    expect(fresh.locator("#weapon-section > summary")).to_contain_text("Survey rifle")


def test_a_party_comes_from_a_sheet_and_an_actor_together(open_page):
    page = open_page()
    tap(page, "Party")
    tap(page, "Import")
    for name, count in (("fvtt-Actor-pilot.json", 1), ("crew.csv", 3)):
        page.locator("input[type=file]").set_input_files(DATA / "characters" / name)
        expect(page.locator("#sheet")).to_contain_text(f"{count} new")
    assert_accessible(page)
    tap(page, "Add 3 characters")
    page.reload()
    expect(page.locator("#screen")).to_contain_text("Pilot")


def test_the_first_xlsx_imports_offline(open_page, site):
    page = open_page(service_workers="allow")
    wait_for_offline_copy(page)
    site.stop()
    page.reload()
    idle(page)
    open_import(page)
    pick_file(page, "guns.xlsx", XLSX, workbook(Guns=WEAPON_ROWS))
    expect(page.locator("#sheet")).to_contain_text("4 new")
