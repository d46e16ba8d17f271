"""The live table where it meets something else: a tap at the same moment, a line-up, a lost seat, a long absence."""

import time

import attrs
import pytest

from pyrules.core.records import read_record, write_record
from pyrules.fight import party
from pyrules.records import journal
from pyrules.records.kinds import CHARACTER
from pyrules.records.store import wrap
from pyrules.rulesets import TITLES
from pyrules.table.phone import SECONDS_UNTIL_HOME
from pyrules.table.station import TICKS_BETWEEN_CALLS
from tests.web.driver import text_of
from tests.web.table import Device, Table, begin_fight, change, seated


def sheet(device):
    return device.app.session.records(CHARACTER).get("dov")


def edit(device, **values):
    changed = read_record(type(sheet(device)), write_record(sheet(device)) | values)
    device.app.session.records(CHARACTER).put("dov", changed)
    device.command("app.dismiss")


@pytest.mark.parametrize("game", TITLES)
def test_the_gms_attack_button_leads_to_the_dice_that_the_player_has_thrown(game):
    table = begin_fight(seated(game, "Dov"), first="Dov")
    phone = table.phones["Dov"]
    phone.tap("Attack Rook")
    thrown = phone.station.prompts
    assert "Back to the roll" in table.gm.text
    table.gm.command("fight.strike")
    assert (phone.station.prompts, table.gm.notice) == (thrown, "")


def test_a_turn_that_both_end_at_once_ends_once():
    table = begin_fight(seated("dancer", "Dov", "Kai"), first="Dov")
    shown = table.gm.page.find(".//*[@data-command='fight.next']").get("value")
    table.phones["Dov"].tap("End my turn")
    scene = table.fight.scene
    table.gm.command("fight.next", shown)
    assert (table.fight.scene, table.gm.notice) == (scene, "That turn had already ended.")
    table.gm.tap("Next turn")
    assert table.fight.scene != scene


def test_a_skill_roll_names_no_aspect_of_a_fight_that_has_not_begun():
    table = seated("excommunicatis", "Dov")

    def line_up(rules, state):
        party.muster(rules, state, table.fight.sheets.all())
        state.scene = read_record(type(state.scene), write_record(state.scene) | {"aspects": [{"name": "Trapdoor"}]})

    table.act(line_up)
    phone = table.phones["Dov"]
    phone.tap("Shoot")
    phone.tap("0")
    assert "Never misses twice" in phone.text
    assert "Trapdoor" not in "".join(phone.read)


@pytest.mark.parametrize("way", ["Attack Rook", "+1"])
def test_a_hidden_foe_in_a_blast_changes_nothing_on_the_throwers_phone(way):
    def offered(*others):
        table = begin_fight(seated("excommunicatis", "Dov"), {}, *others, first="Dov")
        change(table, "Dov", weapons=["Grenade"])
        phone = table.phones["Dov"]
        phone.tap("Grenade")
        before = phone.station.prompts[0].groups
        phone.tap(way)
        during = phone.station.prompts[0].groups
        phone.tap("Done")
        return before, during, phone.station.view.results[0].startswith("Dov attacks Rook")

    assert offered({"name": "Lurker", "hidden": True}) == offered()


def test_a_move_asks_its_questions_while_a_skill_roll_is_open():
    phone = begin_fight(seated("excommunicatis", "Dov"), first="Dov").phones["Dov"]
    phone.tap("Stealth")
    phone.tap("Create an advantage")
    assert [each.name for each in phone.station.prompts] == ["Stealth", "Create an advantage"]


def test_a_player_who_sits_down_again_offers_only_their_own_changes():
    table = seated("dancer", "Dov")
    phone = table.phones["Dov"]
    edit(table.gm, hp=2)
    phone.tap("Play someone else")
    edit(phone, wits=1)
    edit(table.gm, hp=None)
    phone.tap("Dov")
    table.gm.tap("Review")
    table.gm.command("table.accept")
    assert (sheet(table.gm).hp, sheet(table.gm).wits) == (None, 1)


def test_changes_from_home_are_reviewed_though_neither_page_was_closed(monkeypatch):
    table = seated("dancer", "Dov")
    phone, next_day = table.phones["Dov"], time.time() + 24 * SECONDS_UNTIL_HOME
    phone.hear("relay", state="lost", key=phone.key)
    edit(phone, agility=5)
    monkeypatch.setattr(time, "time", lambda: next_day)
    table.relay.restart()
    table.relay.wait()
    assert (table.gm.status, sheet(table.gm).agility) == ("Dov has changes from home", 4)
    edit(phone, wits=1)
    assert sheet(table.gm).wits == 1


def test_a_backup_that_a_player_restores_at_the_table_waits_for_review():
    table = seated("dancer", "Dov")
    phone = table.phones["Dov"]
    phone.command("app.show", "backup")
    phone.tap("Download a backup")
    edit(table.gm, hp=2)
    phone.upload("backup.choose", "backup.json", phone.downloads[-1]["text"].encode())
    phone.tap("Restore")
    assert (table.gm.status, sheet(table.gm).hp, sheet(phone).hp) == ("Dov has changes from home", 2, 2)


def test_a_sheets_length_is_counted_in_characters_and_a_long_one_leaves_the_phone_live():
    table = seated("dancer", "Dov")
    phone = table.phones["Dov"]
    edit(phone, weapons=[{"name": "Лук", "damage": 1, "notes": "ж" * 2000}] * 3)
    assert len(sheet(table.gm).weapons) == 3
    edit(table.gm, notes="n" * 31_000)
    edit(phone, wits=1)
    assert "at most 24,000 characters" in phone.notice
    table.relay.wait(2 * TICKS_BETWEEN_CALLS)
    assert (phone.station.is_live, sheet(phone)) == (True, sheet(table.gm))


def test_a_player_rolls_on_their_own_sheet_once_the_table_is_closed():
    table = seated("dancer", "Dov")
    phone = table.phones["Dov"]
    table.gm.command("table.close")
    assert "Observation" in phone.text
    phone.tap("Leave")
    assert phone.status == ""


@pytest.mark.parametrize("game", TITLES)
def test_a_roll_of_the_gms_does_not_replace_a_players(game):
    table = begin_fight(seated(game, "Dov"), {}, {"name": "Pawn"}, first="Dov")
    phone, gm = table.phones["Dov"], table.gm
    phone.tap("Rook")
    phone.tap("Attack Rook")
    thrown = phone.station.prompts
    gm.command("fight.target", str(table.fighter("Pawn").id))
    gm.command("fight.strike")
    assert (phone.station.prompts, gm.notice[:29]) == (thrown, "Dov must finish a roll first.")
    for label in ("Open", "Clear", "Close"):
        gm.tap(label)
    gm.command("fight.target", str(table.fighter("Pawn").id))
    gm.command("fight.strike")
    assert phone.status == "Live · You attack Pawn"


def test_namesakes_are_told_apart_on_the_phone_and_for_the_gm():
    table = Table("dancer", {"Dov": {"weapons": ["Knife"]}, "Kai": {}, "Zed": {}, "Mira": {}})
    for key in ("kai", "zed"):
        sheets = table.gm.app.session.records(CHARACTER)
        sheets.put(key, attrs.evolve(sheets.get(key), name="Dov"))
    table.gm.command("app.dismiss")
    phone = Device(table.relay, table.link)
    phone.tap("Join")
    assert [each.name for each in phone.station.view.members] == ["Dov, with Knife", "Dov", "Dov (2)", "Mira"]
    phone.tap("Dov (2)")
    assert table.gm.status.endswith("asks to play Dov (2)")


@pytest.mark.parametrize("has_request_out", [False, True])
@pytest.mark.parametrize("is_seat_saved", [False, True])
def test_edits_that_the_gms_device_failed_to_save_are_offered_again(has_request_out, is_seat_saved):
    table = Table("dancer", {"Dov": {}})
    gm = table.gm
    gm.failing = None if is_seat_saved else "full"
    phone = table.join("Dov")
    gm.failing = "full"
    edit(phone, wits=1)
    assert sheet(gm).wits == 1
    table.relay.tabs.remove(gm)
    if has_request_out:
        edit(phone, agility=5)
    gm.failing = None
    gm.reload()
    if not is_seat_saved:
        gm.tap("Let in")
    assert phone.notice.startswith("The GM's device did not save the latest play. Your changes wait")
    gm.tap("Review")
    gm.command("table.accept")
    assert (sheet(gm).wits, sheet(gm).agility == 5, sheet(phone)) == (1, has_request_out, sheet(gm))


def test_a_first_join_says_what_became_of_the_players_own_version():
    table = Table("dancer", {"Dov": {"agility": 4}, "Mira": {}})
    own = {"name": "Dov", "side": "party", "player": True, "agility": 5}
    phone = table.join("Dov", disk={"character/dancer/dov": wrap(own)})
    assert phone.notice == "The GM's sheet replaced yours. Agility: 5 → 4. Yours is under More › Your data."
    assert [each.agility for *_, each in journal.earlier_versions(phone.app.session.store, "character/")] == [5]
    phone = table.join("Mira", disk={"character/dancer/mine": wrap({"name": "Mira", "wits": 5})})
    assert phone.notice == "You play the GM's Mira here. Your own is unchanged, on the Party tab."


def test_a_first_join_on_an_edition_offers_what_the_player_changed_in_its_character():
    table = Table("dancer", {"Dov": {}})
    edition = {"game": "dancer", "title": "Ours", "records": {"character/dancer/dov": write_record(sheet(table.gm))}}
    changed = write_record(sheet(table.gm)) | {"agility": 5}
    edit(table.gm, hp=2)
    phone = table.join("Dov", edition=edition, disk={"character/dancer/dov": wrap(changed)})
    table.gm.tap("Review")
    table.gm.command("table.accept")
    assert (sheet(phone).agility, sheet(phone).hp) == (5, 2)


def test_a_notices_undo_asks_before_it_takes_back_what_was_done_since():
    table = seated("dancer", "Dov", "Mira")
    table.gm.command("app.show", "characters")
    table.gm.tap("Observation")
    offer = table.gm.app.session.notice
    for label in ("Ranged Combat", "3", "Done"):
        table.phones["Dov"].tap(label)
    table.gm.command(offer.command, offer.value)
    assert "Undo this? Dov rolls Ranged Combat" in table.gm.notice
    assert table.fight.done == 2
    table.gm.tap("Undo it")
    assert table.fight.done == 1


@pytest.mark.parametrize("page", ["me", "rules"])
def test_a_player_who_looks_around_while_they_wait_finds_their_seat_on_me(page):
    table = Table("dancer", {"Dov": {}})
    phone = Device(table.relay, table.link)
    phone.tap("Join")
    phone.tap("Dov")
    phone.command("app.show", page)
    table.gm.tap("Let in")
    assert phone.reply["root"]["screen"] == page
    phone.command("app.show", "me")
    assert "Your place at the table" in phone.text


@pytest.mark.parametrize(
    ("game", "wounds", "label"),
    [
        ("dancer", {"medicurgy": 2, "injuries": [{"d66": 46, "fatal_in": 480, "heals_in": 9000}]}, "First aid"),
        ("excommunicatis", {"used_consequences": [{"name": "Cut", "value": 2}]}, "Treat Cut"),
    ],
)
def test_a_seated_player_leaves_a_healers_roll_to_the_gm(game, wounds, label):
    def offers(device):
        return [text_of(each) for each in device.page.iter("button") if "disabled" not in each.attrib]

    phone = Table(game, {"Dov": wounds}).join("Dov")
    phone.app.session.records(CHARACTER).put("doc", attrs.evolve(sheet(phone), name="Doc"))
    phone.command("app.dismiss")
    assert "Ask the GM" in phone.text
    assert not any(each.startswith(label) for each in offers(phone))
    phone.tap("Leave the table")
    assert any(each.startswith(label) for each in offers(phone))


@pytest.mark.parametrize("game", TITLES)
def test_a_players_target_and_weapon_outlast_the_gms_reload(game):
    table = begin_fight(seated(game, "Dov"), {}, {"name": "Crow"}, first="Dov")
    phone = table.phones["Dov"]
    phone.tap("Crow")
    phone.tap("Bare hands")
    chosen = phone.station.prompts
    table.gm.reload()
    table.relay.wait()
    assert phone.station.is_live
    assert phone.station.prompts == chosen


def test_a_player_whose_character_is_deleted_and_brought_back_picks_them_again():
    table = seated("dancer", "Dov")
    phone = table.phones["Dov"]
    table.gm.command("characters.delete", "dov")
    table.gm.tap("Undo")
    assert "Which one are you?" in phone.text
    phone.tap("Dov")
    assert phone.station.is_seated
    assert len([key for key in phone.disk if key.startswith("character/")]) == 1


@pytest.mark.parametrize(("game", "action"), [("dancer", "Critical injury"), ("excommunicatis", "Take a hit")])
def test_harm_or_rest_that_a_phone_had_open_is_withdrawn_when_the_fight_starts(game, action):
    table = seated(game, "Dov")
    phone = table.phones["Dov"]
    phone.tap(action)
    assert phone.regions["sheet"]
    assert not begin_fight(table).phones["Dov"].regions["sheet"]


def test_two_rolls_on_one_phone_share_no_fold():
    phone = begin_fight(seated("excommunicatis", "Dov"), first="Dov").phones["Dov"]
    for label in ("Shoot", "Roll", "Attack Rook"):
        phone.tap(label)
    ids = [fold.get("id") for fold in phone.page.iter("details") if "Pay another way" in text_of(fold)]
    assert len(ids) == len(set(ids)) == 2


@pytest.mark.parametrize("is_gm_first", [True, False])
def test_an_edition_that_both_devices_get_leaves_nothing_to_review(is_gm_first):
    table = Table("dancer", {"Dov": {}})
    old = write_record(sheet(table.gm))
    first, second = (
        {"game": "dancer", "title": "Ours", "records": {"character/dancer/dov": each}}
        for each in (old, old | {"agility": 5})
    )
    table.gm.edition = first
    table.gm.reload()
    phone = table.join("Dov", edition=first)
    if is_gm_first:
        table.relay.tabs.remove(phone)
    for device in (table.gm, phone) if is_gm_first else (phone, table.gm):
        device.edition = second
        device.reload()
        edit(table.gm, hp=2)
    table.relay.wait(TICKS_BETWEEN_CALLS)
    assert not table.gm.station.homework()
    assert [(sheet(each).agility, sheet(each).hp) for each in (table.gm, phone)] == [(5, 2)] * 2
