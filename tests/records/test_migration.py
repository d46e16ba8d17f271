"""What the releases stored opens whole. The expected values are what the last release read from the same files."""

import json
from pathlib import Path

import pytest

from pyrules.core.records import write_record
from pyrules.exchange import backups
from pyrules.fight import encounters
from pyrules.fight.running import Fight
from pyrules.records import inventory, journal, kinds
from pyrules.records.migration import migrate
from pyrules.records.store import Store, format_of
from tests.web.driver import Driver

FROZEN = Path(__file__).parents[1] / "data" / "format-1"
EXPECTED = json.loads((FROZEN / "expected.json").read_text())
GAMES = ("dancer", "excommunicatis")
each_file = pytest.mark.parametrize("file", EXPECTED)
each_game = pytest.mark.parametrize("game", GAMES)


def frozen(file):
    return json.loads((FROZEN / file).read_text())


def migrated(file):
    return Store(migrate(frozen(file)))


def written(records):
    return {key: write_record(each) for key, each in records.all().items()}


def figures(fighter, game):
    """A fighter or a foe, without the link to their sheet and the fields that nothing read."""
    gone = {"origin", "burst"} | ({"autofired"} if game == "dancer" else set())
    return {key: value for key, value in fighter.items() if key not in gone}


def unlinked(fight):
    """A scene or a finished fight, without the id of its encounter."""
    return {key: value for key, value in fight.items() if key != "encounter"}


def state(fight):
    game = fight.ruleset.key
    return unlinked(write_record(fight.scene)), {
        str(n): figures(write_record(it), game) for n, it in fight.fighters.items()
    }


def expected_state(then, game):
    return then["scene"], {number: figures(each, game) for number, each in then["fighters"].items()}


@each_file
def test_every_record_is_converted_and_a_second_run_changes_nothing(file):
    store = migrated(file)
    set_aside = {key for key in frozen(file) if key.startswith("damaged/")}
    assert inventory.faults(store).keys() == set_aside
    assert {format_of(text) for key, text in store.texts.items() if key not in set_aside} == {2}
    assert all(store.texts[key] == frozen(file)[key] for key in set_aside)
    assert migrate(store.texts) == store.texts == migrate(frozen(file))


@each_game
@pytest.mark.parametrize("file", ["storage.json", "storage-resting.json"])
def test_characters_gear_rules_attacks_and_encounters_are_as_they_were(file, game):
    store, then = migrated(file), EXPECTED[file][game]
    sheets = store.of(kinds.CHARACTER, game)
    assert written(sheets).items() >= then["characters"].items()
    for name, kind in kinds.gear_kinds(game).items():
        assert written(store.of(kind, game)) == then["gear"].get(name, {})
        deleted = journal.deleted(store, kind.key(game)).values()
        assert all(each in map(write_record, deleted) for each in then["deleted_gear"].get(name, []))
    assert (store.value(kinds.RULINGS.key(game)) or {}) == then["rulings"]
    assert store.value(kinds.PINNED.key(game)) == then["attacks"]["pinned"]
    if earlier := then["attacks"]["earlier"]:
        assert store.value(kinds.ATTACK.key(game)) == then["attacks"]["own"]
        assert earlier in [write_record(each) for *_, each in journal.earlier_versions(store, kinds.ATTACK.key(game))]
    assert {key: unlinked(each) for key, each in written(store.of(kinds.FINISHED, game)).items()} == then["finished"]
    rules, planned = Fight(store, game).rules, store.of(kinds.ENCOUNTER, game).all()
    now = {key: write_record(encounters.up_to_date(rules, each, sheets.all())) for key, each in planned.items()}
    assert now == then["encounters"]


@each_game
@each_file
def test_a_fight_opens_as_it_stood_and_each_undo_and_redo_gives_what_it_gave(file, game):
    then = EXPECTED[file][game]["fight"]
    fight = Fight(migrated(file), game)
    assert state(fight) == expected_state(then, game)
    assert [list(each.facts) for each in fight.history()][::-1] == [
        each["facts"] for each in then["log"] if each["number"] <= then["done"]
    ]
    for step in then["undo"]:
        fight.undo(overwrite=True)
        assert state(fight) == expected_state(step, game)
    for step in then["replay"]:
        fight.redo(overwrite=True)
        assert state(fight) == expected_state(step, game)
    assert not fight.can_redo


@each_game
def test_a_copy_becomes_its_character_with_its_wounds_and_the_old_sheet_is_kept(game):
    store, then = migrated("storage-08417d2.json"), EXPECTED["storage-08417d2.json"][game]
    sheets = store.of(kinds.CHARACTER, game).all()
    assert [each.name for each in sheets.values()] == ["Ada", "Bo", "Rat"]
    ada, bo, *rats = Fight(store, game).fighters.values()
    assert [ada.origin, bo.origin] == list(sheets)[:2]
    assert {each.origin for each in rats} == {""}
    kept = [write_record(each) for *_, each in journal.earlier_versions(store, kinds.CHARACTER.key(game))]
    assert kept == [each for each in then["characters"].values() if each["name"] == "Ada"]


@each_game
def test_a_fight_refers_to_the_encounter_of_its_name(game):
    store = migrated("storage.json")
    names = {key: each.name for key, each in store.of(kinds.ENCOUNTER, game).all().items()}
    fights = [store.of(kinds.SCENE, game).get(), *store.of(kinds.FINISHED, game).all().values()]
    named = [each for each in fights if each.name in names.values()]
    assert named and [names[each.encounter] for each in named] == [each.name for each in named]


def test_two_devices_numbered_characters_get_different_ids():
    def key_of(name):
        (key,) = migrate({"character/1": json.dumps({"format": 1, "value": {"ruleset": "dancer", "name": name}})})
        return key

    assert key_of("Ada") != key_of("Bo")


def test_each_replaced_copy_can_still_be_put_back():
    old = frozen("storage.json")
    copies = {key: json.loads(text)["value"] for key, text in old.items() if key.startswith("replaced/")}
    assert len(copies) == 8
    for key, copy in copies.items():
        store = migrated("storage.json")
        journal.undo(store, key.replace("replaced/", "journal/kept/"), overwrite=True)
        for name, text in copy["records"].items():
            value = json.loads(text)["value"]
            if name.startswith("character/"):
                assert store.value(kinds.CHARACTER.key(value.pop("ruleset"), name.partition("/")[2])) == value
            elif name.endswith(("/scene", "/head")) or name.startswith(("app/gear/", "app/rulings/")):
                assert unlinked(store.value(name)) == value


def test_a_backup_migrates_as_storage_does():
    restored = backups.read_backup(frozen("backup.json")).store.texts
    without_copies = {key: text for key, text in frozen("storage.json").items() if not key.startswith("replaced/")}
    assert restored == migrate(without_copies)


@pytest.mark.parametrize("value", [[], 7, {"ruleset": "chess"}, {"name": "No game"}])
def test_a_record_that_cannot_be_converted_is_set_aside_as_it_was(value):
    text = json.dumps({"format": 1, "value": value})
    ((key, kept),) = migrate({"character/1": text}).items()
    assert key.startswith("damaged/")
    assert kept == text


@each_file
def test_the_page_migrates_storage_once_and_shows_every_screen(file):
    tab = Driver(disk=frozen(file))
    assert tab.disk.items() >= {k: v for k, v in migrate(frozen(file)).items() if not k.startswith("app/")}.items()
    for game in GAMES:
        tab.command("app.game", game)
        for page in ("attack", "roll", "fight", "encounters", "characters", "armoury", "house", "backup"):
            tab.command("app.show", page)
    before = dict(tab.disk)
    tab.reload()
    assert tab.disk == before


@each_game
@pytest.mark.parametrize("which", ["party", "gear", "encounter"])
def test_a_set_sent_by_the_last_release_is_accepted_and_is_the_same_a_second_time(game, which):
    link, tab = frozen("links.json")[game][which], Driver()
    tab.open(link)
    tab.tap("Add")
    tab.open(link)
    assert "already saved" in tab.text
    assert " new" not in tab.text
    assert "different" not in tab.text
