"""Scenarios whose exact odds were computed by an independent implementation."""

import json
from pathlib import Path

import pytest

import pyrules

FILES = [Path(__file__).parents[1] / "data" / name for name in ("odds.jsonl", "own-rules.jsonl")]
CASES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["case"] for case in CASES])
def test_odds_match_exactly(case):
    if case["odds"]["possible"]:
        found = pyrules.odds(case["scenario"]).to_json()
        # JSON output may gain chances, which the cases do not have.
        assert found | {"chances": {name: found["chances"][name] for name in case["odds"]["chances"]}} == case["odds"]
    else:
        with pytest.raises(pyrules.ImpossibleError):
            pyrules.odds(case["scenario"])
