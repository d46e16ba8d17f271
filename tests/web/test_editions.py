"""An edition as its visitors meet it, and as its author publishes it."""

import json

import pytest

import pyrules
from pyrules.records.kinds import ATTACK, CHARACTER, ENCOUNTER, RULINGS, gear_kinds
from pyrules.records.store import wrap
from tests.publishing.editions import EXAMPLE, PARTS, edition
from tests.web.driver import BASE, Driver
from web.publishing.edition_file import read_edition

WEAPON = gear_kinds("dancer")["weapon"]
[HARPOON] = EXAMPLE["weapons"]
DOCKS = {"name": "Docks", "foes": [{"fighter": {"name": "Dock thug", "origin": "1"}}]}


@pytest.fixture
def tab():
    return Driver(edition=edition(encounters=[DOCKS]))


def work(tab):
    return {key for key in tab.disk if key.startswith(("app/gear/", "app/rulings/", "character/", "encounter/"))}


def saved(tab, kind):
    tab.command("app.show", "armoury")
    return {each.name: each for each in tab.app.session.records(kind).all().values()}


def change(tab, kind, name, **figures):
    """Change a record, or with no figures delete it, as any screen would."""
    tab.command("app.show", "armoury")
    store = tab.app.session.store
    [key] = [kind.key("dancer", key) for key, each in store.of(kind, "dancer").all().items() if each.name == name]
    store.put(key, store.value(key) | figures if figures else None)
    tab.command("app.dismiss")


def set_rule(tab, key, value):
    tab.command("app.show", "house")
    tab.set(key, value)


def rulings(tab):
    return tab.app.session.calculator.rulings("dancer")


def republish(tab, **changes):
    tab.edition = edition(**changes)
    tab.reload()


def backup_of(tab):
    tab.command("app.show", "backup")
    tab.tap("Download a backup")
    return tab.downloads[-1]["text"].encode()


def restore(tab, backup):
    tab.command("app.show", "backup")
    tab.upload("backup.choose", "backup.json", backup)
    tab.tap("Restore")


def test_its_content_is_simply_there(tab):
    assert tab.text.count("The Kua Run") == 1
    assert "Harpoon gun" in tab.text
    assert not [text for text in ("Excommunicatis", "Changed rules", "Sent to you") if text in tab.text]
    assert (tab.notice, tab.page.find(".//a").get("href")) == ("", EXAMPLE["home"])
    assert [list(saved(tab, kind)) for kind in (WEAPON, CHARACTER, ENCOUNTER)] == [
        ["Harpoon gun"],
        ["Dock thug"],
        ["Docks"],
    ]
    assert work(tab) == set()


def test_it_is_there_with_storage_blocked():
    tab = Driver(edition=edition(), storage=False)
    assert (tab.notice, rulings(tab).autofire_damage) == ("", 3)


def test_the_rules_tell_its_figure_from_the_sources_and_have_its_notes(tab):
    tab.tap("Rules")
    assert "for 3 (source: 1) more damage" in tab.text
    assert "Changed by this edition" in tab.text
    tab.set("query", "bulkhead")
    assert "Author's note On our ship every bulkhead counts as stone." in tab.text


def test_its_links_give_the_same_odds_on_any_other_site(tab):
    tab.set("weapon", "Vulcan carbine")
    tab.set("attack.action", "autofire")
    link = f"{BASE}#{tab.reply['address']}"
    assert pyrules.write(pyrules.read_link(link))["rulings"] == {"autofire_damage": 3}
    assert Driver(link).odds == Driver(link, edition=edition(rulings={})).odds == tab.odds


def test_a_link_to_the_other_game_opens_and_the_next_visit_is_the_editions_again(tab):
    tab.open(pyrules.link({"ruleset": "excommunicatis"}, BASE))
    tab.tap("Keep")
    assert tab.reply["root"]["game"] == "excommunicatis"
    assert Driver(disk=tab.disk, edition=tab.edition).reply["root"]["game"] == "dancer"


def test_a_visitor_can_go_to_the_sources_figure_and_back(tab):
    tab.command("app.show", "house")
    tab.tap("Use: Autofire's extra damage")
    republish(tab, rulings={"autofire_damage": 4})
    assert rulings(tab).autofire_damage == 1
    tab.command("app.show", "attack")
    assert "Changed rules Autofire's extra damage: 4 → 1" in tab.text
    tab.command("app.show", "house")
    tab.tap("Reset all")
    assert (rulings(tab).autofire_damage, work(tab)) == (4, set())


def test_a_visitors_changes_survive_the_next_edition_field_by_field(tab):
    set_rule(tab, "veteran", 5)
    change(tab, WEAPON, "Harpoon gun", crit=1, bonus=3)
    change(tab, CHARACTER, "Dock thug")
    weapons = [HARPOON | {"damage": 4, "bonus": 2}, {"name": "Gaff", "damage": 1}]
    republish(tab, weapons=weapons, rulings={"autofire_damage": 2}, characters=[{"name": "Dock thug", "melee": 3}])
    assert tab.notice.startswith("The Kua Run has a new edition")
    for each in (tab, tab.reloaded()):
        harpoon = saved(each, WEAPON)["Harpoon gun"]
        assert (harpoon.damage, harpoon.crit, harpoon.bonus) == (4, 1, 3)
        assert (rulings(each).autofire_damage, rulings(each).veteran) == (2, 5)
        assert (list(saved(each, WEAPON)), saved(each, CHARACTER), saved(each, ENCOUNTER)) == (
            ["Gaff", "Harpoon gun"],
            {},
            {},
        )
    assert tab.reloaded().notice == ""


def test_what_the_author_drops_stays_only_with_a_visitor_who_changed_it(tab):
    change(tab, ENCOUNTER, "Docks", notes="At night")
    republish(tab, weapons=[])
    assert (saved(tab, WEAPON), list(saved(tab, ENCOUNTER))) == ({}, ["Docks"])


def test_the_next_editions_figures_reach_those_who_carry_its_gear(tab):
    tab.set("attacker.agility", 5)
    tab.disk[CHARACTER.key("dancer", "ada")] = wrap({"name": "Ada", "weapons": [HARPOON]})
    republish(tab, weapons=[HARPOON | {"damage": 5}])
    assert (tab.value("attacker.agility"), tab.value("weapon.damage")) == ("5", "5")
    assert saved(tab, CHARACTER)["Ada"].weapons[0].damage == 5


def test_a_tab_that_is_updated_opens_on_the_next_editions_attack(tab):
    republish(tab, attack={"weapon": "Knife"})
    assert tab.value("weapon") == "Knife"


def test_its_own_rules_are_no_changes_in_a_chat(tab):
    tab.tap("Share")
    assert "The Kua Run: Harpoon gun" in tab.text
    assert "Changed rule" not in tab.text


def test_its_file_opens_on_any_site_as_the_set_that_it_holds():
    plain = Driver()
    plain.command("exchange.open")
    plain.upload("exchange.upload", "edition.json", json.dumps(EXAMPLE).encode())
    plain.command("exchange.accept")
    assert (list(saved(plain, WEAPON)), rulings(plain).autofire_damage) == (["Harpoon gun"], 3)


def test_a_second_tab_sees_a_change_and_a_deletion(tab):
    other = tab.reloaded()
    change(tab, CHARACTER, "Dock thug")
    set_rule(other, "veteran", 5)
    tab.catch_up()
    for each in (tab, other):
        assert (saved(each, CHARACTER), list(saved(each, WEAPON))) == ({}, ["Harpoon gun"])
        assert (rulings(each).autofire_damage, rulings(each).veteran) == (3, 5)


def test_a_backup_from_an_earlier_edition_brings_back_only_the_visitors_changes(tab):
    change(tab, WEAPON, "Harpoon gun", crit=1)
    later = Driver(edition=edition(weapons=[HARPOON | {"damage": 4}]))
    restore(later, backup_of(tab))
    harpoon = saved(later.reloaded(), WEAPON)["Harpoon gun"]
    assert (harpoon.damage, harpoon.crit) == (4, 1)


def test_backups_pass_between_an_edition_and_the_plain_site(tab):
    plain = Driver(disk={WEAPON.key("dancer", "1"): wrap({"name": "Pike", "damage": 2})})
    from_plain, from_edition = backup_of(plain), backup_of(tab)
    restore(tab, from_plain)
    restore(plain, from_edition)
    assert list(saved(tab.reloaded(), WEAPON)) == ["Harpoon gun", "Pike"]
    assert (list(saved(plain, WEAPON)), rulings(plain).autofire_damage) == (["Harpoon gun"], 3)


@pytest.fixture
def author():
    pike = {"name": "Pike", "damage": 2, "notes": "SECRET curse"}
    ada = {"name": "Ada", "side": "party", "notes": "SECRET traitor", "armour": "Light armour", "weapons": [pike]}
    ambush = {"name": "SECRET ambush", "foes": [{"fighter": {"name": "SECRET boss", "origin": "boss"}}]}
    records = {
        WEAPON.key("dancer", "1"): pike,
        CHARACTER.key("dancer", "ada"): ada,
        CHARACTER.key("dancer", "boss"): {"name": "SECRET boss", "melee": 5},
        ENCOUNTER.key("dancer", "1"): ambush,
        RULINGS.key("dancer"): {"veteran": 4},
        ATTACK.key("dancer"): {"weapon": pike},
        "device/id": "SECRET-device",
    }
    tab = Driver(disk={key: wrap(value) for key, value in records.items()})
    tab.tap("More")
    tab.tap("Publish your version")
    tab.set("title", "Pikes & Pistols")
    return tab


def site_of(tab):
    tab.command("publish.download", PARTS)
    return tab.downloads[-1]


def published(tab):
    texts = site_of(tab)["texts"]
    return next(
        json.loads(text) for path, text in texts.items() if path.startswith("assets/") and path.endswith(".json")
    )


def test_foes_encounters_and_notes_are_left_out_unless_ticked(author):
    site = site_of(author)
    assert site["name"] == "pikes-pistols.zip"
    assert "SECRET" not in json.dumps(site)
    visitor = Driver(edition=published(author))
    assert visitor.odds == Driver(disk=author.disk).odds
    assert saved(visitor, CHARACTER)["Ada"].armour == saved(author.reloaded(), CHARACTER)["Ada"].armour

    for box in ("Foes and others", "Encounters, with their foes", "with_notes"):
        author.set(box, True)
    text = json.dumps(site_of(author.reloaded()))
    assert [word for word in ("curse", "traitor", "boss", "ambush", "-device") if word not in text] == ["-device"]


def test_the_opening_attack_does_not_give_a_foe_away(author):
    author.command("app.show", "attack")
    author.set("target", "character:boss")
    author.command("app.show", "publish")
    assert "visitors open on the example" in author.text
    assert "SECRET" not in json.dumps(site_of(author))


def test_the_file_builds_what_the_zip_holds_and_its_site_publishes_it_again(author):
    author.set("rule", "cover")
    author.set("note.cover", "Crates burn.\n\nStone does not.")
    author.set("home", "https://example.org/")
    author.set("Foes and others", True)
    first = published(author)
    author.tap("Save only the edition file")
    assert read_edition(json.loads(author.downloads[-1]["text"]))._asdict() == first
    elsewhere = Driver(edition=first)
    elsewhere.command("app.show", "publish")
    assert published(elsewhere) == first


@pytest.mark.parametrize(("name", "text", "cause"), [("title", "", "a title first"), ("home", "my wiki", "https://")])
def test_a_bad_detail_is_named_and_nothing_is_downloaded(author, name, text, cause):
    author.set(name, text)
    author.command("publish.download", PARTS)
    assert cause in author.notice
    assert (author.downloads, author.value(name)) == ([], text)


def test_the_opening_attack_does_not_give_away_a_weapon_that_only_a_foe_has(author):
    fang = {"name": "SECRET fang", "damage": 4}
    author.disk[CHARACTER.key("dancer", "boss")] = wrap({"name": "Boss", "weapons": [fang]})
    author.reload()
    author.command("app.show", "attack")
    author.set("attacker", "character:boss")
    author.set("attacker", "")
    assert "SECRET fang" in author.text
    author.command("app.show", "publish")
    assert "SECRET" not in json.dumps(site_of(author))


def test_what_is_restored_after_the_next_edition_has_both_the_authors_changes_and_the_visitors(tab):
    change(tab, WEAPON, "Harpoon gun", crit=1)
    tab.tap("Harpoon gun")
    tab.tap("Delete")
    republish(tab, weapons=[HARPOON | {"damage": 4}])
    assert saved(tab, WEAPON) == {}
    tab.tap("Restore Harpoon gun")
    harpoon = saved(tab.reloaded(), WEAPON)["Harpoon gun"]
    assert (harpoon.damage, harpoon.crit) == (4, 1)


def test_the_plain_site_opens_an_editions_backup_on_its_game():
    site = read_edition({"ruleset": "excommunicatis", "title": "Hunts"})._asdict()
    plain = Driver()
    restore(plain, backup_of(Driver(edition=site)))
    assert plain.app.session.game == "excommunicatis"


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_character_whom_the_author_drops_stays_in_a_running_fight_unless_deleted(is_deleted):
    party = [{"name": name, "side": "party", "player": True} for name in ("Dov", "Mira")]
    tab = Driver(edition=edition(characters=[*EXAMPLE["characters"], *party], encounters=[DOCKS]))
    tab.command("app.show", "encounters")
    tab.tap("Docks")
    tab.tap("Start")
    tab.command("fight.next")
    if is_deleted:
        sheets = tab.app.session.records(CHARACTER).all()
        tab.command("characters.delete", next(key for key, each in sheets.items() if each.name == "Mira"))
    republish(tab, characters=[])
    tab.reload()
    assert set(saved(tab, CHARACTER)) == ({"Dov"} if is_deleted else {"Dov", "Mira"})


def test_an_edit_in_a_tab_that_is_not_updated_keeps_the_next_editions_figures(tab):
    old = tab.reloaded()
    republish(tab, weapons=[HARPOON | {"damage": 5}])
    change(old, WEAPON, "Harpoon gun", bonus=2)
    tab.reload()
    harpoon = saved(tab, WEAPON)["Harpoon gun"]
    assert (harpoon.damage, harpoon.bonus) == (5, 2)
