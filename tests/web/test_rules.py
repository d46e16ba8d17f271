"""The rules reference on the page."""

import pytest

from pyrules.common.search import entries_of
from pyrules.contracts.reference import Statement
from pyrules.rulesets import TITLES, ruleset
from tests.web.driver import Driver


@pytest.fixture
def tab():
    tab = Driver()
    tab.tap("Rules")
    return tab


def test_a_factor_opens_its_rule_over_the_screen_that_showed_it():
    tab = Driver()
    odds = tab.odds
    tab.tap("− cover 2")
    assert tab.reply["place"] == "attack/"
    assert tab.text.startswith("Cover House rules Cover helps against shots")
    assert "Stone flowerbed −1 2" in tab.text
    tab.tap("Close")
    assert tab.odds == odds


def test_a_rule_leads_on_to_its_place_in_its_own_games_reference():
    tab = Driver()
    tab.command("rules.show", "excommunicatis/stances")
    tab.tap("All of Excommunicatis's rules")
    assert tab.reply["place"] == "rules"
    assert [one["id"] for one in tab.reply["effects"] if one["do"] == "focus"] == ["rule-excommunicatis-stances"]
    assert tab.page.find(".//details[@id='rule-excommunicatis-stances']") is not None


@pytest.mark.parametrize("game", TITLES)
def test_every_statement_is_on_the_page_under_its_mark(tab, game):
    tab.tap(TITLES[game])
    runs = tab.page.iterfind(".//div[@class='passages']")
    shown = {("".join(run[0].itertext()), "".join(passage.itertext())) for run in runs for passage in run[1:]}
    entries = entries_of(ruleset(game).reference().CHAPTERS).values()
    assert {passage for entry in entries for passage in entry.passages if isinstance(passage, Statement)} <= shown


def test_a_search_shows_the_matching_row_with_a_way_to_the_whole_rule(tab):
    tab.set("query", "Jugular", typing=True)
    assert "1 match" in tab.text
    assert "63 Severed jugular At once unconscious for d6 hours Fatal in d6 minutes" in tab.text
    assert "Broken nose" not in tab.text
    tab.tap("In full")
    assert "Broken nose" in tab.text


def test_a_search_points_to_the_other_game(tab):
    tab.set("query", "coloured", typing=True)
    assert "No rule mentions that" in tab.text
    tab.tap("1 match in Excommunicatis")
    assert "adds 0.64 to an average roll" in tab.text


def test_the_search_opens_with_its_field_focused(tab):
    assert {"do": "focus", "id": tab.page.find(".//input[@name='query']").get("id")} in tab.reply["effects"]
