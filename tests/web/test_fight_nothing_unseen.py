"""In a fight, no tap or reload loses work, and nothing happens unseen."""

import json

import pytest

from pyrules.records.store import wrap
from pyrules.rulesets import TITLES
from tests.web.driver import Driver, text_of
from tests.web.test_fight import FOES, HEROES, example, fighter, lineup, on_page, open_sheet, running


def tap(app, *labels):
    for label in labels:
        app.tap(label)
    return app


@pytest.mark.parametrize("game", TITLES)
def test_a_roll_outlasts_a_reload_and_its_sheet_being_closed_until_it_is_applied(game):
    app = example(game)
    app.set("plan.modifier", 2)
    rolled = tap(app, f"{FOES[game]} 3", "Attack ").text
    app.reload()
    assert app.text == rolled
    app.back()
    assert (app.regions["sheet"], app.reloaded().regions["sheet"]) == ("", "")
    assert tap(app, "Back to the roll").text == rolled
    app.command("host.dice", "finish")
    assert f"{HEROES[game]} attacks {FOES[game]} 3" in tap(app, "Apply").text
    assert fighter(app, HEROES[game]).aim.modifier == 2
    assert not any("app/roll/" in key for key in app.disk)


def test_a_new_roll_says_that_it_drops_the_last_which_can_be_brought_back():
    app = tap(example("dancer"), "Attack Corsair")
    rolled, title = app.text, app.app.session.sheets[-1].title
    assert f"Not yet applied: {title}." in tap(app, "Close", "Medic").text
    assert tap(app, "Attack Medic").notice == "This is a new roll. The last one was never applied."
    app.command("app.undo", app.app.session.notice.value)
    assert app.text.startswith(f"{rolled} Undone")


def test_a_moves_roll_outlasts_a_reload():
    app = example("excommunicatis")
    open_sheet(app, "Hunter")
    app.tap("Assault rifle")
    app.set("empty", True)
    rolled = tap(app, "Done", "Close", "Other action", "Quick reload", "Roll").text
    app.reload()
    assert app.text == rolled
    assert "Reloading" not in app.notice
    assert "Hunter" in next(running(tap(app, "Apply")).history()).facts[0]


def test_a_locked_stance_is_still_unseen_after_a_reload():
    app = tap(example("excommunicatis"), "Next turn", "Hunter", "Attack Hunter")
    for step in ("0 attacker stance reach", "0 attacker lock"):
        app.command("host.dice", step)
    app.reload()
    assert "Templar Stance locked, unseen" in app.text


@pytest.mark.parametrize(
    "change",
    [
        {"intent": {"move": "own 1 gone"}},
        {"intent": {"move": "?"}},
        {"intent": {"aim": {"target": "?"}}},
        {"basis": "0"},
    ],
)
def test_a_saved_roll_that_does_not_fit_is_dropped_with_a_notice(change):
    disk, key = tap(example("dancer"), "Attack ").disk, "app/roll/dancer/fight"
    disk[key] = wrap(json.loads(disk[key])["value"] | change)
    app = Driver(disk=disk)
    assert ("Soldier's turn" in app.text, app.regions["sheet"], key in disk) == (True, "", False)
    assert app.notice == "“Soldier attacks Corsair 1” was not applied, and no longer fits. It is dropped."


def test_a_players_due_dice_stand_in_place_of_apply():
    app = tap(example("excommunicatis"), "0")
    foot = text_of(app.page.find(".//div[@class='actions sheet-foot']"))
    question = "Real dice. Roll 4 Fate dice for the reload roll: what total?"
    assert foot == f"{question} −4 −3 −2 −1 0 +1 +2 +3 +4 Roll for reload and apply"
    assert "Apply" in tap(app, "Roll for reload").text


def test_the_attack_being_lined_up_outlasts_a_look_at_another_tab():
    app = tap(example("dancer"), "Corsair 3")
    app.set("plan.attack.range", "long")
    tap(app, "Rules", "Fight")
    assert ("Attack Corsair 3" in app.text, app.value("plan.attack.range")) == (True, "long")


def test_a_triggered_shots_range_can_be_changed_but_not_its_weapon():
    app = tap(example("dancer"), "Other action", "Suppress an area")
    app.set("picked", ["3", "4", "5"])
    short = tap(app, "Suppress an area", "Next turn", "Next turn", "Break cover").odds
    app.set("plan.attack.range", "long")
    assert (app.odds != short, app.page.find(".//*[@name='weapon-in-use']")) == (True, None)
    assert "long range" in tap(app, "Roll the shot").text.lower()


@pytest.mark.parametrize("game", TITLES)
def test_what_the_gm_does_out_of_turn_is_said_with_undo(game):
    app = example(game)
    open_sheet(app, f"{FOES[game]} 2")
    assert tap(app, "Remove").notice == f"{FOES[game]} 2 leaves the fight."
    app.command("fight.harm", "1")
    assert tap(app, "Deal harm").notice.startswith(f"Harm strikes {HEROES[game]}. ")
    assert tap(app, "Fight menu", "Remove everyone").notice == "Everyone leaves. The fight is over."
    assert HEROES[game] in lineup(tap(app, "Undo"))


def test_deleting_a_zone_says_who_has_to_move():
    app = tap(example("excommunicatis"), "Fight menu")
    app.set("zones", "Yard, Doorway, Hall, Gallery")
    assert app.notice == ""
    app.set("zones", "Doorway")
    assert "Thug 1" in app.notice
    assert "Doorway Party: 2 Hall Enemy: 3" in tap(app, "Undo").text


@pytest.mark.parametrize("game", TITLES)
def test_a_new_character_on_the_enemy_side_is_no_player_and_leaves_with_the_fight(game):
    app = tap(on_page("characters", game), "New character")
    app.set("name", "Ogre")
    app.set("side", "enemy")
    assert not app.value("player")
    tap(app, "Add to the fight", "Show", "Start the fight")
    assert lineup(app).startswith("Ogre Enemy")
    assert running(tap(app, "Fight menu", "End the fight")).fighters == {}


def test_a_stored_player_on_the_enemy_side_opens_and_leaves_with_the_fight():
    disk = example("dancer").disk
    key = "fight/dancer/fighter/3"
    disk[key] = wrap(json.loads(disk[key])["value"] | {"player": True})
    app = Driver(disk=disk)
    assert (fighter(app, "Corsair 1").player, "Corsair 1 Enemy" in lineup(app)) == (True, True)
    assert "Corsair" not in lineup(tap(app, "Fight menu", "End the fight"))


def test_only_a_fighter_with_no_sheet_is_offered_one():
    app = tap(on_page("characters"), "Medic", "Add to the fight", "Show", "Add fighters", "Corsair", "Done")
    for name, is_offered in (("Medic", False), ("Corsair", True)):
        open_sheet(app, name)
        assert ("Save as a character" in app.text) == is_offered


def test_a_warnings_remedy_takes_the_place_of_its_sheet():
    app = example("dancer")
    open_sheet(app, "Medic")
    app.tap("Critical injury")
    app.set("move.d66", 53)
    assert "Medic dies in" in tap(app, "Critical injury", "Fight menu", "Let time pass").text
    assert tap(app, "First aid for Medic", "Close").text.startswith("This fight")
