"""Opening and joining a live table, seats, the sheet that follows the GM's, and the television window."""

import json
from datetime import datetime

import attrs
import pytest

from pyrules import links
from pyrules.exchange.backups import write_backup
from pyrules.records import journal
from pyrules.records.kinds import CHARACTER
from pyrules.records.store import wrap
from pyrules.rulesets import TITLES
from pyrules.table.host import MAX_WAITING
from pyrules.table.station import TICKS_UNTIL_AWAY
from tests.web.driver import BASE
from tests.web.table import FOES, RELAY, Device, Packet, Relay, Table, begin_fight, change, last_entry, seated


def sheet(device, name="dov", game="dancer"):
    return device.app.session.store.of(CHARACTER, game).get(name)


def edit(device, name="dov", **values):
    """Change a saved sheet, as any screen of that device might."""
    device.app.session.store.of(CHARACTER, "dancer").put(name, attrs.evolve(sheet(device, name), **values))
    device.command("app.dismiss")


@pytest.mark.parametrize("game", TITLES)
def test_a_player_joins_in_two_taps_and_the_gm_lets_them_in_with_one(game):
    table = Table(game, {"Dov": {}, "Mira": {}})
    phone = Device(table.relay, table.link)
    assert "relay.example" in phone.text
    assert phone.table is None, "it connected before Join"
    assert not phone.reply["address"].startswith("t"), "the secret is still in the address"
    phone.tap("Join")
    phone.tap("Dov")
    assert sheet(phone, game=game) is None
    assert table.gm.status.endswith("asks to play Dov")
    table.gm.tap("Let in")
    assert sheet(phone, game=game) == sheet(table.gm, game=game)
    assert sheet(phone, "mira", game) is None
    assert phone.status == "Live · Between fights"


def test_the_link_and_the_seat_outlast_reloads_and_a_week():
    table = seated("dancer", "Dov")
    phone, link = table.phones["Dov"], table.link
    table.gm.reload()
    phone.reload()
    assert phone.status.startswith("Live")
    table.gm.command("table.close")
    assert (phone.status, table.relay.retained) == ("The GM has closed the table.", {})
    table.gm, phone = Device(table.relay, disk=table.gm.disk), Device(table.relay, link, disk=phone.disk)
    assert (table.gm.table, phone.table) == (None, None), "a new tab connected by itself"
    table.open()
    phone.tap("Join")
    assert table.link == link
    assert phone.status.startswith("Live")
    assert phone.options


def test_the_sheet_follows_the_gms_and_other_work_is_untouched():
    table = Table("dancer", {"Dov": {"strength": 4}})
    own = {
        "character/dancer/mine": wrap({"name": "Dov", "wits": 5}),
        "app/gear/dancer/weapon/1": wrap({"name": "Axe", "damage": 3}),
    }
    phone = table.join("Dov", disk=dict(own))
    edit(table.gm, hp=2)
    assert (sheet(phone).name, sheet(phone).hp) == ("Dov", 2)
    change(begin_fight(table), "Dov", hp=1)
    assert sheet(phone).hp == 1
    table.gm.command("fight.undo")
    assert sheet(phone).hp == 2
    phone.command("table.leave")
    assert sheet(Device(Relay(), disk=phone.disk)).hp == 2
    assert own.items() <= phone.disk.items()
    assert not any("Axe" in packet.text for packet in table.relay.log)


def test_an_edit_on_the_phone_is_a_request_that_the_gm_can_undo():
    table = seated("dancer", "Dov")
    phone = table.phones["Dov"]
    edit(phone, hp=3, player=False, unique=True)
    assert (sheet(table.gm).hp, sheet(table.gm).player, sheet(table.gm).unique) == (3, True, False)
    assert table.gm.notice.startswith("Dov's player changes the sheet")
    table.gm.tap("Undo")
    assert sheet(phone) == sheet(table.gm)
    assert sheet(phone).hp is None
    begin_fight(table)
    edit(phone, hp=4)
    assert last_entry(table).facts[0] == "Dov's player changes the sheet"
    assert table.fighter("Dov").hp == 4


def test_an_edit_that_crosses_the_gms_is_refused_and_kept():
    table = seated("dancer", "Dov")
    phone = table.phones["Dov"]
    table.relay.tabs.remove(phone)
    edit(table.gm, hp=1)
    table.relay.tabs.append(phone)
    edit(phone, hp=5)
    assert phone.notice == "The GM changed that first, so your change was not made."
    assert (sheet(table.gm).hp, sheet(phone).hp) == (1, 1)
    assert [each.hp for *_, each in journal.earlier_versions(phone.app.session.store, "character/")] == [5]


def test_changes_from_home_wait_for_the_gms_merge():
    table = seated("dancer", "Dov")
    phone = table.phones["Dov"]
    for values in ({"agility": 5}, {"wits": 1}):
        phone.command("table.leave")
        edit(phone, **values)
        edit(table.gm, hp=2)
        phone.command("table.join")
        assert "wait for the GM's review" in phone.notice
        assert sheet(phone) == sheet(table.gm)
    table.gm.reload()
    assert (table.gm.status, sheet(table.gm).agility) == ("Dov has changes from home", 4)
    table.gm.tap("Review")
    table.gm.command("table.accept")
    assert (sheet(phone).agility, sheet(phone).wits, sheet(phone).hp) == (5, 1, 2)
    assert "from home" not in table.gm.status


def test_a_second_phone_takes_a_seat_only_by_the_gms_word():
    table = seated("dancer", "Dov")
    first, second = table.phones["Dov"], Device(table.relay, table.link)
    second.tap("Join")
    second.tap("Dov")
    table.gm.tap("See")
    table.gm.tap("Refuse")
    assert (second.notice, sheet(second), bool(first.options)) == ("The GM did not let you in.", None, True)
    second.tap("Dov")
    table.gm.tap("Let in")
    assert (first.notice, first.options, bool(second.options)) == ("The GM has freed your seat.", [], True)


def test_a_new_link_shuts_out_the_old_one_and_keeps_the_seats():
    table = seated("dancer", "Dov")
    phone = table.phones["Dov"]
    table.gm.command("table.show")
    table.gm.tap("Change the link")
    edit(table.gm, hp=1)
    table.relay.wait(6)
    assert (sheet(phone).hp, list(table.relay.retained)) == (None, [table.gm.table])
    phone.open(table.gm.page.find(".//*[@data-share]").get("data-share"))
    phone.tap("Join")
    assert sheet(phone).hp == 1


def test_a_reload_returns_to_the_joined_table_and_never_to_a_link_that_was_only_opened():
    table = seated("dancer", "Dov")
    phone = table.phones["Dov"]
    phone.open(links.pack("t", links.unpack(table.link)[1] | {"relay": "wss://stranger.example"}, BASE))
    phone.reload()
    assert (phone.address, "stranger.example" in phone.text) == (RELAY, True)


def test_the_me_screen_follows_and_its_stepper_is_a_request():
    table = seated("dancer", "Dov")
    phone = table.phones["Dov"]
    assert phone.reply["root"]["screen"] == "me"
    phone.tap("Lose")
    assert sheet(table.gm).hit_points == sheet(table.gm).full_hit_points - 1


def test_a_prepared_foe_starts_the_fight_hidden():
    table = seated("dancer", "Dov")
    foes = [{"fighter": {"name": "Lurker", "hidden": True}}, {"fighter": {"name": "Rook"}}]
    table.gm.app.session.store.put("encounter/dancer/1", {"name": "Trap", "notes": "A trap", "foes": foes})
    table.gm.command("app.show", "encounters")
    for label in ("Trap", "Start", "Start the fight"):
        table.gm.tap(label)
    heard = "".join(table.phones["Dov"].read)
    assert ("Rook" in heard, "Lurker" in heard, "rap" in heard) == (True, False, False)


def test_a_deleted_character_frees_the_seat():
    table = seated("dancer", "Dov")
    table.gm.app.session.records(CHARACTER).put("dov", None)
    table.gm.command("app.dismiss")
    assert table.phones["Dov"].notice == "The GM has freed your seat."
    assert sheet(table.phones["Dov"])


def test_only_the_last_of_the_gms_tabs_hosts():
    table = seated("dancer", "Dov")
    first, table.gm = table.gm, Device(table.relay, disk=table.gm.disk)
    table.open()
    table.relay.wait()
    assert (first.station, first.status) == (None, "")
    first.command("app.show", "characters")
    edit(first, hp=1)
    table.gm.catch_up()
    table.relay.wait()
    assert sheet(table.phones["Dov"]).hp == 1


def test_the_table_goes_on_while_the_gm_looks_at_the_other_game():
    table = begin_fight(seated("dancer", "Dov"), first="Dov")
    table.gm.command("app.game", "excommunicatis")
    table.phones["Dov"].tap("End my turn")
    assert table.fight.scene.acting == table.fighter("Rook").id


def test_keys_stay_out_of_backups_and_the_journal():
    table = seated("dancer", "Dov")
    edit(table.phones["Dov"], hp=3)
    store, keys = table.gm.app.session.store, table.gm.station.table
    elsewhere = write_backup(store, datetime.now()) + "".join(
        text for key, text in store.texts.items() if not key.startswith("device/")
    )
    assert "Dov" in elsewhere
    assert not any(secret in elsewhere for secret in (keys.seed, keys.secret, table.phones["Dov"].key))


@pytest.mark.parametrize(("state", "cause"), [("down", "is down"), ("refused", "refused"), ("silent", "no answer")])
def test_a_relay_that_fails_is_named_and_the_gm_plays_on(state, cause):
    table = seated("dancer", "Dov")
    table.relay.state = state
    table.relay.restart()
    for device in (table.gm, table.phones["Dov"]):
        assert cause in device.status
        assert "relay.example" in device.status
    begin_fight(table).gm.command("fight.next")
    table.relay.state = "connected"
    table.gm.reload()
    table.phones["Dov"].reload()
    assert table.phones["Dov"].station.view.round == 1


def test_a_phone_knows_when_the_gm_is_gone_and_a_recording_is_not_live():
    table = seated("dancer", "Dov")
    phone = table.phones["Dov"]
    table.relay.tabs.remove(table.gm)
    table.relay.wait(TICKS_UNTIL_AWAY + 1)
    assert phone.status.startswith("Not live")
    phone.reload()
    for packet in list(table.relay.log):
        if packet.sender == table.gm.key and packet.to in ("", phone.key):
            phone.deliver(packet)
    assert phone.status.startswith("Not live")


def test_strangers_cannot_fill_the_gms_memory_or_keep_a_seated_phone_out():
    table = seated("dancer", "Dov")
    table.gm.reload()
    for number in range(3 * MAX_WAITING):
        call = json.dumps({"nonce": "n", "character": "dov", "picked": 1})
        table.gm.deliver(Packet(table.gm.table, f"{number:064x}", table.gm.key, call))
    assert len(table.gm.station.waiting()) == MAX_WAITING
    table.phones["Dov"].reload()
    assert table.phones["Dov"].status.startswith("Live")


def test_a_site_with_no_relay_asks_for_one_and_checks_it():
    gm = Device(Relay(), site="")
    gm.command("table.open")
    assert "promise nothing" in gm.text
    for address, cause in (("example.org", "must be an address"), ("ws://example.org", "starts wss://")):
        gm.tap("Use this relay", relay=address)
        assert cause in gm.text.lower()
        assert gm.table is None
    gm.tap("Use this relay", relay=" wss://club.example:9001/mqtt ")
    assert gm.address == "wss://club.example:9001/mqtt"
    assert gm.page.find(".//*[@data-share]") is not None


def test_with_lan_the_link_holds_the_networks_address():
    gm = Device(Relay(), site="relay")
    gm.site["sites"] = ["http://192.0.2.7:8000/"]
    gm.command("table.open")
    assert gm.page.find(".//*[@data-share]").get("data-share").startswith("http://192.0.2.7:8000/#t1.")
    assert gm.address == "wss://table.example/pyrules/relay"


def test_a_link_that_is_no_use_says_why():
    table = seated("dancer", "Dov")
    table.gm.open(table.link)
    assert "your own table" in table.gm.notice
    data = links.unpack(table.link)[1]
    for key, value in (("relay", "javascript:alert(1)"), ("secret", "00"), ("game", "chess")):
        phone = Device(table.relay, links.pack("t", data | {key: value}, BASE))
        assert phone.notice.startswith(f"This link to a table cannot be used. {key}:")


def test_the_television_needs_no_relay_and_misses_no_change():
    table = Table("dancer", {"Dov": {}})
    gm = table.gm
    gm.command("table.close")
    gm.hear("watched")
    assert "Between fights" in gm.television
    begin_fight(table, {"name": "<b>Rook</b>", "max_hp": 777})
    assert "&lt;b&gt;Rook" in gm.television
    assert "777" not in gm.television
    gm.command("table.figures")
    assert "777/777" in gm.television
    gm.command("fight.undo")
    assert "Rook" not in gm.television
    assert gm.table[0] not in gm.television


@pytest.mark.parametrize(("game", "foe"), FOES.items())
def test_a_foe_who_is_added_hidden_is_never_sent_until_the_gm_shows_them(game, foe):
    table = begin_fight(seated(game, "Dov"))
    gm, phone = table.gm, table.phones["Dov"]
    gm.tap("Add fighters")
    gm.set("batch.hidden", True)
    gm.tap(foe)
    gm.tap("Done")
    assert "Hidden" in gm.text
    assert not any(foe in text for text in phone.read)
    gm.command("fight.open", str(table.fighter(foe).id))
    gm.set("hidden", False)
    assert phone.station.view.results[0] == f"{foe} appears."


def test_a_player_who_comes_back_without_the_link_finds_the_table_on_their_sheet():
    table = seated("dancer", "Dov")
    assert "Go to your GM's table" not in table.phones["Dov"].text
    table.relay.tabs.remove(table.phones["Dov"])
    phone = Device(table.relay, disk=table.phones["Dov"].disk)
    phone.tap("Go to your GM's table")
    phone.tap("Join")
    assert (phone.status, phone.reply["root"]["screen"]) == ("Live · Between fights", "me")


def test_a_phone_offers_no_rest_or_injury_of_its_own_while_the_gms_fight_runs():
    table = seated("dancer", "Dov")
    assert "Let time pass" in table.phones["Dov"].text
    assert "Harm and rest" not in begin_fight(table).phones["Dov"].text


def test_a_sheet_stops_telling_of_bleeding_once_first_aid_is_given():
    table = Table("dancer", {"Dov": {"injuries": [{"d66": 46, "fatal_in": 480, "heals_in": 9000}]}})
    phone = table.join("Dov")
    assert "until first aid" in phone.text
    edit(table.gm, injuries=(attrs.evolve(sheet(table.gm).injuries[0], fatal_in=None),))
    assert "Pierced intestines" in phone.text
    assert "until first aid" not in phone.text


def test_what_a_player_types_goes_with_any_tap_and_a_long_list_is_folded():
    table = begin_fight(seated("excommunicatis", "Dov"), first="Dov")
    phone = table.phones["Dov"]
    phone.tap("Create an advantage")
    phone.tap("Stealth", typed="Smoke")
    assert phone.value("typed") == "Smoke"
    assert any(group.fold.startswith("Skill: Stealth") for group in phone.station.prompts[0].groups)
    phone.tap("Create an advantage", typed="Thick smoke")
    phone.tap("+4")
    phone.tap("Done")
    assert [each.name for each in table.fight.scene.aspects] == ["Thick smoke"]
