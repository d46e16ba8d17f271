"""`pyrules simulate`, and `pyrules.simulate` beneath it."""

import json
import sys

import pytest

import pyrules
from pyrules.cli import main
from pyrules.rulesets import TITLES
from tests.simulation.line_ups import a_set, four_against_six

ANA = {"name": "Ana", "side": "party", "ranged": 3, "weapons": ["Vulcan pistol"]}
BO = {"name": "Bo", "melee": 3, "weapons": ["Dura sword"]}
DUEL = a_set("dancer", ANA, BO)


@pytest.fixture
def simulate(tmp_path, capsys):
    def simulate(fight, *options):
        (tmp_path / "a.json").write_text(fight if isinstance(fight, str) else json.dumps(fight))
        return main(["simulate", str(tmp_path / "a.json"), "--fights", "20", *options]), *capsys.readouterr()

    return simulate


@pytest.mark.parametrize("game", TITLES)
def test_one_seed_gives_one_answer_however_many_jobs(simulate, game):
    fight = four_against_six(game)
    status, out, err = simulate(fight, "--json", "--seed", "7", "--fights", "110", "--jobs", "3")
    found = json.loads(out)
    assert (status, err, found) == (0, "", pyrules.simulate(fight, fights=110, seed=7).to_json())
    assert list(found) == ["fights", "party_wins", "enemy_wins", "draws", "rounds", "characters"]
    assert found["party_wins"] + found["enemy_wins"] + found["draws"] == sum(found["rounds"].values()) == 110
    assert found != pyrules.simulate(fight, fights=110, seed=8).to_json()


def test_characters_are_in_the_files_order_under_their_own_names():
    found = pyrules.simulate(a_set("dancer", BO, {"name": "Cy", "side": "neutral"}, ANA, BO), fights=30, seed=1)
    assert [each["name"] for each in found.characters] == ["Bo", "Cy", "Ana", "Bo"]
    assert [each["down"] for each in found.characters[1:3]] == [0, found.enemy_wins]


def test_an_exported_encounter_is_played_against_the_sets_party():
    encounter = {"name": "Ambush", "foes": [{"copies": 2, "fighter": BO}]}
    found = pyrules.simulate(a_set("dancer", ANA, {"name": "Spare"}, encounters=[encounter]), fights=5)
    assert [each["name"] for each in found.characters] == ["Ana", "Bo 1", "Bo 2"]


@pytest.mark.parametrize("envelope", [{}, {"format": "1"}, {"format": 1.0}])
def test_a_set_s_format_reads_as_a_scenario_s_does(envelope):
    clean = four_against_six("dancer")
    typed = {key: value for key, value in clean.items() if key != "format"} | envelope
    assert pyrules.simulate(typed, fights=3, seed=1) == pyrules.simulate(clean, fights=3, seed=1)


def test_the_range_and_the_tables_numbers_count():
    def wins(fight=DUEL, **options):
        return pyrules.simulate(fight, fights=150, seed=1, **options).party_wins

    assert wins(range="close") < wins() < wins(range="Long")
    assert wins(DUEL | {"rulings": {"quick_dice": -5}}) < wins() - 15


def test_the_report_reads_plainly_and_a_terminal_shows_progress(simulate, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    status, out, err = simulate(DUEL, "--seed", "1")
    assert status == 0 and "20 of 20 fights" in err
    assert all(words in out for words in ("of 20 fights", "Anyone in the party", "Rounds:", "Left out:"))


@pytest.mark.parametrize(
    ("fight", "options", "message"),
    [
        (a_set("dancer", ANA), [], "a.json: The enemy side is empty"),
        (a_set("dancer", BO), [], "The party side is empty"),
        (a_set("dancer", ANA, BO | {"hp": 0}), [], "The enemy side has nobody left standing"),
        (a_set("dancer", ANA, *[BO] * 200), [], "at most 200 fighters"),
        (a_set("dancer", ANA, encounters=[{}, {}]), [], "encounters: holds 2"),
        ({"characters": []}, [], "not a set"),
        ("{", [], "not valid JSON"),
        (DUEL, ["--range", "far"], "range: unknown value"),
        (four_against_six("excommunicatis"), ["--range", "long"], "give each character a zone"),
        (DUEL, ["--fights", "0"], "fights: must be from 1 to 1000000"),
        (DUEL, ["--jobs", "0"], "jobs: must be from 1 to 61"),
    ],
)
def test_what_cannot_be_simulated_says_why(simulate, fight, options, message):
    status, out, err = simulate(fight, *options)
    assert (status, out) == (2, "") and message in err
