"""Merging a backup with what a device holds."""

import pytest

from tests.web.driver import Driver
from tests.web.test_backup import BROKEN, FORMAT_1, MINE, backup_of, choose, current, restored, your_data
from tests.web.test_party import fighters, fighting, set_in_fight, sheet
from web.app.store import opened, sealed


def character(name, **more):
    return sealed({"ruleset": "dancer", "name": name, "side": "party", **more})


def merging(mine, theirs):
    tab = your_data(mine)
    choose(tab, theirs if isinstance(theirs, str) else backup_of(your_data(theirs)))
    tab.tap("Merge")
    return tab


def names(tab):
    return sorted(opened(text)["name"] for key, text in tab.disk.items() if key.startswith("character/"))


def test_a_merge_adds_the_file_once_and_can_be_undone():
    tab = merging(MINE, FORMAT_1)
    assert tab.disk == MINE | current(restored(FORMAT_1))
    assert merging(tab.disk, FORMAT_1).notice == "The backup adds nothing new."
    tab.tap("Undo")
    assert tab.disk == MINE


@pytest.mark.parametrize("their_key", ["character/1", "character/7"])
@pytest.mark.parametrize(("choice", "hp"), [("Keep this device's", 2), ("Take the file's", 5)])
def test_where_the_two_differ_the_user_chooses(choice, hp, their_key):
    mine = {"character/1": character("Ada", hp=2)}
    tab = merging(mine, {their_key: character("Ada", hp=5), "character/2": character("Bo")})
    assert "Ada (character)" in tab.text and tab.disk == mine
    tab.tap(choice)
    assert (names(tab), sheet(tab, "1")["hp"]) == (["Ada", "Bo"], hp)
    assert ("Before a restore" in tab.text) == (hp == 5)


def test_two_characters_with_one_id_stay_two_and_the_fight_follows_its_own():
    theirs = fighting("dancer")
    set_in_fight(theirs, "hp", 2)
    mine = {"character/ada": character("Cy", hp=5)}
    tab = Driver(disk=merging(mine, theirs.disk).disk, place="fight")
    assert names(tab) == ["Ada", "Cy", "Rat", "Rook"] and fighters(tab)["Ada"].hp == 2
    tab.tap("Undo")
    assert fighters(tab)["Ada"].hp is None and mine.items() <= tab.disk.items()


def test_a_fight_is_taken_whole_or_not_at_all():
    mine, theirs = fighting("dancer", "rat", "rook", "ada"), fighting("dancer", "ada")
    tab = merging(mine.disk, theirs.disk)
    assert "Dancer's fight" in tab.text
    tab.tap("Take the file's")
    assert list(fighters(tab)) == ["Ada"]


def test_what_is_damaged_on_either_side_is_kept_and_replaces_nothing():
    sound = dict.fromkeys(BROKEN, sealed({"name": "Club", "damage": 1}))
    for mine, theirs in ((sound, BROKEN), (MINE | BROKEN, sound)):
        tab = merging(mine, theirs)
        assert sound.items() <= tab.disk.items() and set(BROKEN.values()) <= set(tab.disk.values())
