"""What is particular to Dancer on the Fight screen."""

from tests.web.driver import Driver
from tests.web.test_fight import example, fighter, open_sheet, running


def move(app, source, name, key):
    app.command("host.move", f"{source} {fighter(app, name).id if name else 0} {key}")


def test_the_planned_crit_keeps_its_hook_beside_the_possible_one():
    app = Driver()
    planned = app.odds["crit"]
    app.set("attack.spend", "damage")
    assert (app.odds["crit"], app.odds["crit_possible"]) == ("0", planned)


def test_letting_time_pass_names_the_dying_and_leads_to_first_aid():
    app = example("dancer")
    move(app, "mishap", "Soldier", "injure")
    app.set("move.d66", "55")
    app.command("host.confirm")
    move(app, "scene", None, "wait")
    assert "Soldier dies in" in app.text
    app.tap("First aid for Soldier")
    app.set("move.sixes", "1")
    app.command("host.confirm")
    assert fighter(app, "Soldier").dies_in is None
    assert "Medic gives Soldier first aid" in next(running(app).history()).facts[0]


def test_a_tied_player_is_offered_a_roll_off_with_real_dice():
    app = example("dancer")
    open_sheet(app, "Medic")
    app.set("dexterity", "0")
    app.back()
    assert "Roll off" not in app.text
    app.tap("Fight menu")
    app.tap("Roll off with real dice")
    app.set("move.faces", "6 6 6")
    app.command("host.confirm")
    assert fighter(app, "Medic").roll_offs == ("6 6 6",)
