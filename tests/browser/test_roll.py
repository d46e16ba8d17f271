"""Real rolls, played through on a phone."""

from playwright.sync_api import expect

import pyrules
from tests.browser.harness import PHONE, SMALL_PHONE, assert_accessible, assert_fits_a_small_phone, idle

MELEE = {
    "ruleset": "dancer",
    "attacker": {"name": "Sabah", "strength": 4, "melee": 2, "prayer_bonus": 1},
    "weapon": "Dura sword",
    "target": {"name": "Corsair", "melee": 2, "armour": "Light armour"},
    "target_weapon": "Knife",
    "attack": {"defence": "parry"},
}
BURST = {
    "ruleset": "excommunicatis",
    "attacker": {"name": "Vex", "shoot": 3},
    "weapon": {"name": "Carbine", "damage": 1, "modes": ["burst", "auto"], "extra": {"type": "fire", "rating": 1}},
    "target": {"name": "Ghoul", "athletics": 1, "armour": {"rating": 2}, "weak": ["fire"]},
    "attack": {"fire": "focus"},
}


def open_roll(open_page, site, scenario, **options):
    page = open_page(pyrules.link(pyrules.read(scenario), site.url), reduced_motion="reduce", **options)
    tap(page.locator("#tabs"), "Roll")
    return page


def tap(within, name):
    within.get_by_role("button", name=name, exact=True).tap()
    idle(within.page)


def part(page, name):
    return page.get_by_role("region", name=name)


def assert_fits_a_phone(page):
    assert_accessible(page)
    assert_fits_a_small_phone(page)
    page.set_viewport_size(SMALL_PHONE)
    assert page.locator(".roll-bar").bounding_box()["height"] < 70
    page.set_viewport_size(PHONE["viewport"])


def test_a_dancer_melee_with_prayer_counterattack_and_critical_injury(open_page, site):
    page = open_roll(open_page, site, MELEE, permissions=["clipboard-read", "clipboard-write"])
    verdict, sabah = page.locator(".roll-verdict"), part(page, "Sabah: dice")
    assert_fits_a_phone(page)
    tap(sabah, "2")
    tap(part(page, "Corsair: dice"), "2")
    expect(verdict).to_contain_text("Hit, no damage")

    tap(sabah, "Pray 67% to gain a success")
    expect(sabah.locator(".kept .die")).to_have_count(2)
    tap(sabah, "3")
    expect(sabah.get_by_role("button", name="Pray")).to_have_count(0)
    expect(verdict.locator("h2")).to_have_text("3 damage")

    tap(part(page, "Corsair: spends"), "More: Counterattack")
    expect(verdict).to_contain_text("2 damage back")
    tap(part(page, "Sabah: spends"), "More: Critical injury")
    tap(part(page, "Sabah: spends"), "More: Injury reroll")
    expect(verdict.locator("h2")).to_have_text("2 damage")
    assert_fits_a_phone(page)

    injury = part(page, "Corsair: critical injury")
    tap(injury, "65")
    tap(injury, "Roll the injury")
    tap(page.locator(".roll-bar"), "Undo")
    tap(injury, "32")
    expect(injury.locator(".wound")).to_be_in_viewport(ratio=1)
    page.reload()
    idle(page)
    expect(injury).to_contain_text("Unconscious until healed")
    assert_fits_a_phone(page)
    tap(injury, "32 Broken arm")

    page.get_by_role("button", name="Copy for chat").tap()
    expect(page.locator("#status")).to_contain_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert copied[0].startswith("Sabah → Corsair · Dura sword, normal: 2 damage, Broken arm")
    assert "• 2 damage = weapon 2 + further successes 2 − reduction 1 − parried 1" in copied
    assert "• The target's injury is 32, picked from 65, 32: Broken arm" in copied

    tap(page.locator(".roll"), "− parried 1")
    expect(page.locator("#sheet-title")).to_contain_text("Parry")


def test_an_excommunicatis_focused_burst_through_to_absorbing_the_stress(open_page, site):
    page = open_roll(open_page, site, BURST, color_scheme="dark")
    verdict, vex, bar = page.locator(".roll-verdict"), part(page, "Vex: dice"), page.locator(".roll-bar")
    bar.get_by_role("button", name="Roll", exact=True).press("Enter")
    expect(bar.get_by_role("button", name="Roll again")).to_be_focused()
    expect(page.locator(".thrown .die")).to_have_count(12)
    tap(bar, "Clear")

    tap(vex, "Turn die 1: not set")
    tap(part(page, "Ghoul: dice"), "+1")
    expect(verdict.locator("h2")).to_have_text("4 stress")
    tap(vex, "Invoke: +2")
    tap(page.locator(".roll"), "Trade one shift for a boost")
    expect(verdict.locator("h2")).to_have_text("5 stress")

    ways = page.get_by_role("group", name="Way to absorb it")
    expect(ways.get_by_role("button", pressed=True)).to_have_text("Stress box 1 + moderate consequence (4)")
    tap(ways, "Severe consequence (6)")
    tap(part(page, "Reload roll: dice"), "+1")
    expect(verdict).to_contain_text("Must reload")
    for step in (
        "3 normal damage = shifts 4 − traded for a boost 1 + focus fire 1 + weapon 1 − armour 2",
        "Weakness to fire doubles that to 2",
        "takes 5 stress with severe consequence (6)",
        "against 5 = weapon 4 + focus fire 2 − burst 1",
    ):
        expect(page.locator(".roll").get_by_role("listitem").filter(has_text=step)).to_have_count(1)
    assert_fits_a_phone(page)

    page.evaluate("document.documentElement.style.fontSize = '200%'; scrollTo(0, 1200)")
    expect(verdict).not_to_be_in_viewport()
    assert bar.bounding_box()["height"] < 70
