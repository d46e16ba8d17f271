"""Opening a link or a file from the menu: any file that the page can read."""

import json

import pytest

from pyrules.exchange.grid import MAX_BYTES
from tests.exchange.importing import WEAPON_ROWS, WEAPONS, workbook
from tests.exchange.test_characters import PILOT
from tests.web.driver import Driver
from tests.web.test_backup import FORMAT_1
from web.screens.exchange import sources

FILES = {
    "This attack came from a file": '{"ruleset": "dancer", "attacker": {"agility": 1}}',
    "Your GM sent gear": '{"format": 1, "ruleset": "dancer", "weapons": [{"name": "Zap", "damage": 2}]}',
    "Add 4 items": WEAPONS,
    "Add 1 character": json.dumps(PILOT),
    "Merge or restore?": FORMAT_1,
}


def opened(content):
    tab = Driver()
    tab.tap("More")
    tab.tap("Open a link or file")
    tab.upload(tab.page.find(".//input[@type='file']").get("data-command"), "sent", content)
    return tab


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shown", FILES)
def test_each_kind_of_file_is_decoded_once_and_shown_before_anything_is_saved(shown, encoding, monkeypatch):
    decoded, decode = [], sources.decode
    for module in ("web.screens.exchange.sources", "web.screens.backup", "pyrules.exchange.finding"):
        monkeypatch.setattr(f"{module}.decode", lambda data: decoded.append(data) or decode(data))
    tab = opened(FILES[shown].encode(encoding))
    assert shown in tab.text
    assert (len(decoded), tab.disk) == (1, {})


def test_a_workbook_opens():
    assert "Add 4 items" in opened(workbook(Guns=WEAPON_ROWS)).text


def test_a_backup_that_is_opened_there_can_be_restored_however_large():
    tab = opened(FORMAT_1.encode() + b" " * MAX_BYTES)
    tab.tap("Restore")
    assert "Zoë" in json.dumps([json.loads(text) for text in tab.disk.values()], ensure_ascii=False)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (FORMAT_1.replace('"records"', '"recrods"').encode(), "sent: recrods: unknown key"),
        (b"x" * (MAX_BYTES + 1), "sent: larger than 5 MB"),
        (b"{}" + b" " * MAX_BYTES, "sent: larger than 5 MB"),
    ],
    ids=["a damaged backup", "a large table", "a large set"],
)
def test_a_refusal_is_given_in_the_same_sheet(content, cause):
    tab = opened(content)
    assert cause in tab.text and "Open a link or file" in tab.text
    assert (tab.reply["root"]["screen"], tab.disk) == ("attack", {})


def test_an_import_s_limits_are_not_shown_until_one_is_passed():
    tab = Driver(place="armoury")
    tab.tap("Import")
    assert "MB" not in tab.text and "5,000" not in tab.text
    tab.tap("Preview", table="Name,Damage\n" + "Axe,1\n" * 5001)
    assert "more than 5,000 rows" in tab.text
