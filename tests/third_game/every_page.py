"""Run by test_third_game.py, in a copy of the project to which Toss has been added."""

import json
import random
from fractions import Fraction

import pytest

import pyrules
from pyrules.cli import main
from tests.web.driver import BASE, Driver
from tests.web.taps import any_tap
from web.app.pages import pages_of


def offered(tab):
    return {(button.get("data-command"), button.get("value")) for button in tab.page.iter("button")}


def test_its_link_opens_a_calculator_that_answers_and_shares():
    page = Driver(pyrules.link({"ruleset": "Toss", "attacker": {"coins": 2}}, BASE))
    assert page.odds == {"hit": "3/4"}
    page.set("attacker.coins", 3)
    assert pyrules.odds(pyrules.read_link(BASE + "#" + page.reply["address"])).chances["hit"] == Fraction(7, 8)
    page.tap("Share")
    assert "Hit 88%" in page.text


def test_the_page_offers_only_what_it_has():
    tab = Driver()
    tab.tap("Toss")
    buttons = offered(tab)
    tab.tap("More")
    buttons |= offered(tab)
    assert {value for name, value in buttons if name == "app.show"} == {"attack", "backup"}
    assert not {name for name, _ in buttons} & {"armoury.keep", "rules.show"}


@pytest.mark.parametrize("page", pages_of("dancer"))
def test_every_page_works_for_the_others_and_gives_way_to_it(page):
    tab = Driver()
    tab.command("app.show", page)
    assert (tab.reply["root"]["screen"], tab.notice) == (page, "")
    tab.tap("Toss")
    assert tab.reply["root"] == {"game": "toss", "screen": "backup" if page == "backup" else "attack"}
    assert tab.reloaded().reply["root"] == tab.reply["root"]


@pytest.mark.parametrize("page", ["attack", "backup"])
@pytest.mark.parametrize("game", ["toss", "dancer"])
def test_any_taps_meet_no_fault(game, page):
    tab, chance = Driver(), random.Random(1)
    tab.command("app.game", game)
    tab.command("app.show", page)
    for _ in range(40):
        kind, message = any_tap(tab, chance)
        tab.send(kind, **message)
        assert "does not have" not in tab.notice


def test_the_other_games_keep_their_rulings_and_their_search():
    tab = Driver()
    tab.command("app.show", "house")
    assert "parrying" in tab.text
    tab.command("app.show", "rules")
    tab.set("query", "armour")
    assert "in Excommunicatis" in tab.text
    assert "in Toss" not in tab.text


def test_its_attack_is_backed_up_and_restored():
    tab, other = Driver(), Driver()
    tab.tap("Toss")
    tab.set("attacker.coins", 4)
    tab.command("app.show", "backup")
    tab.tap("Download a backup")
    other.command("app.show", "backup")
    other.upload("backup.choose", "backup.json", tab.downloads[0]["text"].encode())
    other.tap("Restore")
    other.command("app.show", "attack")
    assert other.odds == {"hit": "15/16"}


@pytest.mark.parametrize(("command", "status"), [("odds", 0), ("roll", 2), ("advise", 2)])
def test_a_command_answers_or_says_that_the_game_lacks_it(command, status, tmp_path, capsys):
    file = tmp_path / "toss.json"
    file.write_text(json.dumps({"ruleset": "toss"}))
    assert main([command, str(file)]) == status
    assert ("does not have" in capsys.readouterr().err) == bool(status)
