"""Nothing leaks to a player, no bad message changes anything, and nothing is lost on a bad network."""

import json
import random
from collections import Counter

import pytest

from pyrules.core.records import write_record
from pyrules.records.kinds import CHARACTER
from pyrules.rulesets import TITLES
from pyrules.table.host import Host
from pyrules.table.messages import MAX_CALL_CHARACTERS
from pyrules.table.station import TICKS_BETWEEN_CALLS
from pyrules.table.view import players_view
from tests.web.table import Packet, begin_fight, change, last_entry, seated, wander

#: Every secret is marked with this.
SECRET = "Zzyzx"


def secret_foe(game, chance, name, **more):
    kind = chance.choice(["melee", "ranged" if game == "dancer" else "firearm"])
    weapon = {"name": f"{SECRET} arm", "kind": kind, "damage": 2, "held": True, "notes": SECRET}
    foe = {"name": name, "notes": f"{SECRET} plot", "weapons": [weapon], "talents": [{"name": SECRET, "bonus": 1}]}
    if game == "dancer":
        return foe | {"max_hp": 777, "armour": {"name": SECRET, "dr": 1}, "skills": {SECRET: 1}} | more
    figures = {"aspects": [f"{SECRET} past"], "armour": {"name": SECRET, "rating": 1}, "stress_boxes": [17, 18, 19]}
    return foe | figures | {"skills": {SECRET: 1}} | more


def words_in(text):
    """Return a message without its numbering, checksums and ids, in which any digits may occur."""
    skipped = {"number", "nonce", "broadcast", "basis", "source"}
    return json.dumps(json.loads(text, object_pairs_hook=lambda pairs: {k: v for k, v in pairs if k not in skipped}))


@pytest.mark.parametrize("game", TITLES)
@pytest.mark.parametrize("seed", range(2))
def test_a_player_who_reads_all_that_they_can_finds_no_secret(game, seed):
    chance, table = random.Random(seed), seated(game, "Dov", "Kai", seed=seed)
    foes = [secret_foe(game, chance, name) for name in ("Rook", "Pike")]
    begin_fight(table, secret_foe(game, chance, f"{SECRET} the ambusher", hidden=True), *foes)
    change(table, "Kai", notes="Kai's diary")
    for _ in range(80):
        wander(table, chance)
        if table.fight.done < 2:
            table.gm.command("fight.redo")
    heard = {name: "".join(map(words_in, phone.read)) for name, phone in table.phones.items()}
    assert "attacks" in heard["Dov"]
    for text in heard.values():
        assert SECRET.lower() not in text.lower()
        assert not any(figure in text for figure in ("777", "17 18", "18 19"))
    assert ("diary" in heard["Kai"], "diary" in heard["Dov"]) == (True, False)


def test_what_one_player_hears_does_not_depend_on_the_others_secret_stance():
    def heard(stance):
        table = begin_fight(seated("excommunicatis", "Kai", "Zed"), first="Kai")
        kai, zed = table.phones.values()
        kai.tap("Zed")
        kai.tap("Attack Zed")
        kai.tap(f"{stance} stance")
        before = list(map(words_in, zed.read))
        zed.tap("Reach stance")
        assert f"against {stance}" in zed.text
        return before

    assert heard("Speed") == heard("Defence")


def test_a_secret_alignment_roll_shows_in_no_total():
    table = begin_fight(seated("excommunicatis", "Dov"), first="Dov")
    gun = {"name": "Gun", "kind": "firearm", "damage": 2, "held": True, "accessory_bonus": 2, "alignment": "combat"}
    change(table, "Dov", weapons=[gun])
    table.gm.command("table.figures")
    table.phones["Dov"].tap("Gun")
    table.phones["Dov"].tap("Attack Rook")
    lines = " ".join(table.phones["Dov"].station.prompts[0].lines)
    assert "Your dice total" in lines
    assert not any(word in lines for word in ("in all", "against", "align", "takes"))


def request(table, sender, **asked):
    call = {"nonce": "n", "character": "dov", "picked": 1, "request": {"number": 50, **asked}}
    table.gm.deliver(Packet(table.gm.table, sender, table.gm.key, json.dumps(call)))


def work(table):
    return {key: text for key, text in table.gm.app.session.store.texts.items() if not key.startswith("device/")}


def test_nobody_acts_for_another_out_of_turn_or_without_a_seat():
    table = begin_fight(seated("dancer", "Dov", "Mira"), first="Dov")
    dov, mira = table.phones.values()
    basis, option = next(each for each in dov.options if "End my turn" in "".join(each.itertext())).get("value").split()
    before = work(table)
    for sender in (mira.key, "f" * 64):
        request(table, sender, basis=basis, option=int(option))
    assert work(table) == before
    request(table, dov.key, basis=basis, option=int(option))
    assert work(table) != before


def test_a_replayed_oversized_or_malformed_message_changes_nothing():
    table = begin_fight(seated("dancer", "Dov"), first="Dov")
    phone, gm = table.phones["Dov"], table.gm
    phone.tap("End my turn")
    gm.command("fight.undo")
    gm.reload()
    before, prompts = work(table), phone.station.prompts
    for packet in list(table.relay.log):
        (gm if packet.sender == phone.key else phone).deliver(packet)
    sheet = write_record(gm.app.session.records(CHARACTER).get("dov"))
    for text in ("", "[]", "{", '{"nonce": []}', "[" * 50_000, '{"nonce": "n", "request": {"number": -1}}'):
        gm.deliver(Packet(gm.table, phone.key, gm.key, text))
    bad_sheets = {"agility": 10**6}, {"name": "x" * 101}, {"notes": "x" * MAX_CALL_CHARACTERS}, {"extra": 1}
    for number, changes in enumerate(bad_sheets, 50):
        request(table, phone.key, number=number, before=sheet, after=sheet | changes)
    request(table, phone.key, number=60, basis=prompts[0].basis, option=10**9)
    table.relay.run()
    assert work(table) == before
    assert (phone.station.prompts, phone.station.view) == (prompts, players_view(table.fight))


@pytest.mark.parametrize("game", TITLES)
@pytest.mark.parametrize("seed", range(2))
def test_in_bad_weather_each_request_acts_once_and_every_phone_ends_on_the_gms_state(game, seed, monkeypatch):
    chance, table = random.Random(seed), seated(game, "Dov", "Mira", "Kai", seed=seed)
    begin_fight(table, *({"name": name} for name in ("Rook", "Pike", "Wren", "Moss")))
    attempts, refusals, attempt = Counter(), Counter(), Host._attempt

    def counted(host, character, request):
        attempts[character, request.number] += 1
        if refusal := attempt(host, character, request):
            refusals[character] += 1
        return refusal

    monkeypatch.setattr(Host, "_attempt", counted)
    table.relay.weather = chance
    for _ in range(90):
        wander(table, chance)
        event = chance.random()
        if event < 0.02:
            table.relay.restart()
        elif event < 0.08:
            chance.choice([table.gm, *table.phones.values()]).reload()
        table.relay.wait()
    table.relay.weather = None
    table.relay.wait(TICKS_BETWEEN_CALLS + 2)

    sent = {
        (name.lower(), call["request"]["number"])
        for name, phone in table.phones.items()
        for call in (json.loads(each.text) for each in table.relay.log if each.sender == phone.key)
        if "request" in call
    }
    assert len(sent) > 8
    assert attempts == Counter(sent)
    assert last_entry(table)
    for name, phone in table.phones.items():
        character, store = name.lower(), phone.app.session.store
        menus = table.gm.app.session.table._hosting.play().menus(character, shows_figures=False)
        assert (phone.station.is_live, phone.station.place.request) == (True, None)
        assert phone.station.view == players_view(table.fight)
        assert phone.station.prompts == tuple(menu.prompt for menu in menus)
        assert store.of(CHARACTER, game).get(character) == table.fight.sheets.get(character)
        assert len(phone.notices) == refusals[character]
