"""Your data: backing up, restoring, and storage that is damaged, newer, full or blocked."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules import MalformedError
from pyrules.core.text import parse_json
from pyrules.exchange.backups import MAX_BYTES, read_backup
from pyrules.records.kinds import LOG
from pyrules.records.migration import migrate
from pyrules.records.store import set_aside, wrap
from tests.strategies import JSON, SEEDED
from tests.web.driver import Driver

# Made by format 1, and never to be changed: every later version must open it.
FORMAT_1 = (Path(__file__).parents[1] / "data/backup-1.json").read_text(encoding="utf-8")

MIGRATED = migrate({key: json.dumps(each) for key, each in json.loads(FORMAT_1)["records"].items()})

PIKE = "app/gear/dancer/weapon/pike"
MINE = {PIKE: wrap({"name": "Boarding pike", "kind": "melee", "damage": 3})}
BROKEN = {"app/gear/dancer/weapon/torn": '{"format":1,"val', "app/gear/dancer/weapon/odd": wrap({"damage": 99})}


def your_data(disk=(), **options):
    tab = Driver(disk=dict(disk), **options)
    tab.tap("More")
    tab.tap("Your data")
    return tab


def choose(tab, content):
    tab.upload("backup.choose", "party.json", content.encode() if isinstance(content, str) else content)


def restored(content, disk=()):
    tab = your_data(disk)
    choose(tab, content)
    tab.tap("Restore")
    return tab


def backup_of(tab):
    tab.tap("Download a backup")
    return tab.downloads[-1]["text"]


def parsed(texts):
    return {key: json.loads(text) for key, text in texts.items()}


def current(tab):
    """What is stored, without the journal, the receipts, the device's id and where the user last was."""
    passed_over = ("journal/", "receipt/", "device/", "app/game", "app/page")
    return {key: text for key, text in tab.disk.items() if not key.startswith(passed_over)}


def without_receipts(disk):
    return {key: text for key, text in disk.items() if not key.startswith("receipt/")}


def changed(**changes):
    return json.dumps(json.loads(FORMAT_1) | changes)


def with_record(key, text):
    return changed(records=json.loads(FORMAT_1)["records"] | {key: json.loads(text)})


@pytest.mark.parametrize(
    ("game", "gear", "character", "logged"),
    [
        ("Dancer", "Heirloom sabre", "Zoë", "Corsair 1 suffers Punctured lung (36)"),
        (
            "Excommunicatis",
            "Censer grenade",
            "Brother Anselm",
            "Thug 3 spends the round reloading the Standard Handgun",
        ),
    ],
)
def test_a_format_1_backup_always_opens(game, gear, character, logged):
    tab = Driver(disk=restored(FORMAT_1).disk)
    tab.tap(game)
    for page, shown in (("armoury", gear), ("characters", character), ("fight", "Next turn")):
        tab.command("app.show", page)
        assert shown in tab.text
    tab.tap("Log")
    assert logged in tab.text
    tab.tap("Close")
    tab.tap("Redo")
    played = tab.text
    actions = sum(key.startswith(f"fight/{game.lower()}/log/") for key in tab.disk)
    for _ in range(actions):
        tab.tap("Undo")
    assert "Start an example fight" in tab.text
    for _ in range(actions):
        tab.tap("Redo")
    assert tab.text == played


def test_a_restore_replaces_the_fight_and_the_attack_that_were_open():
    tab = Driver()
    tab.set("attacker.agility", 9)
    tab.tap("Fight")
    tab.tap("Start an example fight")
    tab.command("app.show", "backup")
    choose(tab, FORMAT_1)
    assert "Dancer a fight in round 2, with 6 fighters; 1 weapon" in tab.text
    tab.tap("Restore")
    tab.tap("Dancer")
    tab.tap("Fight")
    assert "Round 2" in tab.text
    tab.tap("Attack")
    assert tab.value("attacker.agility") == "5"


def test_a_backup_holds_every_record_as_storage_has_it():
    disk = restored(FORMAT_1).disk
    file = json.loads(backup_of(your_data(disk)))
    assert file["records"] == parsed(MIGRATED) == parsed(disk)


def test_a_preview_changes_nothing_and_restoring_is_one_save_that_can_be_undone():
    tab = your_data(MINE)
    choose(tab, FORMAT_1)
    assert "On this device Dancer 1 weapon" in tab.text
    assert tab.disk == MINE
    tab.tap("Restore")
    assert [effect["do"] for effect in tab.reply["effects"]] == ["save"]
    assert tab.disk.keys() >= MIGRATED.keys() and PIKE not in tab.disk
    tab.tap("Undo")
    assert current(tab) == MINE


def test_what_a_restore_replaced_is_kept_until_it_is_discarded_and_stays_out_of_backups():
    tab = restored(FORMAT_1, MINE)
    from_file = current(tab)
    tab.reload()
    assert "Boarding pike" not in backup_of(tab)
    tab.tap("Restored a backup")
    assert "Boarding pike (weapon) is added" in tab.text
    tab.tap("Put back")
    assert current(tab) == MINE
    tab.tap("Undid")
    tab.tap("Put back")
    assert parsed(current(tab)) == parsed(from_file)
    tab.tap("Restored a backup")
    tab.tap("Discard")
    assert not any(key.startswith("journal/") for key in tab.disk)


def test_a_second_restore_leaves_the_first_one_s_copy_and_putting_it_back_spares_later_work():
    tab = restored(FORMAT_1, MINE)
    choose(tab, backup_of(your_data()))
    tab.tap("Restore")
    assert current(tab) == {}
    tab.command("app.show", "characters")
    tab.tap("New character")
    tab.set("name", "Bea")
    later = {key: text for key, text in tab.disk.items() if key.startswith("character/")}
    tab.command("app.show", "backup")
    tab.command("backup.put_back", min(key for key in tab.disk if key.startswith("journal/restore/")))
    assert later and current(tab).items() >= (MINE | later).items()


def test_undoing_a_put_back_keeps_what_had_been_put_back():
    tab = restored(FORMAT_1, MINE)
    for label in ("Restored a backup", "Put back", "Undo"):
        tab.tap(label)
    assert PIKE not in tab.disk
    for label in ("Restored a backup", "Put back"):
        tab.tap(label)
    assert current(tab) == MINE


def test_data_too_large_for_one_file_is_backed_up_in_several(monkeypatch):
    disk, limit = restored(FORMAT_1).disk, len(FORMAT_1) // 2
    monkeypatch.setattr("web.screens.backup.MAX_BYTES", limit)
    tab, other = your_data(disk), your_data()
    tab.tap("Download a backup")
    first, *rest = (each["text"] for each in tab.downloads)
    assert len(rest) > 1 and max(map(len, [first, *rest])) <= limit
    for text in [*reversed(rest), rest[0]]:
        choose(other, text)
    assert f"Read {len(rest)} of this backup's {len(rest) + 1} files" in other.text
    choose(other, first)
    other.tap("Restore")
    assert without_receipts(other.disk) == disk


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_reads_however_an_editor_saved_it(encoding):
    resaved = json.dumps(json.loads(FORMAT_1), indent=2, ensure_ascii=False, sort_keys=True).replace("\n", "\r\n")
    disks = [restored(content).disk for content in (FORMAT_1, resaved.encode(encoding))]
    clean, other = ({key: json.loads(text) for key, text in disk.items()} for disk in disks)
    assert clean == other


def test_a_log_s_round_in_quotes_is_that_number():
    def rounds(file):
        return {key: each.round for key, each in read_backup(json.loads(file)).store.of(LOG, "dancer").all().items()}

    quoted = FORMAT_1.replace('"round":1,"facts"', '"round":"1","facts"')
    assert quoted != FORMAT_1
    assert rounds(quoted) == rounds(FORMAT_1) != {}


def test_a_format_in_quotes_is_that_number():
    assert restored(FORMAT_1.replace('"format":1', '"format":"1"')).disk == restored(FORMAT_1).disk
    with pytest.raises(MalformedError, match="newer"):
        read_backup(json.loads(with_record("later", '{"format": "3"}')))


BAD_FILES = {
    "it is empty": "",
    "it ends too early, as if cut short": FORMAT_1[:-20],
    "it is not a pyrules backup": '{"format": 1, "ruleset": "dancer"}',
    "it was made by a newer version": changed(format=3),
    "by a newer version of pyrules; update": with_record("app/later", '{"value": 1, "format": 3}'),
    "this part of a backup is damaged": '{"pyrules": "backup part", "backup": 1, "of": 2, "part": 3, "text": ""}',
    "format: must be from 1 to 2, not null": changed(format=None),
    "recrods: unknown key": changed(recrods={}),
    "records: must be an object, not a list": changed(records=[]),
    "damaged.x: must be text": changed(damaged={"x": 1}),
    "made: must be text": changed(made=[]),
    "is not a record's key": with_record("\ud800", wrap(1)),
    "record x: is not a pyrules record": with_record("x", "[]"),
    f"record {PIKE}: damage: must be from 1 to 20": with_record(PIKE, wrap({"damage": 0})),
    "record character/x: could not be read": with_record("character/x", '{"format": 1, "value": {}}'),
    "record fight/dancer/fighter/1: hp: must be": with_record("fight/dancer/fighter/1", wrap({"hp": -1})),
    "record fight/dancer/log/1: ": with_record("fight/dancer/log/1", wrap({})),
    "record fight/dancer/log/2: fight/dancer/fighter/1.hp: must be": with_record(
        "fight/dancer/log/2",
        wrap({"round": 1, "facts": ["A hit"], "steps": [], "changes": {"fight/dancer/fighter/1": [{"hp": -1}, {}]}}),
    ),
    "record app/rulings/dancer: parry: unknown value": with_record("app/rulings/dancer", wrap({"parry": "x"})),
    "record app/draft/dancer: foo: unknown key": with_record("app/draft/dancer", wrap({"foo": 1})),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_changes_nothing_and_the_message_names_the_cause(cause):
    tab = your_data(MINE)
    choose(tab, BAD_FILES[cause])
    assert "Could not restore party.json" in tab.text
    assert cause in tab.text
    tab.command("backup.restore")
    assert tab.disk == MINE


def test_an_oversized_file_is_refused_unread():
    tab = your_data(MINE)
    tab.command("backup.choose", {"name": "film.mp4", "size": MAX_BYTES + 1, "base64": None})
    assert "film.mp4: it is larger than 64 MB" in tab.text


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


@settings(SEEDED, max_examples=50)
@given(data=st.data())
def test_a_backup_with_any_json_in_it_is_refused_or_opens_on_every_page(data):
    file = json.loads(FORMAT_1)
    parent, key = data.draw(st.sampled_from(list(places(file))))
    parent[key] = data.draw(JSON)
    try:
        backup = read_backup(parse_json(json.dumps(file)))
    except MalformedError as error:
        assert error.cause
        return
    tab = Driver(disk=dict(backup.store.texts))
    for game in ("dancer", "excommunicatis"):
        tab.command("app.game", game)
        for page in ("attack", "fight", "characters", "armoury"):
            tab.command("app.show", page)
            assert tab.reply["root"] == {"game": game, "screen": page}


def test_damaged_records_are_named_and_kept_while_the_rest_loads():
    tab = Driver(disk=MINE | BROKEN)
    assert "Boarding pike" in tab.text
    assert "Could not read app/gear/dancer/weapon/odd, app/gear/dancer/weapon/torn" in tab.text
    tab.tap("Back up")
    assert "2 damaged records" in tab.text
    assert "weapon/odd damage: must be from 1 to 20, not 99" in tab.text
    assert current(tab) == MINE | BROKEN
    assert current(restored(backup_of(tab))) == MINE | {set_aside(key, text): text for key, text in BROKEN.items()}


def test_damaged_records_outlive_a_restore_until_the_user_deletes_them():
    tab = restored(backup_of(your_data(MINE)), BROKEN)
    assert current(tab) == MINE | {set_aside(key, text): text for key, text in BROKEN.items()}
    assert "app/gear/dancer/weapon/torn could not be read, and was set aside" in tab.text
    tab.tap("Delete what is damaged")
    assert current(tab) == MINE


def test_data_from_a_newer_version_is_left_untouched():
    disk = MINE | {"app/draft/dancer": '{"format":3,"value":{}}'}
    tab = Driver(disk=dict(disk))
    assert "from a newer version" in tab.text
    tab.set("attacker.agility", 5)
    tab.command("app.show", "backup")
    choose(tab, FORMAT_1)
    tab.tap("Restore")
    assert "nothing was changed" in tab.text
    assert tab.disk == disk


@pytest.mark.parametrize(("cause", "told"), [("full", "storage is full"), ("blocked", "blocks storage")])
def test_a_failed_save_offers_a_backup_that_holds_the_unsaved_work(cause, told):
    tab = Driver()
    tab.failing = cause
    tab.set("attacker.agility", 9)
    assert told in tab.text
    tab.tap("Back up")
    assert told in tab.text
    assert Driver(disk=restored(backup_of(tab)).disk).value("attacker.agility") == "9"


def test_work_that_did_not_fit_is_saved_once_there_is_room():
    tab = your_data()
    tab.failing = "full"
    choose(tab, FORMAT_1)
    tab.tap("Restore")
    assert (tab.disk, tab.notice[:9]) == ({}, "Not saved")
    tab.failing = None
    tab.tap("More")
    tab.tap("House rules")
    tab.set("halving", "up")
    assert tab.disk.keys() >= MIGRATED.keys()


def test_without_storage_a_backup_can_be_restored_used_and_downloaded_again():
    tab = your_data(storage=False)
    assert "blocks storage" in tab.text
    choose(tab, FORMAT_1)
    tab.tap("Restore")
    assert json.loads(backup_of(tab))["records"] == parsed(MIGRATED)
    assert tab.disk == {}


def test_the_page_warns_of_safaris_seven_days_and_offers_the_ways_out():
    assert all(words in your_data().text for words in ("seven days", "Add to Home Screen", "Download a backup"))
