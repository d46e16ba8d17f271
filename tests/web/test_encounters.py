"""Prepared encounters, and finished fights."""

import pytest

import pyrules
from pyrules.records.store import wrap
from pyrules.rulesets import TITLES
from tests.web.driver import Driver
from tests.web.test_party import (
    SKILLS,
    WOUNDS,
    both_ways,
    fighters,
    open_sheet,
    party_of,
    set_in_fight,
    set_on_sheet,
    sheet,
)

COVERS = {"dancer": "Chair", "excommunicatis": "Brick wall"}


def prepare(tab, name, *foes):
    tab.command("app.show", "encounters")
    tab.tap("New encounter")
    tab.set("name", name)
    tab.tap("Add foes")
    for foe in foes:
        tab.tap(foe)
    tab.tap("Done")
    return tab


def start(tab, name):
    tab.command("app.show", "encounters")
    tab.tap(name)
    tab.tap("Start")


def stored(tab, prefix):
    return [text for key, text in tab.disk.items() if key.startswith(prefix)]


@pytest.mark.parametrize("game", TITLES)
def test_an_encounter_starts_with_its_foes_in_their_places_and_the_party_as_it_is_now(game):
    tab, (control, wound, *_) = prepare(party_of(game), "Ambush", "Rat", "Rat", "Rook"), WOUNDS[game]
    tab.tap("Rat ×2")
    tab.set("cover", COVERS[game])
    tab.set("copies", 3)
    set_on_sheet(tab, control, wound)
    set_on_sheet(tab, SKILLS[game], 3, "rat")
    tab.reload()
    start(tab, "Ambush")
    assert tab.reply["root"]["screen"] == "fight"
    assert list(fighters(tab)) == ["Ada", "Rat 1", "Rat 2", "Rat 3", "Rook"]
    rat = fighters(tab)["Rat 3"]
    assert (rat.cover.name, getattr(rat, SKILLS[game])) == (COVERS[game], 3)
    assert both_ways(tab, control) == (wound, wound)
    tab.tap("Undo")
    assert fighters(tab) == {}


def test_zones_go_by_name_and_a_foe_s_place_stays_off_their_sheet():
    tab = prepare(party_of("excommunicatis"), "Crypt", "Rat")
    before = sheet(tab, "rat")
    tab.set("scene.zones", "Stairs, Tomb")
    tab.tap("Rat")
    assert "Stairs Tomb" in tab.text
    tab.set("zone", "1")
    tab.tap("Done")
    assert "Rat Tomb" in tab.text and sheet(tab, "rat") == before
    for typed in ("G", "Gate, Stairs, Tomb"):
        tab.set("scene.zones", typed, typing=True)
    tab.tap("Start")
    assert fighters(tab)["Rat"].zone == 2 and "Tomb" in tab.text
    prepare(tab, "Hall", "Rat").tap("Start")
    assert "Tomb" not in tab.text


def test_darkness_points_carry_over_unless_the_encounter_sets_them():
    tab = prepare(party_of("dancer"), "First", "Rat")
    tab.set("scene.darkness", 4)
    tab.tap("Start")
    prepare(tab, "Second", "Rat").tap("Start")
    assert tab.app.session.screen("fight").fight.scene.darkness == 4


@pytest.mark.parametrize("game", TITLES)
def test_running_it_again_asks_before_it_ends_a_fight_and_brings_fresh_copies(game):
    tab, (control, wound, *_) = prepare(party_of(game), "Ambush", "Rat", "Rook"), WOUNDS[game]
    tab.tap("Start")
    tab.tap("Start the fight")
    fresh = fighters(tab)["Rat"]
    for name in ("Ada", "Rat", "Rook"):
        set_in_fight(tab, control, wound, name)
    start(tab, "Ambush")
    assert "is in round 1" in tab.text
    tab.tap("End it and start")
    assert list(fighters(tab)) == ["Ada", "Rat", "Rook"]
    assert both_ways(tab, control) == both_ways(tab, control, "rook", "Rook") == (wound, wound)
    assert fighters(tab)["Rat"].id != fresh.id and both_ways(tab, control, "rat", "Rat")[1] != wound


@pytest.mark.parametrize("game", TITLES)
def test_a_finished_fight_is_kept_once_and_its_log_is_copied_as_text(game):
    tab = prepare(party_of(game), "Ambush <typed>", "Rat")
    tab.tap("Start")
    tab.tap("Start the fight")
    for name in ("finish", "undo", "next", "next", "finish"):
        tab.command(f"fight.{name}")
    assert len(stored(tab, "finished/")) == 1
    start(tab, "Ambush")
    for name in ("next", "finish"):
        tab.command(f"fight.{name}")
    later = Driver(disk=tab.disk, place="encounters")
    texts = []
    for row in later.page.findall(".//*[@data-command='encounters.read']"):
        later.command("encounters.read", row.get("value"))
        texts.append(later.page.find(".//*[@data-copy]").get("data-copy"))
        assert later.page.find(".//typed") is None
    assert sorted("\nRound 2\n- Round 2 begins" in text for text in texts) == [False, True]
    assert all(text.startswith("Ambush \\<typed>\n") and "- The fight is over" in text for text in texts)
    later.tap("Run again")
    assert list(fighters(later)) == ["Ada", "Rat"]


def test_a_copy_is_its_own_and_what_is_deleted_comes_back():
    tab = prepare(party_of("dancer"), "Ambush", "Rat")
    (original,) = stored(tab, "encounter/")
    tab.tap("Copy")
    assert tab.value("name") == "Ambush (2)"
    tab.tap("Rat")
    tab.tap("Remove")
    both = stored(tab, "encounter/")
    assert original in both and len(set(both)) == 2
    tab.tap("Delete")
    assert stored(tab, "encounter/") == [original]
    tab.tap("Undo")
    assert stored(tab, "encounter/") == both


def test_an_encounter_outlives_its_foe_s_sheet():
    tab = prepare(party_of("dancer"), "Ambush", "Rook")
    tab.command("app.show", "characters")
    tab.command("characters.delete", "rook")
    start(tab, "Ambush")
    assert list(fighters(tab)) == ["Ada", "Rook"]


def test_too_many_foes_are_refused_and_the_fight_goes_on():
    tab = prepare(party_of("dancer"), "Few", "Rat")
    tab.tap("Start")
    tab.tap("Start the fight")
    prepare(tab, "Horde", "Rat").tap("Rat")
    tab.set("copies", 200)
    tab.tap("Done")
    before = stored(tab, "fight/")
    tab.tap("Start")
    tab.tap("End it and start")
    assert "at most 200 fighters" in tab.notice and stored(tab, "fight/") == before


def test_two_tabs_edit_one_encounter():
    one = prepare(party_of("dancer"), "Ambush", "Rat")
    two = Driver(disk=one.disk, place="encounters")
    two.tap("Ambush")
    one.set("scene.darkness", 2)
    two.set("notes", "They wait\nin the hold")
    assert (two.value("scene.darkness"), two.value("notes")) == ("2", "They wait\nin the hold")
    two.tap("Start")
    two.command("encounters.notes")
    assert "They wait in the hold" in two.text


@pytest.mark.parametrize("game", TITLES)
def test_an_encounter_s_file_can_be_simulated(game):
    tab = prepare(party_of(game), "Ambush", "Rat", "Rat")
    for label in ("Send", "Send ", "Save as a file"):
        tab.tap(label)
    names = [each["name"] for each in pyrules.simulate(tab.downloads[0]["text"], fights=2).characters]
    assert (names[0], names[-2:]) == ("Ada", ["Rat 1", "Rat 2"])


@pytest.mark.parametrize("game", TITLES)
def test_an_encounter_goes_by_link_with_its_foes_and_may_leave_the_party(game):
    tab = prepare(party_of(game), "Ambush", "Rat", "Rat")
    set_on_sheet(tab, SKILLS[game], 3, "rat")
    tab.command("app.show", "encounters")
    tab.tap("Ambush")
    tab.tap("Send")
    tab.set("The party", False)
    tab.tap("Send 1")
    stranger = {f"character/{game}/b0": wrap({"name": "Rat"})}
    other = Driver(tab.page.find(".//*[@data-share]").get("data-share"), disk=stranger)
    other.command("exchange.accept")
    other.command("app.game", game)
    start(other, "Ambush")
    assert {name: getattr(each, SKILLS[game]) for name, each in fighters(other).items()} == {"Rat 1": 3, "Rat 2": 3}


@pytest.mark.parametrize("is_lined_up", [False, True])
def test_the_dead_of_the_party_stay_out_of_an_encounter_and_the_unconscious_do_not(is_lined_up):
    tab = party_of("dancer", "fight", hp=0)
    tab.disk["character/dancer/bo"] = wrap({"name": "Bo", "side": "party", "dead": True})
    tab.reload()
    if is_lined_up:
        tab.command("fight.add", "saved bo")
    prepare(tab, "Ambush", "Rat")
    start(tab, "Ambush")
    assert (list(fighters(tab)), sheet(tab, "bo")["dead"]) == (["Ada", "Rat"], True)
    tab.command("fight.log")
    assert "Bo is dead, and stays out" in tab.text


@pytest.mark.parametrize("game", TITLES)
def test_a_foe_who_is_made_one_of_a_kind_in_an_encounter_keeps_their_wounds(game):
    name, (control, wound, *_) = {"dancer": "Corsair", "excommunicatis": "Cult leader"}[game], WOUNDS[game]
    tab = prepare(party_of(game), "Ambush", name)
    tab.tap(name)
    tab.set("unique", True)
    start(tab, "Ambush")
    tab.tap("Start the fight")
    set_in_fight(tab, control, wound, name)
    tab.command("fight.finish")
    start(tab, "Ambush")
    tab.command("fight.open", str(fighters(tab)[name].id))
    assert (tab.value(control), len(stored(tab, "character/"))) == (wound, 4)


def test_ticking_one_of_a_kind_and_unticking_it_leaves_the_number_of_foes():
    tab = prepare(party_of("dancer"), "Ambush", "Rat", "Rat", "Rat")
    tab.tap("Rat")
    tab.set("unique", True)
    tab.set("unique", False)
    tab.tap("Done")
    assert "Rat ×3" in tab.text


def test_a_foe_s_sheet_stays_open_while_another_tab_edits_someone_else():
    tab = prepare(party_of("dancer"), "Ambush", "Rat")
    tab.tap("Rat")
    set_on_sheet(Driver(disk=tab.disk), "wits", 5)
    tab.catch_up()
    tab.set("copies", 2)
    tab.tap("Done")
    assert "Rat ×2" in tab.text


def test_an_encounter_s_link_that_is_opened_again_is_already_saved():
    tab = prepare(party_of("dancer"), "Ambush", "Rat")
    tab.tap("Send")
    tab.tap("Send ")
    link = tab.page.find(".//*[@data-share]").get("data-share")
    other = Driver(link)
    other.command("exchange.accept")
    other.open(link)
    assert "2 already saved" in other.text


def test_a_foe_whose_sheet_is_deleted_stays_in_an_encounter_as_they_last_were():
    tab = prepare(party_of("dancer"), "Ambush", "Rat")
    set_on_sheet(tab, "ranged", 5, "rat")
    open_sheet(tab, "rat")
    tab.tap("Delete")
    assert "They stay in 1 encounter" in tab.notice
    start(tab, "Ambush")
    assert fighters(tab)["Rat"].ranged == 5


@pytest.mark.parametrize("game", TITLES)
def test_a_deleted_party_member_is_in_no_encounter(game):
    tab = prepare(party_of(game), "Ambush", "Rat")
    tab.tap("Start")
    open_sheet(tab, "ada")
    tab.tap("Delete")
    assert tab.page.find(".//*[@class='member']") is None
    start(tab, "Ambush")
    assert list(fighters(tab)) == ["Rat"]


@pytest.mark.parametrize("game", TITLES)
def test_the_example_fight_adds_nobody_to_the_party(game):
    tab = party_of(game, "fight")
    tab.command("fight.example")
    tab.command("fight.finish")
    tab.command("app.show", "characters")
    assert len(tab.page.findall(".//*[@class='member']")) == 1
    prepare(tab, "Ambush", "Rat").tap("Start")
    assert list(fighters(tab)) == ["Ada", "Rat"]


def test_a_dead_villain_is_not_lined_up():
    tab = prepare(party_of("dancer"), "Ambush", "Rat", "Rook")
    set_on_sheet(tab, "dead", True, "rook")
    start(tab, "Ambush")
    assert list(fighters(tab)) == ["Ada", "Rat"]


def test_a_prepared_villain_is_not_replaced_by_an_earlier_namesake():
    tab = party_of("dancer")
    for name, skill in (("First", 1), ("Second", 5)):
        prepare(tab, name, "Corsair").tap("Corsair")
        for control, value in (("name", "Rook"), ("unique", True), ("ranged", skill)):
            tab.set(control, value)
    for name, skill in (("First", 1), ("Second", 5), ("First", 1)):
        start(tab, name)
        assert fighters(tab)["Rook"].ranged == skill
    assert sheet(tab, "rook") == {"name": "Rook", "unique": True}


def test_a_template_s_hit_points_lowered_in_one_encounter_stay_as_they_are_elsewhere():
    tab = prepare(prepare(party_of("dancer"), "Cellar", "Rat"), "Roof", "Rat")
    tab.tap("Rat")
    tab.set("hp", 1)
    set_on_sheet(tab, "ranged", 4, "rat")
    for name, hit_points in (("Cellar", None), ("Roof", 1)):
        start(tab, name)
        assert (fighters(tab)["Rat"].hp, fighters(tab)["Rat"].ranged) == (hit_points, 4)
    assert "hp" not in sheet(tab, "rat")


def test_notes_and_run_again_find_their_encounter_though_it_is_renamed_and_has_a_namesake():
    tab = party_of("dancer")
    for foe in ("Rook", "Rat"):
        prepare(tab, "Ambush", foe).set("notes", f"{foe} waits")
    tab.tap("Start")
    tab.tap("Start the fight")
    tab.command("app.show", "encounters")
    tab.tap("Ambush Rat")
    tab.set("name", "Zebra")
    tab.command("encounters.notes")
    assert "Rat waits" in tab.text and "Rook" not in tab.text
    tab.command("fight.finish")
    tab.command("app.show", "encounters")
    tab.command("encounters.read", tab.page.find(".//*[@data-command='encounters.read']").get("value"))
    tab.tap("Run again")
    assert list(fighters(tab)) == ["Ada", "Rat"]
