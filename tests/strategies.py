"""Hypothesis strategies, drawn from the records' own field declarations."""

from functools import cache

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

import pyrules
from pyrules.core import fields
from pyrules.core.records import Part, fields_of
from pyrules.rulesets import TITLES, ruleset

SEEDED = settings(
    derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)

_TYPES = st.sampled_from(["normal", "piercing", "impact", "fire", "psychic"])


def values(kind, largest):
    """JSON that is valid for one field, with no number beyond ±`largest`."""
    match kind:
        case fields.Whole():
            return st.integers(max(kind.low, -largest), min(kind.high, largest))
        case fields.Flag():
            return st.sampled_from([False, False, True])
        case fields.Word():
            return _TYPES
        case fields.Text():
            return st.text(max_size=8)
        case fields.Choice():
            return st.sampled_from([option.value for option in kind.options])
        case fields.Maybe():
            return st.none() | values(kind.inner, largest)
        case fields.Many():
            return st.lists(values(kind.item, largest), max_size=3)
        case fields.Ratings():
            return st.dictionaries(st.sampled_from(["impact", "fire"]), values(kind.rating, largest))
        case Part():
            return records(kind.record, largest) | st.one_of(map(st.just, kind.presets))
    raise NotImplementedError(kind)


@cache
def records(record, largest):
    declared = fields_of(record).values()
    return st.fixed_dictionaries(
        {field.key: values(field.kind, largest) for field in declared if field.required or field.key == "weapon"},
        optional={
            field.key: values(field.kind, largest) for field in declared if not field.required and field.key != "weapon"
        },
    )


def _read(data):
    try:
        return pyrules.read(data)
    except pyrules.MalformedError:
        return None


def _is_legal(scenario):
    try:
        ruleset(scenario.ruleset).check(scenario)
    except pyrules.ImpossibleError:
        return False
    return True


@cache
def scenarios(game, largest=4, legal=False):
    drawn = records(ruleset(game).scenario, largest).map(lambda data: _read({"ruleset": game, **data}))
    return drawn.filter(lambda scenario: scenario is not None and (not legal or _is_legal(scenario)))


# Well-formed scenarios by game, which the rules may forbid.
SCENARIOS = {game: scenarios(game) for game in TITLES}

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner, max_size=3),
    max_leaves=6,
)
