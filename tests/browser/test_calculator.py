"""The calculator and sharing, on the built site at phone size."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

import pyrules
from tests.browser.harness import assert_accessible, assert_fits_a_small_phone, idle, odds, step, tap


def pick(page, name, value):
    page.check(f'[name="{name}"][value="{value}"]')


def assert_odds(page, scenario):
    idle(page)
    assert odds(page).items() <= pyrules.odds(scenario).to_json()["chances"].items()


def test_both_games_forms_give_the_exact_odds(page):
    step(page, "attacker.agility")
    page.click("#weapon-section > summary")
    page.select_option('[name="weapon"]', "Thermal rifle")
    step(page, "target.hp", by=-1)
    page.select_option('[name="target.armour"]', "Heavy armour")
    step(page, "cover.penalty")
    pick(page, "attack.range", "long")
    scenario = {
        "ruleset": "dancer",
        "attacker": {"agility": 5, "ranged": 3},
        "weapon": "Thermal rifle",
        "target": {"armour": "Heavy armour", "hp": 5},
        "cover": {"penalty": 3, "dr": 1},
        "attack": {"action": "aimed", "range": "long", "spend": "crit"},
    }
    assert_odds(page, scenario)
    assert odds(page)["hit"] == "31031/46656"
    expect(page.locator('[data-chance="hit"]')).to_be_in_viewport()

    pick(page, "attack.action", "quick")
    expect(page.locator("#answer")).to_contain_text("A quick shot works only at close or short range.")

    page.get_by_role("button", name="Excommunicatis").click()
    step(page, "attacker.shoot", by=-1)
    page.select_option('[name="weapon"]', "Machine gun")
    pick(page, "attack.mode", "auto")
    page.uncheck('[name="target.stress_boxes"][value="2"]')
    page.select_option('[name="cover"]', "Brick wall")
    scenario = {
        "ruleset": "excommunicatis",
        "attacker": {"shoot": 2},
        "weapon": "Machine gun",
        "target": {"athletics": 1, "armour": {"rating": 1}, "stress_boxes": [1], "consequences": [2]},
        "cover": {"tn": 2, "armour": 2},
        "attack": {"fire": "focus"},
    }
    assert_odds(page, scenario)
    assert odds(page)["hit"] == "1711/6561"

    page.reload()
    assert_odds(page, scenario)


def test_the_qr_code_holds_the_link_and_a_name_stays_text(open_page, site):
    name = "<img src=x onerror=alert(1)>"
    link = pyrules.link(
        {"ruleset": "dancer", "attacker": {"name": name}, "weapon": {"name": name, "damage": 2}}, site.url
    )
    page = open_page(link, color_scheme="dark", device_scale_factor=2)
    expect(page.locator("#attacker-section > summary")).to_contain_text(name)
    page.get_by_role("button", name="Share").click()
    picture = Image.open(io.BytesIO(page.locator(".qr").screenshot()))
    assert [code.text for code in zxingcpp.read_barcodes(picture)] == [link] == [page.url]
    assert page.locator("img").count() == 0
    page.go_back()
    expect(page.locator("#sheet")).to_be_hidden()


def test_a_link_and_an_option_from_advice_are_visitors(page, site):
    banner, agility = page.locator(".visitor"), page.locator('[name="attacker.agility"]')
    step(page, "attacker.agility")
    idle(page)
    own = odds(page)
    page.goto(pyrules.link({"ruleset": "dancer", "attacker": {"agility": 1}}, site.url))
    expect(banner).to_contain_text("a shared attack")
    step(page, "attacker.agility")
    idle(page)
    page.reload()
    idle(page)
    expect(agility).to_have_value("2")
    assert_fits_a_small_phone(page)
    assert_accessible(page)
    tap(page, "Back to mine")
    assert odds(page) == own

    tap(page, "Advice")
    page.locator('[data-command="advice.apply"]').nth(1).click()
    expect(banner).to_contain_text("Advice")
    page.go_back()
    expect(page.locator("html")).to_have_attribute("data-screen", "advice")
    tap(page, "Attack", exact=True)
    assert odds(page) == own
