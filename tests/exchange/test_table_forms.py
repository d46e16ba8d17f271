"""Tables as people really keep them give the same gear as a clean one."""

import codecs
import io
import zipfile
from datetime import date

import pytest

from pyrules.core.errors import MalformedError
from pyrules.core.records import read_record, write_record
from pyrules.exchange.gear import kinds_of
from pyrules.exchange.rows import read_rows
from pyrules.exchange.tables import LEFT_OUT
from pyrules.games.dancer.model import presets
from pyrules.games.dancer.model.gear import Armour, Shield, Weapon
from tests.exchange.importing import ARMOUR, WEAPON_ROWS, WEAPONS, find_tables, imported, workbook

CLEAN = [
    read_record(Weapon, figures)
    for figures in (
        {"name": "Dockhand's hook", "kind": "melee", "damage": 2, "crit": 2, "light": True},
        {
            "name": "Salvaged carbine",
            "bonus": 1,
            "damage": 3,
            "crit": 2,
            "range": "long",
            "piercing": 1,
            "autofire": "M",
        },
        {"name": "Zéphyr pistol", "bonus": -1, "damage": 2, "crit": 1, "autofire": "S"},
        {"name": "Survey rifle", "bonus": 2, "damage": 4, "crit": 2, "range": "extreme", "piercing": 2},
    )
]
HEADINGS, *BODY = WEAPON_ROWS


def joined(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def figures_changed(change):
    return [HEADINGS, *([name, *map(change, cells)] for name, *cells in BODY)]


FORMS = {
    "clean": WEAPONS,
    "semicolons": joined(WEAPON_ROWS, ";"),
    "tabs": joined(WEAPON_ROWS, "\t"),
    "spaces after commas": joined(WEAPON_ROWS, " , "),
    "windows lines": joined(WEAPON_ROWS, end="\r\n"),
    "old mac lines": joined(WEAPON_ROWS, end="\r"),
    "all quoted": joined([f'"{cell}"' for cell in row] for row in WEAPON_ROWS),
    "spaces round quotes": joined(([f'"{cell}"' for cell in row] for row in WEAPON_ROWS), " , "),
    "excel's hint": "sep=;\n" + joined(WEAPON_ROWS, ";"),
    "markdown": "```\n" + joined((["", *row, ""] for row in [HEADINGS, ["---"] * 7, *BODY]), " | ") + "```\n",
    "title": "Our weapons, armour, and so on\nKept by the GM\n\n" + joined(WEAPON_ROWS, ";"),
    "empty rows": "\n,,,\n" + joined(WEAPON_ROWS, end="\n\n,,,,,,\n"),
    "empty columns": joined(["", *row, "", ""] for row in WEAPON_ROWS),
    "repeated headings": joined([HEADINGS, *BODY[:2], HEADINGS, *BODY[2:]]),
    "capitals": joined([[cell.upper() for cell in HEADINGS], *figures_changed(str.upper)[1:]]),
    "small letters": joined([[cell.lower() for cell in HEADINGS], *figures_changed(str.lower)[1:]]),
    "column order": joined(row[::-1] for row in WEAPON_ROWS),
    "aliases": joined([["Weapon", "Bonus (dice)", "Dmg.", "Critical", "Rng", "Armor piercing", "Special"], *BODY]),
    "true minus": WEAPONS.replace("-1", "−1"),
    "dash for none": joined(figures_changed(lambda cell: "-" if cell in ("0", "") else cell)),
    "decimals": joined(figures_changed(lambda cell: f"{cell}.0" if cell[-1:].isdigit() else cell)),
    "decimal commas": joined(figures_changed(lambda cell: f"{cell},0" if cell[-1:].isdigit() else cell), ";"),
    "wide digits": WEAPONS.replace("2", "\uff12"),
    "decomposed accent": WEAPONS.replace("é", "e\u0301"),
    "byte-order mark": codecs.BOM_UTF8 + WEAPONS.encode(),
    **{name: WEAPONS.encode(name) for name in ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
    "xlsx of text": workbook(Guns=WEAPON_ROWS),
    "xlsx of numbers": workbook(Guns=figures_changed(lambda cell: float(cell) if cell[-1:].isdigit() else cell)),
    "xlsx with a cover sheet": workbook(About=[["Our gear"]], Guns=[["Weapons"], [], *WEAPON_ROWS]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_like_the_clean_table(form):
    assert imported(FORMS[form]) == (CLEAN, [], [])


def test_the_published_armour_table_gives_the_presets():
    expected = [read_record(Armour, {"name": name, **figures}) for name, figures in presets.ARMOURS.items()]
    assert imported(ARMOUR) == (expected, [], [])
    assert imported(joined(line.split("\t")[::-1] for line in ARMOUR.replace(",", ";").splitlines())).items == expected


def test_the_published_shield_table_gives_the_preset():
    table = (
        "SHIELDS\tACTIVE DEFENCE Bonus to melee roll\tCOVER\tFeatures\t\tTech tier\n"
        "Riot shield\t+3\tAttack penalty -2 Equivalent armour 1\tHeavy\t\tO"
    )
    assert imported(table).items == [read_record(Shield, {"name": "Riot shield", **presets.SHIELDS["Riot shield"]})]


@pytest.mark.parametrize("name", ["Light armor", "light armour "])
def test_a_name_alone_finds_its_preset_and_says_so(name):
    [item], _, [remark] = imported(f"Name,DR\n{name},\n")
    assert (item.name, item.dr) == ("Light armour", 1)
    assert "preset Light armour" in remark.cause


def test_weapons_and_armour_may_share_a_file():
    armour = [line.split("\t") for line in ARMOUR.splitlines()]
    for source in (joined(WEAPON_ROWS, "\t") + "\nWorn\n" + ARMOUR, workbook(Guns=WEAPON_ROWS, Worn=armour)):
        assert imported(source) == (CLEAN + imported(ARMOUR).items, [], [])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Club,0,lots,2,Melee,0,", 'Row 3 (Club): Damage: must be a whole number, not "lots"'),
        ("Club,0,2.5,2,Melee,0,", "must be a whole number"),
        ("Club,0,99,2,Melee,0,", "Damage: must be from 1 to 20"),
        ("Club,0,,2,Melee,0,", "damage: is required"),
        ("Club,0,2,2,Lnog,0,", "did you mean long?"),
        ("Club,0,2,2,Long,0,Autofire", "needs its size"),
        ("Club,0,2,2,Long,1,AP 2", "piercing is given as both 1 and 2"),
        (",0,2,2,Long,0,", "Row 3: it has no name"),
        ("Pistols", "it has no figures"),
    ],
)
def test_a_bad_row_is_named_and_the_others_import(row, cause):
    items, [unread], _ = imported(joined([HEADINGS, BODY[0], [row], *BODY[1:]]))
    assert items == CLEAN
    assert cause in str(unread)


def test_a_row_of_totals_is_not_a_weapon():
    items, [unread], _ = imported(WEAPONS + "Total,2,11,7,,3,\n")
    assert (items, unread.cause) == (CLEAN, "it is the total of the rows above")
    assert imported(WEAPONS + "Total,2,3,2,Long,0,\n").items[-1].name == "Total"


def test_a_stray_quotation_mark_swallows_no_rows():
    items = imported('Name\tDamage\n"Old" Betsy\t2\n"Ripper\t3\nClub\t1\n').items
    assert [item.name for item in items] == ['"Old" Betsy', '"Ripper', "Club"]


def test_a_stray_comma_never_shifts_the_figures():
    _, [unread], _ = imported("Name,Damage,Crit\nColt,1,2,3\n")
    assert "more cells than there are headings" in unread.cause
    [item] = imported("Name,Damage,Features\nTaser,1,Light, Stun\n").items
    assert item.light and item.stun


def test_unknown_columns_and_features_are_kept_in_the_notes():
    [item] = imported("Cost,Name,Damage,Features\n300,Taser,1,Stun; Silent\n").items
    assert (item.stun, item.notes) == (True, "Silent, Cost: 300")


def test_what_is_inferred_is_said():
    [remark] = imported("Name,Damage\nClub,2\n").remarks
    assert "read as a ranged weapon" in remark.cause


def test_the_user_can_correct_the_kind_and_the_columns():
    [table] = find_tables("Nom;Prix;Valeur\nGilet;30;2\n", "dancer").tables
    assert not table.recognised
    table = table.as_kind(kinds_of("dancer")[1]).with_meaning(1, LEFT_OUT).with_meaning(2, "dr")
    assert read_rows(table).items == [Armour(name="Gilet", dr=2)]


def test_a_table_without_headings_loses_no_row():
    found = find_tables("Club,2\nAxe,3\n", "dancer")
    assert [item.name for item in read_rows(found.tables[0].with_meaning(1, "damage")).items] == ["Club", "Axe"]
    assert not found.skipped


def test_a_merged_cell_holds_for_each_of_its_rows():
    rows = [["Name", "Damage", "Range"], ["A", 1, "Long"], ["B", 2], ["C", 3]]
    assert [item.range for item in imported(workbook("C2:C3", Guns=rows)).items] == ["long", "long", "short"]


def test_a_formula_gives_its_saved_result_or_is_refused():
    unsaved = workbook(Guns=[["Name", "Damage", "Bonus"], ["A", 1, "=1+1"]])
    assert 'not "=1+1"' in imported(unsaved).unread[0].cause
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(unsaved)) as source, zipfile.ZipFile(saved, "w") as target:
        for name in source.namelist():
            target.writestr(
                name, source.read(name).replace(b"</f><v />", b"</f><v>2</v>").replace(b"<v></v>", b"<v>2</v>")
            )
    assert imported(saved.getvalue()).items[0].bonus == 2


@pytest.mark.parametrize(
    ("table", "figures"),
    [
        (
            "Name;Dmg;Range;Firing modes;Feed;Reload;Hands;AP\nX;2;3 zones;Semi-auto / Full auto;Belt;−1;Two;2",
            {
                "damage": 2,
                "range": 3,
                "modes": ["semi", "auto"],
                "feed": "belt",
                "reload_tn": -1,
                "hands": 2,
                "piercing": 2,
            },
        ),
        ("Name,Type,Damage\nX,Thrown,1", {"kind": "thrown", "damage": 1}),
        ("Name,Type,Range\nX,Pistol,2", {"range": 2, "notes": "Pistol"}),
        (
            "Name,Kind,Damage type,Extra\nX,Melee,Plasma,Fire: 1",
            {"kind": "melee", "type": "plasma", "extra": {"type": "fire", "rating": 1}},
        ),
        ("Weapon,Reach,Speed,Defense\nX,2,-,1", {"kind": "melee", "reach": 2, "defence": 1}),
        (
            'Name,Range,Features\nX,1,"Burst, Auto, Two-handed, Loud"',
            {"modes": ["burst", "auto"], "hands": 2, "notes": "Loud"},
        ),
        ("Armor,Rating,Against\nX,2,fire 1; 2 vs acid", {"rating": 2, "against": {"acid": 2, "fire": 1}}),
        ("Name,Armour,Impact,vs Cold\nX,2,1,+3", {"rating": 2, "against": {"cold": 3, "impact": 1}}),
    ],
)
def test_excommunicatis_tables(table, figures):
    [item] = imported(table, "excommunicatis").items
    assert write_record(item) == {"name": "X", **figures}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "it is empty"),
        ("Name,Damage\n", "no table found"),
        ("Just a sentence.", "no table found"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
        (FORMS["xlsx of text"][:900], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_what_is_no_table_is_refused_with_the_cause(source, cause):
    with pytest.raises(MalformedError, match=cause):
        imported(source)


def figures_of(source, game="dancer"):
    items, unread, _ = imported(source, game)
    assert not unread
    return [(type(item).__name__, write_record(item)) for item in items]


def test_a_row_that_holds_a_heading_s_word_starts_no_table():
    items, [unread], _ = imported("Name,Type,Armour\nVest,Armour,1\nCoat,Armour,\nPlate,Armour,3")
    assert ([(item.name, item.dr) for item in items], unread.name) == ([("Vest", 1), ("Plate", 3)], "Coat")


@pytest.mark.parametrize(("game", "key"), [("dancer", "dr"), ("excommunicatis", "rating")])
@pytest.mark.parametrize(
    "table",
    [
        "Weapon,Damage,,Armour,Protection\nGun,2,,Vest,1\nAxe,3",
        "Arms,,,Worn\nName,Damage,,,Name,Armour\nGun,2,,,Vest,1\nAxe,3,,,,",
        "Name,Type,Damage,Armour\nGun,,2,\nVest,Armor,,1\nAxe,,3,-",
    ],
)
def test_weapons_and_armour_side_by_side_or_in_one_list(table, game, key):
    gun, axe, vest = imported(table, game).items
    assert (gun.name, gun.damage, gun.notes, axe.damage, vest.name, getattr(vest, key)) == ("Gun", 2, "", 3, "Vest", 1)


@pytest.mark.parametrize("game", ["dancer", "excommunicatis"])
@pytest.mark.parametrize(
    "source",
    [
        "Melee weapons\nName,Damage\nCosh,2",
        "Melee weapon,Damage\nCosh,2",
        "Name,Damage\nMELEE,\nCosh,2",
        workbook(Melee=[["Name", "Damage"], ["Cosh", 2]]),
    ],
    ids=["title", "heading", "subheading", "sheet"],
)
def test_a_caption_gives_the_kind_and_says_so(source, game):
    [item], _, [remark] = imported(source, game)
    assert item.is_melee
    assert 'under "melee"' in remark.cause


def test_a_caption_ends_at_the_next_one():
    items = imported("Name,Damage\nMelee\nCosh,2\nPistols\nColt,2").items
    assert [item.is_melee for item in items] == [True, False]


def test_a_table_of_piercing_alone_amends_the_presets():
    items, [unread], remarks = imported("WEAPON\tAP VALUE\n(Accelerator) Twin carbine\t3\nZapper\t1")
    assert [(item.name, item.damage, item.piercing) for item in items] == [("Twin carbine", 4, 3)]
    assert (unread.name, len(remarks)) == ("Zapper", 1)


@pytest.mark.parametrize(
    ("game", "features", "figures"),
    [
        ("dancer", "Light / Stun", {"light": True, "stun": True}),
        ("dancer", "Loud and Stun & 2 AP", {"notes": "Loud", "stun": True, "piercing": 2}),
        ("dancer", "Black and gold", {"notes": "Black and gold"}),
        ("excommunicatis", "Burst/Auto; Reload 2", {"modes": ["burst", "auto"], "reload_tn": 2}),
    ],
)
def test_features_joined_in_other_ways(game, features, figures):
    assert figures_of(f"Name,Damage,Features\nX,1,{features}", game) == [
        ("Weapon", {"name": "X", "damage": 1, **figures})
    ]


@pytest.mark.parametrize(
    ("game", "heading", "feature", "meant"),
    [
        ("dancer", "Damage", "Ligth", "Light"),
        ("dancer", "Damage", "Autofire - M AP 1", "Autofire - M"),
        ("dancer", "DR", "weak vs ranged", "Ranged-weak"),
        ("excommunicatis", "Damage", "Armor-piercing", "Armour piercing 1"),
    ],
)
def test_a_note_that_looks_like_a_feature_is_pointed_out(game, heading, feature, meant):
    [item], _, remarks = imported(f"Name,{heading},Features\nX,1,{feature}", game)
    assert item.notes == feature
    assert f'did you mean "{meant}"?' in remarks[0].cause


def test_stun_in_the_crit_column_and_bold_markdown():
    table = "| **Name** | **Dmg** | **Crit** |\n|---|---|---|\n| **Taser** | 2 | Stun |"
    assert figures_of(table) == [("Weapon", {"name": "Taser", "damage": 2, "stun": True})]


@pytest.mark.parametrize(
    ("word", "kind"), [("Spear", "melee"), ("Throwing knife", "thrown"), ("Heavy pistol", "firearm")]
)
def test_a_class_of_weapon_is_no_damage_type(word, kind):
    [item] = imported(f"Name,Type,Damage\nX,{word},1", "excommunicatis").items
    assert (item.kind, item.type) == (kind, "normal")


def test_a_workbook_s_dates_read_as_they_are_shown():
    rows = [["Name", "Damage", "Bought"], ["A", 1, date(2024, 3, 4)], ["B", date(2024, 1, 2)]]
    [item], [unread], _ = imported(workbook(Blank=[], Guns=rows))
    assert item.notes == "Bought: 2024-03-04"
    assert 'not "2024-01-02"' in unread.cause
