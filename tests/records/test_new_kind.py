"""A new kind of record is one row in the table: it is then saved, undone, merged, sent and backed up."""

from typing import Annotated

import attrs
import pytest

from pyrules.core.fields import Text
from pyrules.core.records import Record
from pyrules.exchange import sets
from pyrules.records import journal, kinds
from tests.web.driver import Driver
from tests.web.test_backup import backup_of, choose, your_data


@attrs.frozen(kw_only=True)
class Ship(Record):
    cargo: Annotated[str, Text("Cargo")] = ""
    port: Annotated[str, Text("Port")] = ""


SHIP = kinds.RecordKind("ship/{game}/", "ship", lambda game: Ship, group="ships", is_merged=True)
HERON = Ship(name="Heron", cargo="Tea")


@pytest.fixture(autouse=True)
def with_ships(monkeypatch):
    caches = (kinds.kinds_in, kinds._singles, kinds._folder, sets.groups)
    monkeypatch.setattr(kinds, "KINDS", (SHIP, *kinds.KINDS))
    for each in caches:
        each.cache_clear()
    yield
    for each in caches:
        each.cache_clear()


def ships(tab):
    return dict(Driver(disk=tab.disk, place="backup").app.session.records(SHIP).all())


def put(tab, ship):
    """Do what a screen for ships would."""
    tab.command("app.show", "backup")
    store = tab.app.session.store
    with store.transaction() as changes:
        store.of(SHIP, "dancer").put("1", ship)
        journal.record(store, "Changed the Heron", changes(), kinds.KEPT)
    tab.send("navigate", **tab.history.where)


def test_it_is_saved_and_its_deletion_can_be_taken_back():
    tab = Driver()
    put(tab, HERON)
    assert ships(tab) == {"1": HERON} and "1 ship" in tab.text
    put(tab, None)
    tab.tap("Changed the Heron")
    assert "Heron (ship) is added" in tab.text
    tab.tap("Put back")
    assert ships(tab) == {"1": HERON}


def test_two_tabs_changes_to_it_are_merged():
    one = Driver()
    put(one, HERON)
    two = Driver(disk=one.disk)
    two.failing = "full"
    put(two, attrs.evolve(HERON, cargo="Salt"))
    put(one, attrs.evolve(HERON, port="Kua"))
    two.failing = None
    two.catch_up()
    assert ships(one) == {"1": Ship(name="Heron", cargo="Salt", port="Kua")}


def test_it_is_sent_and_merged_when_it_is_sent_again():
    def send():
        gm.command("exchange.choose")
        gm.set("Ships", True)
        gm.tap("Send 1 item")
        player.open(gm.page.find(".//*[@data-share]").get("data-share"))

    gm, player = Driver(), Driver()
    put(gm, HERON)
    send()
    player.tap("Add 1 ship")
    put(player, attrs.evolve(HERON, port="Kua"))
    put(gm, attrs.evolve(HERON, cargo="Salt"))
    send()
    assert "Cargo: Tea → Salt" in player.text
    player.tap("Update 1 ship")
    assert ships(player) == {"1": Ship(name="Heron", cargo="Salt", port="Kua")}


@pytest.mark.parametrize("taps", [["Restore"], ["Merge", "Merge"]])
def test_it_is_backed_up(taps):
    tab, other = Driver(), your_data()
    put(tab, HERON)
    other.app.session.records(SHIP).put("2", Ship(name="Gull"))
    choose(other, backup_of(tab))
    for label in taps:
        other.tap(label)
    assert ships(other) == {"1": HERON} | ({"2": Ship(name="Gull")} if "Merge" in taps else {})
