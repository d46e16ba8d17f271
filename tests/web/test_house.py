"""The table's rules on the page: setting them, their marks in the reference, and what they change."""

import pytest

import pyrules
from pyrules.core.odds import percent
from pyrules.core.records import fields_of, write_record
from pyrules.rulesets import TITLES, ruleset
from tests.web.driver import BASE, Driver, text_of

SHOT = {"ruleset": "dancer", "attacker": {"ranged": 3}, "weapon": "Accelerator carbine", "attack": {"action": "aimed"}}


def house(game="dancer", **rulings):
    tab = Driver()
    tab.command("app.game", game)
    tab.command("app.show", "house")
    for key, value in rulings.items():
        tab.set(key, value)
    return tab


def saved(tab, game="dancer"):
    return write_record(Driver(disk=tab.disk).app.session.calculator.rulings(game))


def marks(tab):
    return [text_of(mark) for mark in tab.page.iter("mark")]


@pytest.mark.parametrize("game", TITLES)
def test_every_ruling_is_shown_beside_the_sources(game):
    tab = house(game)
    keys = fields_of(fields_of(ruleset(game).scenario)["rulings"].kind.record).keys() - {"name"}
    assert tab.text.count("Source: ") == len(keys)
    assert "All as in the source" in tab.text
    assert "Reset" not in tab.text


def test_one_rule_or_all_go_back_to_the_source_with_undo():
    tab = house(quick_dice=-1, parry="success")
    assert "2 rules differ" in tab.text
    assert "Source: −2 Reset" in tab.text
    tab.tap("Reset: Dice for a quick attack")
    assert (tab.value("quick_dice"), saved(tab)) == ("-2", {"parry": "success"})
    tab.tap("Undo")
    tab.tap("Reset all")
    assert saved(tab) == {}
    tab.tap("Undo")
    assert (tab.value("quick_dice"), saved(tab)) == ("-1", {"parry": "success", "quick_dice": -1})


def test_a_bad_number_is_marked_and_holds_up_no_other():
    tab = house(rounds_s=0, aimed_dice=3)
    assert "Must be from 1 to 20, not 0" in tab.text
    assert (tab.value("rounds_s"), saved(tab)) == ("0", {"aimed_dice": 3})
    tab.tap("Reset: Rounds of autofire in class S")
    assert tab.value("rounds_s") == "3"


def test_a_spend_of_the_tables_own_is_kept_and_joins_the_reference():
    tab = house()
    tab.command("items.add", "house spends")
    tab.set("name", "<b>Trip")
    tab.tap("Done")
    assert saved(tab) == {"spends": [{"name": "<b>Trip"}]}
    tab.command("app.show", "rules")
    assert "<b>Trip (your table's own)" in tab.text


def test_a_visitors_rules_are_shown_and_changed_apart_from_the_tables():
    tab = Driver(pyrules.link({**SHOT, "rulings": {"aimed_dice": 5}}, BASE))
    tab.command("app.show", "house")
    assert tab.value("aimed_dice") == "5"
    tab.set("aimed_dice", 4)
    assert (tab.app.session.scenario.rulings.aimed_dice, saved(tab)) == (4, {})
    tab.tap("Your table's")
    assert tab.value("aimed_dice") == "2"


def test_the_reference_marks_a_changed_figure_and_gives_the_sources():
    tab = house()
    tab.command("app.show", "rules")
    assert marks(tab) == []
    tab = house(rounds_m=11)
    tab.command("app.show", "rules")
    assert set(marks(tab)) == {"11"}
    tab.set("query", "rounds autofire class", typing=True)
    assert "11 (source: 8)" in tab.text


def test_a_rule_follows_the_rulings_of_whatever_led_to_it():
    tab = house(aimed_dice=3)
    tab.open(pyrules.link({**SHOT, "rulings": {"aimed_dice": 7}}, BASE))
    tab.tap("+ aimed")
    assert marks(tab) == ["+7"]
    tab.tap("All of Dancer's rules")
    assert marks(tab) == ["+7"]
    tab.command("app.show", "armoury")
    tab.command("app.show", "rules")
    assert marks(tab) == ["+3"]


def test_one_tap_compares_the_tables_rules_with_the_sources_and_keeps_the_pinned_attack():
    tab = Driver(pyrules.link(SHOT, BASE))
    for label in ("Keep", "Advice", "Compare", "Pin this attack"):
        tab.tap(label)
    pinned = tab.disk["app/pinned/dancer"]
    tab.command("app.show", "house")
    tab.set("autofire_dice", 1)
    tab.tap("What did my change do?")
    burst = {**SHOT, "attack": {"action": "autofire"}}
    before, after = (pyrules.odds({**burst, "rulings": {"autofire_dice": dice}}).chances["down"] for dice in (-2, 1))
    assert f"Autofire {percent(before)} {percent(after)} +" in tab.text
    assert "Dice for autofire −2 1" in tab.text
    source, yours = (
        text_of(grid).count("Auto by") for grid in tab.page.iterfind(".//*[@id='advice-compare']//table[caption]")
    )
    assert source < yours
    assert tab.disk["app/pinned/dancer"] == pinned
    tab.command("app.show", "house")
    assert tab.value("autofire_dice") == "1"


def test_autofire_is_weighed_on_the_example_when_the_weapon_has_none():
    tab = Driver(pyrules.link({"ruleset": "dancer", "rulings": {"quick_dice": -1}}, BASE))
    tab.command("app.show", "house")
    tab.tap("What did my change do?")
    assert "This is the example attack: Accelerator carbine" in tab.text
    assert "Dice for a quick attack −2 −1" in tab.text
