"""One record for a character: on her sheet, in a fight, between fights, and in a backup of format 1."""

from pathlib import Path

import pytest

from pyrules.core.records import read_record, write_record
from pyrules.records.kinds import CHARACTER, KEPT
from pyrules.records.store import unwrap, wrap
from pyrules.rulesets import TITLES, ruleset
from tests.web.driver import Driver
from web.kit.fights import fight_of, state_of

# A backup of format 1. The Soldier's autofire has had its roll at Corsair 1, and Corsair 2 is its next target.
BURST = (Path(__file__).parents[1] / "data/burst-1.json").read_bytes()

#: A control that wounds, and three values for it.
WOUNDS = {"dancer": ("hp", "2", "3", "4"), "excommunicatis": ("taken", ["2"], ["4"], ["2", "6"])}
SKILLS = {"dancer": "ranged", "excommunicatis": "shoot"}


def party_of(game, page="characters", **more):
    ada = read_record(CHARACTER.type_in(game), {"name": "Ada", "side": "party", "player": True, **more})
    disk = {
        "app/game": wrap(game),
        f"character/{game}/ada": wrap(write_record(ada)),
        f"character/{game}/rat": wrap({"name": "Rat"}),
        f"character/{game}/rook": wrap({"name": "Rook", "unique": True}),
    }
    return Driver(disk=disk, place=page)


def fighting(game, *keys, **more):
    tab = party_of(game, "fight", **more)
    for key in keys or ("ada", "rat"):
        tab.command("fight.add", f"saved {key}")
    tab.tap("Start the fight")
    return tab


def fighters(tab):
    return {each.name: each for each in state_of(tab.app.session).fighters.values()}


def sheet(tab, key="ada"):
    return unwrap(tab.disk[CHARACTER.key(tab.reply["root"]["game"], key)])


def open_in_fight(tab, name):
    tab.command("app.show", "fight")
    tab.command("fight.open", str(fighters(tab)[name].id))


def open_sheet(tab, key):
    tab.command("app.show", "characters")
    tab.command("characters.open", key)


def set_in_fight(tab, control, value, name="Ada"):
    open_in_fight(tab, name)
    tab.set(control, value)
    tab.tap("Close")


def set_on_sheet(tab, control, value, key="ada"):
    open_sheet(tab, key)
    tab.set(control, value)
    tab.tap("Done")
    tab.command("app.show", "fight")


def both_ways(tab, control, key="ada", name="Ada"):
    """The control's value on the sheet and in the fight, as a reload would find them."""
    later = Driver(disk=dict(tab.disk))
    open_sheet(later, key)
    on_sheet = later.value(control)
    open_in_fight(later, name)
    return on_sheet, later.value(control)


@pytest.mark.parametrize("game", TITLES)
def test_an_edit_anywhere_is_an_edit_everywhere(game):
    tab, (control, first, second, _) = fighting(game), WOUNDS[game]
    set_in_fight(tab, control, first)
    assert both_ways(tab, control) == (first, first)
    set_on_sheet(tab, control, second)
    assert both_ways(tab, control) == (second, second)
    set_on_sheet(tab, "name", "Adele")
    assert set(fighters(tab)) == {"Adele", "Rat"}


@pytest.mark.parametrize("game", TITLES)
def test_undo_is_exact_and_leaves_an_edit_made_elsewhere(game):
    tab, (control, wound, *_) = fighting(game), WOUNDS[game]
    before = sheet(tab)
    set_in_fight(tab, control, wound)
    set_on_sheet(tab, SKILLS[game], 4)
    wounded = sheet(tab)
    tab.reload()
    tab.tap("Undo")
    assert sheet(tab) == before | {SKILLS[game]: 4} and "later change" not in tab.notice
    tab.tap("Redo")
    assert sheet(tab) == wounded


@pytest.mark.parametrize("game", TITLES)
def test_a_whole_fight_is_undone_and_redone_with_every_sheet_as_it_was_at_each_step(game):
    tab = Driver(disk={"app/game": wrap(game)}, place="characters")
    for name in ruleset(game).characters().EXAMPLE_FIGHT:
        tab.command("characters.new", f"example {name}")
        if tab.value("side") == "enemy":
            tab.set("unique", True)
        tab.tap("Add to the fight")
    tab.command("app.show", "fight")
    tab.tap("Start the fight")

    def state():
        sheets = {key: unwrap(text) for key, text in tab.disk.items() if key.startswith("character/")}
        return fight_of(tab.app.session).done, (sheets, fighters(tab))

    states = dict([state()])
    for _ in range(60):
        buttons = {each.get("id"): each for each in tab.page.iter("button")}
        button = next((buttons[key] for key in ("roll-go", "fight-main", "fight-next") if key in buttons), None)
        if button is not None and fight_of(tab.app.session).scene.round:
            tab.command(button.get("data-command"), button.get("value"))
            states |= [state()]
    assert states[min(states)][0] != states[max(states)][0], "no sheet has changed"
    tab.reload()
    for name in ("fight.undo", "fight.redo"):
        for _ in range(max(states) - min(states)):
            tab.command(name)
            done, found = state()
            assert found == states[done] and "later change" not in tab.notice


@pytest.mark.parametrize("game", TITLES)
def test_undo_asks_before_it_replaces_an_edit_made_elsewhere(game):
    tab = fighting(game)
    set_in_fight(tab, SKILLS[game], 2)
    set_on_sheet(tab, SKILLS[game], 5)
    tab.tap("Undo")
    assert "would replace a later change. Ada" in tab.notice and sheet(tab)[SKILLS[game]] == 5
    tab.tap("Replace it")
    assert SKILLS[game] not in sheet(tab)


@pytest.mark.parametrize("game", TITLES)
def test_undoing_a_change_to_one_weapon_leaves_a_weapon_added_since(game):
    tab = fighting(game, weapons=["Knife"])
    open_in_fight(tab, "Ada")
    tab.tap("Knife")
    tab.set("held", True)
    set_on_sheet(tab, "add-weapon", "Sword")
    tab.tap("Undo")
    assert [(each["name"], each.get("held")) for each in sheet(tab)["weapons"]] == [("Knife", None), ("Sword", None)]
    assert "later change" not in tab.notice


@pytest.mark.parametrize("game", TITLES)
def test_a_template_fights_as_copies_and_is_never_hurt(game):
    tab, (control, wound, *_) = party_of(game, "fight"), WOUNDS[game]
    before = sheet(tab, "rat")
    tab.tap("Add fighters")
    tab.set("batch.copies", 3)
    tab.tap("Rat")
    set_in_fight(tab, control, wound, "Rat 2")
    assert (list(fighters(tab)), sheet(tab, "rat")) == (["Rat 1", "Rat 2", "Rat 3"], before)
    tab.command("fight.finish")
    assert fighters(tab) == {}


@pytest.mark.parametrize("game", TITLES)
def test_a_named_character_joins_once_and_a_namesake_is_someone_else(game):
    tab, (control, wound, *_) = fighting(game), WOUNDS[game]
    tab.command("fight.add", "saved ada")
    assert tab.notice == "Ada is already in the fight."
    set_on_sheet(tab, "name", "Ada", "rook")
    before = sheet(tab)
    tab.command("fight.add", "saved rook")
    set_in_fight(tab, control, wound)
    assert sheet(tab) == before and sheet(tab, "rook")["name"] == "Ada" and len(sheet(tab, "rook")) > 2


@pytest.mark.parametrize("game", TITLES)
def test_a_foe_who_is_one_of_a_kind_keeps_their_wounds_but_not_what_ends_with_the_fight(game):
    tab, (control, wound, *_) = fighting(game, "ada", "rook"), WOUNDS[game]
    passing = {"dancer": ("prone", True), "excommunicatis": ("used_boxes", ["1"])}[game]
    set_in_fight(tab, control, wound, "Rook")
    wounded = sheet(tab, "rook")
    set_in_fight(tab, *passing, "Rook")
    during = sheet(tab, "rook")
    tab.command("fight.finish")
    assert sheet(tab, "rook") == wounded != during
    tab.tap("Undo")
    assert sheet(tab, "rook") == during and "Rook" in fighters(tab)


@pytest.mark.parametrize("game", TITLES)
def test_a_fighter_whose_sheet_is_deleted_leaves_the_fight_until_that_is_undone(game):
    tab = fighting(game)
    set_on_sheet(tab, "notes", "Limps")
    open_sheet(tab, "ada")
    tab.tap("Delete")
    assert tab.notice == "Deleted Ada. They leave the fight."
    assert list(fighters(tab.reloaded())) == ["Rat"]
    tab.tap("Undo")
    assert fighters(tab)["Ada"].notes == "Limps"


@pytest.mark.parametrize("game", TITLES)
def test_one_tab_runs_the_fight_while_another_edits_her(game):
    gm, (control, wound, *_) = fighting(game), WOUNDS[game]
    player = Driver(disk=gm.disk, place="characters")
    player.tap("Ada")
    player.tap("Edit")
    set_in_fight(gm, control, wound)
    player.set(SKILLS[game], 4)
    assert player.value(control) == wound
    assert both_ways(gm, control) == (wound, wound) and both_ways(gm, SKILLS[game]) == ("4", "4")


def test_a_wound_gives_way_with_the_fight_that_dealt_it():
    one = fighting("dancer")
    two = Driver(disk=one.disk, place="fight")
    open_in_fight(two, "Ada")
    one.command("fight.next")
    two.set("hp", 1)
    assert "hp" not in sheet(one)
    assert any('"hp":1' in text for key, text in one.disk.items() if key.startswith(KEPT.path))


def test_a_rest_heals_the_whole_party_in_the_line_up_or_not_and_can_be_undone():
    tab = party_of("dancer", hp=1)
    tab.command("characters.new", "example Medic")
    tab.set("hp", 2)
    tab.tap("Add to the fight")
    hurt = {key: text for key, text in tab.disk.items() if key.startswith("character/")}
    tab.command("host.move", "rest 0 wait")
    for name, value in (("days", 0), ("hours", 2), ("minutes", 0)):
        tab.set(f"move.{name}", value)
    tab.command("host.confirm")
    assert "HP 3/6" in tab.text and "HP 4/5" in tab.text
    assert [(each.name, each.hp) for each in fighters(tab).values()] == [("Medic", 4)]
    tab.tap("Undo")
    assert hurt.items() <= tab.disk.items()


@pytest.mark.parametrize(("key", "name"), [("ada", "Ada"), ("rook", "Rook")])
def test_a_consequence_is_treated_with_a_roll_and_clears_in_its_time(key, name):
    tab = party_of("excommunicatis")
    open_sheet(tab, key)
    tab.set("taken", ["2"])
    tab.tap("Tend")
    tab.tap("Treat Mild")
    tab.set("move.skill", 10)
    tab.tap("Treat Mild")
    tab.tap("Roll" if key == "ada" else "Apply")
    if tab.regions["sheet"]:
        tab.tap("Apply")
    assert "clears after a whole scene" in tab.text and fighters(tab) == {}
    if key == "rook":
        tab.tap("A scene passes")
        assert sheet(tab, key)["used_consequences"], "a foe does not rest with the party"
        tab.tap(name)
        tab.tap("Tend")
    tab.tap("A scene passes")
    assert "used_consequences" not in sheet(tab, key)


def test_a_treatment_s_dice_outlast_a_reload_and_stay_shut_once_closed():
    tab = party_of("excommunicatis")
    open_sheet(tab, "ada")
    tab.set("taken", ["2"])
    for label in ("Tend", "Treat Mild", "Treat Mild", "Roll"):
        tab.tap(label)
    rolled = tab.text
    tab.reload()
    assert "Apply" in rolled and tab.text == rolled
    tab.tap("Close")
    tab.reload()
    assert "Not yet applied" in tab.text
    tab.tap("Open")
    assert tab.text == rolled


def test_the_whole_of_a_rest_is_in_the_party_s_log():
    tab = party_of("dancer", hp=1, mp=1)
    tab.tap("Let time pass")
    tab.set("move.hours", 8)
    tab.command("host.confirm")
    tab.tap("Log")
    assert "Ada regains" in tab.text and "mind point" in tab.text


def test_a_restore_and_a_put_back_name_whom_they_would_change():
    tab = party_of("dancer", "backup")
    tab.tap("Download a backup")
    set_on_sheet(tab, "hp", 2)
    tab.command("app.show", "backup")
    tab.upload("backup.choose", "old.json", tab.downloads[0]["text"].encode())
    assert "would change or remove Ada (character): Hit points" in tab.text
    tab.tap("Restore")
    tab.tap("Restored a backup")
    assert "Putting it back does this Ada (character): Hit points" in tab.text


def test_before_time_passes_the_dying_are_named():
    tab = party_of("dancer", injuries=[{"d66": 52, "fatal_in": 30, "heals_in": 9000}])
    tab.command("characters.new", "example Medic")
    tab.tap("Done")
    before = sheet(tab)
    assert "Dies in" in tab.text
    tab.tap("Let time pass")
    assert "Ada dies in" in tab.text and "First aid" in tab.text
    tab.set("move.hours", 8)
    tab.command("host.confirm")
    assert "Give first aid" in tab.notice and sheet(tab) == before


@pytest.mark.parametrize("game", TITLES)
def test_nobody_rests_during_a_fight(game):
    tab = fighting(game)
    tab.command("app.show", "characters")
    assert "Rest comes after it" in tab.text and tab.page.find(".//*[@data-command='host.move']") is None


def restored_from(game, backup):
    tab = Driver(place="backup")
    tab.upload("backup.choose", "old.json", backup)
    tab.tap("Restore")
    tab.command("app.game", game)
    tab.command("app.show", "characters")
    return tab


def test_a_format_1_fight_that_was_saved_in_mid_burst_opens_whole_and_goes_on():
    tab = restored_from("dancer", BURST)
    tab.command("app.show", "fight")
    before = fighters(tab)
    assert ("Soldier's turn 0 action points" in tab.text, "7 rounds left" in tab.text) == (True, True)
    tab.tap("Undo")
    assert (fighters(tab)["Soldier"].points, fighters(tab)["Corsair 1"].hit_points) == (3, 6)
    tab.tap("Redo")
    assert fighters(tab) == before
    for _ in before:
        tab.command("fight.next")
    tab.reload()
    tab.set("plan.attack.action", "autofire")
    tab.tap("Attack Corsair 1")
    tab.tap("2")
    tab.tap("Apply")
    soldier = fighters(tab)["Soldier"]
    assert (soldier.began, soldier.points, soldier.weapons[0].fired, fighters(tab)["Corsair 1"].hp) == (2, 0, 2, 0)


@pytest.mark.parametrize("game", TITLES)
def test_a_bad_value_on_a_sheet_holds_up_no_other_edit(game):
    tab = party_of(game, weapons=["Knife", "Sword"])
    tab.tap("Ada")
    tab.tap("Edit")
    tab.set(SKILLS[game], 99)
    tab.tap("Knife")
    tab.tap("Remove")
    assert "This is not saved" in tab.text
    assert ([each["name"] for each in sheet(tab)["weapons"]], SKILLS[game] in sheet(tab)) == (["Sword"], False)


def test_a_wound_s_sheet_reads_it_back_and_cannot_make_it_another():
    for game, wound, row, said, fixed in (
        ("dancer", {"injuries": [{"d66": 13, "heals_in": 11520}]}, "Sprained wrist", "heals in 2 days", "d66"),
        (
            "excommunicatis",
            {"consequences": [4, 6], "used_consequences": [{"value": 2}]},
            "Mild",
            "Absorbed 2",
            "value",
        ),
    ):
        tab = party_of(game, **wound)
        tab.tap("Ada")
        tab.tap("Edit")
        tab.tap(row)
        assert said in tab.text and tab.page.find(f".//*[@name='{fixed}']") is None


def test_an_aspect_keeps_its_comma():
    tab = party_of("excommunicatis", aspects=["Shoot first, ask later"])
    tab.tap("Ada")
    tab.tap("Edit")
    tab.set("aspects", tab.value("aspects") + "Broke")
    assert sheet(tab)["aspects"] == ["Shoot first, ask later", "Broke"]


@pytest.mark.parametrize("edited", ["rook", "ada"])
def test_a_fighter_s_sheet_stays_open_and_follows_another_tab(edited):
    tab = fighting("dancer", weapons=["Knife"])
    open_in_fight(tab, "Ada")
    tab.tap("Knife")
    set_on_sheet(Driver(disk=tab.disk), "wits", 5, edited)
    tab.catch_up()
    tab.set("damage", 5)
    assert (sheet(tab, edited)["wits"], sheet(tab)["weapons"][0]["damage"]) == (5, 5)


def test_the_weapon_that_was_picked_stays_so_when_another_is_removed():
    tab = fighting("dancer", weapons=["Knife", "Vulcan pistol", "Sword"], agility=5, wits=5)
    tab.set("weapon-in-use", "1")
    open_in_fight(tab, "Ada")
    for label in ("Knife", "Remove", "Close"):
        tab.tap(label)
    assert "Vulcan pistol at" in tab.text


def test_a_healer_rolls_their_own_lore_unless_another_rating_is_given():
    tab = party_of("excommunicatis", skills={"lore": 4})
    open_sheet(tab, "ada")
    tab.set("taken", ["2"])
    tab.tap("Tend")
    tab.tap("Treat Mild")
    # Treating herself is against 4, so +4 fails on 31 rolls in 81, and +1 on 76.
    assert "Failure 38%" in tab.text
    tab.set("move.skill", 1)
    assert "Failure 94%" in tab.text
    tab.set("move.skill", "")
    tab.tap("Treat Mild")
    tab.reload()
    assert "Lore 4" in tab.text


def test_a_boost_that_is_earned_between_fights_ends_with_its_scene():
    tab = party_of("excommunicatis")
    open_sheet(tab, "ada")
    tab.set("taken", ["2"])
    tab.tap("Add to the fight")
    tab.command("app.show", "characters")
    for label in ("Tend", "Treat Mild"):
        tab.tap(label)
    tab.set("move.skill", 10)
    for label in ("Treat Mild", "Roll", "Apply"):
        tab.tap(label)
    assert sum(each.boosts for each in fighters(tab).values()) == 1
    tab.tap("A scene passes")
    assert not any(each.boosts for each in fighters(tab).values())
