"""Reading an edition, and making its site."""

import io
import json
import re
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules import MalformedError
from tests.publishing.editions import EXAMPLE, FILE, PARTS, edition
from web.publishing import colours
from web.publishing.edition_file import read_edition, read_edition_file
from web.publishing.site import integrity, make_site, zipped
from web.site.files import ROOT


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"title": " "}, "title: is required"),
        ({"title": "x" * 61}, "title: may be at most 60"),
        ({"titel": "x"}, "titel: unknown key; did you mean title?"),
        ({"ruleset": None}, "ruleset: is required"),
        ({"format": 99}, "it was made by a newer version"),
        ({"home": "javascript:alert(1)"}, "home: must be an address that starts with https://"),
        ({"accent": "red;}body{display:none"}, "accent: must be a colour"),
        ({"relay": "wss://me:secret@relay.example"}, "relay: must be an address that starts with wss://"),
        ({"attack": {"attacker": {"agilty": 4}}}, "attack.attacker.agilty: unknown key"),
        ({"attack": {"rulings": {}}}, "attack.rulings: belongs beside the attack"),
        ({"attack": {"ruleset": "excommunicatis"}}, "attack.ruleset: must be dancer"),
        ({"attack": [1]}, "attack: must be an object"),
        ({"notes": {"covr": "x"}}, "notes.covr: unknown rule; did you mean cover?"),
        ({"notes": {"cover": ["x"]}}, "notes.cover: must be text"),
        ({"weapons": [{"name": "Pike", "damage": 99}]}, "weapons"),
        ({"weapons": [{"name": "Pike", "damage": 1}, {"name": "pike", "damage": 2}]}, '"pike" is given twice'),
    ],
)
def test_a_bad_file_is_refused_with_its_key_and_cause(changes, message):
    with pytest.raises(MalformedError) as raised:
        read_edition(EXAMPLE | changes)
    assert str(raised.value).startswith(message)


def test_a_file_from_notepad_reads_as_a_clean_one():
    assert read_edition_file(FILE.read_text("utf-8").encode("utf-16")) == read_edition(EXAMPLE)


def test_a_note_may_name_its_rule_as_the_link_does():
    assert edition(notes={"big-dice": "Rare here."})["notes"] == {"big_dice": "Rare here."}


def test_a_foe_of_an_encounter_is_the_editions_character_of_that_name():
    records = edition(encounters=[{"name": "Docks", "foes": [{"fighter": {"name": "Dock thug", "origin": "1"}}]}])[
        "records"
    ]
    [foe] = next(value["foes"] for key, value in records.items() if key.startswith("encounter/"))
    assert records[f"character/dancer/{foe['fighter']['origin']}"]["name"] == "Dock thug"


def test_the_build_stops_at_a_bad_file(tmp_path):
    (tmp_path / "edition.json").write_text(json.dumps(EXAMPLE | {"accent": "teal"}))
    call = f"import build, pathlib; build.build_site(pathlib.Path({str(tmp_path / 'edition.json')!r}))"
    finished = subprocess.run([sys.executable, "-c", call], cwd=ROOT, capture_output=True, text=True)
    assert finished.returncode == 1
    assert finished.stderr.endswith('edition.json: accent: must be a colour such as #1f6b43, not "teal"\n')


def test_an_edition_changes_only_its_own_few_files():
    plain, own = make_site(PARTS, None), make_site(PARTS, read_edition(EXAMPLE))
    changed = {re.sub("-[0-9a-f]{12}", "", path) for path, _ in own.texts.items() - plain.texts.items()}
    pages = {"index.html", "embed.html"}
    assert changed == {*pages, "manifest.json", "assets/edition.json", "assets/edition.css", "service-worker.js"}
    assert own.copies == plain.copies
    assert json.loads(own.texts["manifest.json"])["name"] == "The Kua Run"
    for path in own.texts.keys() - {"index.html", "embed.html", "service-worker.js", "relay.json"}:
        assert f'"{path}": "{integrity(own.texts[path].encode())}"' in own.texts["service-worker.js"]


def test_the_page_has_the_editions_title_and_answer_and_keeps_the_credits():
    html = make_site(PARTS, read_edition(EXAMPLE)).texts["index.html"]
    for text in ("<title>The Kua Run</title>", "Harpoon gun", 'data-chance="hit"', "Evil Hat", "licences.txt"):
        assert text in html


def test_any_change_is_a_new_build():
    editions = [EXAMPLE, EXAMPLE | {"notes": {}}, EXAMPLE | {"accent": "#123456"}, EXAMPLE | {"weapons": []}]
    builds = {make_site(PARTS, read_edition(each)).texts["service-worker.js"].partition(";")[0] for each in editions}
    assert len(builds) == len(editions)


def test_an_editions_text_is_never_markup():
    text = r'"></title><typed>\1<!-- edition -->'
    weapon = {"name": text, "damage": 1, "notes": text}
    hostile = {"title": text, "home": 'https://a.example/"><typed>', "weapons": [weapon], "attack": {"weapon": weapon}}
    for path, content in make_site(PARTS, read_edition(EXAMPLE | hostile)).texts.items():
        assert path.endswith(".json") or "<typed>" not in content


@settings(derandomize=True, max_examples=60)
@given(st.binary(min_size=3, max_size=3))
def test_any_accent_is_legible_in_both_themes(channels):
    on_light, on_dark = (part[-7:] for part in colours.properties(f"#{channels.hex()}").split(";")[:2])
    assert min(colours.contrast(on_light, "#f6f2ea"), colours.contrast(on_dark, "#262b42")) >= 4.5
    assert colours.contrast("#000000", "#ffffff") == 21


def test_a_host_can_read_the_zips_files_and_sees_that_they_are_new():
    [entry] = zipfile.ZipFile(io.BytesIO(zipped([("index.html", b"page")]))).infolist()
    assert entry.external_attr >> 16 & 0o444 == 0o444
    assert entry.date_time[0] >= 2026


def test_the_site_names_the_editions_relay():
    site = make_site(PARTS, read_edition(EXAMPLE | {"relay": "wss://club.example/mqtt"}))
    assert json.loads(site.texts["relay.json"]) == {"relay": "wss://club.example/mqtt"}
