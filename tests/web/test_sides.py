"""Saved characters in the calculator."""

import attrs
import pytest

import pyrules
from pyrules.core.records import read_record
from pyrules.records.kinds import CHARACTER
from pyrules.rulesets import ruleset
from tests.web.driver import BASE, Driver

SHEETS = {
    "dancer": {
        "agility": 5,
        "ranged": 2,
        "hp": 4,
        "weapons": ["Knife", {"name": "Old Faithful", "damage": 3, "held": True}],
    },
    "excommunicatis": {"shoot": 4, "weapons": ["Knife", {"name": "Old Faithful", "damage": 3, "held": True}]},
}
SKILLS = {"dancer": "ranged", "excommunicatis": "shoot"}


def saved(page):
    return page.app.session.store.of(CHARACTER, page.app.session.game)


def table_with(game="dancer", **changes):
    page = Driver()
    page.command("app.game", game)
    sheet = {"name": "Ada", "side": "party", "player": True, **SHEETS[game], **changes}
    key = saved(page).add(read_record(ruleset(game).characters().Character, sheet))
    page.command("app.show", "attack")
    return page, key


def edit_sheet(page, key, **changes):
    saved(page).put(key, attrs.evolve(saved(page).get(key), **changes))
    page.command("app.show", "attack")


def options(page, name):
    return ["".join(option.itertext()) for option in page.page.find(f".//select[@name='{name}']").iter("option")]


def attack(page):
    return pyrules.write(page.app.session.scenario)


def test_a_newcomer_is_offered_no_character():
    assert Driver().page.find(".//select[@name='attacker']") is None


@pytest.mark.parametrize("game", SHEETS)
def test_picking_her_brings_her_figures_and_her_weapons_first(game):
    page, key = table_with(game)
    page.set("attacker", f"character:{key}")
    assert page.value(f"attacker.{SKILLS[game]}") == str(SHEETS[game][SKILLS[game]])
    assert attack(page)["weapon"] == {"name": "Old Faithful", "damage": 3}
    assert options(page, "weapon")[:2] == ["Old Faithful", "Knife"]
    assert page.value("attacker") == f"character:{key}"
    page.set("weapon", "carried:attacker:1")
    assert attack(page)["weapon"]["name"] == "Knife"


def test_the_weapon_that_came_with_her_is_named_and_undo_takes_back_both():
    page, key = table_with()
    before = attack(page)
    page.set("attacker", f"character:{key}")
    assert "Old Faithful" in page.notice
    page.tap("Undo")
    assert attack(page) == before


def test_her_wounds_count_and_the_moment_s_keys_stay():
    page, key = table_with()
    page.set("target.unaware", True)
    page.set("target", f"character:{key}")
    assert (attack(page)["target"]["hp"], attack(page)["target"]["unaware"]) == (4, True)
    assert page.value("target") == f"character:{key}"


def test_a_creature_keeps_none_of_her_stunts():
    page, key = table_with("excommunicatis", stunts=[{"name": "Tough", "armour": 2}])
    page.set("target", f"character:{key}")
    page.set("target", "Wraith")
    assert "talents" not in attack(page)["target"]


def test_trying_a_change_leaves_her_sheet_and_outlasts_an_edit_to_it():
    page, key = table_with()
    page.set("attacker", f"character:{key}")
    page.set("attacker.ranged", 5)
    assert saved(page).get(key).ranged == 2
    assert "Ada (changed)" in options(page, "attacker")
    knife, gun = saved(page).get(key).weapons
    edit_sheet(page, key, name="Ada Vane", hp=1, weapons=(knife, attrs.evolve(gun, damage=4)))
    assert attack(page)["attacker"] == {"name": "Ada Vane", "agility": 5, "ranged": 5, "hp": 1}
    assert attack(page)["weapon"]["damage"] == 4


def test_the_phone_remembers_her_and_follows_what_another_tab_did():
    page, key = table_with()
    page.set("attacker", f"character:{key}")
    other = Driver(disk=page.disk)
    assert other.value("attacker") == f"character:{key}"
    edit_sheet(other, key, agility=2)
    page.catch_up()
    assert page.value("attacker.agility") == Driver(disk=page.disk).value("attacker.agility") == "2"


def test_deleting_her_leaves_the_attack():
    page, key = table_with()
    page.set("attacker", f"character:{key}")
    before = attack(page)
    saved(page).put(key, None)
    page.command("app.show", "attack")
    assert attack(page.reloaded()) == before


@pytest.mark.parametrize("is_swapped", [False, True])
def test_each_side_follows_its_own_pick_among_namesakes(is_swapped):
    page, first = table_with()
    second = saved(page).add(saved(page).get(first))
    page.set("attacker", f"character:{first}")
    page.set("target", f"character:{second}")
    if is_swapped:
        page.command("attack.swap")
    page.reload()
    edit_sheet(page, first, ranged=5)
    assert [page.value(f"{side}.ranged") for side in ("attacker", "target")] == (
        ["2", "5"] if is_swapped else ["5", "2"]
    )


def test_someone_with_no_name_is_not_taken_for_a_side_with_none():
    page, key = table_with(name="")
    page.set("target", f"character:{key}")
    before = attack(page)["attacker"]
    assert "Unnamed" in options(page, "target")
    edit_sheet(page, key, name="Ogre", ranged=1)
    assert (attack(page)["attacker"], attack(page)["target"]["name"]) == (before, "Ogre")


@pytest.mark.parametrize(
    ("game", "left_behind"),
    [("excommunicatis", {"modifier": 2}), ("excommunicatis", {"suppressed": True}), ("dancer", {"unaware": True})],
)
def test_nothing_of_one_character_stays_with_the_next(game, left_behind):
    page, ada = table_with(game, **left_behind)
    bo = saved(page).add(ruleset(game).characters().Character(name="Bo"))
    page.set("target", f"character:{ada}")
    assert left_behind.items() <= attack(page)["target"].items()
    page.set("target", f"character:{bo}")
    assert attack(page)["target"] == {"name": "Bo"}


@pytest.mark.parametrize(
    "scenario",
    [
        {"ruleset": "dancer", "weapon": "Vulcan carbine", "attack": {"action": "autofire", "spend": "stress"}},
        {"ruleset": "dancer", "weapon": "Axe", "attacker": {"unaware": True}, "attack": {"defence": "parry"}},
        {"ruleset": "excommunicatis", "weapon": "Machine gun", "target_weapon": "Revolver", "attack": {"mode": "auto"}},
    ],
)
def test_swapping_sides_leaves_an_attack_that_can_be_made_and_undo_takes_it_back(scenario):
    page = Driver(pyrules.link(scenario, BASE))
    page.command("attack.swap")
    assert page.odds
    assert "The attack is changed" in page.notice
    page.tap("Undo")
    assert page.app.session.scenario == pyrules.read(scenario)
