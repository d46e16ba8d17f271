"""The rules reference on the page."""

import pytest

from pyrules.common.search import entries_of
from pyrules.contracts.reference import Statement
from pyrules.rulesets import TITLES, ruleset
from tests.web.driver import BASE, Driver
from web.app.pages import pages_of
from web.app.session import ATTACK_PAGES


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


def shared_link(tab):
    return tab.page.find(".//*[@data-share]").get("data-share")


@pytest.mark.parametrize("game", TITLES)
def test_every_rule_has_a_link_that_opens_it(game):
    sender, reader = Driver(), Driver()
    for rule, entry in entries_of(ruleset(game).reference().CHAPTERS).items():
        sender.command("rules.show", f"{game}/{rule}")
        sender.tap("Share")
        assert "_" not in shared_link(sender)
        reader.open(shared_link(sender))
        assert (reader.reply["root"], reader.reply["place"]) == ({"game": game, "screen": "rules"}, "rules/")
        assert reader.text.startswith(entry.title)
    assert not any(key.startswith(("app/game", "app/draft")) for key in reader.disk)


def test_a_linked_rule_survives_a_reload_and_back():
    tab = Driver(f"{BASE}#rules/dancer/big-dice")
    assert tab.reloaded().text.startswith("Bigger dice")
    tab.tap("Close")
    assert tab.reply["place"] == "rules"
    tab.back()
    assert tab.text.startswith("Bigger dice")


def test_a_pasted_link_to_a_rule_may_stand_in_a_sentence():
    tab = Driver()
    tab.command("exchange.open")
    tab.tap("Open", link=f"See {BASE}#rules/excommunicatis/Stances, second paragraph.")
    assert tab.text.startswith("Stances and coloured dice")


@pytest.mark.parametrize(
    ("address", "place", "notice"),
    [
        ("rules/dancer", "rules", ""),
        ("rules/dancer/flying", "rules", "The link names a rule that is not here"),
        ("rules/chess/castling", "attack", "This link is to the rules of a game"),
    ],
)
def test_a_link_to_no_one_rule(address, place, notice):
    tab = Driver(f"{BASE}#{address}")
    assert (tab.reply["place"], tab.notice[: len(notice) or None]) == (place, notice)


@pytest.mark.parametrize(
    ("query", "open_folds", "address", "offered"),
    [
        ("", "rule-dancer-cover", "rules/dancer/cover", []),
        ("jugular", "", "rules/dancer/injuries", []),
        ("", "", "rules/dancer", []),
        ("", "rule-dancer-prayer rule-dancer-cover", "rules/dancer", ["dancer/prayer", "dancer/cover"]),
    ],
)
def test_share_shares_the_rule_on_screen(tab, query, open_folds, address, offered):
    tab.set("query", query)
    tab.command(tab.page.find(".//*[@data-open-folds]").get("data-command"), open_folds)
    assert shared_link(tab) == f"{BASE}#{address}"
    assert [row.get("value") for row in tab.page.iterfind(".//*[@data-command='rules.share']")] == offered


@pytest.mark.parametrize("page", sorted(set(pages_of("dancer")) - set(ATTACK_PAGES)))
def test_share_sends_no_attack_from_a_page_that_shows_none(page):
    tab = Driver()
    tab.command("app.show", page)
    tab.tap("Share")
    assert tab.regions["sheet"]
    assert "#s1." not in tab.regions["sheet"]
