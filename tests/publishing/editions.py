"""Editions for the tests."""

import json

from web.publishing.edition_file import read_edition
from web.publishing.site import Parts, integrity
from web.site import page
from web.site.files import ROOT

FILE = ROOT / "docs" / "examples" / "edition.json"
EXAMPLE = json.loads(FILE.read_text("utf-8"))
ICONS = {"icon.svg": "assets/icon.svg", "icon-180.png": "assets/icon.png"}
PARTS = json.dumps(
    Parts(
        page=page.index(styles="assets/styles.css", shell="assets/shell.js", preload="assets/py.js", icons=ICONS),
        other_pages={"embed.html": page.embed(styles="assets/styles.css", script="assets/embed.js", icons=ICONS)},
        on_demand=[],
        service_worker="",
        manifest={"name": "pyrules"},
        hashes={"assets/shell.js": integrity(b"")},
    )._asdict()
)


def edition(**changes):
    """The example with these keys changed, as the page gets it."""
    return json.loads(json.dumps(read_edition(EXAMPLE | changes)._asdict()))
