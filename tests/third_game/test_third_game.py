"""A game added by the manual's steps works on every page, and breaks neither of the others."""

import shutil
import subprocess
import sys
from pathlib import Path

from web.site.files import ROOT

HERE = Path(__file__).parent


def insert(file, before, lines):
    text = file.read_text("utf-8")
    assert text.count(before) == 1
    file.write_text(text.replace(before, lines + before), "utf-8")


def test_a_third_game_is_its_folders_and_its_registration(tmp_path):
    for folder in ("pyrules", "web", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for folder, package, registry, found in (
        ("rules", "pyrules", "pyrules/rulesets.py", "cast(Ruleset, toss.RULESET)"),
        ("views", "web", "web/games/__init__.py", "toss.VIEWS"),
    ):
        shutil.copytree(HERE / folder, tmp_path / package / "games/toss")
        case = f'        case "toss":\n            from {package}.games import toss\n\n            return {found}\n'
        insert(tmp_path / registry, "    raise KeyError", case)
    insert(tmp_path / "pyrules/rulesets.py", "}\n#: The published", '    "toss": "Toss",\n')
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", "tests/third_game/every_page.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
