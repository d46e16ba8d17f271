"""The scenario format: what reads like a clean file, and what is refused with which words."""

import json

import pytest

import pyrules

CLEAN = {
    "format": 1,
    "ruleset": "dancer",
    "name": "Zoë’s shot",
    "attacker": {"agility": 4, "modifier": -1, "pray": "on-miss"},
    "weapon": "Accelerator carbine",
    "target": {"armour": "Light armour", "unaware": True},
    "attack": {"action": "aimed", "defence": "parry"},
}
TEXT = json.dumps(CLEAN, indent=2, ensure_ascii=False)


def refusal(source):
    with pytest.raises(pyrules.MalformedError) as error:
        pyrules.read(source)
    return str(error.value)


def nested(path, value):
    first, _, rest = path.partition(".")
    return {first: nested(rest, value) if rest else value}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_however_it_was_saved(encoding, line_end):
    assert pyrules.read(TEXT.replace("\n", line_end).encode(encoding)) == pyrules.read(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"ruleset": "dancer"', '"Ruleset": " DANCER "'),
        ('"format": 1', '"FORMAT": "1"'),
        ('"armour": "Light armour"', '"Armor": "light armor "'),
        ('"defence"', '"defense"'),
        ("Accelerator carbine", "accelerator\u00a0 CARBINE"),
        ("on-miss", "On miss"),
        ("4", '" +4 "'),
        ("4", "4.0"),
        ("-1", '"−1"'),
        ("true", '"Yes"'),
    ],
)
def test_a_file_reads_however_it_was_typed(clean, typed):
    assert clean in TEXT
    assert pyrules.read(TEXT.replace(clean, typed)) == pyrules.read(CLEAN)


DANCER_FAULTS = [
    ("attacker.agilty", 4, "attacker.agilty: unknown key; did you mean agility?"),
    ("rulings.tie", "hit", "rulings.tie: unknown key; use one of: name, parry"),
    ("attack.action", "aimd", 'attack.action: unknown value "aimd"; did you mean aimed?'),
    ("weapon", "Vulcan pistl", 'weapon: unknown preset "Vulcan pistl"; did you mean Vulcan pistol?'),
    ("weapon", "Al Sharaf blade", "weapon.damage: is required; Al Sharaf blade has only kind melee, piercing 2"),
    ("weapon", {}, "weapon.damage: is required"),
    ("weapon.damage", 0, "weapon.damage: must be from 1 to 20, not 0"),
    ("weapon", {"damage": 1, "crit": 0}, "weapon.crit: must be from 1 to 20, not 0"),
    ("weapon", {"damage": 1, "unarmed": True}, "weapon.unarmed: only a melee weapon can be unarmed"),
    ("attacker.agility", 0, "attacker.agility: must be from 1 to 20, not 0"),
    ("attacker.agility", 2.5, "attacker.agility: must be a whole number, not 2.5"),
    ("attacker.agility", True, "attacker.agility: must be a whole number, not true"),
    ("attacker.agility", 10**30, "attacker.agility: must be from 1 to 20, not a huge number"),
    ("attacker.modifier", -21, "attacker.modifier: must be from -20 to 20, not -21"),
    ("attacker.prayer_bonus", 3, "attacker.prayer_bonus: must be from 0 to 2, not 3"),
    ("attacker", {"agility": 3, "Agility": 4}, "attacker.agility: given twice"),
    ("attacker", [], "attacker: must be an object, not a list"),
    ("target.hp", 1000, "target.hp: must be from 0 to 999, not 1000"),
    ("target.unaware", "maybe", 'target.unaware: must be true or false, not "maybe"'),
    ("target.armour.dr", -1, "target.armour.dr: must be from 0 to 20, not -1"),
    ("target.shield.penalty", 4, "target.shield.penalty: must be from 0 to 3, not 4"),
    ("cover.penalty", 4, "cover.penalty: must be from 0 to 3, not 4"),
    ("attack.nth_target", 0, "attack.nth_target: must be from 1 to 20, not 0"),
    ("format", 2, "format: this version reads format 1, not 2; update pyrules"),
    ("ruleset", "danser", 'ruleset: unknown value "danser"; did you mean dancer?'),
    ("ruleset", None, "ruleset: is required; use one of: dancer, excommunicatis"),
]
EXCOMMUNICATIS_FAULTS = [
    ("weapon.modes", [], "weapon.modes: needs at least one firing mode"),
    ("weapon.hands", 3, "weapon.hands: must be from 0 to 2, not 3"),
    ("weapon.damage", -1, "weapon.damage: must be from 0 to 20, not -1"),
    ("weapon.extra.rating", 1, "weapon.extra.type: is required"),
    ("weapon.extra.type", "Piercing", "weapon.extra.type: piercing is no second type"),
    ("weapon.extra.type", "normal", "weapon.extra.type: must differ from the weapon's main type"),
    ("target.armour.against.normal", 1, "target.armour.against.normal: normal damage meets the plain rating"),
    ("target.armour.against.fire", -1, "target.armour.against.fire: must be from 0 to 20, not -1"),
    ("target", {"weak": ["Fire"], "immune": ["fire"]}, 'target.immune: "fire" is also in weak'),
    ("target.stress_boxes", [1] * 21, "target.stress_boxes: may list at most 20, not 21"),
    ("attack.zones", -1, "attack.zones: must be from 0 to 20, not -1"),
]


@pytest.mark.parametrize(
    ("game", "path", "value", "message"),
    [("dancer", *fault) for fault in DANCER_FAULTS] + [("excommunicatis", *fault) for fault in EXCOMMUNICATIS_FAULTS],
)
def test_a_malformed_scenario_names_the_key_and_the_cause(game, path, value, message):
    assert refusal({"ruleset": game, **nested(path, value)}).startswith(message)


FILE_FAULTS = {
    "it is empty": " \n",
    "a scenario must be a JSON object, not a list": "[]",
    "line 1, column 1: JSON has no comments": "// mine\n" + TEXT,
    "remove the ``` lines around it": f"```json\n{TEXT}\n```",
    "remove the comma after the last item": '{"ruleset": "dancer",\n}',
    "line 1, column 2: use straight double quotes": "{“ruleset”: “dancer”}",
    "write true, false or null": TEXT.replace("true", "True"),
    "as if cut short": TEXT[:-1],
    "it ends too early": TEXT[:30],
    "line 2, column 1: Expecting ',' delimiter": '{"ruleset": "dancer"\n"name": "x"}',
    "ruleset: given twice": '{"ruleset": "dancer", "ruleset": "dancer"}',
    "name: holds a broken character": '{"ruleset": "dancer", "name": "\\ud800"}',
    "nested too deeply": "[" * 500_000,
    "too many digits": "9" * 100_000,
    "larger than 1 MB": TEXT + " " * 2**20,
    "not a text file": b"\x89PNG\r\n\x1a\n\x81\x8d",
}


@pytest.mark.parametrize("cause", FILE_FAULTS)
def test_a_bad_file_names_the_cause(cause):
    assert cause in refusal(FILE_FAULTS[cause])


def test_skills_modifiers_bonuses_and_target_numbers_may_be_negative():
    scenario = {
        "format": 1,
        "ruleset": "excommunicatis",
        "attacker": {"shoot": -1, "modifier": -20},
        "weapon": {"reload_tn": -1},
        "cover": {"tn": -1},
        "attack": {"tn": -2, "accessory_bonus": -1},
    }
    assert pyrules.write(pyrules.read(scenario)) == scenario


def test_an_ignored_key_is_kept():
    scenario = {"format": 1, "ruleset": "dancer", "cover": {"name": "Door", "dr": 2}}
    assert pyrules.write(pyrules.read(scenario)) == scenario


def test_a_written_scenario_carries_its_presets_figures():
    written = pyrules.write(pyrules.read({"ruleset": "dancer", "weapon": "sword"}))
    assert written["weapon"] == {"name": "Sword", "kind": "melee", "damage": 2, "crit": 2, "bonus": 1}
