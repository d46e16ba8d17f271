"""Saved records: what is written, and when nothing may be."""

import pytest

from pyrules import MalformedError
from web.app.store import REPLACED, Store, sealed, set_aside

TORN = '{"format":1,"val'


def loaded(records):
    store = Store()
    store.load([""], records)
    return store


def test_everything_put_since_the_last_reply_is_one_save():
    store = loaded({"old": sealed(1), "same": sealed(2)})
    store.put("old", None)
    store.put("same", 2)
    store.put("new", 3)
    assert store.take_save() == {"do": "save", "records": {"old": None, "new": sealed(3)}, "shared": True}
    assert store.take_save() is None


@pytest.mark.parametrize("cause", ["full", "blocked"])
def test_a_failed_save_goes_along_with_the_next(cause):
    store = loaded({})
    store.put("log/1", "first")
    store.take_save()
    store.fail(cause)
    assert (store.take_save(), store.trouble) == (None, cause)
    store.put("draft", "typed", shared=False)
    assert store.take_save() == {
        "do": "save",
        "records": {"log/1": sealed("first"), "draft": sealed("typed")},
        "shared": True,
    }
    assert not store.trouble


def test_a_failed_save_outlives_another_tabs_making_room():
    store = loaded({"fight": sealed(0), "bulky": sealed("x")})
    for action in (1, 2):
        store.put("fight", action)
        store.take_save()
        store.fail("full")
    store.load([""], {"fight": sealed(0)}, stale=True)
    assert store.texts == store.take_save()["records"] == {"fight": sealed(2)}


def few_shots(gun):
    if gun.get("shots", 0) + gun.get("spare", 0) > 6:
        raise MalformedError("too many")


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ({"shots": 1, "sight": {"a": 2, "b": 1}}, {"sight": {"a": 1, "b": 3}}, {"sight": {"a": 2, "b": 3}}),
        ({"shots": 2}, {"shots": 2, "spare": 1}, {"shots": 2, "spare": 1}),
        ({"shots": 2}, {"shots": 3}, None),
        ({"shots": 5}, {"shots": 1, "spare": 5}, None),
        (None, {"shots": 3}, None),
    ],
)
def test_two_tabs_changes_to_a_record_are_joined_or_else_mine_is_kept_aside(mine, theirs, both):
    store = loaded({"gun": sealed({"shots": 1, "sight": {"a": 1, "b": 1}})})
    store.put("gun", mine, check=few_shots)
    store.take_save()
    store.fail("conflict")
    store.load([""], {"gun": sealed(theirs)}, stale=True)
    assert store.get("gun", dict) == (both or theirs)
    kept = [copy["records"] for _, copy in store.each(REPLACED, dict)]
    assert (store.clashed, kept) == ((False, []) if both else (True, [{"gun": sealed(mine)} if mine else {}]))


def test_two_tabs_fights_are_never_mixed():
    store = loaded({"fight/x/fighter/1": sealed(0), "fight/x/fighter/2": sealed(0)})
    theirs = store.texts | {"fight/x/fighter/2": sealed("hurt")}
    store.put("fight/x/fighter/1", "hurt")
    store.put("fight/y/fighter/1", "new")
    store.take_save()
    store.fail("full")
    store.load([""], theirs, stale=True)
    fights = {key: text for key, text in store.texts.items() if key.startswith("fight/")}
    assert fights == theirs | {"fight/y/fighter/1": sealed("new")}


def test_a_newer_record_stops_all_saving_even_if_nothing_reads_it():
    store = loaded({"unknown": '{"format":2,"anything":[]}'})
    store.put("gear", "mine")
    assert store.take_save() is None


def test_a_damaged_record_is_set_aside_before_its_key_is_used_again():
    store = loaded({"gear": TORN})
    assert store.get("gear", str) is None
    store.put("gear", "new")
    assert store.take_save()["records"] == {set_aside("gear", TORN): TORN, "gear": sealed("new")}


def test_a_key_that_is_damaged_twice_keeps_both_copies():
    disk = {}
    for text in (TORN, "{"):
        store = loaded({"gear": text})
        store.get("gear", str)
        store.put("gear", "new")
        disk |= store.take_save()["records"]
    assert sorted(disk.values()) == sorted([TORN, "{", sealed("new")])


def test_a_damaged_record_is_still_set_aside_after_catching_up_with_another_tab():
    store = loaded({"draft": TORN, "mended": TORN})
    list(store.each("", str))
    store.load([""], {"draft": TORN, "mended": sealed(1)}, stale=True)
    assert list(store.damaged) == ["draft"]
    store.put("draft", "typed")
    assert TORN in store.take_save()["records"].values()
