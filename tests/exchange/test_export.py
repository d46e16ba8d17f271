import csv
import io
import json
from collections import Counter

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules.core.errors import MalformedError
from pyrules.core.records import read_record
from pyrules.exchange import export
from pyrules.exchange.gear import kinds_of
from pyrules.exchange.sets import RecordSet, read_set
from pyrules.games.dancer.model.gear import Weapon
from pyrules.games.excommunicatis.model import gear
from pyrules.rulesets import TITLES
from tests.exchange.importing import imported


def export_csv(game, items):
    [text] = export.export_csv(game, items)
    return text


def complete_presets(game):
    return [
        read_record(kind.record, {"name": name, **figures})
        for kind in kinds_of(game)
        for name, figures in kind.presets.items()
        if name != "Al Sharaf blade"
    ]


@pytest.mark.parametrize("game", TITLES)
def test_gear_of_every_kind_comes_back_unchanged(game):
    items = complete_presets(game)
    assert imported(export_csv(game, items).encode(), game)[:2] == (items, [])


@pytest.mark.parametrize("word", ["melee", "none", "cold iron", "type 2", "-x", "a, b", "armor", "slashing", "bow"])
def test_coined_damage_types_come_back_unchanged(word):
    items = [
        gear.Weapon(name="A", type=word),
        gear.Weapon(name="B", extra=gear.Extra(type=word, rating=1)),
        gear.Armour(name="C", against=((word, 2),)),
    ]
    assert imported(export_csv("excommunicatis", items), "excommunicatis").items == items


LARGE = {
    "rows": lambda: [gear.Cover(name=f"Wall {number}") for number in range(5001)],
    "bytes": lambda: [gear.Cover(name=f"Wall {number}", notes="é" * 2000) for number in range(1400)],
    "columns": lambda: [gear.Armour(name=f"Coat {number}", against=((f"t{number}", 1),)) for number in range(250)],
    "notes stored before the limit": lambda: [gear.Weapon(name="N" * 300, notes='a "line"\n' * 120_000 + "end")],
}


@pytest.mark.parametrize("size", LARGE)
def test_an_armoury_of_any_size_comes_back_unchanged(size):
    game, items = "excommunicatis", LARGE[size]()
    assert [item for text in export.export_csv(game, items) for item in imported(text.encode(), game).items] == items
    sets = export.export_set(RecordSet.of(game, items))
    assert all(len(text.encode()) <= 5 * 1024 * 1024 for text in sets)
    assert [item for text in sets for item in read_set(json.loads(text)).records] == items


AWKWARD = st.sampled_from(["-", "None", "Damage", "Total", "2", "'=a"]) | st.text("=+-@'\",;|\t\n é2a", min_size=1)
TEXT = AWKWARD.map(str.strip).filter(bool)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from(list(TITLES)), st.lists(st.tuples(st.integers(0, 25), TEXT, TEXT), min_size=1, max_size=2))
def test_any_name_and_notes_come_back_unchanged(game, picks):
    known = complete_presets(game)
    items = [attrs.evolve(known[place], name=name, notes=notes) for place, name, notes in sorted(picks)]
    assert imported(export_csv(game, items), game).items == items


@pytest.mark.parametrize("name", ["=1+1", "+1 sword", "-x", "@home"])
def test_a_name_like_a_formula_stays_text(name):
    _, row = csv.reader(io.StringIO(export_csv("dancer", [Weapon(name=name, damage=1, bonus=-1)])))
    assert row[0] == f"'{name}"
    assert "-1" in row


WORDS = "Name,Weapon,Armour,Shield,Cover,Damage,DR,Type,Features,Against,Melee,Knife,Light/Stun,fire 2,1,2,-,Total,,,,,"
GRIDS = st.lists(st.lists(st.sampled_from(WORDS.split(",")), min_size=2, max_size=6), min_size=2, max_size=6)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from(list(TITLES)), GRIDS)
def test_whatever_is_read_from_any_grid_comes_back_unchanged(game, grid):
    try:
        items = imported("\n".join(map(",".join, grid)), game).items
    except MalformedError:
        return
    assert not items or Counter(imported(export_csv(game, items), game).items) == Counter(items)
