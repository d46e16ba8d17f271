"""Scenarios whose exact odds were computed by an independent implementation."""

import json
from pathlib import Path

import pytest

import pyrules

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "data/odds.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["case"] for case in CASES])
def test_odds_match_exactly(case):
    if case["odds"]["possible"]:
        assert pyrules.odds(case["scenario"]).to_json() == case["odds"]
    else:
        with pytest.raises(pyrules.ImpossibleError):
            pyrules.odds(case["scenario"])
