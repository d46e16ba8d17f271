"""A roll in progress outlasts whatever does not bear on it, and is dropped with a notice by whatever does."""

import json
from pathlib import Path
from random import Random

import pytest

from pyrules.contracts.pending import Intent
from pyrules.core.records import read_record
from pyrules.fight import party
from pyrules.play import moves
from pyrules.play.pending import ONLY
from pyrules.play.slots import ActionSlot
from pyrules.records.kinds import CHARACTER, FINISHED, STEP
from tests.fight.playing import Play, held
from tests.web.driver import Driver
from tests.web.test_fight import example, fighter, running
from tests.web.test_fight_crowds import PLAYER, latest, lines, on_screen
from tests.web.test_fight_nothing_unseen import tap

FORMAT_1 = Path(__file__).parents[1] / "data/format-1"


def with_sheets(game, **sheets):
    """Return a fight with these saved characters, under their names in lower case, and nobody lined up."""
    play = Play(game)
    for name, figures in sheets.items():
        play.fight.sheets.put(name.lower(), read_record(CHARACTER.type_in(game), {"name": name, **figures}))
    return play


def ada_against(weapon, thugs):
    play = with_sheets("dancer", Ada=PLAYER | {"max_hp": 50}, Bo=PLAYER | {"hp": 1})
    play.do(party.enlist, play.fight.sheets.get("ada"), "ada")
    return play.add("Thug", thugs, dexterity=5, weapons=[held("dancer", weapon)])


def edit_sheet(tab, key, name, value):
    tab.command("app.show", "characters")
    tab.command("characters.open", key)
    tab.set(name, value)
    tab.command("app.show", "fight")


def test_a_question_to_someone_whom_another_tab_takes_out_is_dropped_and_locks_nobody_out():
    asking = tap(on_screen(ada_against("Sword", 1).next()), "Attack Ada")
    assert "How does Ada meet it?" in asking.text
    other = Driver(disk=asking.disk, place="characters")
    other.command("characters.open", "ada")
    other.set("hp", 0)
    reloaded = Driver(disk=dict(asking.disk), place="fight")
    asking.catch_up()
    for tab in (asking, reloaded):
        assert ("“Thug attacks Ada” was not applied" in tab.notice, tab.regions["sheet"]) == (True, "")
        assert "Thug's turn" in tab.reloaded().text


@pytest.mark.parametrize(("key", "name", "value"), [("bo", "notes", "Away"), ("ada", "hp", 40)])
def test_correcting_a_sheet_keeps_a_crowds_roll(key, name, value):
    app = tap(on_screen(ada_against("Vulcan pistol", 4).next()), "All 4", "Roll all")
    rolled = lines(app)
    edit_sheet(app, key, name, value)
    assert lines(tap(app.reloaded(), "Back to the roll")) == rolled


def test_an_action_that_does_not_bear_on_a_roll_keeps_it_and_the_next_turn_drops_it():
    app = tap(example("dancer"), "Attack Corsair 1", "Close")
    app.command("fight.harm", str(fighter(app, "Medic").id))
    assert "Back to the roll" in tap(app, "Deal harm").text
    assert "“Soldier attacks Corsair 1” was not applied" in tap(app, "Next turn").notice


def test_a_rolls_steps_are_undone_after_a_reload_and_leave_the_journal_once_it_is_applied():
    app = tap(example("dancer"), "2")
    before = app.text
    tap(app, "More: Disarm").reload()
    assert tap(app, "Undo").text == before
    assert app.app.session.store.of(STEP).ids()
    assert not tap(app, "Apply").app.session.store.of(STEP).ids()


def test_a_named_foes_treatment_roll_outlasts_a_reload():
    play = with_sheets("excommunicatis", Ada=PLAYER, Rook={"unique": True})
    play.do(party.enlist, play.fight.sheets.get("rook"), "rook").harm("Rook", amount=4)
    app = on_screen(play)
    app.command("app.show", "characters")
    app.command("characters.tend", "rook")
    tap(app, "Treat").command("host.confirm")
    app.command("host.dice", "0 attacker total 4")
    rolled = app.text
    app.reload()
    assert app.text == rolled
    assert tap(app, "Apply").app.session.records(CHARACTER).get("rook").used_consequences[0].recovering


@pytest.mark.parametrize("has_begun", [False, True])
def test_time_that_passes_on_the_fight_tab_passes_for_the_whole_party(has_begun):
    app = tap(on_screen(ada_against("Sword", 1).next(has_begun)), "Fight menu", "Let time pass")
    app.set("move.days", 1)
    bo = tap(app, "Let time pass").app.session.records(CHARACTER).get("bo")
    assert bo.hit_points == bo.full_hit_points
    assert [each.name for each in running(app).fighters.values()] == ["Ada", "Thug"]
    assert tap(app, "Undo").app.session.records(CHARACTER).get("bo").hp == 1


def test_an_undone_end_is_no_finished_fight():
    app = tap(example("dancer"), "End the fight")
    assert len(app.app.session.records(FINISHED).all()) == 1
    assert not tap(app, "Undo").reloaded().app.session.records(FINISHED).all()


def test_two_characters_roll_skills_at_once_with_no_page_whether_or_not_they_are_in_the_fight():
    play, random = ada_against("Sword", 1).next(), Random(0)
    slots = {key: ActionSlot(play.fight, key) for key in ("ada", "bo")}
    for key, slot in slots.items():
        slot.take_step(slot.begin(Intent(move=f"skill {key} skill-observation"), random), ONLY, "roll", random)
    moves.make(play.fight, Intent(move="scene 0 harm", picked=(2,)), random)
    assert [slot.apply(random).facts[0].partition(":")[0] for slot in slots.values()] == [
        "Ada rolls Observation",
        "Bo rolls Observation",
    ]
    assert (play.order, slots["ada"].record) == (["Thug", "Ada"], None)


@pytest.mark.parametrize(
    ("game", "title"), [("dancer", "Medic attacks Rat 1"), ("excommunicatis", "Templar attacks Rat 1")]
)
def test_the_first_formats_rolls_open(game, title):
    app = Driver(disk=json.loads((FORMAT_1 / "storage.json").read_text()))
    app.command("app.game", game)
    app.command("app.show", "roll")
    assert "Copy for chat" in app.text
    app.command("app.show", "fight")
    tap(app, "Open").command("host.confirm", "finish")
    assert latest(app)[0] == title


def test_the_first_formats_treatment_roll_opens():
    app = Driver(disk=json.loads((FORMAT_1 / "storage-resting.json").read_text()))
    assert app.text.startswith("Treat Mild consequence")
    assert "treat" in tap(app, "Apply").notice


def test_the_other_pages_stay_in_reach_during_a_fight():
    assert tap(example("dancer"), "Encounters").reply["root"]["screen"] == "encounters"


def test_a_fight_whose_every_sheet_is_deleted_can_be_ended():
    play = with_sheets("dancer", Ada=PLAYER)
    play.do(party.enlist, play.fight.sheets.get("ada"), "ada").next().fight.sheets.put("ada", None)
    assert running(tap(on_screen(play), "End the fight")).scene.round == 0
