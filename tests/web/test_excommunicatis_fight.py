"""What Excommunicatis adds to the Characters and Fight screens."""

import json

import pytest

from tests.web.driver import Driver


def on_page(page):
    app = Driver()
    app.command("app.game", "excommunicatis")
    app.command("app.show", page)
    return app


def tap(app, *labels):
    for label in labels:
        app.tap(label)
    return app


def example():
    return tap(on_page("fight"), "Start an example fight")


def test_a_player_is_offered_the_other_ways_to_absorb_harm():
    app = tap(example(), "Harm")
    app.set("picked", ["1"])
    app.set("move.type", "fire")
    assert "Hunter takes 3 stress: stress box 3" in tap(app, "Deal harm").text
    app = tap(app.reloaded(), "Absorb Hunter's 3 stress another way", "Absorb")
    assert "Hunter takes 3 stress: stress box 1 + mild consequence" in app.text
    assert "Stress 1 used 2 3 Conseq. 2 used 4 6" in app.text
    assert "Stress 1 2 3 used Conseq. 2 4 6" in tap(app, "Undo").text


@pytest.mark.parametrize(("weapon", "skill"), [("Revolver", "Shoot"), ("Sword", "Fight"), ("Grenade", "Athletics")])
def test_a_character_is_listed_with_the_skill_of_their_first_weapon(weapon, skill):
    app = tap(on_page("characters"), "New character")
    app.set("add-weapon", weapon)
    assert f"Unnamed Player · {skill} 0 · {weapon}" in tap(app, "Done").text


def test_a_deleted_character_returns_under_their_id():
    app = tap(on_page("characters"), "Templar", "Done", "Hunter", "Done", "Templar")
    before = dict(app.disk)
    assert tap(app, "Edit", "Delete", "Undo").disk == before


def test_a_new_player_has_three_fate_points():
    assert tap(on_page("characters"), "New character").value("fate_points") == "3"


def test_the_secret_alignment_roll_is_neither_logged_nor_saved():
    app = example()
    app.command("fight.open", "1")
    tap(app, "Assault rifle").set("accessory_bonus", 1)
    app.set("alignment", "combat")
    tap(app, "Done", "Close", "Attack Thug 1")
    assert "Alignment: dice" in app.text
    assert not any("Alignment: dice" in each.get("data-copy") for each in app.page.iterfind(".//*[@data-copy]"))
    assert "Alignment: dice" not in tap(app, "Apply", "Log").text + "".join(app.disk.values())


def test_only_those_who_can_pay_are_offered_an_invoke():
    app = tap(example(), "Attack Thug 1")
    assert app.text.count("Invoke: +2") == 2
    tap(app, "Invoke: +2", "Invoke: +2", "Invoke: reroll")
    assert app.text.count("Invoke: +2") == 1  # The thug has the GM's two points.
    tap(app, "Invoke: +2", "Invoke: +2")
    assert "Invoke:" not in app.text
    assert tap(app, "Apply", "Log").text.count("Hunter spends a fate point") == 3


def test_a_triggered_shot_has_no_reload_roll_of_its_own():
    app = tap(example(), "Other action", "Suppress a zone", "Suppress a zone", "Next turn", "Next turn")
    tap(app, "Attack ", "Roll", "Apply", "Roll the shot")
    assert "Hunter attacks Thug 1" in app.text
    assert "reload" not in app.text.lower()


def test_a_stance_that_is_held_for_the_round_is_not_offered_again():
    app = tap(example(), "Next turn", "Hunter", "Attack Hunter")
    assert app.text.count("Hide my stance") == 2
    app.command("host.dice", "0 attacker stance reach")
    app.command("host.dice", "0 attacker total -4")
    app.command("host.dice", "0 target total 0")
    tap(app, "Apply", "Next turn", "Templar").set("weapon-in-use", "1")
    tap(app, "Attack Templar")
    assert "Templar Holds Reach for this round" in app.text


def test_weapons_changed_while_another_field_is_wrong_are_listed_and_then_saved():
    app = tap(on_page("characters"), "Hunter")
    app.set("shoot", "lots")
    tap(app, "Assault rifle", "Remove")
    app.set("add-weapon", "Sword")
    app.set("add-weapon", "Revolver")
    tap(app, "Knife", "Done").set("shoot", 2)
    (saved,) = [json.loads(text)["value"] for key, text in app.disk.items() if key.startswith("character/")]
    assert [weapon["name"] for weapon in saved["weapons"]] == ["Knife", "Sword", "Revolver"]


def test_undo_never_shows_a_locked_stance_nor_takes_back_the_reveal():
    app = tap(example(), "Next turn", "Hunter", "Attack Hunter")
    for step in ("0 attacker stance reach", "0 attacker lock", "undo", "clear"):
        app.command("host.dice", step)
    assert "Templar Stance locked, unseen" in app.text
    tap(app, "Reveal the stances")
    for step in ("undo", "clear", "0 target stance defence"):
        app.command("host.dice", step)
    assert "Templar Holds Reach for this round Hunter Holds Speed for this round" in app.text


def test_a_players_reload_roll_is_not_made_by_apply():
    app = tap(example(), "0")
    before = app.disk["fight/excommunicatis/head"]
    app.command("host.confirm")
    assert app.disk["fight/excommunicatis/head"] == before
    app.command("host.confirm", "0 reload total -4")
    assert "Hunter must reload" in app.text


def test_a_passed_quick_reload_carries_over_to_the_attack():
    app = on_page("roll")
    app.command("roll.kind", "reload")
    app.command("roll.step", "0 reload total 4")
    app.command("roll.kind", "attack")
    assert "quick reload 1" in app.text


def test_a_creature_keeps_the_stance_and_a_second_damage_type_starts_at_1():
    app = on_page("attack")
    app.set("weapon", "Sword")
    app.set("target.stance", "reach")
    app.set("target", "Walking corpse")
    assert app.value("target.stance") == "reach"
    app.set("weapon.extra", "custom")
    assert app.value("weapon.extra.rating") == "1"


def test_a_triggered_shots_range_can_be_changed():
    app = tap(example(), "Other action", "Suppress a zone", "Suppress a zone", "Next turn", "Next turn")
    tap(app, "Attack ", "Roll", "Apply").set("plan.zones", 6)
    assert "zones past the range 3" in tap(app, "Roll the shot").text


def test_a_fighters_ammunition_outlasts_a_swap_of_weapons():
    app = tap(example(), "Other action", "Swap ammunition")
    app.set("move.extra", "custom")
    app.set("move.extra.type", "fire")
    tap(app, "Swap ammunition", "Other action", "Draw Knife").command("fight.open", "1")
    assert "Assault rifle Stowed · damage 2 · fire 1" in app.text


def test_someone_with_an_aspect_on_them_is_not_gathered_into_a_mob():
    app = Driver()
    tap(app, "Excommunicatis", "Fight", "Start an example fight", "Other action", "Create")
    app.set("picked", "8")
    app.set("move.name", "Blinded")
    tap(app, "Create", "+4", "Apply").command("fight.open", "3")
    tap(app, "Gather into a mob of 2")
    assert "Blinded · Thug 3 · 2 free" in app.text
