"""Values, and the differences between records, in the page's words."""

import pytest

import pyrules
from pyrules.advice.comparison import compare
from pyrules.core.differences import differences
from pyrules.core.records import fields_of, read_record
from pyrules.rulesets import ruleset

DANCER, FATE = (ruleset(game).characters().Character for game in ("dancer", "excommunicatis"))
KNIFE, AXE = {"name": "Knife", "damage": 1}, {"name": "Axe", "damage": 3}


@pytest.mark.parametrize(
    ("record", "key", "raw", "words"),
    [
        (DANCER, "pray", "on-miss", "on a miss"),
        (DANCER, "melee", -2, "−2"),
        (DANCER, "hp", None, "full"),
        (DANCER, "prone", True, "yes"),
        (DANCER, "notes", "", "none"),
        (DANCER, "armour", {}, "none"),
        (DANCER, "talents", ["Deadeye", {"bonus": 2, "die": 8}], "Deadeye; attack dice 2, size of those dice d8"),
        (FATE, "talents", [{"name": "Dead shot", "bonus": 2}], "Dead shot"),
        (FATE, "zone", 0, "1"),
        (FATE, "grip", "both", "both hands"),
        (FATE, "aspects", ["Old, and tired", "Rash"], "Old, and tired; Rash"),
        (FATE, "armour", {"against": {"fire": 2, "cold": 1}}, "against cold 1, fire 2"),
    ],
)
def test_a_value_is_worded_as_on_the_page(record, key, raw, words):
    kind = fields_of(record)[key].kind
    assert kind.in_words(kind.read(raw)) == words


def told(record, before, after, **options):
    return [str(each) for each in differences(read_record(record, before), read_record(record, after), **options)]


def test_a_list_says_what_came_and_went_and_what_changed_in_those_that_stayed():
    before, after = {"weapons": [KNIFE, KNIFE]}, {"weapons": [AXE, KNIFE, KNIFE | {"die": 8}]}
    assert told(DANCER, before, after) == [
        "Weapons: Knife, Knife → Axe, Knife, Knife",
        "Knife (2) › Size of the bonus dice: d6 → d8",
    ]
    assert told(DANCER, {"weapons": [KNIFE]}, {"weapons": [KNIFE | {"damage": 2}]}) == ["Knife › Damage: 1 → 2"]
    assert told(DANCER, {"weapons": [KNIFE]}, {"weapons": [KNIFE | {"damage": 2}]}, deep=False) == ["Weapons: changed"]


def test_a_change_that_the_words_do_not_show_is_still_listed():
    assert told(FATE, {"notes": ""}, {"notes": "none"}) == ["Notes: changed"]


def test_house_rules_differ_in_the_words_of_their_switches():
    rulings = type(fields_of(ruleset("dancer").scenario)["rulings"].default)
    assert told(rulings, {}, {"big_dice": "six", "untrained_aid": True}) == [
        "Successes on a d8, d10 or d12: 6, 8, 10, 12 each add one → 6 or more is one",
        "First aid without Medicurgy: no → yes",
    ]


def test_a_comparison_names_the_firing_mode_that_a_weapon_falls_back_on():
    def firing(mode):
        weapon = {"damage": 2, "modes": ["semi", "burst"]}
        return pyrules.read({"ruleset": "excommunicatis", "weapon": weapon, "attack": {"mode": mode}})

    assert list(map(str, compare(firing("burst"), firing(None)).differences)) == ["Attack › Firing mode: burst → semi"]
    assert compare(firing("semi"), firing(None)).differences == ()
