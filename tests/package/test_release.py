"""Today's package beside the very code that was released as format 1."""

import io
import json
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

import pyrules
from web.site.files import ROOT

FORMAT_1 = "08417d2"
BASE = "https://example.org/pyrules/"
SCENARIOS = [json.loads(line)["scenario"] for line in (Path(__file__).parents[1] / "data/odds.jsonl").open()]

ANSWERS = """
import json, sys, pyrules
from tests.web.driver import Driver

def answers(link):
    scenario = pyrules.read_link(link)
    try:
        odds = pyrules.odds(scenario).to_json()
    except pyrules.ImpossibleError:
        odds = None
    return {"scenario": pyrules.write(scenario), "odds": odds, "link": pyrules.link(scenario, "")}

links = json.load(sys.stdin)
json.dump({"answers": list(map(answers, links)), "page": Driver(links[0]).odds, "from": pyrules.__file__}, sys.stdout)
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """What the release makes of today's link to each checked case."""
    archive = subprocess.run(["git", "archive", FORMAT_1], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("needs the repository's history")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    links = json.dumps([pyrules.link(each, BASE) for each in SCENARIOS])
    done = subprocess.run([sys.executable, "-c", ANSWERS], cwd=folder, input=links, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    assert Path(found["from"]).is_relative_to(folder)
    return found


def test_each_reads_the_other_s_links_and_the_odds_have_only_gained_chances(released):
    assert released["page"]["hit"] == str(pyrules.odds(SCENARIOS[0]).chances["hit"])
    for scenario, then in zip(map(pyrules.read, SCENARIOS), released["answers"], strict=True):
        assert pyrules.read(then["scenario"]) == scenario == pyrules.read_link(then["link"])
        if then["odds"]:
            now = pyrules.odds(scenario).to_json()
            assert now["chances"].items() >= then["odds"]["chances"].items()
            assert now | {"chances": None} == then["odds"] | {"chances": None}
