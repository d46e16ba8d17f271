"""The package installs by itself, and its command works far from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile

import openpyxl
import pytest

from pyrules.cli import COMMANDS
from web.site.files import ROOT

PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet")
#: Four dice, and any six hits.
SCENARIO = json.dumps({"ruleset": "dancer", "attacker": {"agility": 4}, "weapon": {"damage": 2}})
DUEL = json.dumps({"ruleset": "dancer", "characters": [{"name": side, "side": side} for side in ("party", "enemy")]})
#: Each command's arguments and input, and a part of what it prints.
USES = {
    "odds": ("- --json", SCENARIO, '"hit": "671/1296"'),
    "roll": ("- --dice 6111 --json", SCENARIO, '"damage": 2'),
    "advise": ("-", SCENARIO, "Your best move is"),
    "simulate": ("- --fights 5 --seed 1 --jobs 1", DUEL, "of 5 fights"),
    "gear": ("gear.xlsx --ruleset dancer", None, "Harpoon: ranged"),
    "characters": ("- --ruleset dancer", "Name,Agility,Side\nAda,4,party", "Agility 4"),
    "link": ("- --base https://table.example/", SCENARIO, "https://table.example/#s1."),
}


def run(*command, cwd, text=None):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))}
    done = subprocess.run(command, cwd=cwd, input=text, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def from_wheel(folder):
    run(*PIP, "wheel", "--no-deps", ROOT, cwd=folder)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as opened:
        assert all(name.startswith("pyrules") for name in opened.namelist())
    return wheel


def from_git(folder):
    """A repository of the working files, so that this also tests what is not yet committed."""
    copy = folder / "repository"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "node_modules", "dist", "__pycache__"))
    author = ("-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    for arguments in (("init",), ("add", "."), (*author, "commit", "-m", "Copy")):
        run("git", *arguments, cwd=copy)
    return f"git+{copy.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_pip_install_gives_every_command(source, tmp_path):
    venv.create(tmp_path / "env", symlinks=os.name != "nt")
    run(*PIP, "--python", tmp_path / "env", "install", "--no-compile", source(tmp_path), cwd=tmp_path)
    command = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "pyrules"
    book = openpyxl.Workbook()
    for row in (["Weapon", "Damage"], ["Harpoon", 3]):
        book.active.append(row)
    book.save(tmp_path / "gear.xlsx")
    assert USES.keys() == COMMANDS.keys()
    for name, (arguments, text, expected) in USES.items():
        assert expected in run(command, name, *arguments.split(), cwd=tmp_path, text=text)
