"""Work that goes to another device and comes back, and work that is typed or discarded beside a mistake."""

import json
import time

import pytest

from pyrules.links import pack
from pyrules.records import kinds
from pyrules.records.store import wrap
from tests.web.driver import BASE, Driver, Storage
from tests.web.test_backup import BROKEN, backup_of, choose, your_data
from tests.web.test_merging import accept, party_link, people

SKILL = {"dancer": "ranged", "excommunicatis": "shoot"}
FOE = {"dancer": "Corsair", "excommunicatis": "Thug"}
each_game = pytest.mark.parametrize("game", SKILL)


def device(game):
    tab = Driver()
    tab.command("app.game", game)
    return tab


def saved(tab, kind):
    return tab.app.session.records(kind).all()


def edit(tab, who, **fields):
    """Change a character, who is made if need be."""
    tab.command("app.show", "characters")
    if found := [key for key, each in saved(tab, kinds.CHARACTER).items() if each.name == who]:
        tab.command("characters.open", found[0])
    else:
        tab.tap("New character")
    for name, value in {"name": who, **fields}.items():
        tab.set(name, value)
    tab.tap("Done")


def prepare(tab, game, notes):
    tab.command("app.show", "encounters")
    tab.tap("New encounter")
    tab.set("notes", notes)
    tab.tap("Add foes")
    tab.tap(FOE[game])
    tab.tap("Done")


def send(sender, receiver):
    time.sleep(0.002)  # What is sent is dated to the millisecond.
    receiver.open(party_link(sender))
    asks = "to decide" in receiver.text
    accept(receiver)
    return asks


def backup(tab):
    time.sleep(0.002)
    tab.command("app.show", "backup")
    return backup_of(tab)


def bring(tab, text, how):
    """Restore or merge a backup as the review suggests, and return whether it asked anything."""
    tab.command("app.show", "backup")
    choose(tab, text)
    tab.tap(how)
    asks = "to decide" in tab.text
    if how == "Merge":
        tab.tap("Merge")
    return asks


@each_game
def test_a_change_that_was_sent_back_and_then_reversed_is_reversed_for_the_player(game):
    gm, player, skill = device(game), device(game), SKILL[game]
    edit(gm, "Ada", **{skill: 2})
    send(gm, player)
    edit(player, "Ada", **{skill: 3})
    edit(gm, "Ada", notes="Owes a favour")
    assert not send(player, gm)
    assert (people(gm)["Ada"][skill], people(gm)["Ada"]["notes"]) == (3, "Owes a favour")
    edit(gm, "Ada", **{skill: 2})
    assert not send(gm, player)
    assert people(player) == people(gm)


def test_a_player_who_has_not_seen_the_reversal_does_not_bring_the_change_again():
    gm, player = device("dancer"), device("dancer")
    edit(gm, "Ada", ranged=2)
    send(gm, player)
    edit(player, "Ada", ranged=3)
    send(player, gm)
    edit(gm, "Ada", ranged=2)
    party_link(gm)
    send(player, gm)
    assert people(gm)["Ada"]["ranged"] == 2


def test_a_change_that_the_gm_never_accepted_stays():
    gm, player = device("dancer"), device("dancer")
    edit(gm, "Ada", ranged=2)
    send(gm, player)
    edit(player, "Ada", ranged=3)
    party_link(player)
    assert not send(gm, player)
    assert people(player)["Ada"]["ranged"] == 3


@each_game
@pytest.mark.parametrize("towards", ["new", "old"])
def test_after_a_restore_either_device_merges_the_others_changes(game, towards):
    first, new, skill = device(game), device(game), SKILL[game]
    edit(first, "Ada", **{skill: 2})
    bring(new, backup(first), "Restore")
    edit(first, "Ada", **{skill: 4})
    edit(new, "Ada", notes="Left-handed")
    sender, receiver = (first, new) if towards == "new" else (new, first)
    assert not bring(receiver, backup(sender), "Merge")
    assert (people(receiver)["Ada"][skill], people(receiver)["Ada"]["notes"]) == (4, "Left-handed")


def test_merging_my_own_backups_rolls_nothing_back():
    tab = device("dancer")
    edit(tab, "Ada", hp=6)
    first = backup(tab)
    bring(tab, first, "Merge")
    edit(tab, "Ada", hp=1)
    wounded = backup(tab)
    edit(tab, "Ada", hp=6)
    healed = people(tab)
    bring(tab, wounded, "Merge")
    assert people(tab) == healed


@each_game
def test_namesakes_that_were_both_kept_stay_apart_on_the_way_back(game):
    one, other = device(game), device(game)
    prepare(one, game, "one's")
    prepare(other, game, "other's")
    bring(other, backup(one), "Merge")
    assert not bring(one, backup(other), "Merge")
    assert not bring(other, backup(one), "Merge")
    for tab, own, theirs in ((one, "one's", "other's"), (other, "other's", "one's")):
        notes = {each.name: each.notes for each in saved(tab, kinds.ENCOUNTER).values()}
        assert notes == {"Encounter 1": own, "Encounter 1 (2)": theirs}


@each_game
def test_merged_fights_find_their_encounter_after_keep_both(game):
    one, other = device(game), device(game)
    edit(one, "Ada")
    prepare(one, game, "The old plan")
    bring(other, backup(one), "Restore")
    (key,) = saved(one, kinds.ENCOUNTER)
    for tab, notes in ((other, "Mine"), (one, "Theirs")):
        tab.command("app.show", "encounters")
        tab.command("encounters.open", key)
        tab.set("notes", notes)
    one.tap("Start")
    one.tap("Start the fight")
    one.command("fight.finish")
    other.command("app.show", "backup")
    choose(other, backup(one))
    other.tap("Merge")
    other.set(f"choice encounter/{game}/{key}", "both")
    other.tap("Merge")
    (finished,) = saved(other, kinds.FINISHED).values()
    assert saved(other, kinds.ENCOUNTER)[finished.encounter].notes == "Theirs"
    other.command("app.show", "fight")
    other.tap("Undo")
    other.command("encounters.notes")
    assert "Theirs" in other.text


@each_game
def test_the_calculator_saves_its_other_edits_beside_a_bad_value(game):
    tab, skill = device(game), f"attacker.{SKILL[game]}"
    other, was = Driver(disk=tab.disk), tab.value("attacker.modifier")
    tab.set("attacker.modifier", "2", typing=True)
    tab.set("attacker.modifier", "2000", typing=True)
    tab.set(skill, 5)
    tab.set("weapon.damage", 7)
    other.catch_up()
    other.set("attacker.name", "Ada")
    tab.catch_up()
    for each in (tab, tab.reloaded()):
        assert [each.value(name) for name in (skill, "weapon.damage", "attacker.modifier")] == ["5", "7", was]


def test_the_calculator_saves_its_other_edits_beside_fields_that_do_not_go_together():
    tab = device("excommunicatis")
    tab.set("target.immune", ["acid"])
    tab.set("target.modifier", "x")
    tab.set("target.resistant", ["acid"])
    tab.set("target.athletics", 4)
    tab.set("weapon.damage", 7)
    tab.reload()
    assert [tab.value(name) for name in ("target.athletics", "weapon.damage", "target.immune")] == ["4", "7", ["acid"]]


def test_deleting_what_is_damaged_frees_storage_and_can_be_undone():
    tab = your_data(BROKEN)
    tab.tap("Delete what is damaged")
    assert not any(text in tab.disk.values() for text in BROKEN.values())
    tab.tap("Undo")
    assert BROKEN.items() <= tab.disk.items()


def test_discarding_kept_work_frees_storage_and_can_be_undone():
    tab = device("dancer")
    edit(tab, "Ada", notes="Irreplaceable")
    tab.command("characters.delete", *saved(tab, kinds.CHARACTER))
    tab.command("app.show", "backup")
    tab.tap("Deleted Ada")
    tab.tap("Discard")
    assert "Irreplaceable" not in str(tab.disk)
    tab.tap("Undo")
    tab.tap("Deleted Ada")
    tab.tap("Put back")
    assert people(tab)["Ada"]["notes"] == "Irreplaceable"


def old(value):
    return json.dumps({"format": 1, "value": value})


def old_character(name, **more):
    return old({"ruleset": "dancer", "name": name, "side": "party", **more})


def test_a_migration_that_could_not_be_saved_keeps_what_an_older_tab_saves_meanwhile():
    class Full(Driver):
        def reload(self):
            self.failing = "full"
            super().reload()

    disk = {"character/a1": old_character("Ada")}
    tab, older_tab = Full(disk=disk), Storage(disk, exists=True)
    edit(tab, "Ada", ranged=3)
    older_tab.save({"shared": True, "records": {"character/a1": old_character("Ada", notes="Typed there")}}, None)
    tab.failing = None
    tab.catch_up()
    assert people(tab) == {"Ada": {"name": "Ada", "side": "party", "ranged": 3, "notes": "Typed there"}}


def test_a_backup_from_an_older_tab_that_was_left_open_holds_the_newer_tabs_records():
    tab = device("dancer")
    edit(tab, "Ada")
    file = {"pyrules": "backup", "format": 1, "made": "2026-12-25", "damaged": tab.disk}
    other = device("dancer")
    bring(other, json.dumps(file | {"records": {"character/b1": json.loads(old_character("Bo"))}}), "Restore")
    assert people(other).keys() == {"Ada", "Bo"}
    assert "damaged" not in other.text


def test_an_older_fight_whose_end_is_undone_finds_its_encounter_and_is_no_longer_finished():
    ended = {"facts": ["The fight ends"], "changes": {"scene": [{"name": "Ambush", "round": 1}, {"opened": 1}]}}
    records = {
        "encounter/dancer/e1": {"name": "Ambush", "notes": "Behind the crates"},
        "fight/dancer/fighter/1": {"name": "Guard"},
        "fight/dancer/scene": {"opened": 1},
        "finished/dancer/f1": {"name": "Ambush", "rounds": 1, "ended": "2026-01-01 20:00:00"},
        "finished/dancer/f2": {"name": "Ambush", "rounds": 1, "ended": "2026-01-02 20:00:00"},
        "fight/dancer/log/1": ended,
    }
    tab = Driver(disk={key: old(value) for key, value in records.items()})
    tab.command("app.show", "fight")
    tab.tap("Undo")
    tab.command("encounters.notes")
    assert "Behind the crates" in tab.text
    assert list(saved(tab, kinds.FINISHED)) == ["f1"]


def test_aspects_that_both_have_added_are_all_kept():
    gm, player = device("excommunicatis"), device("excommunicatis")
    edit(gm, "Ada", aspects="Brave")
    send(gm, player)
    edit(player, "Ada", aspects="Brave, Quick")
    edit(gm, "Ada", aspects="Brave, Cursed")
    assert not send(gm, player)
    assert people(player)["Ada"]["aspects"] == ["Brave", "Cursed", "Quick"]


def send_weapon(tab, sent, **figures):
    tab.open(pack("g", {"ruleset": "dancer", "source": "gm", "sent": sent, "weapons": [figures]}, BASE))
    accept(tab)


def test_gear_that_an_update_gives_the_name_of_my_own_is_numbered():
    tab = Driver(disk={"app/gear/dancer/weapon/mine": wrap({"name": "Pike", "damage": 3})})
    send_weapon(tab, 1, id="w", name="Spear", damage=1)
    send_weapon(tab, 2, id="w", name="Pike", damage=1)
    weapons = saved(tab, kinds.gear_kinds("dancer")["weapon"]).values()
    assert {each.name: each.damage for each in weapons} == {"Pike": 3, "Pike (2)": 1}


def test_gear_that_is_put_back_reaches_whoever_has_taken_it_up_since():
    tab = device("dancer")
    send_weapon(tab, 1, id="w", name="Spear", damage=1)
    send_weapon(tab, 2, id="w", name="Spear", damage=4)
    tab.disk["character/dancer/ada"] = wrap({"name": "Ada", "weapons": [{"name": "Spear", "damage": 4}]})
    tab.reload()
    tab.command("app.show", "backup")
    tab.tap("Updated Spear")
    tab.tap("Put back")
    assert people(tab)["Ada"]["weapons"] == [{"name": "Spear", "damage": 1}]
    assert "Also updated: Ada" in tab.notice
