"""What arrives from another device: a party that is sent again, and a backup that is merged."""

import json

import pytest

from pyrules.links import pack
from pyrules.records.store import set_aside, unwrap, wrap
from tests.web.driver import BASE, Driver
from tests.web.test_backup import BROKEN, FORMAT_1, MINE, backup_of, choose, current, restored, your_data

ADA, BO = "character/dancer/ada", "character/dancer/bo"
GUN, KNIFE = {"name": "Gun", "damage": 2}, {"name": "Knife", "kind": "melee", "damage": 1}


def member(name, **more):
    return wrap({"name": name, "side": "party", **more})


def people(tab):
    found = (unwrap(text) for key, text in tab.disk.items() if key.startswith("character/"))
    return {each["name"]: each for each in found}


def change(tab, key, **fields):
    """Edit a saved record, and reload."""
    tab.disk[key] = wrap(unwrap(tab.disk[key]) | fields)
    tab.reload()


def party_link(gm):
    gm.command("app.show", "characters")
    gm.tap("Send the party")
    gm.tap("Send ")
    return gm.page.find(".//*[@data-share]").get("data-share")


def accept(tab):
    tab.command("exchange.accept")


def questions(tab):
    return [name for name in dict.fromkeys(each.get("name") for each in tab.page.iter("input")) if "field " in name]


@pytest.fixture
def gm():
    return Driver(disk={ADA: member("Ada", weapons=[GUN]), BO: member("Bo")})


@pytest.fixture
def player(gm):
    """A player who has accepted the party, and then given Ada notes and a knife."""
    tab = Driver(party_link(gm))
    accept(tab)
    change(tab, ADA, notes="Owes Bo 20", weapons=[GUN, KNIFE])
    return tab


def test_a_sent_party_is_named_as_such_and_ends_on_the_party_page(gm):
    tab = Driver(party_link(gm))
    assert "Your GM sent the party" in tab.text and not tab.disk
    tab.tap("Add 2 characters")
    assert (tab.reply["place"], tab.notice) == ("characters", "Added 2 characters.")
    assert "Ada" in tab.reloaded().text


def test_cancelling_leaves_the_user_where_they_were_even_after_a_reload(gm):
    tab = Driver()
    tab.tap("Excommunicatis")
    tab.tap("Rules")
    tab.open(party_link(gm))
    tab.reload()
    assert "It is for Dancer" in tab.text
    tab.tap("Cancel")
    assert (tab.reply["root"], people(tab)) == ({"game": "excommunicatis", "screen": "rules"}, {})


def test_a_second_send_leaves_alone_whom_the_gm_did_not_change(gm, player):
    ada = people(player)["Ada"]
    change(gm, BO, hp=2)
    player.open(party_link(gm))
    assert "1 changed, 1 already saved" in player.text
    player.tap("Update 1 character")
    assert (people(player)["Ada"], people(player)["Bo"]["hp"]) == (ada, 2)


def test_what_both_changed_in_one_character_is_all_kept_without_a_question(gm, player):
    change(gm, ADA, hp=2, weapons=[GUN | {"damage": 4}])
    player.open(party_link(gm))
    assert "To decide" not in player.text and "Keep both" in player.text
    accept(player)
    ada = people(player)["Ada"]
    assert (ada["hp"], ada["notes"], ada["weapons"]) == (2, "Owes Bo 20", [GUN | {"damage": 4}, KNIFE])


def test_each_real_conflict_is_asked_on_its_own_and_only_once(gm, player):
    change(player, ADA, hp=4)
    change(gm, ADA, hp=2, notes="Wanted", wits=5)
    player.open(party_link(gm))
    assert len(questions(player)) == 2 and "Mine: Owes Bo 20 Theirs: Wanted" in player.text
    notes = next(each for each in player.page.iter("fieldset") if "Notes" in "".join(each.itertext()))
    player.set(notes.find(".//input").get("name"), "mine")
    accept(player)
    assert people(player)["Ada"].items() >= {"hp": 2, "notes": "Owes Bo 20", "wits": 5}.items()
    player.open(party_link(gm))
    assert "2 already saved" in player.text


def test_a_renamed_character_is_the_same_one(gm, player):
    change(gm, ADA, name="Ada Voss")
    player.open(party_link(gm))
    accept(player)
    assert people(player).keys() == {"Ada Voss", "Bo"} and people(player)["Ada Voss"]["notes"] == "Owes Bo 20"


def test_after_keep_both_the_next_send_goes_to_the_gm_s_character_and_not_the_namesake(gm):
    tab = Driver(party_link(gm), disk={"character/dancer/own": member("Ada", wits=5)})
    own = people(tab)["Ada"]
    assert tab.value(f"choice {ADA}") == "both"
    accept(tab)
    change(gm, ADA, hp=2)
    tab.open(party_link(gm))
    accept(tab)
    assert people(tab).keys() == {"Ada", "Ada (2)", "Bo"}
    assert (people(tab)["Ada"], people(tab)["Ada (2)"]["hp"]) == (own, 2)


def test_an_older_link_says_so_and_rolls_back_only_when_asked(gm, player):
    older = party_link(gm)
    change(gm, BO, hp=2)
    player.open(party_link(gm))
    accept(player)
    player.open(older)
    assert "older than a version that you have already accepted" in player.text
    player.tap("Done")
    assert people(player)["Bo"]["hp"] == 2
    player.open(older)
    player.set(f"choice {BO}", "update")
    accept(player)
    assert "hp" not in people(player)["Bo"] and people(player)["Ada"]["notes"] == "Owes Bo 20"


@pytest.mark.parametrize("sender", ["a new phone", "a set without ids"])
def test_with_no_earlier_version_it_asks_and_suggests_keeping_what_only_the_player_has(gm, player, sender):
    change(gm, ADA, hp=2)
    del gm.disk["device/id"]
    gm.reload()
    without_ids = pack("g", {"format": 1, "ruleset": "dancer", "characters": [people(gm)["Ada"]]}, BASE)
    player.open(party_link(gm) if sender == "a new phone" else without_ids)
    assert len(questions(player)) == 3
    accept(player)
    ada = people(player)["Ada"]
    assert (ada["hp"], ada["notes"], ada["weapons"]) == (2, "Owes Bo 20", [GUN, KNIFE])


def test_what_an_update_replaced_can_be_put_back_after_a_reload(gm, player):
    before = people(player)
    change(gm, ADA, notes="Wanted")
    player.open(party_link(gm))
    accept(player)
    assert people(player)["Ada"]["notes"] == "Wanted"
    later = your_data(player.disk)
    later.tap("Updated Ada")
    later.tap("Put back")
    assert people(later) == before


def test_rules_that_the_gm_has_reset_are_reset_for_the_player():
    gm, player = Driver(), Driver()
    for rulings in ({"parry": "success"}, {}):
        gm.disk["app/rulings/dancer"] = wrap(rulings)
        gm.reload()
        gm.command("exchange.send_rules")
        gm.tap("Send 1 item")
        player.open(gm.page.find(".//*[@data-share]").get("data-share"))
        player.tap("Update the house rules")
        assert (unwrap(player.disk["app/rulings/dancer"]), player.reply["place"]) == (rulings, "house")


def merging(mine, theirs):
    """A tab that shows the review of a backup: its text, or that of this disk."""
    tab = your_data(mine)
    choose(tab, theirs if isinstance(theirs, str) else backup_of(your_data(theirs)))
    tab.tap("Merge")
    return tab


def merged(mine, theirs):
    tab = merging(mine, theirs)
    tab.tap("Merge")
    return tab


def work(tab):
    return {key: json.loads(text) for key, text in current(tab).items() if not key.startswith("receipt/")}


def test_a_merge_adds_the_file_once_and_can_be_undone():
    tab = merged(MINE, FORMAT_1)
    assert work(tab) == work(your_data(MINE)) | work(restored(FORMAT_1))
    assert merged(tab.disk, FORMAT_1).notice == "The backup adds nothing new."
    tab.tap("Undo")
    assert current(tab) == MINE


@pytest.mark.parametrize("their_key", [ADA, "character/dancer/other"])
@pytest.mark.parametrize(
    ("choice", "hp"), [("mine", {"Ada": 2}), ("update", {"Ada": 5}), ("both", {"Ada": 2, "Ada (2)": 5})]
)
def test_where_the_two_differ_the_user_chooses(choice, hp, their_key):
    mine = {ADA: member("Ada", hp=2)}
    tab = merging(mine, {their_key: member("Ada", hp=5), BO: member("Bo", hp=1)})
    assert "2 → 5" in tab.text and tab.disk == mine
    tab.set(f"choice {their_key}", choice)
    tab.tap("Merge")
    assert {name: each["hp"] for name, each in people(tab).items()} == hp | {"Bo": 1}
    assert ("Deleted or replaced" in tab.text) == (choice == "update")


def test_each_clash_of_a_merge_has_its_own_answer():
    tab = merging(*({ADA: member("Ada", hp=hp), BO: member("Bo", hp=hp)} for hp in (2, 5)))
    tab.set(f"choice {BO}", "update")
    tab.tap("Merge")
    assert [people(tab)[name]["hp"] for name in ("Ada", "Bo")] == [2, 5]


def test_two_devices_first_encounters_are_both_kept():
    devices = Driver(place="encounters"), Driver(place="encounters")
    for tab, notes in zip(devices, ("The docks", "The bridge"), strict=True):
        tab.command("encounters.new")
        tab.send("edit", edits=[{"to": "edit-encounter", "name": "notes", "value": notes}])
    tab = merged(devices[0].disk, devices[1].disk)
    found = {
        each["name"]: each["notes"]
        for each in (unwrap(tab.disk[key]) for key in tab.disk if key.startswith("encounter/"))
    }
    assert found == {"Encounter 1": "The docks", "Encounter 1 (2)": "The bridge"}
    assert merged(tab.disk, devices[1].disk).notice == "The backup adds nothing new."


def test_two_finished_fights_of_one_name_are_both_kept_unasked():
    mine, theirs = ({f"finished/dancer/{key}": wrap({"name": "Ambush", "log": key})} for key in "ab")
    assert current(merged(mine, theirs)) == mine | theirs


def fighting(**disk):
    """A disk with a fight that holds every one of these characters, by id."""
    records = {f"character/dancer/{key}": text for key, text in disk.items()}
    return records | {f"fight/dancer/fighter/{n}": wrap({"origin": key}) for n, key in enumerate(disk, 1)}


def lined_up(tab):
    found = (unwrap(text)["origin"] for key, text in sorted(tab.disk.items()) if "/fighter/" in key)
    return [unwrap(tab.disk[f"character/dancer/{key}"])["name"] for key in found]


def test_two_characters_with_one_id_can_stay_two_and_the_fight_follows_its_own():
    theirs = fighting(ada=member("Ada", hp=2))
    theirs["fight/dancer/log/1"] = wrap({"facts": ["Ada is hit"], "changes": {ADA: [{}, {"hp": 2}]}})
    tab = merging({ADA: member("Cy", hp=2)}, theirs)
    tab.set(f"choice {ADA}", "both")
    tab.tap("Merge")
    assert lined_up(tab) == ["Ada"]
    tab.command("fight.undo")
    assert {name: each.get("hp") for name, each in people(tab).items()} == {"Ada": None, "Cy": 2}


def test_two_numbered_characters_of_format_1_stay_two():
    def device(name):
        return {"character/1": json.dumps({"format": 1, "value": {"ruleset": "dancer", "name": name}})}

    assert people(merged(device("Ada"), device("Cy"))).keys() == {"Ada", "Cy"}


@pytest.mark.parametrize(("choice", "names"), [("mine", ["Rat", "Rook"]), ("theirs", ["Ada"])])
def test_a_fight_is_taken_whole_or_not_at_all(choice, names):
    tab = merging(fighting(rat=member("Rat"), rook=member("Rook")), fighting(ada=member("Ada")))
    tab.set("fight dancer", choice)
    tab.tap("Merge")
    assert lined_up(tab) == names
    tab.tap("Undo")
    assert lined_up(tab) == ["Rat", "Rook"]


def test_what_is_damaged_on_either_side_is_kept_and_replaces_nothing():
    sound = {key: wrap({"name": key[-3:], "damage": 1}) for key in BROKEN}
    for mine, theirs in ((sound, BROKEN), (MINE | BROKEN, sound)):
        assert {*sound.values(), *BROKEN.values()} <= set(merged(mine, theirs).disk.values())


def test_a_restore_over_damaged_records_can_be_undone():
    tab = restored(FORMAT_1, MINE | BROKEN)
    tab.tap("Undo")
    assert current(tab) == MINE | {set_aside(key, text): text for key, text in BROKEN.items()}


def test_a_restore_and_its_undo_change_nobody_s_weapon_to_suit_the_armoury():
    def disk(damage):
        return {"app/gear/dancer/weapon/gun": wrap(GUN | {"damage": damage}), ADA: member("Ada", weapons=[GUN])}

    for mine, theirs in ((2, 3), (3, 2)):
        tab = restored(backup_of(your_data(disk(theirs))), disk(mine))
        assert current(tab) == disk(theirs)
        tab.tap("Undo")
        assert current(tab) == disk(mine)


def test_restore_s_preview_lists_only_what_differs():
    pike = next(iter(MINE))
    respelt = {pike: wrap({"damage": 3, "kind": "melee", "piercing": 0, "name": "Boarding pike"})}
    tab = your_data(respelt | {ADA: member("Ada", hp=2)})
    choose(tab, backup_of(your_data(MINE | {ADA: member("Ada", hp=5)})))
    assert "Ada (character): " in tab.text and "Boarding pike" not in tab.text


def delete_ada(tab, *, for_good=False):
    tab.command("app.show", "characters")
    tab.command("characters.delete", "ada")
    return {key: text for key, text in tab.disk.items() if not (for_good and key.startswith("journal/"))}


@pytest.mark.parametrize("case", ["own backup", "the GM's backup", "discarded for good"])
def test_a_merge_leaves_deleted_what_the_user_has_deleted_unless_they_bring_it_back(gm, player, case):
    owner = your_data((player if case == "own backup" else gm).disk)
    backup = backup_of(owner)
    disk = delete_ada(player, for_good=case == "discarded for good")
    tab = merging(disk, backup)
    assert "1 deleted here" in tab.text and "New" not in tab.text
    tab.tap("Merge")
    assert people(tab).keys() == {"Bo"}
    tab = merging(tab.disk, backup)
    tab.set(f"choice {ADA}", "update")
    tab.tap("Merge")
    assert people(tab).keys() == {"Ada", "Bo"} and ADA in tab.disk


def test_a_link_that_is_opened_again_does_bring_back_a_deleted_character(gm, player):
    delete_ada(player)
    player.open(party_link(gm))
    player.tap("Add 1 character")
    assert people(player).keys() == {"Ada", "Bo"}


def by_old_link(gm, **more):
    tab = Driver(pack("g", {"format": 1, "ruleset": "dancer", "characters": [people(gm)["Ada"]], **more}, BASE))
    accept(tab)
    return tab


@pytest.mark.parametrize("more", [{}, {"source": "card"}])
def test_a_character_who_came_without_an_id_is_merged_unasked_with_the_first_send_that_has_one(gm, more):
    tab = by_old_link(gm, **more)
    change(tab, next(key for key in tab.disk if key.startswith("character/")), notes="Owes Bo 20")
    for hp in (2, 3):
        change(gm, ADA, hp=hp)
        tab.open(party_link(gm))
        assert "To decide" not in tab.text
        accept(tab)
        assert people(tab).keys() == {"Ada", "Bo"}
        assert people(tab)["Ada"].items() >= {"hp": hp, "notes": "Owes Bo 20"}.items()


def test_once_a_character_has_come_with_an_id_another_gm_s_namesake_is_someone_else(gm):
    tab, other = by_old_link(gm), Driver(disk={"character/dancer/other": member("Ada", wits=5), BO: member("Bo")})
    for sender in (gm, other):
        tab.open(party_link(sender))
        accept(tab)
    assert people(tab).keys() == {"Ada", "Ada (2)", "Bo"}


def test_a_character_from_the_user_s_own_spreadsheet_is_not_taken_for_the_gm_s_namesake(gm):
    tab = Driver(place="characters")
    tab.upload("exchange.upload", "crew.csv", b"Name,Side,Wits\nAda,party,5")
    accept(tab)
    tab.open(party_link(gm))
    assert tab.value(f"choice {ADA}") == "both"


def test_an_older_card_heals_nobody_who_came_by_a_newer_one(gm):
    change(gm, ADA, hp=2)
    tab = by_old_link(gm, source="card")
    tab.open(pack("g", {"ruleset": "dancer", "source": "card", "characters": [{"name": "Ada", "side": "party"}]}, BASE))
    accept(tab)
    assert people(tab)["Ada"]["hp"] == 2
