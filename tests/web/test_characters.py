"""The Characters page, and a character's sheet."""

import pytest

from pyrules.records.store import unwrap, wrap
from pyrules.rulesets import TITLES
from tests.web.driver import Driver


def new_sheet(game="dancer"):
    tab = Driver(place="characters")
    tab.command("app.game", game)
    tab.tap("New character")
    tab.set("name", "Ada")
    return tab


def stored(tab):
    (text,) = (text for key, text in tab.disk.items() if key.startswith("character/"))
    return unwrap(text)


@pytest.mark.parametrize("game", TITLES)
def test_a_new_character_on_the_enemy_side_is_no_player(game):
    tab = new_sheet(game)
    tab.set("side", "enemy")
    assert (tab.value("player"), tab.notice) == (False, "Changed to match: Player character: yes → no.")
    tab.tap("Done")
    assert "Ada Enemy" in tab.text


@pytest.mark.parametrize("game", TITLES)
def test_adding_to_the_fight_says_so_and_leads_there(game):
    tab = new_sheet(game)
    tab.tap("Add to the fight")
    assert (tab.notice, tab.regions["sheet"]) == ("Ada joins the fight.", "")
    tab.tap("Show")
    assert tab.reply["root"]["screen"] == "fight" and "Ada" in tab.text


def test_hit_points_stay_within_the_maximum_and_the_sheet_says_so():
    tab = new_sheet()
    tab.set("max_hp", 8)
    tab.set("hp", 20)
    assert int(tab.value("hp") or 8) == stored(tab).get("hp", 8) == 8
    assert "20 →" in tab.notice


def test_a_maximum_that_is_half_typed_costs_no_hit_points():
    tab = new_sheet()
    tab.set("hp", 5)
    tab.set("max_hp", 1, typing=True)
    tab.set("max_hp", 12, typing=True)
    tab.set("max_hp", 12)
    assert (stored(tab)["hp"], stored(tab)["max_hp"], tab.value("hp")) == (5, 12, "5")


def test_a_tap_that_arrives_twice_opens_one_sheet():
    tab = new_sheet()
    tab.set("add-weapon", "Knife")
    key = next(key for key in tab.disk if key.startswith("character/")).rpartition("/")[2]
    for name, value in (("characters.open", key), ("items.open", "edit-character weapons 0")):
        tab.command(name, value)
        tab.command(name, value)
    tab.tap("Remove")
    tab.tap("Done")
    assert (tab.regions["sheet"], stored(tab).get("weapons")) == ("", None)


def test_one_row_of_boxes_and_one_of_consequences_show_what_is_used():
    tab = new_sheet("excommunicatis")
    assert tab.page.find(".//*[@name='stress_boxes']") is None and tab.value("used_boxes") == tab.value("taken") == []
    tab.set("used_boxes", ["2"])
    tab.set("taken", ["4"])
    tab.tap("Moderate")
    tab.set("name", "Cracked rib")
    tab.tap("Done")
    tab.set("taken", ["2", "4"])
    tab.set("boxes", "1, 2, 3")
    assert (stored(tab)["stress_boxes"], stored(tab)["used_boxes"], stored(tab)["consequences"]) == ([1, 3], [2], [6])
    tab.set("taken", ["4"])
    assert stored(tab)["used_consequences"] == [{"name": "Cracked rib", "value": 4}]


@pytest.mark.parametrize(
    "record",
    [
        {"app/gear/excommunicatis/weapon/1": {"name": "Stake", "damage": 1, "type": "silver"}},
        {"character/excommunicatis/1": {"weak": ["silver"]}},
        {"fight/excommunicatis/fighter/1": {"weapons": [{"damage": 1, "extra": {"type": "silver", "rating": 1}}]}},
    ],
)
def test_a_damage_type_that_anything_in_the_game_has_can_be_ticked(record):
    tab = Driver(disk={key: wrap(value) for key, value in record.items()}, place="characters")
    tab.command("app.game", "excommunicatis")
    tab.tap("New foe")
    assert tab.page.find(".//*[@name='immune'][@value='silver']") is not None


@pytest.mark.parametrize(("game", "word"), [("dancer", "talents"), ("excommunicatis", "stunts")])
def test_talents_and_stunts_are_edited_on_the_sheet(game, word):
    tab = new_sheet(game)
    tab.tap(f"Add to {word}")
    tab.tap("Start from blank")
    tab.set("name", "Steady")
    tab.tap("Done")
    assert (stored(tab)["name"], stored(tab)["talents"][0]["name"]) == ("Ada", "Steady")


@pytest.mark.parametrize("game", ["dancer", "excommunicatis"])
def test_a_custom_weapon_is_finished_in_its_sheet_and_removed_with_undo(game):
    tab = new_sheet(game)
    tab.set("add-weapon", "custom")
    tab.set("name", "Cleaver")
    tab.set("kind", "melee")
    assert tab.page.find(".//*[@name='range']") is None
    cleaver = {"name": "Cleaver", "kind": "melee", "damage": 1, "held": True}
    assert stored(tab)["weapons"] == [cleaver]
    tab.tap("Remove")
    assert (tab.notice, stored(tab).get("weapons")) == ("Removed Cleaver.", None)
    tab.tap("Undo")
    assert stored(tab)["weapons"] == [cleaver]


def test_a_preset_that_is_given_up_before_it_has_its_figures_takes_no_other_weapon_along():
    tab = new_sheet()
    tab.set("add-weapon", "Knife")
    tab.set("add-weapon", "Al Sharaf blade")
    tab.tap("Remove")
    assert [each["name"] for each in stored(tab)["weapons"]] == ["Knife"]
