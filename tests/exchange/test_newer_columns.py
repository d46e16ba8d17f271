import pytest

from pyrules.core.records import write_record
from pyrules.exchange.export import export_csv
from pyrules.exchange.gear import kinds_of, summary
from pyrules.exchange.rows import read_rows
from tests.exchange.importing import find_tables, imported


@pytest.mark.parametrize(
    ("game", "table", "figures"),
    [
        ("dancer", "Name,Damage,Range,Die,Blast,Uses\nBomb,1,short,d10,6,3", {"die": 10, "blast": 6, "uses": 3}),
        ("excommunicatis", "Name,Damage,Range,Area,Uses\nBomb,1,1,x,3", {"area": True, "uses": 3}),
    ],
)
def test_dice_blasts_and_uses_are_read_and_exported(game, table, figures):
    [bomb] = imported(table, game).items
    assert write_record(bomb) == {"name": "Bomb", "damage": 1, **figures}
    assert imported(export_csv(game, [bomb])[0], game).items == [bomb]


def test_prose_under_those_headings_stays_a_note():
    [bow], _, remarks = imported("Name,Damage,Range,Uses\nBow,2,long,Hunting")
    assert (bow.uses, bow.notes) == (None, "Uses: Hunting")
    assert "only a note" in remarks[0].cause
    assert summary(kinds_of("dancer")[0], bow) == "ranged · damage 2 · long range"


def test_a_tech_tier_only_suggests_a_die():
    text = "Name,Bonus,Damage,Range,Tech tier,Die\nA,1,2,long,A*,\nB,1,2,long,O,\nC,1,2,long,A,12"
    [table] = find_tables(text, "dancer").tables
    asked = read_rows(table)
    assert [int(item.die) for item in asked.items] == [6, 6, 12]
    assert [int(item.die) for item in read_rows(table, asked.questions).items] == [8, 6, 12]


def test_an_export_without_the_die_column_is_still_read_as_written():
    headings = "Weapon,Kind,Damage,Bonus dice,Armour piercing,Weapon's range,Light,Unarmed,Stun,Notes"
    [weapon] = imported(f"{headings}\nRod,melee,1,0,0,short,no,no,no,{'n' * 3000}").items
    assert len(weapon.notes) == 3000
