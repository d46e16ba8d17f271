"""A plain start."""

import pytest

import pyrules
from tests.web.driver import Driver
from tests.web.test_sides import attack, table_with

#: A list takes one tap to open and one to pick from.
TAPS_FOR_A_LIST = 2


def test_seven_dice_and_a_pistol_against_heavy_armour_take_five_taps():
    page = Driver()
    page.tap("Quick setup")
    page.set("weapon", "Vulcan pistol")
    page.set("total", 7)
    page.set("target.armour", "Heavy armour")
    assert page.taps + TAPS_FOR_A_LIST + 2 == 5
    same = {
        "ruleset": "dancer",
        "attacker": {"agility": 6},
        "weapon": "Vulcan pistol",
        "target": {"armour": "Heavy armour"},
    }
    assert page.odds.items() <= pyrules.odds(same).to_json()["chances"].items()
    assert (page.odds["hit"], page.notice) == ("201811/279936", "")
    page.tap("Done")
    assert "7 dice" in page.text


def test_excommunicatis_asks_for_the_skill():
    page = Driver()
    page.tap("Excommunicatis")
    page.tap("Quick setup")
    page.set("total", 4)
    assert attack(page)["attacker"] == {"shoot": 4}
    assert "attack" not in attack(page)


def test_the_attack_before_is_not_lost_even_by_starting_twice():
    page = Driver()
    page.set("attacker.agility", 6)
    before = attack(page)
    for label in ("Quick setup", "Done", "Quick setup", "Done", "More", "Restore your previous attack"):
        page.tap(label)
    assert attack(page) == before


def test_a_pick_that_replaces_the_user_s_own_figures_says_so_and_can_be_undone():
    page = Driver()
    page.tap("Quick setup")
    page.tap("Done")
    page.set("weapon.damage", 9)
    page.tap("Quick setup")
    page.set("weapon", "Vulcan pistol")
    assert "replaces what you had set" in page.notice
    page.tap("Undo")
    assert attack(page)["weapon"]["damage"] == 9


def test_a_character_who_was_picked_stays():
    page, key = table_with()
    page.set("attacker", f"character:{key}")
    page.tap("Quick setup")
    assert set(attack(page)) == {"format", "ruleset", "attacker", "weapon"}
    assert attack(page)["attacker"]["name"] == "Ada"


@pytest.mark.parametrize("is_picked_first", [False, True])
def test_a_weapon_with_no_published_damage_asks_for_it_before_any_odds(is_picked_first):
    page = Driver()
    if is_picked_first:
        page.set("weapon", "Al Sharaf blade")
    page.tap("Quick setup")
    if not is_picked_first:
        page.set("weapon", "Al Sharaf blade")
    assert (page.odds, "Your dice" in page.text) == ({}, False)
    page.set("weapon.damage", 3)
    assert "Crit rating" in page.text
    page.set("total", 5)
    page.set("total", 7)
    same = {"ruleset": "dancer", "attacker": {"strength": 7}, "weapon": {"kind": "melee", "damage": 3, "piercing": 2}}
    assert page.odds["down"] == str(pyrules.odds(same).chances["down"])
    assert (attack(page)["weapon"]["name"], page.value("weapon.damage")) == ("Al Sharaf blade", "3")
