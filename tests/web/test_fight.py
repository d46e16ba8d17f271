import json
import random

import pytest

from pyrules.rulesets import TITLES
from tests.web.driver import Driver, text_of

FOES = {"dancer": "Corsair", "excommunicatis": "Thug"}
HEROES = {"dancer": "Soldier", "excommunicatis": "Hunter"}


def on_page(page, game="dancer", **options):
    app = Driver(**options)
    app.command("app.game", game)
    app.command("app.show", page)
    return app


def example(game, **options):
    app = on_page("fight", game, **options)
    app.tap("Start an example fight")
    return app


def running(app):
    return app.app.session.screen("fight").fight


def fighter(app, name):
    return next(each for each in running(app).fighters.values() if each.name == name)


def open_sheet(app, name):
    app.command("fight.open", str(fighter(app, name).id))


def saved_character(app):
    return next(text for key, text in app.disk.items() if key.startswith("character/"))


def lineup(app):
    return text_of(app.page.find(".//ol[@class='lineup']"))


@pytest.mark.parametrize("game", TITLES)
def test_a_newcomer_starts_a_fight_in_one_tap_and_the_screen_stays_awake(game):
    app = on_page("fight", game)
    assert not app.reply["awake"]
    app.tap("Start an example fight")
    assert f"{HEROES[game]}'s turn" in app.text
    assert app.reply["awake"]
    assert {"hit", "down"} <= app.odds.keys()


@pytest.mark.parametrize("game", TITLES)
def test_a_plain_attack_takes_three_taps_and_npcs_dice_are_automatic(game):
    app = example(game)
    app.taps = 0
    for label in (f"{FOES[game]} 3", f"Attack {FOES[game]} 3", "Apply"):
        app.tap(label)
    assert (app.taps, app.regions["sheet"]) == (3, "")
    assert f"{HEROES[game]} attacks {FOES[game]} 3" in app.text
    app.command("fight.give_turn", str(fighter(app, f"{FOES[game]} 1").id))
    app.command("fight.target", str(fighter(app, f"{FOES[game]} 2").id))
    app.tap("Attack ")
    app.tap("Apply")
    assert f"{FOES[game]} 1 attacks {FOES[game]} 2" in app.text


def test_the_last_weapon_target_and_range_are_remembered():
    app = on_page("fight")
    app.tap("Add fighters")
    app.tap("Duellist")
    app.set("batch.copies", 3)
    app.tap("Riot guard")
    app.tap("Done")
    app.tap("Start the fight")
    app.set("weapon-in-use", "1")
    app.tap("Draw Vulcan cricket")
    app.tap("Riot guard 2")
    app.set("plan.attack.range", "long")
    for label in ("Attack Riot guard 2", "Apply", *["Next turn"] * 4):
        app.tap(label)
    app = app.reloaded()
    assert "Attack Riot guard 2" in app.text
    assert (app.value("weapon-in-use"), app.value("plan.attack.range")) == ("1", "long")
    app.tap("Riot guard 3")
    assert app.value("plan.attack.range") == "short"


def test_the_chosen_target_outlasts_drawing_a_weapon():
    app = example("dancer")
    app.tap("Corsair 3")
    app.set("weapon-in-use", "1")
    app.tap("Draw Dura knife")
    assert "Attack Corsair 3" in app.text


def test_a_fighter_takes_up_the_weapon_that_the_gm_puts_in_their_hand():
    app = example("excommunicatis")
    open_sheet(app, "Hunter")
    app.tap("Assault rifle")
    app.tap("Remove")
    app.set("add-weapon", "Revolver")
    app.tap("Close")
    assert "Revolver · single" in app.text


def test_zones_are_named_and_a_box_ticked_as_used_is_no_longer_free():
    app = example("excommunicatis")
    app.tap("Fight menu")
    app.set("zones", "")
    assert "Name at least one" in app.text
    app.set("zones", "Street, Roof,")
    app.tap("Close")
    open_sheet(app, "Hunter")
    app.set("used_boxes", ["2"])
    assert app.value("used_boxes") == ["2"]
    assert "Street Party: 2 Roof Enemy: 3" in app.reloaded().text


def test_the_odds_follow_a_wound_and_its_healing():
    app = example("dancer")
    unhurt = app.odds
    for hit_points, same in ((1, False), (6, True)):
        open_sheet(app, "Corsair 1")
        app.set("hp", hit_points)
        app.tap("Close")
        assert (app.odds == unhurt) == same
        assert f"The target has {hit_points} hit point" in app.text


def test_a_dying_fighter_stands_out_in_the_order():
    app = example("dancer")
    open_sheet(app, "Medic")
    app.tap("Critical injury")
    app.set("move.d66", 53)
    app.tap("Critical injury")
    badges = app.page.findall(".//ol//span[@class='conditions']/span")
    assert [(each.get("class"), text_of(each)[:7]) for each in badges] == [
        ("badge urgent", "Dies in"),
        ("badge", "Bleedin"),
    ]


def test_the_tables_rulings_apply_in_a_fight():
    app = example("excommunicatis")
    before = app.odds["hit"]
    app.app.session.calculator.set_ruling("excommunicatis", "tie", "hit")
    app.tap("Thug 1")
    assert app.odds["hit"] != before


def test_steps_of_one_overruling_are_one_entry_and_a_bad_value_changes_nothing():
    app = example("dancer")
    open_sheet(app, "Medic")
    for value in (4, 3, 2, "lots"):
        app.set("hp", value)
    assert "Hit points: must be a whole number" in app.text
    app.tap("Close")
    assert "Hit points now: full → 2" in app.text
    app.tap("Undo")
    assert fighter(app, "Medic").hit_points == 5
    app.tap("Redo")
    assert fighter(app.reloaded(), "Medic").hit_points == 2


def test_a_grenade_harms_several_and_is_logged():
    app = example("excommunicatis")
    app.tap("Harm")
    app.tap("Deal harm")
    assert "Pick who is harmed" in app.text
    app.set("picked", ["1", "3"])
    app.set("move.name", "<b>Grenade")
    app.set("move.type", "Impact")
    app.tap("Deal harm")
    app.tap("Log")
    assert (
        "<b>Grenade strikes Hunter, Thug 1 Hunter takes 3 stress: stress box 3 Thug 1 takes 3 stress: taken out"
        in app.text
    )


def test_suppression_interrupts_the_turn_with_its_shot():
    app = example("dancer")
    app.tap("Other action")
    app.tap("Suppress an area")
    app.set("picked", ["3", "4", "5"])
    for label in ("Suppress an area", "Next turn", "Next turn", "Break cover"):
        app.tap(label)
    assert "Soldier fires at Corsair" in app.reloaded().text
    for label in ("Roll the shot", "Apply"):
        app.tap(label)
    assert "Soldier attacks Corsair" in app.text
    assert "fires at" not in app.text


def test_the_calculators_forms_become_fighters():
    app = on_page("attack")
    for side in ("attacker", "target"):
        app.send("edit", edits=[{"to": "attack", "name": f"{side}.name", "value": side.title()}])
    app.set("attack.action", "normal")
    app.set("attack.spend", "damage")
    expected = app.odds
    app.command("app.show", "fight")
    for label in ("Add fighters", "Attacker", "Target", "Done", "Start the fight"):
        app.tap(label)
    app.command("fight.give_turn", "1")
    assert {"hit", "down"} <= app.odds.keys()
    assert app.odds.items() <= expected.items()


@pytest.mark.parametrize("game", TITLES)
def test_a_character_is_made_saved_fought_with_and_brought_up_to_date(game):
    app = on_page("characters", game)
    app.tap("New character")
    app.set("name", "Ilse")
    app.set("add-weapon", "Sword")
    app.tap("Sword")
    app.set("damage", 4)
    app.set("name", "Heirloom")
    app.tap("Done")
    app.tap("Add to the fight")
    app = on_page("fight", game, disk=app.disk)
    assert [(each.name, each.damage, each.held) for each in fighter(app, "Ilse").weapons] == [("Heirloom", 4, True)]
    open_sheet(app, "Ilse")
    app.set("notes", "Limps")
    saved = [json.loads(text)["value"] for key, text in app.disk.items() if key.startswith("character/")]
    assert [(each["name"], each["notes"]) for each in saved] == [("Ilse", "Limps")]


def test_a_deleted_character_can_be_brought_back():
    app = on_page("characters")
    for label in ("Medic", "Done", "Medic", "Edit", "Delete"):
        app.tap(label)
    assert not any(key.startswith("character/") for key in app.disk)
    app.tap("Undo")
    assert '"name":"Medic"' in saved_character(app)


def test_a_character_can_be_sent_by_link():
    app = on_page("characters")
    for label in ("Medic", "Done", "Medic", "Edit", "Send"):
        app.tap(label)
    other = Driver(app.page.find(".//*[@data-share]").get("data-share"))
    assert "Medic" in other.text


def test_a_preset_that_lacks_figures_asks_for_them():
    app = on_page("characters")
    app.tap("New character")
    app.set("add-weapon", "Al Sharaf blade")
    assert "Is required" in app.text
    app.set("damage", 3)
    assert '"piercing":2' in saved_character(app)


@pytest.mark.parametrize("game", TITLES)
def test_the_party_stays_for_the_next_fight(game):
    app = example(game)
    app.command("fight.harm", "1")
    app.set("move.amount", 7)
    for label in ("Deal harm", "Fight menu", "End the fight"):
        app.tap(label)
    assert FOES[game] not in lineup(app)
    assert {"dancer": "HP 3/8", "excommunicatis": "Moderate consequence"}[game] in lineup(app.reloaded())
    assert not app.reply["awake"]


def test_each_game_keeps_its_own_fight():
    app = example("dancer")
    app.tap("Excommunicatis")
    assert "Run a whole fight" in app.text
    app.tap("Dancer")
    assert "Soldier's turn" in app.text


def test_a_damaged_fighter_is_kept_and_named_and_the_fight_goes_on():
    disk = example("dancer").disk
    bad = disk["fight/dancer/fighter/1"] = '{"format":2,"value":{"hp":"?"}}'
    app = Driver(disk=disk)
    assert "Could not read fight/dancer/fighter/1" in app.text
    app.command("fight.next")
    assert ("Medic's turn" in app.text, disk["fight/dancer/fighter/1"]) == (True, bad)


def test_a_tab_that_catches_up_drops_its_roll_and_shows_the_others_turn():
    first = example("dancer")
    second = first.reloaded()
    second.tap("Attack Corsair")
    first.tap("Next turn")
    second.catch_up()
    assert ("Medic's turn" in second.text, second.regions["sheet"]) == (True, "")


@pytest.mark.parametrize("game", TITLES)
def test_any_run_of_taps_leaves_a_fight_that_reloads_as_it_stood(game, seed=0, taps=150):
    tap_at_random(example(game, seed=seed), random.Random(seed), taps)


def tap_at_random(app, chance, taps):
    for _ in range(taps):
        page = app.page
        buttons = [each for each in page.iter("button") if "disabled" not in each.attrib]
        ours = [each for each in buttons if each.get("data-command", "").startswith(("fight.", "host.", "app.close"))]
        ours = [each for each in ours if each.get("data-command") != "fight.advise"]
        urgent = [each for each in ours if "primary" in each.get("class", "")]
        boxes = page.findall(".//form[@data-edit]//input[@type='radio']")
        lists = page.findall(".//ol[@class='strikes']//select")
        if lists and chance.random() < 0.3:
            picker = chance.choice(lists)
            app.set(picker.get("name"), chance.choice(picker).get("value"))
        elif boxes and chance.random() < 0.2:
            box = chance.choice(boxes)
            app.set(box.get("name"), box.get("value"))
        else:
            tapped = chance.choice(urgent if urgent and chance.random() < 0.4 else ours)
            app.command(tapped.get("data-command"), tapped.get("value"))
    again = running(app.reloaded())
    assert (again.scene, again.fighters, again.store.damaged) == (running(app).scene, running(app).fighters, {})
