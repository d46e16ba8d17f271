"""Tables that invite a wrong reading: no row is dropped, and every guess is said."""

import io

import openpyxl
import pytest
from openpyxl.worksheet.formula import ArrayFormula

from pyrules.core.records import write_record
from tests.exchange.importing import DATA, find_tables, imported, workbook


def case(name, game="dancer"):
    return imported((DATA / "gear" / name).read_bytes(), game)


def named(items):
    return [(type(item).__name__, item.name) for item in items]


def test_a_row_with_no_number_is_no_heading():
    items, [unread], _ = case("row-like-a-heading.csv")
    assert named(items) == [("Weapon", name) for name in ("Boarding pike", "Flechette pistol", "Harpoon gun")]
    assert unread.name == "Spiked buckler"


@pytest.mark.parametrize("row", ["Buckler,Shield,special,", "Shield,Melee,special,Melee", "Net,Weapon,Damage,Short"])
def test_nor_is_any_other_row_of_headings_words(row):
    items, [unread], _ = imported(f"Name,Type,Damage,Range\n{row}\nGun,Ranged,2,Long")
    assert (named(items), unread.row) == ([("Weapon", "Gun")], 2)


def test_a_sort_of_weapon_or_an_ordinary_wound_is_no_damage_type():
    items, unread, _ = case("type-column.csv", "excommunicatis")
    assert ([item.type for item in items], unread) == (["normal", "normal", "normal", "fire"], [])
    assert [item.kind for item in items] == ["firearm", "firearm", "melee", "firearm"]


@pytest.mark.parametrize("heading", ["Type", "Damage type"])
@pytest.mark.parametrize("word", ["Crossbows", "Heavy machine gun", "Blunt", "Ballistic damage", "Slash/Stab", "Melee"])
def test_nor_is_it_one_under_any_heading(heading, word):
    [item] = imported(f"Name,{heading},Damage\nX,{word},1", "excommunicatis").items
    assert item.type == "normal"


def test_an_unknown_type_is_a_note_unless_its_heading_says_damage():
    [item], _, [remark] = imported("Name,Type,Range\nX,Plasma,1", "excommunicatis")
    assert (item.type, item.notes) == ("normal", "Plasma") and "Damage type" in remark.cause
    assert imported("Name,Damage type,Range\nX,Plasma,1", "excommunicatis").items[0].type == "plasma"


def test_coriolis_lists_melee_weapons_at_close_range():
    items, unread, remarks = case("close-range-melee.csv")
    assert [(item.is_melee, item.crit) for item in items] == [(True, 2), (True, 3), (True, None)]
    assert (unread, len(remarks)) == ([], 3)


@pytest.mark.parametrize("row", ["Sleeve pistol,,1,Close,", "Wasp,SMG,1,Close,", "Wasp,,1,Close,Autofire S"])
def test_a_gun_of_close_range_stays_a_gun(row):
    assert not imported(f"Name,Type,Damage,Range,Features\n{row}").items[0].is_melee


def test_headings_in_camel_case():
    (rifle, hook, pistol), _, [remark] = case("camel-headings-weapons.csv")
    assert (rifle.crit, rifle.piercing, rifle.notes, hook.is_melee, pistol.range) == (2, 1, "", True, "short")
    assert remark.name == "Dock pistol" and "medium" in remark.cause
    [coat] = case("camel-headings-armour.csv").items
    assert write_record(coat) == {"name": "Quilted coat", "notes": "Bulky", "dr": 1}


def test_autofire_with_no_size_takes_the_preset_s():
    [item], _, [remark] = case("automatic-preset.csv")
    assert item.autofire == "M" and "preset" in remark.cause
    assert imported("Name,Damage,Automatic\nVulcan Scorpion,2,yes").items[0].autofire == "S"


def test_a_list_of_names_gives_the_presets():
    items, unread, remarks = case("names-only.csv")
    assert ([(item.name, item.dr) for item in items], unread) == ([("Light armour", 1), ("Heavy armour", 2)], [])
    assert len(remarks) == 2
    items, unread, _ = imported("Name\nZapper\nknife\nShields\nShield\nBin lid")
    assert named(items) == [("Weapon", "Knife"), ("Shield", "Shield")]
    assert [row.name for row in unread] == ["Zapper", "Bin lid"]


def test_a_preset_s_name_above_the_next_table_is_no_title():
    assert named(imported("Name,DR\nExo\nName,Damage\nGun,2").items) == [("Armour", "Exo"), ("Weapon", "Gun")]


def test_markdown_s_rule_line_is_passed_over():
    items, unread, remarks = case("markdown-table.md")
    assert ([item.name for item in items], unread, remarks) == (["Dock pistol", "Salt rifle"], [], [])
    assert not find_tables((DATA / "gear" / "markdown-table.md").read_bytes(), "dancer").skipped


def test_a_quoted_cell_holds_separators_and_any_number_of_lines():
    notes = "\n".join(['a, "b"'] * 250)
    quoted = notes.replace('"', '""')
    [item], [unread], _ = imported(f'Name,DR,Notes\n"A, b" , 2, "{quoted}" \nBad,x')
    assert (item.name, item.dr, item.notes, unread.row) == ("A, b", 2, notes, 252)


def test_rows_between_two_stray_quotation_marks_are_not_lost_unsaid():
    [remark] = imported('Name,DR\n"Coat,1\nVest,2\nPlate 2",3').remarks
    assert "stray quotation mark" in remark.cause


def test_a_name_or_notes_past_the_limit_are_refused_with_it():
    items, unread, _ = imported(f"Name,DR,Notes\n{'n' * 101},1,\nB,1,{'n' * 2001}\nC,1,{'n' * 2000}")
    assert [item.name for item in items] == ["C"]
    assert [row.cause for row in unread] == [
        "name: may be at most 100 characters, not 101",
        "notes: may be at most 2,000 characters, not 2,001",
    ]


def test_a_workbook_s_formulas_escapes_and_hidden_rows():
    rows = [["Name", "DR", "Notes"], ["Coat", 1, "one_x000D_\ntwo"], ["Vest", 1], ["Cape", 1]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(Worn=rows, Old=[rows[0], ["Robe", 1]])))
    book["Worn"]["B4"] = ArrayFormula("B4", "=SUM(B2:B3)")
    book["Worn"].row_dimensions[3].hidden = True
    book["Old"].sheet_state = "hidden"
    book.save(file := io.BytesIO())
    items, [unread], remarks = imported(file.getvalue())
    assert [(item.name, item.notes) for item in items] == [("Coat", "one\ntwo"), ("Vest", ""), ("Robe", "")]
    assert 'not "=SUM(B2:B3)"' in unread.cause
    assert [remark.name for remark in remarks if "hidden" in remark.cause] == ["Vest", "Robe"]
