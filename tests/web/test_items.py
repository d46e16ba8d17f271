"""Lists of records in a form, and the chips that switch talents."""

import pytest

import pyrules
from pyrules.rulesets import TITLES
from tests.web.driver import BASE, Driver, text_of


def talents(page, side="attacker"):
    return pyrules.write(page.app.session.scenario).get(side, {}).get("talents", [])


def chips(page):
    return {text_of(chip): chip.get("aria-pressed") for chip in page.page.iterfind(".//*[@class='talents']/button")}


def test_a_talent_is_made_from_blank_reads_back_and_counts_as_it_is_edited():
    page, plain = Driver(), Driver()
    page.tap("Add to talents")
    page.tap("Start from blank")
    for key, value in {"name": "Deadeye", "bonus": 2, "when": ["aimed"], "weapon": "carbine"}.items():
        page.set(key, value)
    assert "2 more dice on aimed shots with a carbine" in page.text
    page.tap("Done")
    plain.set("attacker.modifier", 2)
    assert page.odds == plain.odds == Driver(disk=page.disk).odds
    assert "Deadeye 2 more dice on aimed shots with a carbine" in page.text
    assert chips(page) == {}


@pytest.mark.parametrize("game", TITLES)
def test_an_example_is_marked_as_ours_added_once_and_removed_with_undo(game):
    page = Driver()
    page.command("app.game", game)
    page.command("items.add", "attack target.talents")
    assert "These are ours" in page.text
    example = page.page.find(".//*[@class='list-row']").get("value")
    for _ in range(2):
        page.command("items.start", example)
    [added] = talents(page, "target")
    assert added["name"] == example
    page.command("items.remove")
    undo = page.app.session.notice.value
    page.command("items.remove")
    assert (talents(page, "target"), page.regions["sheet"]) == ([], "")
    page.command("app.undo", undo)
    assert talents(page, "target") == [added]


def test_a_bad_value_is_marked_and_stays_out_of_the_list():
    page = Driver(pyrules.link({"ruleset": "dancer", "attacker": {"talents": [{"name": "Keen", "bonus": 1}]}}, BASE))
    page.tap("Keen")
    page.set("bonus", 99)
    assert "Must be from -20 to 20, not 99" in page.text
    page.back()
    assert talents(page) == [{"name": "Keen", "bonus": 1}]


def test_an_item_that_has_changed_under_its_sheet_is_not_written_over():
    page = Driver(pyrules.link({"ruleset": "dancer", "attacker": {"talents": [{"name": "A"}, {"name": "B"}]}}, BASE))
    page.command("items.open", "attack attacker.talents 0")
    page.app.session.calculator.draft.set("attacker.talents", [{"name": "B"}])
    page.set("bonus", 1)
    assert ("no longer there" in page.notice, page.regions["sheet"], talents(page)) == (True, "", [{"name": "B"}])


def test_a_full_list_says_so():
    page = Driver(pyrules.link({"ruleset": "dancer", "attacker": {"talents": [{"name": "A"}] * 20}}, BASE))
    assert "At most 20." in page.text
    assert page.page.find(".//*[@value='attack attacker.talents']") is None


@pytest.mark.parametrize(("game", "weapon"), [("dancer", "Vulcan pistol"), ("excommunicatis", "Revolver")])
def test_a_chip_switches_a_talent_that_suits_the_attack_and_stays(game, weapon):
    zero_g, brawl = {"name": "Zero-g", "bonus": 2}, {"name": "Brawl", "bonus": 1, "when": ["melee"], "off": True}
    scenario = {"ruleset": game, "weapon": weapon, "attacker": {"talents": [brawl, zero_g | {"off": True}]}}
    page = Driver(pyrules.link(scenario, BASE))
    off = page.odds
    assert chips(page) == {"Zero-g": "false"}
    page.tap("Zero-g")
    page.reload()
    assert chips(page) == {"Zero-g": "true"}
    assert page.odds["hit"] == pyrules.odds(scenario | {"attacker": {"modifier": 2}}).to_json()["chances"]["hit"]
    page.tap("Zero-g")
    assert page.odds == off
