import json

import pytest

from pyrules.exchange.gear import kinds_of
from pyrules.links import pack, read_link
from pyrules.records.store import wrap
from pyrules.rulesets import TITLES
from tests.exchange.importing import ARMOUR, WEAPON_ROWS, WEAPONS, workbook
from tests.web.driver import BASE, Driver, text_of
from web import bundles


def armoury(table=None, game="dancer", **options):
    app = Driver(**options)
    app.command("app.game", game)
    app.command("app.show", "armoury")
    if table:
        preview(app, table)
        app.tap("Add ")
    return app


def preview(app, table):
    app.tap("Import")
    app.tap("Preview", table=table)


def saved(app, prefix="app/gear/"):
    values = [json.loads(text)["value"] for key, text in app.disk.items() if key.startswith(prefix)]
    return sorted(values, key=lambda value: value["name"])


def names(app):
    return [item["name"] for item in saved(app)]


def weapon(app):
    return read_link("#" + app.reply["address"]).weapon


def link_on(app):
    return app.page.find(".//*[@data-share]").get("data-share")


def test_gear_is_made_from_a_preset_then_edited_copied_and_deleted():
    app = armoury()
    app.tap("Add")
    app.set("start", "Sword")
    app.set("name", "Heirloom")
    app.tap("Done")
    app.tap("Heirloom")
    app.set("damage", 4)
    app.tap("Done")
    assert saved(app) == [{"name": "Heirloom", "kind": "melee", "damage": 4, "crit": 2, "bonus": 1}]
    app.tap("Heirloom")
    app.tap("Copy")
    app.tap("Done")
    assert names(app) == ["Heirloom", "Heirloom (2)"]
    before = saved(app)
    app.tap("Heirloom (2)")
    app.tap("Delete")
    assert names(app) == ["Heirloom"]
    app.tap("Cover")
    app.tap("Undo")
    assert saved(app) == before
    app.tap("Weapons")
    assert "Heirloom (2)" in app.reloaded().text


@pytest.mark.parametrize(("game", "kind"), [(game, kind) for game in TITLES for kind in kinds_of(game)])
def test_every_kind_can_be_saved_and_used_in_an_attack(game, kind):
    app = armoury(game=game)
    app.tap(kind.plural)
    app.tap("Add")
    app.set("name", "Ours")
    app.tap("Use in the attack")
    scenario = read_link("#" + app.reply["address"])
    holder = scenario if hasattr(scenario, kind.key) else scenario.target
    assert getattr(holder, kind.key.replace("otherhand", "other_hand")).name == "Ours"
    assert app.reply["root"]["screen"] == "attack"


def test_gear_is_saved_with_a_name_and_without_a_bad_figure():
    app = armoury()
    app.tap("Add")
    app.set("damage", "lots")
    assert "Must be a whole number" in app.text and not saved(app)
    app.set("bonus", 1)
    assert (app.value("damage"), saved(app)) == ("lots", [{"name": "Unnamed weapon", "damage": 1, "bonus": 1}])


def test_the_calculator_saves_its_gear_and_warns_before_replacing():
    app = Driver()
    for damage, button in ((7, "Done"), (8, "Replace the other")):
        app.set("weapon.damage", damage)
        app.command("armoury.keep", "weapon")
        app.set("name", "Old Betsy")
        app.tap(button)
        assert [(item["name"], item["damage"]) for item in saved(app)] == [("Old Betsy", damage)]
    assert weapon(app).name == "Old Betsy" and app.value("weapon").startswith("own:")


def test_imported_gear_is_in_the_pickers_with_search_and_the_recent_first():
    app = armoury(WEAPONS)
    app.tap("Attack")
    app.tap("Search: Weapon")
    app.set("query", "survey")
    app.tap("Survey rifle")
    assert (weapon(app).damage, weapon(app).piercing) == (4, 2)
    assert text_of(app.reloaded().page.find(".//select[@name='weapon']/optgroup")) == "Survey rifle"


@pytest.mark.parametrize("spelling", ["Light armor", "light armour "])
def test_either_spelling_finds_light_armour(spelling):
    app = armoury(ARMOUR)
    app.set("query", spelling)
    assert "Light armour" in app.text and "Heavy armour" not in app.text
    preview(app, f"Name,DR\n{spelling},3")
    assert "1 changed" in app.text and "Damage reduction: 1 → 3" in app.text


def test_the_preview_shows_columns_and_bad_rows_and_can_be_corrected():
    app = armoury()
    preview(app, "Our guns\nName;Hurt;Range;Cost\nAxe;3;Melee;20\nBow;lots;Long;5\n")
    assert [app.value(f"column.0.{place}") for place in range(4)] == ["name", "unknown", "range", "unknown"]
    app.set("column.0.1", "damage")
    app.set("column.0.3", "left-out")
    assert 'Row 4 (Bow): Hurt: must be a whole number, not "lots"' in app.text
    assert "1 new. 1 row cannot be read" in app.text
    assert "Row 1 (Our guns)" in app.text and not saved(app)
    app.tap("Add 1 item")
    app.command("exchange.accept")
    assert saved(app) == [{"name": "Axe", "kind": "melee", "damage": 3}]


@pytest.mark.parametrize(
    ("choice", "expected"),
    [("both", [("Axe", 2), ("Axe (2)", 3)]), ("mine", [("Axe", 2)]), ("update", [("Axe", 3)])],
)
def test_a_clash_is_settled_as_the_user_chooses(choice, expected):
    app = armoury("Name,Damage\nAxe,2\nBow,1\nCap,1")
    before = saved(app)
    preview(app, "Name,Damage\nAxe,3\nBow,1\nDart,1")
    assert "1 already saved" in app.text
    app.set(app.page.find(".//input[@type='radio']").get("name"), choice)
    app.tap("Add 1" if choice != "both" else "Add 2")
    assert [(item["name"], item["damage"]) for item in saved(app)][:-3] == expected
    app.tap("Undo")
    assert saved(app) == before


def test_namesakes_in_one_table_are_both_kept_and_importing_again_adds_nothing():
    table = "Name,Damage\nAxe,2\nAxe,3"
    app = armoury(table)
    assert names(app) == ["Axe", "Axe (2)"]
    preview(app, table)
    assert "2 already saved." in app.text


def test_an_export_imports_on_another_device():
    app, other = armoury(WEAPONS + "=cmd(),0,1,1,Long,0,<b>\n"), armoury()
    app.tap("Export")
    other.upload("exchange.upload", "gear.csv", app.downloads[0]["text"].encode())
    assert other.page.find(".//b") is None
    other.tap("Add 5 items")
    assert saved(other) == saved(app)


def test_openpyxl_is_fetched_for_an_xlsx_alone_and_before_anything_changes(monkeypatch):
    def not_loaded(name):
        if name == "excel":
            raise bundles.BundleNeeded(name)

    app = armoury()
    monkeypatch.setattr(bundles, "require", not_loaded)
    with pytest.raises(KeyError, match="records"):
        app.upload("exchange.upload", "guns.xlsx", workbook(Guns=WEAPON_ROWS))
    assert not app.app.session.sheets
    app.upload("exchange.upload", "guns.csv", WEAPONS.encode())
    assert "4 new" in app.text


def test_a_refusal_names_the_cause_and_keeps_what_was_pasted():
    app = armoury()
    preview(app, "Just a sentence")
    assert "no table found" in app.text and app.value("table") == "Just a sentence"
    app.command("exchange.upload", {"name": "huge.csv", "size": 10**9, "base64": None})
    assert "huge.csv: larger than 5 MB" in app.text


def with_two_guards(game):
    return {f"character/{game}/{key}": wrap({"name": "Guard"}) for key in "ab"}


@pytest.mark.parametrize("game", TITLES)
def test_a_link_shows_its_gear_and_characters_before_anything_changes(game):
    gm = armoury("Name,Damage\nAxe,2\nBow,1", game, disk=with_two_guards(game))
    gm.tap("Send")
    gm.set("Foes and others", True)
    gm.tap("Send 4 items")
    disk = armoury("Name,Damage\nAxe,5", game).disk | {f"character/{game}/c": wrap({"name": "Me"})}
    player = Driver(link_on(gm), disk=dict(disk))
    assert "3 new, 1 to decide" in player.text
    assert player.disk == disk
    player.tap("Add 4 items")
    assert names(player) == ["Axe", "Axe (2)", "Bow"]
    assert [one["name"] for one in saved(player, "character/")] == ["Guard", "Guard", "Me"]


def test_one_character_can_be_sent_alone():
    gm = armoury(WEAPONS, disk=with_two_guards("dancer"))
    gm.command("exchange.send_character", "b")
    player = Driver(link_on(gm))
    player.tap("Add 1 character")
    player.command("app.show", "characters")
    assert "Guard" in player.text and not saved(player)


def test_a_set_too_long_for_a_link_goes_by_file_even_to_the_other_game():
    gm = armoury("Name,Damage\n" + "\n".join(f"Gun {number**7:x},2" for number in range(400)))
    gm.tap("Show more")
    gm.tap("Send")
    gm.tap("Send 400 items")
    assert "too much for a link" in gm.text
    gm.tap("Save as a file")
    player = armoury(game="excommunicatis")
    player.upload("exchange.upload", "set.json", gm.downloads[0]["text"].encode())
    player.tap("Add 400 items")
    assert saved(player) == saved(gm) and player.reply["root"]["game"] == "dancer"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "not a set"),
        ({"format": 3}, "newer version"),
        ({"format": 1, "ruleset": "dancer", "wepons": []}, "did you mean weapons?"),
        ({"format": 1, "ruleset": "dancer", "weapons": [{"name": "A"}]}, "weapons.damage: is required"),
        ({"format": 1, "ruleset": "dancer", "armour": [{}]}, "needs a name"),
    ],
)
def test_a_bad_set_is_refused_with_its_cause(data, cause):
    app = Driver(pack("g", data, BASE))
    assert cause in app.text and not app.disk


def test_two_tabs_lose_nothing_and_undo_spares_the_other_tab_s_change():
    one = armoury("Name,Damage\nAxe,2\nBow,1")
    undo, two = one.app.session.notice.value, armoury(disk=one.disk)
    two.tap("Axe")
    two.set("damage", 9)
    two.tap("Done")
    one.command("app.undo", undo)
    assert "would replace a later change" in one.notice
    assert saved(one) == [{"name": "Axe", "damage": 9}, {"name": "Bow", "damage": 1}]


def test_a_damaged_record_is_named_and_kept_while_the_rest_load():
    disk = armoury(WEAPONS).disk | {"app/gear/dancer/weapon/bad": wrap({"damage": "x"})}
    app = Driver(disk=disk, place="armoury")
    assert "Survey rifle" in app.text and "app/gear/dancer/weapon/bad" in app.text
    assert list(app.app.session.store.damaged) == ["app/gear/dancer/weapon/bad"]
    assert app.disk["app/gear/dancer/weapon/bad"] == wrap({"damage": "x"})


def test_a_deletion_can_be_undone_after_a_reload():
    app = armoury("Name,Damage\nAxe,2\nBow,1")
    for name in ("Axe", "Bow"):
        app.tap(name)
        app.tap("Delete")
    app = app.reloaded()
    preview(app, "Name,Damage\nAxe,5")
    app.tap("Add ")
    app.tap("Restore Axe")
    assert saved(app) == [{"name": "Axe", "damage": 5}, {"name": "Axe (2)", "damage": 2}]
    app.tap("Restore Bow")
    assert "Recently deleted" not in app.reloaded().text


def test_a_large_armoury_is_left_to_the_search_and_is_not_read_for_the_first_screen():
    disk = armoury("Name,Damage\n" + "".join(f"Gun {number},2\n" for number in range(150))).disk
    app = Driver(disk=disk | {"app/gear/dancer/weapon/bad": "?"}, place="attack")
    assert not app.app.session.store.damaged
    assert "Search for your table's 151" in app.text
    app.tap("Search: Weapon")
    app.set("query", "gun 149")
    app.command("picker.first")
    assert weapon(app).name == "Gun 149"
    assert app.value("weapon").startswith("own:")


def test_the_preview_asks_about_an_unknown_type():
    app = armoury(game="excommunicatis")
    preview(app, "Name,Type,Range\nA,Plasma,1\nB,plasma,2\nC,Relic,1")
    assert app.text.count('"Plasma" is a damage type, which') == 1
    app.set("agree.0", True)
    app.tap("Add 3")
    assert [(item.get("type"), item.get("notes")) for item in saved(app)] == [("plasma", None)] * 2 + [(None, "Relic")]


def test_editing_the_weapon_in_use_changes_the_calculator_and_can_be_undone():
    app = armoury("Name,Damage\nAxe,2")
    app.tap("Axe")
    app.tap("Use in the attack")
    app.command("app.show", "armoury")
    app.tap("Axe")
    app.set("damage", 5)
    assert weapon(app).damage == 5 and "calculator" in app.notice
    app.tap("Undo")
    assert weapon(app).damage == 2 == weapon(app.reloaded()).damage


def edited_in_two_tabs(field, value):
    one = armoury("Name,Damage\nAxe,2")
    two = armoury(disk=one.disk)
    for tab in (one, two):
        tab.tap("Axe")
    one.set("damage", 9)
    two.set(field, value)
    return two


def test_two_tabs_edit_one_weapon_and_both_changes_are_kept():
    assert saved(edited_in_two_tabs("bonus", 1)) == [{"name": "Axe", "damage": 9, "bonus": 1}]


def test_a_figure_that_both_tabs_change_is_said_and_the_loser_is_kept():
    app = edited_in_two_tabs("damage", 4)
    assert (saved(app)[0]["damage"], app.value("damage")) == (9, "9") and "nother tab" in app.notice
    assert any(key.startswith("journal/kept/") and '"damage":4' in text for key, text in app.disk.items())


def test_an_export_past_the_limits_of_an_import_comes_in_parts(monkeypatch):
    app, other = armoury(WEAPONS), armoury()
    monkeypatch.setattr("pyrules.exchange.export.MAX_ROWS", 3)
    app.tap("Export")
    for number in (1, 2):
        app.tap(f"dancer-gear-{number}.csv")
        other.upload("exchange.upload", "gear.csv", app.downloads[-1]["text"].encode())
        other.tap("Add 2 items")
    assert saved(other) == saved(app)


def test_a_reload_keeps_the_set_that_was_sent():
    gm = armoury(WEAPONS)
    gm.tap("Send")
    gm.tap("Send 4 items")
    player = Driver(link_on(gm))
    player.reload()
    player.tap("Add 4 items")
    assert saved(player) == saved(gm)


def test_a_preset_replaces_an_earlier_presets_name_but_not_a_typed_one():
    app = armoury()
    app.tap("Add")
    app.set("damage", 2)
    app.set("start", "Knife")
    app.set("start", "Axe")
    assert app.value("name") == "Axe"
    app.set("name", "Heirloom")
    app.set("start", "Sword")
    assert saved(app) == [{"name": "Heirloom", "kind": "melee", "damage": 2, "crit": 2, "bonus": 1}]
