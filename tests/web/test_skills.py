"""Skills on the page: on a sheet, and rolled in and out of a fight."""

import pytest

from pyrules.rulesets import TITLES
from tests.web.test_party import fighters, fighting, open_sheet, party_of, sheet
from web.kit.fights import fight_of

SKILLS = {"dancer": "data djinn", "excommunicatis": "lore"}


@pytest.mark.parametrize("game", TITLES)
def test_a_sheet_edits_the_games_skills_and_its_own(game):
    tab = party_of(game)
    open_sheet(tab, "ada")
    tab.set(f"skills.{SKILLS[game]}", 2)
    for typed in ("C", "Cook"):
        tab.set("new_skill", typed, typing=True)
    tab.set("new_skill", "Cooking")
    assert sheet(tab)["skills"] == {"cooking": 1, SKILLS[game]: 2}
    assert tab.value("new_skill") == ""
    tab.set("skills.cooking", 3)
    open_sheet(tab, "rat")
    assert tab.value("skills.cooking") == "0"


def test_a_prayer_between_fights_gives_darkness_and_survives_a_reload():
    tab = party_of("dancer", skills={"pilot": 2})
    tab.tap("Roll a skill")
    tab.set("move.skill", "pilot")
    assert "Pilot (5)" in tab.text
    assert "Success 60%" in tab.text
    tab.command("host.confirm")
    tab.command("host.dice", "0 sixes attacker 0")
    tab.tap("Pray")
    tab.reload()
    tab.command("host.dice", "0 sixes attacker 3")
    tab.tap("Apply")
    assert "Ada rolls Pilot: critical success (3)" in tab.notice
    assert fight_of(tab.app.session).scene.darkness == 1


@pytest.mark.parametrize("game", TITLES)
def test_a_fighter_rolls_against_another(game):
    tab = fighting(game)
    everyone = fighters(tab)
    tab.command("host.move", f"own {everyone['Ada'].id} skill")
    tab.set("move.opponent", everyone["Rat"].id)
    tab.command("host.confirm")
    tab.command("host.dice", "roll")
    tab.tap("Apply")
    entry = next(fight_of(tab.app.session).history())
    assert " against Rat's " in entry.facts[0]
    assert any(step.startswith("Rat rolls") for step in entry.steps)


@pytest.mark.parametrize(
    ("game", "more", "odds", "dice", "result"),
    [
        ("dancer", "Dice", "Success 67%", "sixes attacker 3", "Critical success: 3 successes"),
        ("excommunicatis", "Difficulty", "Failure 62%", "attacker total 1", "Tie: Good (+3) against Good (+3)"),
    ],
)
def test_a_bare_pool_or_rating_needs_no_character(game, more, odds, dice, result):
    tab = party_of(game, "roll")
    tab.tap("Skill")
    tab.tap(f"More: {more}")
    assert odds in tab.text
    tab.command("roll.step", f"0 {dice}")
    tab.reload()
    assert result in tab.text


def test_a_player_takes_an_extreme_consequence_and_names_it():
    tab = fighting("excommunicatis", consequences=[], aspects=["Knight", "Proud"])
    tab.command("fight.harm", str(fighters(tab)["Ada"].id))
    tab.set("move.amount", 8)
    for label in ("Deal harm", "Absorb Ada's 8", "Absorb Ada's 8", "Name Ada's"):
        tab.tap(label)
    tab.set("move.name", "Lame")
    tab.tap("Name Ada's")
    assert (sheet(tab)["aspects"], sheet(tab)["extreme"]) == (["Knight", "Lame"], "used")
