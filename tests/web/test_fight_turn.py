"""The card for the turn in progress, and the order beside it."""

from tests.web.driver import text_of
from tests.web.test_fight import example, fighter, on_page, open_sheet, running


def line_up(*batches):
    app = on_page("fight")
    app.tap("Add fighters")
    for name, copies in batches:
        app.set("batch.copies", copies)
        app.tap(name)
    return app


def started(*batches):
    app = line_up(*batches)
    app.tap("Done")
    app.tap("Start the fight")
    return app


def big_button(app):
    return text_of(app.page.find(".//button[@class='button primary wide']"))


def folded_away(app, name):
    return app.page.find(f".//details//*[@name='{name}']") is not None


def test_adding_says_who_has_joined_without_a_notice_over_its_buttons():
    app = line_up(("Medic", 1), ("Corsair", 6))
    assert "7 in the fight. Newest: Corsair 6, Corsair 5." in app.text
    assert "Dismiss" not in app.regions["sheet"]
    app.tap("Done")
    assert "6 fighters, Corsair 1 to Corsair 6, join the fight" in app.text


def test_a_point_left_over_buys_a_quick_shot_without_opening_anything():
    app = example("dancer")
    for label in ("Attack Corsair", "Apply"):
        app.tap(label)
    struck_out = [text_of(each) for each in app.page.iterfind(".//label[@class='forbidden']")]
    onward = [each.get("class") for each in app.page.iter("button") if text_of(each) == "Next turn"]
    assert (struck_out, onward) == (["Normal", "Aimed", "Auto"], ["button primary"])
    assert not folded_away(app, "plan.attack.action")
    app.tap("Best turn")
    assert app.value("plan.attack.action") == "quick"
    assert big_button(app).endswith("1 action point")


def test_the_closed_options_come_before_the_attack_and_hide_nothing_that_is_set():
    app = example("dancer")
    open_sheet(app, "Soldier")
    app.tap("Critical injury")
    app.set("move.d66", 35)
    for label in ("Critical injury", *["Next turn"] * 5):
        app.tap(label)
    for name, value in (("attack.spend", "crit"), ("attack.braced", True), ("modifier", 1)):
        app.set(f"plan.{name}", value)
    summary = "Vulcan carbine at short range for a critical injury · braced · modifier +1 · injuries −2"
    assert app.text.index(summary) < app.text.index("Attack Corsair")


def test_a_blow_asks_in_view_whether_its_target_defends_or_says_why_they_cannot():
    app = started(("Duellist", 1), ("Riot guard", 1))
    assert "No defence: Riot guard is an NPC, and the GM has no Darkness Point." in app.text
    app.tap("Fight menu")
    app.set("darkness", 1)
    app.tap("Close")
    assert (app.value("plan.attack.defence"), folded_away(app, "plan.attack.defence")) == ("none", False)


def test_an_npcs_prayer_without_a_darkness_point_is_refused_at_the_tap_and_the_roll_stands():
    app = example("dancer")
    app.command("fight.give_turn", str(fighter(app, "Corsair 1").id))
    app.tap("Attack ")
    app.command("host.dice", "0 sixes attacker 0")
    app.tap("Pray")
    assert ("The GM has no Darkness Point" in app.text, "Prayed" in app.text) == (True, False)
    app.tap("Apply")
    assert "Corsair 1 attacks Soldier . A miss" in app.text


def test_with_no_foe_standing_the_big_button_ends_the_fight_and_never_attacks_a_friend():
    app = example("dancer")
    app.tap("Harm")
    app.set("picked", ["3", "4", "5"])
    app.set("move.amount", 20)
    app.tap("Deal harm")
    assert big_button(app) == "End the fight"
    app.tap("Medic")
    assert big_button(app).startswith("Attack Medic")


def test_a_great_battle_shows_who_acts_next_and_everyone_on_request():
    app = started(("Soldier", 10), ("Corsair", 20))
    for _ in range(25):
        app.tap("Next turn")
    rows = app.page.findall(".//ol[@class='lineup']/li/button")
    assert (len(rows), int(rows[0].get("value"))) == (12, running(app).scene.acting)
    app.tap("Show all 30 fighters")
    assert len(app.page.findall(".//ol[@class='lineup']/li")) == 30


def test_an_action_that_the_rules_forbid_is_struck_out_and_targets_show_their_hit_points():
    app = started(("Duellist", 1), ("Riot guard", 1))
    (quick,) = app.page.iterfind(".//label[@class='forbidden']")
    assert (text_of(quick), quick.get("title")) == ("Quick", "A quick blow needs a light weapon or bare hands.")
    assert text_of(app.page.find(".//*[@id='fighter-2']")) == "Riot guard Next 7 HP"


def test_only_the_time_that_is_typed_passes():
    app = example("dancer")
    app.tap("Fight menu")
    app.tap("Let time pass")
    app.set("move.hours", 7)
    app.tap("Let time pass")
    assert "Time passes: 7 hours ." in app.text


def test_the_options_outlast_a_reload_but_not_the_turn():
    app = example("dancer")
    usual = app.odds
    app.set("plan.modifier", 3)
    assert app.reloaded().odds == app.odds != usual
    app.tap("Next turn")
    assert app.reloaded().value("plan.modifier") == "0"
