"""What is called saved is saved, and a second tab costs nothing."""

import attrs
import pytest

from pyrules.records.kinds import CHARACTER
from pyrules.records.store import unwrap, wrap
from tests.web.driver import Driver

GUN = "app/gear/dancer/weapon/gun"
ADA = "character/dancer/ada"


def two_tabs(page):
    disk = {GUN: wrap({"name": "Gun", "damage": 2}), ADA: wrap({"name": "Ada"})}
    return Driver(disk=disk, place=page), Driver(disk=disk, place=page)


def new_character(tab, name):
    tab.command("app.show", "characters")
    tab.tap("New character")
    tab.set("name", name)


@pytest.mark.parametrize("cause", ["full", "blocked"])
def test_each_calculator_edit_is_saved_or_the_user_is_told(cause):
    tab = Driver()
    tab.failing = cause
    for agility in (4, 5):
        tab.set("attacker.agility", agility)
        assert tab.notice.startswith("Not saved")
    tab.failing = None
    tab.set("attacker.ranged", 2)
    later = Driver(disk=tab.disk)
    assert (tab.notice, later.value("attacker.agility"), later.value("attacker.ranged")) == ("", "5", "2")


@pytest.mark.parametrize("obstacle", ["newer", "absent", "full", "blocked"])
def test_nothing_says_saved_when_nothing_was_written(obstacle):
    disk = {"app/later": '{"format":3}'} if obstacle == "newer" else {}
    tab = Driver(disk=dict(disk), place="armoury", storage=obstacle != "absent")
    tab.failing = obstacle if obstacle in ("full", "blocked") else None
    for name in ("Gun", "Axe"):
        tab.tap("Add")
        tab.set("name", name)
        is_repeat = obstacle == "absent" and name == "Axe"
        assert (is_repeat or tab.notice.startswith("Not saved")) and "Saved" not in tab.text
        tab.tap("Done")
    assert (tab.disk, "Axe" in tab.text) == (disk, True)


def test_two_tabs_that_edit_one_weapon_lose_neither_change():
    one, two = two_tabs("armoury")
    for tab, field in ((one, "damage"), (two, "piercing")):
        tab.tap("Gun")
        tab.set(field, 5)
    one.tap("Done")
    two.tap("Done")
    assert unwrap(one.disk[GUN]) == {"name": "Gun", "damage": 5, "piercing": 5}


@pytest.mark.parametrize("hears_in_time", [True, False])
def test_two_tabs_that_edit_one_character_lose_neither_change(hears_in_time):
    one, two = two_tabs("characters")
    one.tap("Ada")
    two.tap("Ada")
    one.set("agility", 5)
    if hears_in_time:
        two.catch_up()
    two.set("wits", 1)
    one.catch_up()
    for tab in (one, two):
        assert (tab.value("agility"), tab.value("wits")) == ("5", "1")
    assert unwrap(one.disk[ADA]).items() >= {"agility": 5, "wits": 1}.items()


def test_a_sheet_closes_when_another_tab_deletes_its_character():
    one, two = two_tabs("characters")
    one.tap("Ada")
    two.tap("Ada")
    one.tap("Delete")
    two.catch_up()
    assert (two.regions["sheet"], ADA in two.disk) == ("", False)


def test_a_ruling_reaches_the_other_tab_s_odds_and_two_are_both_kept():
    one, two = two_tabs("attack")
    for tab in (one, two):
        tab.tap("Excommunicatis")
        tab.tap("More")
        tab.tap("House rules")
    one.set("halving", "up")
    two.set("tie", "hit")
    one.catch_up()
    assert unwrap(one.disk["app/rulings/excommunicatis"]) == {"halving": "up", "tie": "hit"}
    assert one.app.session.scenario.rulings == two.app.session.scenario.rulings
    assert one.app.session.scenario == Driver(disk=one.disk).app.session.scenario


def test_work_that_one_tab_could_not_save_outlives_the_other_tab_s():
    one, two = two_tabs("characters")
    one.failing = "full"
    new_character(one, "Bea")
    one.tap("Add to the fight")
    new_character(two, "Cy")
    one.catch_up()
    assert one.notice.startswith("Not saved") and "Bea" in one.text and "Cy" in one.text
    one.failing = None
    one.tap("Fight")
    assert "Bea" in Driver(disk=one.disk, place="fight").text
    assert all(name in Driver(disk=one.disk, place="characters").text for name in ("Ada", "Bea", "Cy"))


def test_an_unsaved_fight_that_another_tab_s_replaces_can_be_put_back():
    one, two = two_tabs("characters")
    one.failing = "full"
    one.tap("Ada")
    one.tap("Add to the fight")
    two.tap("Fight")
    two.tap("Start an example fight")
    one.failing = None
    one.catch_up()
    assert "Your version is kept" in one.notice
    one.reload()
    one.command("app.show", "backup")
    one.tap("Another tab changed the same thing first")
    one.tap("Put back")
    one.tap("Fight")
    assert "Ada" in one.text and "Corsair" not in one.text


def test_a_tap_in_an_older_tab_leaves_the_attack_that_a_newer_one_saved():
    older = Driver()
    newer = Driver(disk=older.disk)
    newer.set("weapon", "Knife")
    newer.set("target.armour", "")
    older.set("target.hp", 2)
    expected = attrs.evolve(newer.app.session.scenario.target, hp=2)
    saved = Driver(disk=older.disk).app.session.scenario
    assert (saved.weapon.name, saved.target) == ("Knife", expected)


def test_where_two_tabs_set_one_figure_of_the_attack_both_versions_are_kept():
    older = Driver()
    Driver(disk=older.disk).set("attacker.agility", 6)
    older.set("attacker.agility", 2)
    assert (older.value("attacker.agility"), "Another tab" in older.notice) == ("6", True)
    older.reload()
    older.tap("More")
    older.tap("Restore your previous attack")
    assert older.value("attacker.agility") == "2"


def test_with_storage_full_the_version_that_lost_a_clash_is_in_the_backup_and_is_saved_later():
    one, two = two_tabs("attack")
    one.failing = "full"
    one.set("attacker.name", "Typed in one")
    two.set("attacker.name", "Typed in two")
    one.catch_up()
    assert one.notice.startswith("Not saved")
    one.command("app.show", "backup")
    one.tap("Download a backup")
    assert "Typed in one" in one.downloads[0]["text"] and "Typed in two" in one.downloads[0]["text"]
    assert "Typed in one" not in str(one.disk)
    one.failing = None
    one.tap("Attack")
    assert "Typed in one" in str(one.disk)


@pytest.mark.parametrize("unsaved", ["the pick", "the edit"])
def test_a_weapon_that_one_tab_picks_follows_the_other_s_armoury_edit_though_one_could_not_save(unsaved):
    picker, editor = two_tabs("attack")
    editor.command("app.show", "armoury")
    editor.tap("Gun")
    actions = [lambda: picker.set("weapon", "own:gun"), lambda: editor.set("damage", 5)]
    behind = picker if unsaved == "the pick" else editor
    behind.failing = "full"
    for action in actions if behind is picker else reversed(actions):
        action()
    behind.failing = None
    behind.catch_up()
    weapon = Driver(disk=picker.disk).app.session.scenario.weapon
    assert (weapon.name, weapon.damage) == ("Gun", 5)


def test_each_tab_keeps_its_own_character_in_view():
    one, other = two_tabs("characters")
    new_character(other, "Bo")
    other.tap("Done")
    one.command("member.choose", "ada")
    other.tap("Bo")
    other.tap("Lose 1 HP")
    one.tap("Lose 1 HP")
    ada, bo = one.app.session.records(CHARACTER).all().values()
    assert ada.hp == bo.hp is not None


def test_an_open_weapon_stays_a_weapon_while_another_tab_edits_armour():
    one, other = two_tabs("armoury")
    one.tap("Gun")
    other.tap("Armour")
    other.tap("Add")
    other.set("name", "Mail")
    one.tap("Delete")
    assert GUN not in one.disk
