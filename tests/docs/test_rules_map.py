"""The tables of each game's page in docs/ lead to code and tests that exist."""

import re
from pathlib import Path

import pytest

from pyrules.rulesets import TITLES

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(("game", "title"), TITLES.items())
def test_every_section_names_real_code_and_real_tests(game, title):
    page = (ROOT / f"docs/{game}.md").read_text(encoding="utf-8")
    state = page.partition(f"## {title}: where each section is")[2].partition("\n## ")[0]
    _, *rows = re.findall(r"^\| (.+) \| (.+) \| (.+) \|$", state, re.MULTILINE)
    assert rows
    for section, code, tests in rows:
        modules, named = re.findall(r"`(.+?)`", code), re.findall(r"`(.+?)::(.+?)`", tests)
        assert modules and named, section
        for module in modules:
            assert (ROOT / "pyrules/games" / game / module).is_file(), module
        for file, test in named:
            assert f"def {test}(" in (ROOT / "tests/games" / game / file).read_text(encoding="utf-8"), test
