"""The one editor and the one collection, through each kind of record that uses them."""

import pytest

import pyrules
from pyrules.links import unpack
from pyrules.records.store import unwrap, wrap
from pyrules.rulesets import TITLES
from tests.web.driver import Driver
from tests.web.test_encounters import prepare
from tests.web.test_party import fighting, open_in_fight, party_of


def values(tab, prefix):
    return [unwrap(text) for key, text in sorted(tab.disk.items()) if key.startswith(prefix)]


def tapped(tab, *labels):
    for label in labels:
        tab.tap(label)
    return tab


def armed(page):
    tab = party_of("dancer", page, weapons=[{"name": "Gun", "damage": 3}], talents=[{"name": "Keen", "bonus": 3}])
    tab.disk["app/gear/dancer/weapon/1"] = wrap({"name": "Gun", "damage": 3})
    tab.reload()
    return tab


def on_a_fighter():
    tab = fighting("dancer")
    open_in_fight(tab, "Rat")
    return tab


#: How to reach a form, and one of its numbers.
FORMS = {
    "house rules": (lambda: Driver(place="house"), "rounds_s"),
    "calculator": (Driver, "attacker.agility"),
    "character": (lambda: tapped(armed("characters"), "Ada", "Edit"), "ranged"),
    "carried weapon": (lambda: tapped(armed("characters"), "Ada", "Edit", "Gun"), "damage"),
    "talent": (lambda: tapped(armed("characters"), "Ada", "Edit", "Keen"), "bonus"),
    "gear": (lambda: tapped(armed("armoury"), "Gun"), "damage"),
    "fighter": (on_a_fighter, "ranged"),
    "scene": (lambda: tapped(party_of("dancer", "fight"), "Add fighters", "Rat", "Done"), "darkness"),
    "encounter": (lambda: prepare(party_of("dancer"), "Ambush", "Rat"), "scene.darkness"),
    "foe": (lambda: tapped(prepare(party_of("dancer"), "Ambush", "Rat"), "Rat"), "ranged"),
    "number of foes": (lambda: tapped(prepare(party_of("dancer"), "Ambush", "Rat"), "Rat"), "copies"),
}


@pytest.mark.parametrize("form", FORMS)
def test_typing_past_the_limit_leaves_the_value_from_before_the_typing(form):
    reach, control = FORMS[form]
    tab = reach()
    tab.set(control, 4)

    def work():
        return [values(tab, prefix) for prefix in ("app/draft", "app/rulings", "app/gear", "character", "encounter")], [
            values(tab, f"fight/dancer/{part}") for part in ("fighter", "scene")
        ]

    before = work()
    tab.set(control, "2", typing=True)
    assert work() != before
    for typed in ("25", "259", "25999999999"):
        tab.set(control, typed, typing=True)
    tab.set(control, "25999999999")
    assert "ust be from" in tab.text and tab.value(control) == "25999999999"
    assert work() == before


def test_typing_keeps_what_another_tab_changes_between_two_keystrokes():
    one = tapped(party_of("dancer", ranged=4), "Ada", "Edit")
    one.set("ranged", "2", typing=True)
    tapped(Driver(disk=one.disk, place="characters"), "Ada", "Edit").set("wits", 5)
    one.catch_up()
    one.set("ranged", "299", typing=True)
    assert values(one, "character/dancer/ada")[0].items() >= {"ranged": 4, "wits": 5}.items()


NEW = {
    "character/": ("characters", "New character"),
    "encounter/": ("encounters", "New encounter"),
    "app/gear/": ("armoury", "Add"),
}


@pytest.mark.parametrize("leave", ["Done", "Close"])
@pytest.mark.parametrize("prefix", NEW)
def test_a_new_record_exists_only_from_its_first_edit(prefix, leave):
    page, new = NEW[prefix]
    tab = tapped(Driver(place=page), new)
    assert tab.page.find(".//fieldset[@disabled]/button[@class='button danger']") is not None
    tab.tap(leave)
    assert values(tab, prefix) == []
    tab.tap(new)
    tab.set("name", "Ours")
    assert [each["name"] for each in values(tab, prefix)] == ["Ours"]


@pytest.mark.parametrize(("leave", "names"), [("Done", ["Soldier"]), ("Close", [])])
def test_an_example_that_is_only_looked_at_joins_no_party(leave, names):
    tab = tapped(Driver(place="characters"), "Soldier", leave)
    assert [each["name"] for each in values(tab, "character/")] == names


@pytest.mark.parametrize("prefix", NEW)
def test_a_record_is_copied_deleted_and_restored_after_a_reload(prefix):
    page, new = NEW[prefix]
    tab = tapped(Driver(place=page), new)
    tab.set("name", "Ours")
    tab.tap("Copy")
    both = values(tab, prefix)
    assert [each["name"] for each in both] == ["Ours", "Ours (2)"]
    tab.tap("Delete")
    assert values(tab, prefix) == both[:1]
    tab.reload()
    tab.tap("Restore Ours (2)")
    assert values(tab, prefix) == both and "Recently deleted" not in tab.text


@pytest.mark.parametrize("prefix", NEW)
def test_a_sheet_follows_another_tab_and_closes_if_its_record_goes(prefix):
    page, new = NEW[prefix]
    one = tapped(Driver(place=page), new)
    one.set("name", "Ours")
    two = tapped(Driver(disk=one.disk, place=page), "Ours")
    if page == "characters":
        two.tap("Edit")
    two.set("name", "Theirs")
    one.catch_up()
    assert one.value("name") == "Theirs"
    two.tap("Delete")
    one.catch_up()
    assert "no longer there" in one.notice and not one.regions["sheet"] and values(one, prefix) == []


def test_an_edit_that_comes_after_its_sheet_has_closed_changes_nothing_beneath():
    tab = tapped(armed("characters"), "Ada", "Edit", "Gun")
    before = dict(tab.disk)
    tab.back()
    tab.send("edit", edits=[{"to": "edit-item", "name": "name", "value": "Late"}])
    assert tab.disk == before


def test_an_item_is_found_again_when_another_tab_removes_the_one_before_it():
    one = tapped(party_of("dancer", weapons=["Knife", "Sword"]), "Ada", "Edit", "Sword")
    tapped(Driver(disk=one.disk, place="characters"), "Ada", "Edit", "Knife", "Remove")
    one.catch_up()
    one.set("damage", 7)
    assert [(each["name"], each["damage"]) for each in values(one, "character/dancer/ada")[0]["weapons"]] == [
        ("Sword", 7)
    ]


def test_a_long_collection_is_searched_and_shown_a_part_at_a_time():
    disk = {f"encounter/dancer/{number}": wrap({"name": f"Room {number}"}) for number in range(100, 150)}
    tab = Driver(disk=disk, place="encounters")
    assert "Room 149" not in tab.text
    assert "Room 149" in tapped(tab, "Show more").text
    tab.set("query", "room 12")
    assert tab.text.count("Room 1") == 11


def weapons_of_ada(tab):
    return [(each["name"], each["damage"]) for each in values(tab, "character/dancer/ada")[0]["weapons"]]


def test_a_weapon_edited_in_the_armoury_reaches_its_carriers_is_announced_and_is_undone_in_one_step():
    tab = tapped(armed("armoury"), "Gun")
    for damage in (4, 5):
        tab.set("damage", damage)
    assert (weapons_of_ada(tab), tab.notice) == ([("Gun", 5)], "Also updated: Ada.")
    tab.tap("Undo")
    assert (weapons_of_ada(tab), tab.value("damage")) == ([("Gun", 3)], "3")


def test_gear_takes_along_nothing_that_it_only_resembled_half_way_through_its_edits():
    tab = party_of("dancer", "armoury", weapons=["Sword", {"name": "Gun", "damage": 4}])
    tab.disk["app/gear/dancer/weapon/1"] = wrap({"name": "Gun", "damage": 3})
    tab.reload()
    before = weapons_of_ada(tab)
    tab.tap("Gun")
    for damage in (4, 5):
        tab.set("damage", damage)
    tapped(tab, "Done", "Add").set("start", "Sword")
    tab.set("name", "Heirloom")
    assert weapons_of_ada(tab) == before


def test_the_rules_can_be_sent_after_reset_all():
    gm = Driver(place="house")
    gm.set("aimed_dice", 4)
    link = tapped(gm, "Send to players", "Send ").page.find(".//*[@data-share]").get("data-share")
    player = tapped(Driver(link), "Update the house rules")
    gm.command("app.show", "house")
    link = tapped(gm, "Reset all", "Send to players", "Send ").page.find(".//*[@data-share]").get("data-share")
    assert unpack(link)[1]["rulings"] == {}
    player.open(link)
    player.tap("Update the house rules")
    assert values(player, "app/rulings/") == [{}]


@pytest.mark.parametrize(("game", "health"), [("dancer", "hp"), ("excommunicatis", "used_boxes")])
def test_a_new_player_s_sheet_opens_with_what_a_player_needs(game, health):
    tab = tapped(party_of(game), "New character")
    folded = {each for fold in tab.page.iter("details") for each in fold.iter()}
    in_view = {each.get("name") for each in tab.page.iter("input") if each not in folded}
    assert {"name", health} <= in_view and not {"side", "player", "ranged_d8", "melee_d8"} & in_view


@pytest.mark.parametrize(
    ("wounds", "is_offered"),
    [({}, False), ({"injuries": [{"d66": 13, "heals_in": 11520}]}, False), ({"hp": 0}, True)],
)
def test_tend_is_offered_only_when_there_is_something_to_do(wounds, is_offered):
    tab = party_of("dancer", **wounds)
    tab.command("characters.new", "example Medic")
    tab.tap("Done")
    assert ("Tend" in tab.text) == is_offered
    assert ("Tend" in tapped(tab, "Ada", "Edit").text) == is_offered


@pytest.mark.parametrize("game", TITLES)
def test_a_side_of_the_calculator_is_offered_as_a_fighter_only_if_it_is_somebody(game):
    tab = tapped(party_of(game, "fight"), "Add fighters")
    assert "From the calculator" not in tab.text
    tab.open(pyrules.link({"ruleset": game, "target": {"name": "Ogre"}}, ""))
    tab.command("app.show", "fight")
    assert "From the calculator Ogre" in tapped(tab, "Add fighters").text
