"""What format 1 promises for good. Add to data/promises-1.json, but never change what is in it."""

import json
from pathlib import Path

import pytest

import pyrules
from pyrules.core.fields import Maybe
from pyrules.core.records import Part, fields_of
from pyrules.rulesets import TITLES, ruleset

PROMISES = json.loads((Path(__file__).parents[1] / "data/promises-1.json").read_text(encoding="utf-8"))


def parts_of(record):
    for field in fields_of(record).values():
        kind = field.kind.inner if isinstance(field.kind, Maybe) else field.kind
        if isinstance(kind, Part):
            yield kind
            yield from parts_of(kind.record)


@pytest.mark.parametrize("game", TITLES)
def test_no_default_changes(game):
    scenario = ruleset(game).scenario
    records = {record.__name__: record for record in (scenario, *(part.record for part in parts_of(scenario)))}
    for name, defaults in PROMISES[game]["defaults"].items():
        fields = fields_of(records[name])
        assert {key: fields[key].kind.write(fields[key].default) for key in defaults} == defaults


@pytest.mark.parametrize("game", TITLES)
def test_a_presets_name_stays_valid(game):
    parts = {part.record.__name__: part for part in parts_of(ruleset(game).scenario)}
    for record, names in PROMISES[game]["presets"].items():
        assert [parts[record].preset(name)["name"] for name in names] == names


@pytest.mark.parametrize(("fragment", "scenario"), PROMISES["links"].items(), ids=TITLES)
def test_a_version_1_link_always_opens(fragment, scenario):
    assert pyrules.read_link(f"https://example.org/{fragment}") == pyrules.read(scenario)
