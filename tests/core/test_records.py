"""The quick copy of a frozen record."""

import pickle

import attrs
import pytest

from pyrules import MalformedError
from pyrules.core.records import evolve
from pyrules.rulesets import TITLES, ruleset


@pytest.mark.parametrize("game", TITLES)
def test_a_copy_is_what_attrs_would_make(game):
    fighter = ruleset(game).fight().fighter(name="Ana", id=3)
    copy = evolve(fighter, id=4, modifier=2)
    assert copy == attrs.evolve(fighter, id=4, modifier=2) == pickle.loads(pickle.dumps(copy))
    assert (type(copy), fighter.id, fighter.modifier) == (type(fighter), 3, 0)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        copy.id = 5


def test_a_copy_is_checked_across_its_fields():
    with pytest.raises(MalformedError, match="is also in weak"):
        evolve(ruleset("excommunicatis").fight().fighter(weak=("fire",)), immune=("fire",))
