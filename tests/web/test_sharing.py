"""Links, the saved draft, and the rulings that each carries."""

import random

import pytest

import pyrules
from tests.web.driver import BASE, Driver, text_of

THEIRS = {"ruleset": "dancer", "attacker": {"agility": 1}, "weapon": {"damage": 7}, "rulings": {"parry": "success"}}
LINK = pyrules.link(THEIRS, BASE)
BARE = LINK.rpartition(".h")[0]


@pytest.fixture
def disk():
    page = Driver()
    page.set("attacker.agility", 6)
    return page.disk


def test_the_draft_wins_over_the_example_and_a_link_over_the_draft(disk):
    assert Driver(disk=disk).value("attacker.agility") == "6"
    assert Driver(LINK, disk=disk).value("attacker.agility") == "1"


def test_opening_a_link_saves_nothing(disk):
    before = dict(disk)
    Driver(LINK, disk=disk).reloaded()
    assert disk == before


def test_a_link_s_rulings_apply_to_that_scenario_alone(disk):
    page = Driver(LINK, disk=disk)
    page.set("attacker.agility", 2)
    assert page.value("rulings.parry") == "success"
    later = Driver(disk=disk)
    assert (later.value("attacker.agility"), later.value("rulings.parry")) == ("6", "damage")


def test_rulings_are_remembered_and_carried_by_links():
    page = Driver()
    page.tap("Excommunicatis")
    page.set("rulings.tie", "hit")
    later = Driver(disk=page.disk)
    assert pyrules.write(pyrules.read_link("#" + later.reply["address"]))["rulings"] == {"tie": "hit"}


@pytest.mark.parametrize(("link", "cause"), [(BARE[:-5], "cut short"), (BARE + "a" * 5000, "too long")])
def test_a_bad_link_gets_a_message_and_leaves_the_saved_work(disk, link, cause):
    page = Driver(link, disk=disk)
    assert cause in page.text
    assert page.value("attacker.agility") == "6"


def test_where_a_link_s_figures_differ_the_live_ones_win_and_the_page_says_so():
    other = pyrules.link({"ruleset": "dancer"}, BASE)
    honest, page = Driver(LINK), Driver(BARE + other[other.rindex(".h") :])
    assert (honest.notice, page.odds) == ("", honest.odds)
    assert "came with other figures" in page.notice


def test_a_link_can_be_pasted():
    page = Driver()
    page.tap("More")
    page.tap("Open a link")
    page.tap("Open", link=BARE[:-5])
    assert "cut short" in page.text
    page.tap("Open", link=f" Look: {LINK}.\n")
    assert page.value("weapon.damage") == "7"


def test_the_shared_link_and_line_match_the_package():
    page = Driver(LINK)
    page.tap("Share")
    link, lines = (button.get("data-copy").splitlines() for button in page.page.iterfind(".//*[@data-copy]"))
    assert [*link, lines[0], lines[-1]] == [
        LINK,
        "Dancer, with changed rules: A weapon of damage 7 (Agility 1, Ranged 0, short range) against No armour, 6 HP"
        " → Hit 17%, Can crit 0%, Takes them out 17%, average damage 1.2",
        "• Changed rule: Each parrying success takes off: 1 damage → 1 success",
    ]


def test_the_line_says_how_the_attack_is_made_and_into_what_cover():
    page = Driver()
    page.tap("Share")
    assert "short range, successes spent on crit) against Light armour, 6 HP in cover (Chair," in page.text


def test_an_attack_too_long_for_a_link_still_has_its_line_and_is_kept():
    page = Driver()
    for seed, field in enumerate(("weapon.notes", "cover.notes")):
        notes = random.Random(seed).randbytes(1000).hex()
        page.set(field, notes)
    page.tap("Share")
    assert "under 2,000 characters" in page.text
    assert "Copy for chat" in page.text
    assert page.reloaded().value("cover.notes") == notes

    page.tap("Save as a file")
    other = Driver()
    other.upload("exchange.upload", "attack.json", page.downloads[0]["text"].encode())
    other.set("attacker.agility", 1)
    other.reload()
    assert (other.value("cover.notes"), other.value("attacker.agility")) == (notes, "1")
    other.tap("Back to mine")
    assert (other.value("cover.notes") == notes, other.value("attacker.agility")) == (False, "4")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b'{"ruleset": "dancer", "attacker": {}, "weapons": []}', "weapons: unknown key"), (b"{", "sent.json")],
)
def test_a_file_that_cannot_be_read_says_why_and_changes_nothing(content, cause):
    page = Driver()
    page.command("exchange.open")
    page.upload("exchange.upload", "sent.json", content)
    assert cause in page.text
    assert page.disk == {}


def test_a_gm_sends_the_rules_and_a_player_opens_the_file_from_the_menu():
    gm, player = Driver(), Driver()
    gm.command("app.show", "house")
    gm.set("aimed_dice", 3)
    gm.tap("Send to players")
    assert "rules" in gm.text
    player.upload("exchange.upload", "set.json", b'{"format": 1, "ruleset": "dancer", "rulings": {"aimed_dice": 3}}')
    assert "2 → 3" in player.text
    assert player.disk == {}


@pytest.mark.parametrize("tab", ["Attack", "Roll", "Advice", "Fight"])
def test_each_screen_says_when_its_answer_rests_on_changed_rules(tab):
    page = Driver()
    page.tap(tab)
    assert "Changed rules" not in page.text
    page.app.session.calculator.set_ruling("dancer", "aimed_dice", 3)
    page.command("app.show", tab.lower())
    assert "2 → 3" in text_of(page.page.find(".//*[@class='changed-rules']"))
    page.tap("Changed rules")
    assert page.reply["root"]["screen"] == "house"


def test_a_link_s_changed_rules_are_not_said_of_the_fight():
    page = Driver(LINK)
    assert "Changed rules" in page.text
    page.tap("Fight")
    assert "Changed rules" not in page.text


def test_back_closes_one_sheet_at_a_time_and_keeps_the_scenario():
    page = Driver()
    old_address = page.reply["address"]
    page.set("attacker.agility", 6)
    page.tap("More")
    page.tap("Open a link")
    page.send("navigate", address=old_address, place="attack/")
    assert "Your data" in page.text
    page.send("navigate", address=old_address, place="attack")
    assert page.value("attacker.agility") == "6"


def test_a_named_attack_is_headed_with_its_name_on_screen_and_in_the_chat_line():
    page = Driver(pyrules.link({**THEIRS, "name": "<b>Bridge</b> duel"}, BASE))
    assert text_of(page.page.find(".//h2[@class='title']")) == "<b>Bridge</b> duel"
    page.tap("Share")
    assert "<b>Bridge</b> duel (Dancer, with changed rules): " in page.text
