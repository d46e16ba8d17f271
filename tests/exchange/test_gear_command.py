import json

import pytest

import pyrules
from pyrules.cli import main
from tests.exchange.importing import ARMOUR, WEAPON_ROWS, WEAPONS, workbook


@pytest.fixture
def gear(tmp_path, capsys):
    def run(content, *options):
        file = tmp_path / "gear"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return main(["gear", str(file), "--ruleset", "Dancer", *options]), *capsys.readouterr()

    return run


def test_each_item_has_all_its_figures_and_fits_a_scenario(gear):
    status, out, err = gear(WEAPONS, "--json")
    printed = json.loads(out)
    assert (status, err, list(printed)) == (0, "", ["weapons", "armour"])
    assert printed["weapons"][3] == {
        "blast": None,
        "die": 6,
        "uses": None,
        "name": "Survey rifle",
        "notes": "",
        "kind": "ranged",
        "damage": 4,
        "crit": 2,
        "bonus": 2,
        "piercing": 2,
        "range": "extreme",
        "autofire": None,
        "light": False,
        "unarmed": False,
        "stun": False,
    }
    assert pyrules.odds({"ruleset": "dancer", "weapon": printed["weapons"][3]}).chances["hit"] > 0


def test_a_title_or_a_workbook_changes_nothing_in_the_output(gear):
    clean = gear(WEAPONS, "--json")[1]
    _, out, err = gear(workbook(Guns=[["Our guns"], *WEAPON_ROWS]), "--json")
    assert out == clean
    assert "Guns, row 1 (Our guns): not part of a table" in err


def test_unread_rows_and_unknown_columns_are_named(gear):
    status, out, err = gear("Name,Damage,Range,Cost\nClub,x,Melee,1\nAxe,3,Melee,20\n", "--json")
    printed = json.loads(out)
    assert (status, [item["name"] for item in printed["weapons"]]) == (0, ["Axe"])
    assert [(row["row"], row["name"]) for row in printed["unread_rows"]] == [(2, "Club")]
    assert [column["column"] for column in printed["unknown_columns"]] == ["Cost"]
    assert "Row 2 (Club): Damage" in err and '"Cost"' in err


def test_unknown_headings_can_be_explained(gear):
    status, out, err = gear("Nom,Dégâts\nHache,3\n")
    assert (status, out) == (2, "") and "--column" in err
    status, out, _ = gear("Nom,Dégâts\nHache,3\n", "--column", "Nom=name", "--column", "dégâts=damage")
    assert status == 0 and "Hache: ranged · damage 3" in out
    assert "did you mean damage?" in gear(WEAPONS, "--column", "Hurt=damgae")[2]


def test_without_json_it_is_a_list_to_read(gear):
    assert gear(ARMOUR)[1].startswith("Armour (11)\n  Light primitive: ")


def test_a_set_is_read_as_a_table_is(gear):
    table = gear(WEAPONS, "--json")
    assert gear(json.dumps({"format": 1, "ruleset": "dancer", **json.loads(table[1])}), "--json") == table
    status, _, err = gear('{"format": 1, "ruleset": "excommunicatis"}')
    assert status == 2 and "for Excommunicatis, not Dancer" in err
