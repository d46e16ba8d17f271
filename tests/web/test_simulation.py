"""The Simulation screen."""

import copy

import pytest

from pyrules.core.records import read_record
from pyrules.records.kinds import ENCOUNTER
from pyrules.rulesets import TITLES
from pyrules.simulation import study
from tests.web.driver import Driver, text_of


@pytest.fixture(autouse=True)
def rough(monkeypatch):
    for name, value in {"LEAST_FIGHTS": 25, "MARGIN": 0.25, "ROUGH_MARGIN": 0.25, "MOST_FOES": 5}.items():
        monkeypatch.setattr(study, name, value)


def example(game="dancer"):
    app = Driver()
    app.command("app.game", game)
    app.command("app.show", "fight")
    app.command("fight.example")
    return app


def fights(app):
    return int(app.page.find(".//*[@id='verdict']").get("data-fights"))


@pytest.mark.parametrize("game", TITLES)
def test_one_tap_gives_the_whole_answer_and_touches_nothing(game):
    app = example(game)
    disk, dice = copy.deepcopy(app.disk), app.app.session.random.getstate()
    app.command("simulation.fight")
    for words in ("Party wins", "% after", "Anyone", "one fewer", "one more", "rounds on average", "Left out:"):
        assert words in app.text
    app.tap("A bad fight")
    assert "Round 1" in app.text and " attacks " in app.text
    assert (app.disk, app.app.session.random.getstate()) == (disk, dice)


def test_it_can_be_stopped_and_stops_when_the_screen_is_left():
    app = example()
    app.send("command", name="simulation.fight", finish=False)
    assert app.reply["working"]
    app.tap("Stop")
    assert fights(app) == 0 and "Stopped" in app.text
    app.send("command", name="simulation.go_on", finish=False)
    app.send("command", name="app.show", value="fight", finish=False)
    assert not app.reply["working"]
    app.command("simulation.fight")
    assert fights(app) >= study.LEAST_FIGHTS


def test_the_answer_follows_the_tactics_and_the_fight():
    app = example()
    app.command("simulation.fight")
    first = app.text
    app.set("resourceful", False)
    assert "Players pray on a miss" in first and "Players pray on a miss" not in app.text
    app.set("resourceful", True)
    assert app.text == first == app.reloaded().text
    app.set("enemy", "spread")
    app.set("distance", "long")
    assert (app.value("enemy"), app.value("party"), app.value("distance")) == ("spread", "best", "long")
    app.set("wanted", "50")
    assert "50%" in text_of(app.page.find(".//*[@id='how-many']"))
    app.command("app.game", "excommunicatis")
    assert "The party side is empty" in app.text


def test_a_prepared_encounter_is_played_with_the_party_as_it_is():
    app = example()
    app.command("app.show", "encounters")
    app.command("fight.keep", "1")
    planned = app.app.session.store.of(ENCOUNTER, "dancer")
    foes = [{"copies": 2, "fighter": {"name": "Rat", "strength": 1}}]
    key = planned.add(read_record(ENCOUNTER.type_in("dancer"), {"name": "Cellar", "foes": foes}))
    app.command("simulation.encounter", key)
    assert "Soldier" in app.text and "Rat 2" in app.text and "Corsair" not in app.text
    app.reload()
    assert app.value("source") == key
    app.set("source", "")
    assert "Corsair 3" in app.text
