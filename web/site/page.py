"""Fills in `index.html`, so that the example and its answer paint before any Python has loaded."""

import re
from html import escape
from typing import Any

import htpy as h

from web.site.files import ROOT, WEB
from web.site.node import BuildError

POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; connect-src 'self' ws: wss:; "
    "style-src 'self'; img-src 'self' data:; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)


def stylesheet() -> str:
    sheets = sorted((WEB / "styles").glob("*.css"), key=lambda path: (path.name != "base.css", path.name))
    return "\n".join(path.read_text("utf-8") for path in sheets)


def head(*, build: str, styles: str, shell: str, preload: str, icons: dict[str, str]) -> str:
    return str(
        h.fragment[
            h.meta(http_equiv="Content-Security-Policy", content=POLICY),
            h.meta(name="build", content=build),
            h.link(rel="stylesheet", href=styles),
            # Blocking, so that a returning visitor sees their last screen with no flash of the example.
            h.script(type="module", src=shell, blocking="render"),
            h.link(rel="modulepreload", href=preload),
            h.link(rel="manifest", href="manifest.json"),
            h.link(rel="icon", href=icons["icon.svg"], type="image/svg+xml"),
            h.link(rel="apple-touch-icon", href=icons["icon-180.png"]),
        ]
    )


def television(*, styles: str, script: str, icon: str) -> bytes:
    """Return the page of the second window, which the GM's tab fills with the players' view."""
    page = h.html(lang="en-GB")[
        h.head[
            h.meta(charset="utf-8"),
            h.meta(name="viewport", content="width=device-width, initial-scale=1"),
            h.meta(http_equiv="Content-Security-Policy", content=POLICY),
            h.meta(name="build", content=script),
            h.title["pyrules: the players' view"],
            h.link(rel="stylesheet", href=styles),
            h.link(rel="icon", href=icon, type="image/svg+xml"),
            h.script(type="module", src=script),
        ],
        h.body[h.main("#television")[h.p["This window shows the fight while pyrules is open in another."]]],
    ]
    return str(page).encode()


def filled(first_paint: dict[str, Any], assets: str) -> bytes:
    page = (ROOT / "index.html").read_text("utf-8").replace("<!-- assets -->", assets)
    page = re.sub(r"\s*<!--.*?-->", "", page, flags=re.DOTALL)
    root = "".join(f' data-{name}="{escape(value)}"' for name, value in first_paint["root"].items())
    page = page.replace("<html", f"<html{root}", 1)
    for region, html in first_paint["regions"].items():
        empty = re.search(rf'<(\w+)[^>]* id="{re.escape(region)}"[^>]*>(?=</\1>)', page)
        if not empty:
            raise BuildError(f"index.html has no empty element with the id {region!r}")
        page = page[: empty.end()] + html + page[empty.end() :]
    return page.encode()
