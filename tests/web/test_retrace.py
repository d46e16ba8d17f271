"""A Python that replaces a dead one opens the same sheets, so that the tap which was in flight finds its own."""

import random
import re

import pytest

from pyrules.rulesets import TITLES
from tests.web.driver import Driver, text_of
from tests.web.table import begin_fight, last_entry, seated
from tests.web.taps import any_tap
from tests.web.test_fight_crowds import ambush


class Mortal(Driver):
    """Keeps the trail to its open sheets, as web/shell/session.js does."""

    most_slices = 0
    trail = ()

    def send(self, kind, **message):
        self.trail = [*self.trail, {"kind": kind, **message}]
        super().send(kind, **message)
        if not self.regions["sheet"]:
            self.trail = []
        elif message.get("name") == "app.close":
            self.trail[-1] = {"kind": "navigate", **self.history.where}

    def perform(self, effect):
        if effect["do"] == "reopen":
            self.trail.append(effect["message"])

    def replacement(self):
        heir = Driver(self.history.where["address"], disk=dict(self.disk), place=self.history.where["place"])
        heir.send("retrace", messages=self.trail, finish=False)
        return heir


def sheet_of(tab):
    """The words of the open sheet's headings and paragraphs, and the values of its controls."""
    body = tab.page.find(".//*[@class='sheet-body stack']")
    if body is None:
        return None
    words = [text_of(each) for each in body.iter() if each.tag in ("h3", "p", "li", "strong")]
    return words, {name: tab.value(name) for each in body.iter() if (name := each.get("name"))}


def test_an_edit_of_a_new_character_goes_to_that_character():
    tab = Mortal()
    tab.command("app.show", "characters")
    tab.tap("New character")
    tab.set("name", "Ada")

    heir = tab.replacement()
    assert heir.disk == tab.disk
    heir.set("agility", 5)
    (saved,) = (text for key, text in heir.disk.items() if key.startswith("character/"))
    assert '"name":"Ada"' in saved
    assert '"agility":5' in saved


def test_a_character_is_opened_again_after_their_last_weapon_was_looked_at_and_removed():
    tab = Mortal()
    tab.command("app.show", "characters")
    for label in ("Medic", "Accelerator pistol", "Done", "Accelerator pistol", "Remove"):
        tab.tap(label)
    assert sheet_of(tab.replacement()) == sheet_of(tab) is not None


def test_a_character_who_was_never_saved_is_added_to_the_fight():
    tab = Mortal()
    tab.command("app.show", "characters")
    tab.tap("New character")
    heir = tab.replacement()
    heir.command("characters.enlist", tab.page.find(".//*[@data-command='characters.enlist']").get("value"))
    assert len([key for key in heir.disk if "/fighter/" in key]) == 1


def test_a_step_goes_to_the_roll_of_a_crowds_attack_that_was_open():
    tab = Mortal(disk=ambush("excommunicatis", "Knife").disk)
    for label in ("All 8 attack together", "Real dice for players", "Roll"):
        tab.tap(label)
    assert tab.replacement().text == tab.text


@pytest.mark.parametrize("game", TITLES)
@pytest.mark.parametrize("page", ["attack", "fight", "characters", "armoury", "encounters"])
def test_any_open_sheet_is_opened_again_as_it_was(game, page, seed=0, taps=25):
    tab, chance, compared = Mortal(), random.Random(seed), 0
    tab.command("app.game", game)
    tab.command("fight.example")
    for _ in range(taps):
        if not tab.regions["sheet"]:
            tab.command("app.show", page)
        kind, message = any_tap(tab, chance)
        # The live table's sheet is not opened again, and Delete is disabled for a record that is not saved yet.
        if not re.search(r"^table\.|\.(delete|duplicate)$", message.get("name", "")):
            tab.send(kind, **message)
        if sheet := sheet_of(tab):
            assert sheet_of(tab.replacement()) == sheet, tab.trail
            compared += 1
    assert compared


def test_a_players_tap_waits_for_their_phone_to_be_live_again():
    table = begin_fight(seated("dancer", "Dov"), {"max_hp": 5}, first="Dov")
    phone = table.phones["Dov"]
    end_turn = next(each.get("value") for each in phone.options if text_of(each) == "End my turn")
    Driver.reload(phone)
    phone.hear("resume", role=phone.role)
    assert not phone.station.is_live
    phone.command("table.choose", end_turn)
    assert table.fight.scene.acting == table.fighter("Rook").id


def test_the_gm_applies_a_players_skill_roll_that_they_had_open(monkeypatch):
    table = seated("dancer", "Dov")
    gm, effects = table.gm, []
    for label in ("Observation", "Roll 5 dice"):
        table.phones["Dov"].tap(label)
    with monkeypatch.context() as patch:
        patch.setattr(gm, "perform", effects.append)
        gm.command("table.answer", "seat-dov")
    gm.reload()
    gm.send("retrace", messages=[each["message"] for each in effects if each["do"] == "reopen"])
    gm.command("host.confirm")
    assert last_entry(table).facts[0].startswith("Dov rolls Observation")
