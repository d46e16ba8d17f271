"""The manual's examples run as they are printed, and its links lead somewhere."""

import doctest
import json
import re
import shlex
from pathlib import Path

import pytest

import pyrules
from pyrules.cli import main

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]}
TEXT = "\n".join(path.read_text("utf-8") for path in PAGES.values())
COMMANDS = re.findall(r"^\$ pyrules (.*)\n((?:(?!\$ |```).*\n)*)", TEXT, re.MULTILINE)


@pytest.mark.parametrize("page", ["README.md", "formats.md"])
def test_python_examples(page):
    failed, tried = doctest.testfile(str(PAGES[page]), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


@pytest.mark.parametrize(("command", "printed"), COMMANDS, ids=[command for command, _ in COMMANDS])
def test_commands(command, printed, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert main(shlex.split(command)) == 0
    pattern = ".*".join(map(re.escape, printed.strip().split("…")))
    assert re.fullmatch(pattern, capsys.readouterr().out.strip(), re.DOTALL)


def test_the_printed_scenario_is_the_example_file():
    printed = re.search(r"```json\n(.*?)```", PAGES["formats.md"].read_text("utf-8"), re.DOTALL)[1]
    assert json.loads(printed) == json.loads((ROOT / "docs/examples/ambush.json").read_text())


def test_the_public_names_are_those_in_the_manual():
    section = PAGES["formats.md"].read_text("utf-8").partition("## Python")[2].partition("\n## ")[0]
    assert sorted(re.findall(r"^\| `(\w+)", section, re.MULTILINE)) == sorted(pyrules.__all__)


def test_links_lead_to_files():
    targets = [
        path.parent / target
        for path in PAGES.values()
        for target in re.findall(r"\]\(([^)#:]+)[)#]", path.read_text("utf-8"))
    ]
    assert targets
    assert [target for target in targets if not target.exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_to_headings():
    links = [
        (path.parent / (file or path.name), anchor)
        for path in PAGES.values()
        for file, anchor in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", path.read_text("utf-8"))
    ]
    assert links
    assert [f"{page.name}#{anchor}" for page, anchor in links if anchor not in anchors(page)] == []


@pytest.mark.parametrize("page", ["players.md", "gm.md", "authors.md", "your-data.md", "reference.md"])
def test_the_guides_use_the_pages_own_words(page):
    """In a guide, bold type marks a label on the page."""
    files = [*ROOT.glob("web/**/*.py"), *ROOT.glob("web/*.html"), *ROOT.glob("pyrules/**/*.py")]
    source = " ".join(path.read_text("utf-8") for path in files)
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(PAGES[page].read_text("utf-8").split()))
    assert bold
    assert [label for each in bold for label in each.split(" › ") if label not in source] == []
