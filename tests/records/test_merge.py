"""The three-way merge."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules.records.merge import UNKNOWN, theirs_wins, three_way

GUN, KNIFE = {"name": "Gun", "damage": 2}, {"name": "Knife", "damage": 1}


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ({"hp": 5}, {"hp": 5, "notes": "x"}, {"hp": 3}, {"hp": 3, "notes": "x"}),
        ({"hp": 3}, {"hp": 3, "notes": "x"}, {}, {"notes": "x"}),
        ({"name": "A"}, {"name": "A", "hp": 1}, {"name": "B"}, {"name": "B", "hp": 1}),
        ({"w": [GUN]}, {"w": [GUN, KNIFE]}, {"w": [GUN | {"damage": 3}]}, {"w": [GUN | {"damage": 3}, KNIFE]}),
        ({"w": [GUN]}, {"w": [GUN, KNIFE]}, {}, {"w": [KNIFE]}),
        ({}, {"skills": {"a": 1}}, {"skills": {"b": 2}}, {"skills": {"a": 1, "b": 2}}),
        ({"i": [{"a": 1, "b": 1}]}, {"i": [{"a": 2, "b": 1}]}, {"i": [{"a": 1}]}, {"i": [{"a": 2}]}),
    ],
)
def test_changes_to_different_fields_are_both_kept(base, mine, theirs, merged):
    assert three_way(base, mine, theirs) == (merged, {})


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "conflicts"),
    [
        ({"hp": 5}, {"hp": 4}, {"hp": 3}, [("hp",)]),
        ({"hp": 5}, {"hp": 4}, None, [()]),
        (UNKNOWN, {"notes": "x"}, {"hp": 3}, [("notes",), ("hp",)]),
        ({"w": [GUN]}, {"w": [GUN | {"damage": 3}]}, {}, [("w", "Gun")]),
        ({"armour": GUN}, {"armour": GUN | {"crit": 1}}, {"armour": KNIFE}, [("armour",)]),
    ],
)
def test_a_conflict_is_named_and_goes_to_either_side(base, mine, theirs, conflicts):
    for_me, for_them = three_way(base, mine, theirs), three_way(base, mine, theirs, theirs_wins)
    assert (for_me.value, for_them.value) == (mine, theirs)
    assert list(for_me.conflicts) == list(for_them.conflicts) == conflicts


numbers = st.dictionaries(st.sampled_from("abc"), st.integers(0, 2))
items = st.lists(st.builds(lambda name, rest: {"name": name} | rest, st.sampled_from("XY"), numbers), min_size=1)
records = st.fixed_dictionaries({}, optional={"hp": st.integers(0, 2), "part": numbers, "weapons": items})


@settings(derandomize=True, max_examples=200)
@given(records, records, records)
def test_both_sides_find_the_same_conflicts_and_a_merge_adds_nothing_the_second_time(base, mine, theirs):
    merged, conflicts = three_way(base, mine, theirs)
    assert set(conflicts) == set(three_way(base, theirs, mine).conflicts)
    assert three_way(theirs, merged, theirs) == (merged, {})
    assert three_way(base, base, theirs) == (theirs, {})
