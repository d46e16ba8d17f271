"""`pyrules roll`, and `pyrules.roll` beneath it."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pyrules
from pyrules.cli import main
from tests.strategies import SEEDED, scenarios

PISTOL = {"ruleset": "dancer", "weapon": "Vulcan pistol"}
HANDGUN = {"ruleset": "excommunicatis", "weapon": "Standard Handgun", "attacker": {"shoot": 2}}


@pytest.fixture
def roll(tmp_path, capsys):
    def roll(scenario, *options):
        (tmp_path / "a.json").write_text(json.dumps(scenario))
        return main(["roll", str(tmp_path / "a.json"), *options]), *capsys.readouterr()

    return roll


def test_json_has_the_amounts_what_happened_and_the_steps(roll):
    status, out, err = roll(PISTOL, "--dice", "6 6 1 3", "--json")
    assert (status, err) == (0, "")
    assert json.loads(out) == {
        "possible": True,
        "damage": 3,
        "stress": 0,
        "damage_back": 0,
        "stress_back": 0,
        "hit": True,
        "crit": False,
        "down": False,
        "crit_back": False,
        "down_back": False,
        "crit_possible": False,
        "hurt": True,
        "steps": [
            "4 dice = Agility 3 + weapon 1",
            "The attacker rolls 6 6 1 3",
            "The attacker has 2 successes",
            "The attacker spends 2 successes on damage",
            "3 damage = weapon 2 + further successes 1",
        ],
    }


def test_without_json_the_steps_are_a_list(roll):
    assert roll(PISTOL, "--dice", "1234")[1].splitlines()[-1] == "- The attack misses"


@pytest.mark.parametrize("faces", ["- 0 + +", "-0++", "−,0,+,+", "-1 0 +1 1"])
def test_fate_dice_are_read_however_they_are_typed(roll, faces):
    assert json.loads(roll(HANDGUN, "--dice", faces, "--target-dice", "----", "--json")[1])["damage"] == 7


def test_the_coloured_dice_come_first():
    duel = {"ruleset": "excommunicatis", "weapon": {"kind": "melee"}, "attacker": {"stance": "reach"}}
    results = [pyrules.roll(duel, dice=dice, target_dice=[0] * 4) for dice in ("+ 0 0 0", "0 0 0 +")]
    assert [result.amounts["damage"] for result in results] == [2, 1]


def test_given_dice_are_final_and_may_include_the_prayers():
    devout = {**PISTOL, "attacker": {"pray": "on-miss", "prayer_bonus": 2}}
    assert not any(pyrules.roll(devout, dice="1 1 1 1", seed=seed).happened["hit"] for seed in range(9))
    assert pyrules.roll(devout, dice=[1, 1, 1, 1, 6, 6]).amounts["damage"] == 3


def test_a_prayer_that_was_not_planned_may_add_its_dice_and_the_steps_say_so():
    desperate = {**PISTOL, "attacker": {"modifier": -4, "prayer_bonus": 1}}
    result = pyrules.roll(desperate, dice="6 6 6")
    assert result.amounts["damage"] == 2
    assert result.steps[2].startswith("The attacker prays, adds 1 die and ends with 6 6 6")
    with pytest.raises(pyrules.MalformedError, match="needs 2 or 3 dice, not 4"):
        pyrules.roll(desperate, dice="6 6 6 6")


@pytest.mark.parametrize(
    ("scenario", "option", "faces", "cause"),
    [
        (PISTOL, "--dice", "6 6", "this roll needs 4 dice, not 2"),
        (PISTOL, "--dice", "", "this roll needs 4 dice, not 0"),
        (PISTOL, "--dice", "6 6 7 1", '"7" is not a face of these dice; use 1 2 3 4 5 6'),
        (PISTOL, "--dice", "6" * 2000, "far too long; this roll needs 4 dice"),
        (PISTOL, "--target-dice", "6", "the target does not roll against this attack, so this roll needs 0 dice"),
        (HANDGUN, "--target-dice", "+ +", "this roll needs 4 dice, not 2"),
        (HANDGUN, "--dice", "6 6 1 3", '"6" is not a face of these dice; use - 0 +'),
    ],
    ids=range(7),
)
def test_the_wrong_dice_are_an_error_that_says_what_is_needed(roll, scenario, option, faces, cause):
    status, out, err = roll(scenario, option, faces, "--json")
    assert (status, out) == (2, "")
    assert err.endswith(f"a.json: {option}: {cause}\n")


def test_an_impossible_attack_is_an_answer_and_a_malformed_one_names_its_key(roll):
    status, out, _ = roll({**PISTOL, "cover": {"complete": True}}, "--json")
    assert (status, json.loads(out)["possible"]) == (0, False)
    assert "a.json: attacker.agilty: unknown key" in roll({**PISTOL, "attacker": {"agilty": 3}})[2]


def test_a_seed_repeats_a_roll_and_no_seed_does_not(roll):
    many = {**PISTOL, "attacker": {"agility": 20, "ranged": 20}}
    assert roll(many, "--seed", "7") == roll(many, "--seed", "7")
    assert roll(many) != roll(many)


@SEEDED
@given(scenarios("dancer", legal=True) | scenarios("excommunicatis", legal=True), st.integers(0, 99))
def test_a_roll_has_the_keys_of_its_odds_and_is_one_that_they_allow(scenario, seed):
    odds, result = pyrules.odds(scenario), pyrules.roll(scenario, seed=seed)
    assert (list(result.amounts), list(result.happened)) == (list(odds.amounts), list(odds.chances))
    assert all(amount in odds.amounts[name] for name, amount in result.amounts.items())
    assert all(odds.chances[name] != (not happened) for name, happened in result.happened.items())
