"""A player's own screen, from the GM's link to the end of an evening."""

import random

import pytest

from pyrules.links import pack
from pyrules.records.kinds import CHARACTER
from pyrules.rulesets import TITLES, ruleset
from tests.web.driver import BASE, Driver
from tests.web.taps import any_tap
from web.kit.sheet_screen import chosen_id

STEPS = 80
EXAMPLES = {"dancer": ("Soldier", "Medic"), "excommunicatis": ("Hunter", "Templar")}


def party_link(game, **figures):
    """Return a link to a party of Dov, who has these figures, and Ana."""
    dov, ana = (ruleset(game).characters().EXAMPLES[each] for each in EXAMPLES[game])
    characters = [{**dov, "name": "Dov", **figures}, {**ana, "name": "Ana"}]
    return pack("g", {"format": 1, "ruleset": game, "characters": characters}, BASE)


def as_dov(game="dancer", **figures):
    tab = Driver(party_link(game, **figures))
    tab.tap("Dov")
    return tab


def sheet(tab, name="Dov"):
    return next(each for each in tab.app.session.records(CHARACTER).all().values() if each.name == name)


def taps(tab, *labels):
    for label in labels:
        tab.tap(label)
    return tab


@pytest.mark.parametrize("game", TITLES)
def test_the_link_asks_who_you_are_and_the_answer_lasts(game):
    tab = Driver(party_link(game))
    assert "Which one are you?" in tab.text
    tab.tap("Ana")
    assert tab.reply["root"] == {"game": game, "screen": "me"}
    again = Driver(disk=tab.disk)
    assert again.reply["root"] == tab.reply["root"]
    assert "I'm not Ana" in again.text
    again.open(party_link(game))
    assert "Which one are you?" not in again.text
    assert "I'm not Ana" in taps(again, "Done").text


def test_the_tab_asks_too_and_again_once_the_character_is_deleted():
    tab = taps(Driver(), "Me")
    assert "Open the link that your GM sent" in tab.text
    tab.open(party_link("dancer"))
    taps(tab, "Add 2", "Me", "Dov", "Edit", "Delete")
    assert "Which one are you? Ana" in tab.text
    assert "I'm not Dov" in taps(tab, "Undo").text


def test_nothing_of_the_example_is_in_the_pool():
    tab = as_dov()
    assert "Roll 8 dice Hit 77%" in tab.text
    tab.tap("Roll 8 dice")
    assert "8 dice = Agility 4 + Ranged 3 + weapon 1 The attacker rolls" in tab.text


@pytest.mark.parametrize("way_out", ["Apply", "Close"])
def test_a_burst_is_counted_however_its_sheet_is_left_and_can_be_undone(way_out):
    tab = taps(as_dov(), "Auto", "Roll 6 dice", way_out)
    assert sheet(tab).weapons[0].fired == 1
    assert "7 of 8 rounds of autofire left" in tab.regions["screen"]
    assert tab.notice.startswith("Dov attacks with the Vulcan carbine")
    assert sheet(taps(tab.reloaded(), "Undo")).weapons[0].fired == 0


def test_an_empty_weapon_offers_its_reload():
    tab = as_dov(weapons=[{"name": "Gun", "damage": 2, "autofire": "S", "fired": 2, "held": True}])
    taps(tab, "Auto", "Roll ", "Apply")
    assert "The Gun is empty." in tab.text
    assert not sheet(taps(tab, "Reload Gun")).weapons[0].empty


def test_real_dice_are_asked_for_and_an_unthrown_roll_spends_nothing():
    tab = taps(as_dov(), "I roll real dice", "Auto", "Roll 6 dice")
    assert "how many sixes?" in tab.text
    assert sheet(taps(tab, "Close")).weapons[0].fired == 0


def test_an_injury_shows_in_days_and_lowers_skills_until_time_heals_it():
    tab = taps(as_dov(), "Lose 1 HP", "Lose 1 HP", "Critical injury")
    tab.set("move.d66", "31")
    tab.tap("Critical injury")
    assert sheet(tab).hit_points == 6
    assert "Dexterity −2 injured 3" in tab.text
    taps(tab, "Edit", "Broken ribs")
    assert "Heals in" in tab.text and "ound" not in tab.text
    tab.set("heals_in", str(4 * 60))
    tab.command("app.show", "me")
    assert "heals in 1 hour" in tab.text
    tab.tap("Let time pass")
    assert "Rounds" not in tab.text
    tab.set("move.days", 1)
    assert sheet(taps(tab, "Let time pass")).injuries == ()


def test_time_on_one_sheet_leaves_the_others_alone():
    tab = taps(as_dov(), "Party", "Ana", "Lose 1 HP", "Me", "Let time pass")
    tab.set("move.days", 1)
    assert sheet(taps(tab, "Let time pass"), "Ana").hit_points == 4


def test_fate_boxes_consequences_and_invokes():
    tab = taps(as_dov("excommunicatis"), "Stress box 2", "Take a moderate consequence")
    tab.set("move.aspect", "Cracked ribs")
    taps(tab, "Take a moderate", "Notice", "Invoke: +2", "Apply")
    dov = sheet(tab)
    assert (dov.used_boxes, dov.used_consequences[0].title, dov.fate_points) == ((2,), "Cracked ribs", 2)
    dov = sheet(taps(tab, "Stress box 2", "Clear Cracked ribs", "Gain a fate point"))
    assert (dov.used_boxes, dov.used_consequences, dov.fate_points) == ((), (), 3)


@pytest.mark.parametrize(("game", "mark"), [("dancer", "Lose 1 HP"), ("excommunicatis", "Stress box 1")])
def test_in_a_running_fight_marks_and_skills_work_and_attacks_are_made_there(game, mark):
    tab = as_dov(game)
    before = sheet(tab)
    tab.command("characters.enlist", chosen_id(tab.app.session, "me", game))
    tab.command("app.show", "fight")
    tab.command("fight.next")
    taps(tab, "Me", mark)
    assert sheet(tab) != before
    taps(tab, "Observation" if game == "dancer" else "Notice", "Apply")
    assert "Dov rolls" in tab.notice
    assert "Your turn: attack" in tab.text
    assert "Attack with options" not in tab.regions["screen"]


@pytest.mark.parametrize(("game", "skill"), [("dancer", "Observation"), ("excommunicatis", "Notice")])
def test_the_gm_rolls_a_skill_for_the_party_in_one_tap(game, skill):
    tab = taps(as_dov(game), "Party", skill)
    assert tab.notice.startswith(f"The party rolls {skill}.")
    assert "Dov:" in tab.notice and "Ana:" in tab.notice


def test_the_party_page_opens_anyone_s_sheet_and_leaves_me_as_it_was():
    tab = taps(as_dov(), "Party", "Ana")
    assert "Accelerator pistol" in tab.text
    assert "I'm not Dov" in taps(tab, "Me").text
    assert "I'm not Ana" in taps(tab, "Party", "Ana", "This is me").text


@pytest.mark.parametrize("game", TITLES)
def test_a_fight_that_you_are_not_in_does_not_hold_up_your_attacks(game):
    tab = taps(as_dov(game), "Fight", "Start an example fight")
    fight = {key: text for key, text in tab.disk.items() if key.startswith(f"fight/{game}/") and "fighter/" in key}
    taps(tab, "Me", "Roll ", "Apply")
    assert tab.notice.startswith("Dov attacks with")
    assert fight == {key: text for key, text in tab.disk.items() if "/fighter/" in key}
    assert "Round 1" in taps(tab, "Fight").text


def test_a_roll_outlasts_a_reload_and_is_counted_once():
    tab = taps(as_dov(), "Auto", "Roll 6 dice")
    dice = tab.text
    tab.reload()
    assert tab.text == dice
    other = Driver(disk=tab.disk)
    taps(tab, "Close")
    other.catch_up()
    other.command("app.show", "me")
    assert (sheet(tab).weapons[0].fired, sheet(other).weapons[0].fired) == (1, 1)


def test_a_party_that_is_sent_again_keeps_the_player_s_marks():
    tab = taps(as_dov(), "Lose 1 HP")
    link = party_link("dancer")
    tab.open(link)
    assert sheet(taps(tab, "Done")).hit_points == 7


def test_a_late_tap_for_a_deleted_character_changes_nothing():
    tab = taps(as_dov(), "Edit", "Delete")
    before = dict(tab.disk)
    tab.command("me.move", "hp-down")
    assert (tab.notice, tab.disk) == ("That character has been deleted.", before)


@pytest.mark.parametrize("game", TITLES)
def test_any_taps_on_the_sheet_meet_no_fault(game):
    tab, chance = as_dov(game), random.Random(1)
    for _ in range(STEPS):
        if tab.reply["root"] != {"game": game, "screen": "me"}:
            tab.command("app.game", game)
            tab.command("app.show", "me")
        kind, message = any_tap(tab, chance)
        tab.send(kind, **message)
    assert any(key.startswith(f"fight/{game}/log/") for key in tab.disk)


def test_undo_asks_before_it_takes_back_what_someone_else_did():
    tab = taps(as_dov(), "Lose 1 HP", "Party", "Ana", "Lose 1 HP", "Me", "Undo")
    assert tab.notice.startswith("Undo this? Ana takes 1 damage")
    assert sheet(tab, "Ana").hp == 4
    taps(tab, "Undo it", "Undo")
    assert tab.notice.startswith("Undone: Dov takes 1 damage")
    assert (sheet(tab, "Ana").hp, sheet(tab).hp) == (None, None)


def test_the_weapon_in_view_outlasts_a_reload():
    tab = taps(as_dov(), "Dura knife").reloaded()
    tab.command("me.move", tab.page.find(".//*[@class='trigger']/button").get("value"))
    assert "Attack: Dura knife" in tab.text


@pytest.mark.parametrize("game", TITLES)
def test_real_dice_are_asked_for_once(game):
    tab = taps(as_dov(game), "I roll real dice", "Observation" if game == "dancer" else "Notice")
    assert len(tab.page.findall(".//*[@class='field keypad']")) == 1
    assert tab.page.find(".//details[@open]") is None


def test_a_stun_with_no_fight_running_is_not_told_in_turns():
    tab = taps(as_dov(), "Critical injury")
    tab.set("move.d66", "11")
    tab.tap("Critical injury")
    assert "Dov is stunned for a moment" in tab.notice


@pytest.mark.parametrize("game", TITLES)
@pytest.mark.parametrize("uses", [0, 1])
def test_a_weapon_that_is_used_up_has_no_options(game, uses):
    tab = as_dov(game, weapons=[{"name": "Dart", "damage": 1, "uses": uses, "held": True}])
    options = tab.page.find(".//button[@aria-label='Attack with options']")
    assert ("disabled" in options.attrib) == ("is used up" in tab.text) == (uses == 0)


def test_deleting_a_character_from_their_sheet_leads_back_to_the_party():
    tab = taps(as_dov(), "Party", "Ana", "Edit", "Delete")
    assert (tab.reply["root"]["screen"], tab.notice) == ("characters", "Deleted Ana.")
    assert sheet(taps(tab, "Undo"), "Ana")


def test_the_review_says_how_many_uses_a_carried_weapon_has():
    tab = Driver()
    tab.command("exchange.bring_characters")
    tab.upload("exchange.upload", "party.csv", "Name,Agility,Weapons\nDov,4,Grenade ×2".encode())
    assert "Weapons: Grenade ×2" in tab.text
