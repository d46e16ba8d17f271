import json
from fractions import Fraction

import pytest

import pyrules
from pyrules.cli import main

SHOT = {"ruleset": "dancer", "weapon": "Accelerator carbine", "attack": {"spend": "crit"}}
DUEL = {"ruleset": "excommunicatis", "weapon": "Sword", "target": "Nameless thug"}
HIDDEN = {**SHOT, "cover": "Complete cover"}


@pytest.fixture
def advise(tmp_path, capsys):
    def run(*scenarios, flags=()):
        files = [tmp_path / f"{number}.json" for number in range(len(scenarios))]
        for file, scenario in zip(files, scenarios, strict=True):
            file.write_text(json.dumps(scenario))
        return main(["advise", *map(str, files), *flags]), *capsys.readouterr()

    return run


def test_json_has_a_line_for_each_file_with_whole_scenarios(advise):
    status, out, _ = advise(SHOT, DUEL, HIDDEN, flags=["--json"])
    shot, duel, hidden = map(json.loads, out.splitlines())
    assert status == 0
    for answer in (shot, duel):
        scores = [(Fraction(option["down"]), Fraction(option["mean_damage"])) for option in answer["options"]]
        assert scores == sorted(scores, reverse=True)
        for option in answer["options"]:
            assert option["mean_damage"] == str(sum(pyrules.odds(attack).mean() for attack in option["attacks"]))
    assert shot["beside"]["prayer"]["cases"][0]["down"] == shot["options"][0]["down"]
    assert list(duel["beside"]) == ["invoke", "stances", "grip"]
    assert hidden == {"options": [], "reason": "The target is in complete cover, and does not pop out."}


def test_the_readable_form_leads_with_the_sentence(advise):
    _, out, _ = advise(SHOT, DUEL, HIDDEN, flags=["--by", "Damage"])
    assert out.splitlines()[1].startswith("Your best move is three quick shots. It deals 2.8 damage")
    for part in (
        "AUTOFIRE OR THREE QUICK SHOTS?",
        "CANNOT BE EXPLOITED",
        "Out by",
        "No attack is possible. The target",
    ):
        assert part in out


def test_a_goal_that_the_game_lacks_is_an_error_for_that_file_alone(advise):
    status, out, error = advise(DUEL, SHOT, flags=["--by", "crit", "--json"])
    assert status == 2
    assert "0.json" in error
    assert "use one of: down, damage, net" in error
    assert json.loads(out)["options"][0]["label"] == "An aimed shot"
