"""Picking one thing changes only that thing, or else says so, with Undo."""

import pytest

import pyrules
from tests.web.driver import Driver


@pytest.fixture
def tab():
    tab = Driver()
    tab.tap("Excommunicatis")
    return tab


def attack(tab):
    return pyrules.write(pyrules.read_link("#" + tab.reply["address"]))


@pytest.mark.parametrize("creature", ["Wraith", ""])
def test_a_creature_leaves_what_is_no_part_of_it(tab, creature):
    situation = {"stance": "defence", "suppressed": True, "grip": "one"}
    tab.set("target", "Walking corpse")
    for key, value in situation.items():
        tab.set(f"target.{key}", value)
    tab.set("target", creature)
    assert attack(tab)["target"].items() >= situation.items()
    assert "resistant" not in attack(tab)["target"]
    assert (tab.value("target"), tab.notice) == (creature, "")


def test_a_weapon_names_the_ammunition_that_it_drops_and_one_undo_brings_all_back(tab):
    tab.set("weapon.extra", "custom")
    tab.set("weapon.extra.type", "fire")
    before = attack(tab)
    assert before["weapon"]["extra"] == {"type": "fire", "rating": 1}
    tab.set("weapon", "Revolver")
    assert tab.notice.startswith("Revolver replaces what you had set: special ammunition (")
    assert "changed to suit the weapon" in tab.notice
    tab.tap("Undo")
    assert attack(tab) == attack(Driver(disk=tab.disk)) == before


def test_figures_of_the_user_s_own_can_be_had_back(tab):
    tab.set("target.armour.rating", 5)
    before = attack(tab)
    tab.set("target.armour", "Ballistic vest")
    assert tab.notice == "Ballistic vest replaces what you had set: armour rating (5)."
    tab.tap("Undo")
    assert attack(tab) == attack(Driver(disk=tab.disk)) == before


def test_a_preset_s_own_figures_go_without_a_word(tab):
    tab.set("weapon", "Incendiary shotgun")
    tab.set("weapon", "Revolver")
    assert (tab.notice, "extra" in attack(tab)["weapon"]) == ("", False)


def test_toggling_a_firing_mode_keeps_the_order_of_the_rest(tab):
    tab.set("weapon.modes", ["single", "semi", "burst", "auto"])
    assert attack(tab)["weapon"]["modes"] == ["semi", "burst", "auto", "single"]


def test_there_is_always_a_higher_stress_box_to_tick(tab):
    tab.set("target.stress_boxes", ["1", "4"])
    boxes = [box.get("value") for box in tab.page.iterfind(".//*[@name='target.stress_boxes']")]
    assert boxes == ["1", "2", "3", "4", "5"]


def test_saved_gear_that_is_in_use_follows_an_edit_in_any_tab():
    first = Driver()
    first.command("armoury.keep", "weapon")
    first.set("name", "Gun")
    first.tap("Done")
    second = Driver(disk=first.disk)
    for label in ("More", "Armoury", "Gun"):
        second.tap(label)
    second.set("damage", 9)
    first.catch_up()
    assert "Also updated: the calculator's attack." in second.notice
    for tab in (first, second):
        assert attack(tab)["weapon"]["damage"] == 9


def test_a_pick_names_the_stunts_that_it_replaces():
    target = {"talents": [{"name": "Dead shot", "bonus": 2}]}
    tab = Driver(pyrules.link({"ruleset": "excommunicatis", "target": target}, ""))
    tab.set("target", "")
    assert tab.notice == "That choice replaces what you had set: stunts (Dead shot)."
