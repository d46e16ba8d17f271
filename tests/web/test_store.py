"""Saved records: what is written, and when nothing may be."""

import pytest

from pyrules.records import journal
from pyrules.records.kinds import KEPT
from pyrules.records.store import Store, set_aside, wrap
from web.app.saving import Saving

TORN = '{"format":2,"val'
GUN = "app/gear/dancer/weapon/gun"
KNIFE = {"name": "Knife", "damage": 1}


def loaded(records):
    store = Store()
    saving = Saving(store)
    saving.load([""], records)
    return store, saving


def refuse(saving, cause):
    assert saving.take_save()
    saving.fail(cause)


def test_everything_put_since_the_last_reply_is_one_save():
    store, saving = loaded({"old": wrap(1), "same": wrap(2)})
    store.put("old", None)
    store.put("same", 2)
    store.put("new", 3)
    records = {"old": None, "new": wrap(3)}
    assert saving.take_save() == {"do": "save", "records": records, "shared": True, "persist": True}
    assert saving.take_save() is None


@pytest.mark.parametrize("cause", ["full", "blocked"])
def test_a_failed_save_goes_along_with_the_next(cause):
    store, saving = loaded({})
    store.put(GUN, KNIFE)
    refuse(saving, cause)
    assert (saving.take_save(), saving.obstacle) == (None, cause)
    store.put("app/page", "fight")
    save = saving.take_save()
    assert (save["records"], save["shared"]) == ({GUN: wrap(KNIFE), "app/page": wrap("fight")}, True)
    assert not saving.obstacle


def test_a_failed_save_outlives_another_tabs_making_room():
    store, saving = loaded({GUN: wrap({"damage": 2}), "bulky": wrap("x")})
    for damage in (3, 4):
        store.put(GUN, {"damage": damage})
        refuse(saving, "full")
    saving.catch_up([""], {GUN: wrap({"damage": 2})})
    assert store.texts == saving.take_save()["records"] == {GUN: wrap({"damage": 4})}


@pytest.mark.parametrize(
    ("mine", "theirs", "both", "clashes"),
    [
        ({"hp": 5, "wits": 2}, {"hp": 5, "agility": 1}, {"hp": 5, "wits": 2, "agility": 1}, False),
        ({"hp": 4}, {"hp": 4, "wits": 1}, {"hp": 4, "wits": 1}, False),
        ({"hp": 4, "wits": 2}, {"hp": 3}, {"hp": 3, "wits": 2}, True),
        (None, {"hp": 3}, {"hp": 3}, True),
    ],
)
def test_two_tabs_changes_to_a_record_are_joined_and_mine_is_kept_if_they_clash(mine, theirs, both, clashes):
    ada = "character/dancer/ada"
    store, saving = loaded({ada: wrap({"hp": 5})})
    store.put(ada, mine)
    refuse(saving, "conflict")
    saving.catch_up([""], {ada: wrap(theirs)})
    assert store.value(ada) == both
    kept = [entry.changes[ada].before for entry in journal.entries(store, KEPT).values()]
    assert kept == ([mine] if clashes else [])


def test_two_tabs_fights_are_never_mixed():
    store, saving = loaded({"fight/dancer/fighter/1": wrap({}), "fight/dancer/fighter/2": wrap({})})
    theirs = store.texts | {"fight/dancer/fighter/2": wrap({"hp": 1})}
    store.put("fight/dancer/fighter/1", {"hp": 2})
    store.put("fight/excommunicatis/fighter/1", {"name": "New"})
    refuse(saving, "full")
    saving.catch_up([""], theirs)
    fights = {key: text for key, text in store.texts.items() if key.startswith("fight/")}
    assert fights == theirs | {"fight/excommunicatis/fighter/1": wrap({"name": "New"})}


def test_a_newer_record_stops_all_saving_even_if_nothing_reads_it():
    store, saving = loaded({"unknown": '{"format":3,"anything":[]}'})
    store.put(GUN, KNIFE)
    assert saving.take_save() is None


def test_a_damaged_record_is_set_aside_before_its_key_is_used_again():
    store, saving = loaded({GUN: TORN})
    store.put(GUN, KNIFE)
    assert saving.take_save()["records"] == {set_aside(GUN, TORN): TORN, GUN: wrap(KNIFE)}


def test_a_key_that_is_damaged_twice_keeps_both_copies():
    disk = {}
    for text in (TORN, "{"):
        store, saving = loaded({GUN: text})
        store.put(GUN, KNIFE)
        disk |= saving.take_save()["records"]
    assert sorted(disk.values()) == sorted([TORN, "{", wrap(KNIFE)])


def test_a_damaged_record_is_still_set_aside_after_catching_up_with_another_tab():
    store, saving = loaded({GUN: TORN, "mended": TORN})
    assert store.fault(GUN) and store.fault("mended")
    saving.catch_up([""], {GUN: TORN, "mended": wrap(1)})
    assert list(store.damaged) == [GUN]
    store.put(GUN, KNIFE)
    assert TORN in saving.take_save()["records"].values()
