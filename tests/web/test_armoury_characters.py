"""Importing characters in the page, and sending them with encounters and rules."""

import json

from pyrules.links import unpack
from tests.exchange.importing import DATA
from tests.exchange.test_characters import CREW, PILOT
from tests.web.driver import Driver
from tests.web.test_armoury import link_on, saved


def importing(app=None):
    app = app or Driver()
    app.command("exchange.bring_characters")
    return app


def with_crew():
    app = importing()
    app.tap("Preview", table=CREW)
    app.tap("Add 2 characters")
    return app


def upload(app, actor, command="exchange.upload"):
    app.upload(command, "actor.json", json.dumps(actor).encode())


def people(app):
    return {each["name"]: each for each in saved(app, "character/")}


def sent(app):
    app.tap("Send ")
    return unpack(link_on(app))[1]


def test_the_preview_says_what_was_read_and_saves_nothing_until_asked():
    app = importing()
    upload(app, PILOT | {"name": "<img src=x>"})
    upload(app, PILOT, "exchange.upload_more")
    assert "Agility 5" in app.text and "Steady hands counts in every ranged attack" in app.text
    assert (app.page.find(".//img"), people(app)) == (None, {})
    app.tap("Add 2 characters")
    assert set(people(app)) == {"<img src=x>", "Pilot"}


def test_importing_again_shows_the_differences_then_updates_and_can_be_taken_back():
    app = importing(with_crew())
    app.tap("Preview", table=CREW.replace("party,3", "party,5"))
    assert "Strength: 3 → 5" in app.text
    app.tap("Update 1 character")
    assert (len(people(app)), people(app)["Captain"]["strength"]) == (2, 5)
    later = app.reloaded()
    later.command("app.show", "backup")
    assert "Deleted or replaced" in later.text and "Updated Captain" in later.text
    app.tap("Undo")
    assert "strength" not in people(app)["Captain"]


def test_unknown_armour_is_asked_about():
    app = importing()
    upload(app, PILOT | {"items": [{"name": "Flak vest", "type": "armor", "system": {"armorRating": 6}}]})
    app.set("match.0", "Light armour")
    app.tap("Add 1 character")
    assert people(app)["Pilot"]["armour"]["dr"] == 1


def test_a_ship_is_refused_and_changes_nothing():
    app = importing()
    before = dict(app.disk)
    upload(app, PILOT | {"type": "ship"})
    assert ("not a character, but a Foundry ship" in app.text, app.disk) == (True, before)


def test_the_armoury_knows_a_table_of_characters_and_their_export_reads_back():
    app = with_crew()
    app.command("exchange.export_characters")
    app.command("exchange.bring")
    app.tap("Preview", table=app.downloads[-1]["text"])
    assert "2 already saved" in app.text


def test_the_party_goes_without_its_foes_unless_they_are_ticked():
    app = with_crew()
    app.command("exchange.send_party")
    assert [each["name"] for each in sent(app)["characters"]] == ["Captain"]
    app.command("app.close")
    app.set("Foes and others", True)
    assert [each["name"] for each in sent(app)["characters"]] == ["Captain", "Corsair"]


def test_the_rules_go_with_the_gear_and_the_player_sees_what_would_change():
    gm = with_crew()
    gm.command("app.show", "house")
    gm.set("aimed_dice", 4)
    gm.command("exchange.choose")
    data = sent(gm)
    assert (data["rulings"], "characters" in data) == ({"aimed_dice": 4}, False)
    player = Driver()
    before = player.odds
    player.open(link_on(gm))
    assert "Dice for an aimed shot: 2 → 4" in player.text and "app/rulings/dancer" not in player.disk
    player.tap("Update the house rules")
    undo = player.app.session.notice.value
    player.command("app.show", "attack")
    assert player.odds != before
    player.command("app.undo", undo)
    assert player.odds == before


def test_an_encounter_carries_its_foes_as_they_now_are_and_of_the_characters_only_the_party():
    gm = with_crew()
    corsair = next(key for key, text in gm.disk.items() if key.startswith("character/") and "Corsair" in text)
    foe = {"copies": 3, "fighter": {"name": "Corsair", "origin": corsair.rpartition("/")[2]}}
    gm.disk["encounter/dancer/a"] = json.dumps({"format": 2, "value": {"name": "Boarders", "foes": [foe]}})
    gm.reload()
    gm.command("exchange.send_encounter", "a")
    data = sent(gm)
    assert [each["name"] for each in data["characters"]] == ["Captain"]
    assert data["encounters"][0]["foes"][0]["fighter"]["strength"] == 4
    other = Driver(link_on(gm))
    assert "Corsair ×3" in other.text
    other.tap("Add 2 items")
    assert [each["name"] for each in saved(other, "encounter/")] == ["Boarders"]


def test_a_set_past_the_length_of_a_link_says_so_and_is_a_file():
    app = importing()
    app.tap("Preview", table="Name,STR\n" + "\n".join(f"{number**9:x},3" for number in range(2, 400)))
    app.tap("Add ")
    app.command("exchange.send_party")
    app.tap("Send ")
    assert "under 2,000 characters" in app.text
    app.tap("Save as a file")
    assert len(json.loads(app.downloads[-1]["text"])["characters"]) == 398


def test_a_figure_that_foundry_leaves_open_is_chosen_in_the_preview():
    app = importing()
    app.upload("exchange.upload", "actor.json", (DATA / "imports" / "overhaul-crit-threshold.json").read_bytes())
    assert "Rivet rifle has no crit rating" in app.text
    app.set("match.0", "2")
    assert "has no crit rating" not in app.text
    app.tap("Add 1 character")
    assert people(app)["Picket Anzo"]["weapons"][0]["crit"] == 2


def test_a_row_that_is_not_read_is_corrected_in_the_preview():
    app = importing()
    app.tap("Preview", table=CREW.replace("party,3", "party,strong"))
    app.set("correct", "0.2")
    app.set("cell.0.2.2", "5")
    assert "cannot be read" not in app.text
    app.set("cell.0.2.3", "2")
    app.tap("Add 2 characters")
    assert (people(app)["Captain"]["strength"], people(app)["Captain"]["agility"]) == (5, 2)


def test_a_talent_that_comes_by_name_can_be_given_its_effect_in_the_preview():
    app = importing()
    app.tap("Preview", table="Name,Side,Ranged,Talents\nAda,party,2,Steady hands")
    assert "Steady hands is kept by name" in app.text
    app.set("match.0", "+2 to attack")
    assert "kept by name" not in app.text
    app.tap("Add 1 character")
    assert people(app)["Ada"]["talents"] == [{"name": "Steady hands", "off": True, "bonus": 2}]
