"""The few files that make one site differ from another: the pages, the manifest, the service worker and the edition.

All else is the same for every edition. The build lists it in `parts.json`, with the templates that are filled in here.
"""

import base64
import hashlib
import io
import json
import re
import time
import zipfile
from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import escape

from pyrules.core.records import JsonObject
from pyrules.rulesets import TITLES
from web.app import App
from web.app.edition import Edition
from web.publishing import colours
from web.ui import html as h

PARTS = "parts.json"
#: Where a page's template takes the name of the build and the edition's links.
MARK = "<!-- edition -->"
_READABLE_FILE = 0o100644 << 16


class Parts(NamedTuple):
    """What `parts.json` holds."""

    #: The template of `index.html`, and those of the other pages by path.
    page: str
    other_pages: dict[str, str]
    #: The service worker's script without its constants, and the plain site's manifest.
    service_worker: str
    manifest: JsonObject
    #: The hash of each file that every edition shares, by path.
    hashes: dict[str, str]
    #: Those among them that stay out of the offline copy.
    on_demand: list[str]


class Site(NamedTuple):
    """A whole site: the files that are made for it, and the hashes of those that are copied from the build."""

    texts: dict[str, str]
    copies: dict[str, str]


def make_site(parts_json: str, edition: Edition | None) -> Site:
    """Return the site for an edition, or with None the plain site."""
    parts = Parts(**json.loads(parts_json))
    texts = {PARTS: parts_json, "manifest.json": _manifest(parts.manifest, edition)}
    styles = data = ""
    if edition:
        data = _add_asset(texts, "json", json.dumps(edition._asdict(), separators=(",", ":")))
    if edition and edition.accent:
        styles = _add_asset(texts, "css", colours.stylesheet(edition.accent))
    hashes = parts.hashes | {path: integrity(text.encode()) for path, text in texts.items()}
    build = _short_hash(json.dumps(hashes))
    head = str(h.fragment[h.meta(name="build", content=build), styles and h.link(rel="stylesheet", href=styles)])
    page = parts.page.replace(MARK, head + (str(h.meta(name="edition", content=data)) if data else ""))
    texts["index.html"] = _painted(_named(page, edition) if edition else page, edition)
    texts |= {path: template.replace(MARK, head) for path, template in parts.other_pages.items()}
    texts["relay.json"] = json.dumps({"relay": edition.relay if edition else ""})
    # A host may add to a page, so the offline copy checks those by the build's name in them, and not by a hash.
    offline = {path: each for path, each in hashes.items() if path not in parts.on_demand}
    constants = {"BUILD": build, "OTHER_PAGES": list(parts.other_pages), "FILES": offline}
    declared = "".join(f"const {name}={json.dumps(value)};" for name, value in constants.items())
    texts["service-worker.js"] = declared + parts.service_worker
    return Site(texts, parts.hashes)


def integrity(content: bytes) -> str:
    """Return the hash against which a browser can check a file that it fetches."""
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """Return a zip of these paths and contents."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in files:
            # A host must be able to read each file, and tells by its date that it has been replaced.
            entry = zipfile.ZipInfo(path, time.localtime()[:6])
            entry.external_attr = _READABLE_FILE
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _add_asset(texts: dict[str, str], suffix: str, text: str) -> str:
    path = f"assets/edition-{_short_hash(text)}.{suffix}"
    texts[path] = text
    return path


def _description(edition: Edition) -> str:
    return f"Exact combat odds for {edition.title}, which is played by the {TITLES[edition.game]} house rules."


def _manifest(plain: JsonObject, edition: Edition | None) -> str:
    own = {"name": edition.title, "description": _description(edition)} if edition else {}
    return json.dumps(plain | own, indent=2)


def _named(page: str, edition: Edition) -> str:
    """Return the page with the edition's title and description."""
    page = re.sub(r"(?<=<title>)[^<]*", lambda _: str(escape(edition.title)), page, count=1)
    return re.sub(
        r'(?<=name="description" content=")[^"]*', lambda _: str(escape(_description(edition))), page, count=1
    )


def _painted(page: str, edition: Edition | None) -> str:
    """Return the page filled with the app's reply to a newcomer, so that it shows an answer before Python loads."""
    start: JsonObject = {"kind": "start", "address": "", "place": None, "records": {}, "storage": True}
    reply = json.loads(App().handle(json.dumps(start | {"edition": edition and edition._asdict()})))
    root = "".join(f' data-{name}="{escape(value)}"' for name, value in reply["root"].items())
    page = page.replace("<html", f"<html{root}", 1)
    for region, html in reply["regions"].items():
        empty = re.search(rf'<(\w+)[^>]* id="{re.escape(region)}"[^>]*>(?=</\1>)', page)
        if not empty:
            raise LookupError(f"index.html has no empty element with the id {region!r}")
        page = page[: empty.end()] + html + page[empty.end() :]
    return page
