"""What a first visit says about itself, and the shortest ways on from it."""

from pathlib import Path

import pytest

import pyrules
from pyrules.rulesets import BASE_GAMES, TITLES
from tests.web.driver import BASE, Driver, text_of


def in_game(game):
    tab = Driver()
    tab.command("app.game", game)
    return tab


def test_the_title_the_preview_and_the_switch_name_the_published_games():
    head = (Path(__file__).parents[2] / "index.html").read_text("utf-8").partition("</head>")[0].splitlines()
    named = [line for line in head if any(key in line for key in ("<title>", '"description"', '"og:title"'))]
    assert len(named) == 3
    assert all(base in line for line in named for base in BASE_GAMES.values())
    assert text_of(Driver().page.find(".//*[@class='games']")) == "Dancer Coriolis Excommunicatis Fate Core"


@pytest.mark.parametrize("game", TITLES)
def test_the_first_attack_is_an_example_until_it_is_changed(game):
    tab = in_game(game)
    assert "Example attack" in tab.text
    tab.set("attacker.modifier", 1)
    assert "Example attack" not in tab.text


def test_help_leads_to_the_pages():
    tab = Driver()
    tab.tap("Help")
    assert "Coriolis (the Dancer house rules)" in tab.text
    tab.tap("Run a fight")
    assert (tab.reply["root"]["screen"], tab.regions["sheet"]) == ("fight", "")


def test_advice_is_under_the_attack_and_leads_back_to_it():
    tab = Driver()
    assert "Advice" not in tab.regions["tabs"]
    tab.tap("Advice")
    assert "Your best move" in tab.text
    tab.tap("The attack")
    assert tab.reply["root"]["screen"] == "attack"


@pytest.mark.parametrize(("game", "label"), [("dancer", "Roll 8 dice"), ("excommunicatis", "Roll Shoot")])
def test_one_tap_rolls_the_attack_whatever_the_roll_page_last_showed(game, label):
    tab = in_game(game)
    tab.tap("Roll")
    tab.tap("Skill")
    tab.tap("Attack")
    tab.command("app.show", "attack")
    tab.tap(label)
    assert tab.reply["root"]["screen"] == "roll"
    assert "The attacker rolls" in tab.text


def test_ammunition_is_one_choice_with_nothing_left_to_fill_in():
    tab = in_game("excommunicatis")
    assert "weapon.extra" in tab.regions["weapon"].partition("weapon-more")[0]
    tab.set("weapon.extra", "Incendiary")
    assert pyrules.write(tab.app.session.scenario)["weapon"]["extra"] == {"type": "fire", "rating": 1}
    tab.set("weapon.extra", "Acid")
    assert (tab.value("weapon.extra"), tab.value("weapon.extra.type"), tab.notice) == ("Acid", "acid", "")


def test_typed_ammunition_is_known_by_its_figures_and_another_kind_asks_in_view():
    tab = Driver(pyrules.link({"ruleset": "excommunicatis", "weapon": "Incendiary shotgun"}, BASE))
    assert tab.value("weapon.extra") == "Incendiary"
    tab = in_game("excommunicatis")
    tab.set("weapon.extra", "custom")
    assert "weapon.extra.type" in tab.regions["weapon"].partition("weapon-more")[0]


def test_figures_are_worded_for_a_player():
    assert "Stops 1 damage" in Driver().regions["target"]
    tab = in_game("excommunicatis")
    assert "Difficulty Defender rolls Set a difficulty" in tab.text
    tab.set("attack.tn", "2")
    assert tab.app.session.scenario.attack.tn == 2


def test_the_empty_fight_leads_with_the_example_only_until_there_is_a_party():
    def first_way(tab):
        tab.command("app.show", "fight")
        return min(("Start an example fight", "Add fighters"), key=tab.text.index)

    tab = Driver()
    assert first_way(tab) == "Start an example fight"
    tab.command("characters.new")
    tab.set("name", "Ada")
    tab.tap("Done")
    assert first_way(tab) == "Add fighters"
