"""`pyrules odds` and `pyrules link`, and how every subcommand reads its files."""

import json
import os
import subprocess
import sys

import pytest

import pyrules
from pyrules.cli import main

PISTOL = {"ruleset": "dancer", "weapon": "Vulcan pistol"}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command on files a.json, b.json… that hold these scenarios."""
    monkeypatch.chdir(tmp_path)

    def run(command, *scenarios):
        for name, scenario in zip("abc", scenarios, strict=False):
            (tmp_path / f"{name}.json").write_text(json.dumps(scenario))
        return main(command.split()), *capsys.readouterr()

    return run


def test_json_is_one_line_for_each_file_and_an_impossible_attack_is_an_answer(run):
    status, out, err = run("odds a.json b.json --json", PISTOL, {**PISTOL, "cover": {"complete": True}})
    assert (status, err) == (0, "")
    assert [json.loads(line) for line in out.splitlines()] == [
        {
            "possible": True,
            "damage": {"0": "625/1296", "2": "125/324", "3": "25/216", "4": "5/324", "5": "1/1296"},
            **{name: {"0": "1"} for name in ("stress", "damage_back", "stress_back")},
            "chances": {
                "hit": "671/1296",
                "crit": "0",
                "down": "0",
                "crit_back": "0",
                "down_back": "0",
                "crit_possible": "7/432",
                "hurt": "671/1296",
            },
        },
        {"possible": False, "reason": "The target is in complete cover, and does not pop out."},
    ]


def test_the_readable_answer_has_chances_a_chart_and_reasons(run):
    _, out, _ = run("odds a.json", PISTOL)
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert lines[:2] == ["a.json (Dancer)", "Hit 52% Takes them out 0% Can crit 1.6%"]
    assert {"Damage: 1.2 on average", f"2 {'#' * 24} 39% 52%", "5 <0.1% <0.1%"} <= set(lines)
    assert "- 4 dice = Agility 3 + weapon 1" in lines


def test_the_readable_answer_leads_with_the_chance_to_hurt_where_a_hit_may_do_nothing(run):
    _, out, _ = run("odds a.json", {**PISTOL, "target": {"armour": {"dr": 2}}})
    assert out.splitlines()[1].split()[:4] == ["Hurt", "13%", "Hit", "52%"]


def test_a_malformed_file_is_named_and_the_others_are_answered(run):
    status, out, err = run("odds a.json gone.json b.json --json", {**PISTOL, "attacker": {"agilty": 4}}, PISTOL)
    assert (status, len(out.splitlines())) == (2, 1)
    assert err.splitlines() == [
        "pyrules: a.json: attacker.agilty: unknown key; did you mean agility?",
        "pyrules: gone.json: cannot be read: No such file or directory",
    ]


def test_a_name_cannot_drive_the_terminal(run):
    assert run("odds a.json", {**PISTOL, "name": "a\x1b[2Jb"})[1].startswith("a [2Jb (Dancer)")


def test_link_prints_what_the_page_opens(run):
    status, out, _ = run("link a.json --base https://example.org/rules/#old", PISTOL)
    assert status == 0
    assert out.startswith("https://example.org/rules/#s1.")
    assert pyrules.read_link(out) == pyrules.read(PISTOL)


def test_standard_input_and_a_terminal_that_knows_only_ascii():
    finished = subprocess.run(
        [sys.executable, "-m", "pyrules", "odds", "-"],
        input=json.dumps({**PISTOL, "cover": "Chair"}).encode("utf-16"),
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert b"Hit 31%" in finished.stdout
