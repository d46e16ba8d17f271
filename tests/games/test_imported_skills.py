"""Every skill comes through an import, an export and a set."""

import json

import pytest

from pyrules.exchange.export import export_characters, export_set
from pyrules.exchange.people import essentials
from pyrules.exchange.sets import RecordSet, read_set
from tests.exchange.test_characters import EXORCIST, PILOT, one, pilot_with

FATE = "excommunicatis"


@pytest.mark.parametrize(
    ("game", "table", "skills"),
    [
        ("dancer", "Name,STR,Pilot,DataDjinn,Science\nAda,3,2,1,0", {"pilot": 2, "data djinn": 1}),
        ("dancer", 'Name,STR,Skills\nAda,3,"Mystic Powers 1, Cooking 2"', {"mystic powers": 1, "cooking": 2}),
        (FATE, "Name,Shoot,Lore,Will\nAda,1,Good,Fair (+2)", {"lore": 3, "will": 2}),
        (FATE, 'Name,Skills\nAda,"Great (+4) Empathy, Good (+3) Shoot and Occult"', {"empathy": 4, "occult": 3}),
    ],
)
def test_a_table_gives_skills_that_an_export_and_a_set_keep(game, table, skills):
    ada, _ = one(table, game)
    assert dict(ada.skills) == skills
    assert one(*export_characters(game, [ada]), game)[0] == ada
    assert read_set(json.loads(*export_set(RecordSet.of(game, [ada])))).records == [ada]


def test_a_saved_character_changes_only_in_the_skills_that_a_file_names():
    ada, _ = one("Name,STR,Pilot,Science,Survival\nAda,3,2,1,3")
    again, remarks = one('Name,STR,Pilot,Science,Skills\nAda,3,4,0,"Culture 99, Command 1"', known=[ada])
    assert dict(again.skills) == {"pilot": 4, "survival": 3, "command": 1}
    assert 'the skill "Culture" is left out' in remarks
    assert "Command 1 · Pilot 4 · Survival 3" in essentials("dancer", again)


def test_a_coriolis_actor_has_its_skills_and_the_talents_that_help_them():
    skills = {"datadjinn": {"value": 2}, "rangedcombat": {"value": 3}, "culture": {"value": 0}}
    actor = pilot_with(("Hawk", "talent", {"itemModifiers": {"a": {"mod": "itemModifierSkillObs", "value": 1}}}))
    pilot, _ = one(actor | {"system": PILOT["system"] | {"skills": skills}})
    assert (pilot.skills, pilot.ranged) == ((("data djinn", 2),), 3)
    assert [(each.name, each.sentence, each.off) for each in pilot.talents] == [
        ("Hawk", "1 more die on Observation rolls", True)
    ]


def test_a_fate_actor_has_its_skills_and_the_stunts_that_help_them():
    ranks = {"[Social] Rapport": 2, "Wille": 3, "Rites": 4, "Drive": 0}
    system = {
        "skills": {name: {"name": name, "rank": rank} for name, rank in ranks.items()},
        "stunts": {"a": {"name": "Latin", "linked_skill": "Rites", "bonus": 2, "caa": True}},
    }
    actor = EXORCIST | {"system": EXORCIST["system"] | system}
    exorcist, _ = one(actor, FATE)
    assert dict(exorcist.skills) == {"rapport": 2, "will": 3, "rites": 4}
    exorcist, _ = one(actor, FATE, matches={("skill", "Rites"): "Lore"})
    assert (exorcist.rating("lore"), exorcist.talents[0].sentence) == (4, "+2 on Lore rolls")
