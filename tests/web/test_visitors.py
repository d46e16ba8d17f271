"""A link is a visitor: it never costs the user their own attack."""

import pytest

import pyrules
from pyrules import links
from tests.web.driver import BASE, Driver

THEIRS = {"ruleset": "dancer", "attacker": {"agility": 1}, "weapon": {"damage": 7}, "rulings": {"parry": "success"}}
LINK = pyrules.link(THEIRS, BASE)
BANNER = "This is a shared attack. Your own is unchanged."


@pytest.fixture
def tab():
    """The user's own attacker has Agility 6. The link's has been changed to 2."""
    tab = Driver()
    tab.set("attacker.agility", 6)
    tab.open(LINK)
    tab.set("attacker.agility", 2)
    return tab


def shown(tab):
    return tab.value("attacker.agility"), BANNER in tab.text


def saved(tab):
    return Driver(disk=tab.disk).value("attacker.agility")


@pytest.mark.parametrize("reload", [False, True])
def test_one_tap_goes_back_to_the_user_s_own_attack(tab, reload):
    if reload:
        tab.reload()
    assert shown(tab) == ("2", True)
    tab.tap("Back to mine")
    assert shown(tab) == ("6", False)
    tab.tap("Undo")
    assert shown(tab) == ("2", True)


def test_nothing_that_is_done_to_a_visitor_is_saved(tab):
    before = dict(tab.disk)
    tab.set("rulings.parry", "damage")
    tab.set("rulings.parry", "success")
    tab.set("attack.action", "autofire")
    tab.tap("Reset action")
    tab.tap("Swap")
    assert tab.disk == before


def test_back_and_forward_pass_through_each_visitor(tab):
    tab.open(pyrules.link({"ruleset": "dancer", "attacker": {"agility": 5}}, BASE))
    seen = []
    for move in (tab.back, tab.back, tab.forward):
        move()
        seen.append(shown(tab))
    assert seen == [("2", True), ("6", False), ("2", True)]


def test_a_link_to_the_other_game_goes_back_to_the_user_s_game(tab):
    tab.open(pyrules.link({"ruleset": "excommunicatis"}, BASE))
    tab.tap("Dancer")
    assert shown(tab) == ("6", False)
    tab.back()
    tab.reload()
    tab.tap("Back to mine")
    assert shown(tab) == ("6", False)


def test_keeping_a_visitor_can_be_undone(tab):
    tab.tap("Keep")
    assert (shown(tab), saved(tab), tab.value("rulings.parry")) == (("2", False), "2", "damage")
    assert "with your table's rulings" in tab.notice
    tab.tap("Undo")
    assert (shown(tab), saved(tab)) == (("2", True), "6")


def test_what_was_replaced_is_still_there_after_a_reload(tab):
    tab.tap("Keep")
    tab.reload()
    for label in ("More", "Restore your previous attack"):
        tab.tap(label)
    assert saved(tab) == "6"


def test_a_visitor_with_a_bad_value_is_not_kept(tab):
    tab.set("attacker.agility", "lots")
    tab.tap("Keep")
    assert ("Correct the marked value" in tab.notice, saved(tab)) == (True, "6")


def test_a_visitor_s_rulings_are_its_own(tab):
    assert tab.value("rulings.parry") == "success"
    tab.set("rulings.parry", "damage")
    assert "rulings" not in pyrules.write(pyrules.read_link("#" + tab.reply["address"]))
    tab.set("rulings.parry", "success")
    assert Driver(disk=tab.disk).value("rulings.parry") == "damage"


def test_a_ruling_changed_in_another_tab_changes_the_odds():
    first = Driver()
    first.tap("Excommunicatis")
    second, before = Driver(disk=first.disk), first.odds
    second.set("rulings.tie", "hit")
    first.catch_up()
    assert first.odds == second.odds != before


def test_a_set_that_was_sent_survives_a_reload_until_it_is_closed():
    gear = {"format": 1, "ruleset": "dancer", "weapons": [{"name": "Zap", "damage": 2}]}
    tab = Driver(links.pack("g", gear, BASE))
    tab.reload()
    assert "Your GM sent gear" in tab.text
    assert "Zap" in tab.text
    tab.tap("Close")
    tab.reload()
    assert "Zap" not in tab.text


def earlier_agilities(tab):
    """Restore each earlier attack that More offers, in a reloaded copy of the tab."""
    tab = Driver(disk=tab.disk)
    tab.tap("More")
    found = []
    for button in tab.page.iterfind(".//*[@data-command='menu.earlier']"):
        copy = Driver(disk=dict(tab.disk))
        copy.command("menu.earlier", button.get("value"))
        found.append(copy.value("attacker.agility"))
    return found


def test_keeping_two_links_loses_neither_the_user_s_attack_nor_the_first_link(tab):
    tab.tap("Keep")
    tab.open(pyrules.link({"ruleset": "dancer", "attacker": {"agility": 5}}, BASE))
    tab.tap("Keep")
    assert (saved(tab), earlier_agilities(tab)) == ("5", ["2", "6"])


def test_starting_plain_twice_loses_neither_attack():
    tab = Driver()
    for agility in (6, 2):
        tab.set("attacker.agility", agility)
        tab.command("plain.open")
        tab.tap("Done")
    assert earlier_agilities(tab) == ["2", "6"]


def test_a_bookmark_of_the_user_s_own_attack_is_their_own_and_its_edits_are_kept():
    tab = Driver()
    tab.set("attacker.agility", 6)
    bookmark = "#" + tab.reply["address"]
    tab = Driver(bookmark, disk=tab.disk)
    assert shown(tab) == ("6", False)
    tab.set("attacker.agility", 7)
    assert saved(tab) == "7"
    tab = Driver(bookmark, disk=tab.disk)
    assert (shown(tab), earlier_agilities(tab)) == (("6", False), ["7"])
