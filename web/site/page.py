"""The pages' templates, which `web/publishing/site.py` fills in, with their policy and their stylesheet."""

import re
from pathlib import Path

from markupsafe import Markup

from web.publishing.site import MARK
from web.site.files import ROOT, WEB
from web.ui import html as h

POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; connect-src 'self' ws: wss:; "
    "style-src 'self'; img-src 'self' data:; manifest-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'"
)


def stylesheet() -> str:
    sheets = sorted((WEB / "styles").glob("*.css"), key=lambda path: (path.name != "base.css", path.name))
    return "\n".join(path.read_text("utf-8") for path in sheets)


def index(*, styles: str, shell: str, preload: str, icons: dict[str, str]) -> str:
    """Return the template of `index.html`."""
    head = [
        # Blocking, so that a returning visitor sees their last screen with no flash of the example.
        h.script(type="module", src=shell, blocking="render"),
        # The worker waits for PyScript, so that is asked for before the shell has loaded.
        h.link(rel="modulepreload", href=preload),
        h.link(rel="manifest", href="manifest.json"),
        h.link(rel="apple-touch-icon", href=icons["icon-180.png"]),
    ]
    return _template(ROOT / "index.html", styles, icons, head)


def embed(*, styles: str, script: str, icons: dict[str, str]) -> str:
    """Return the template of `embed.html`."""
    return _template(WEB / "embed.html", styles, icons, h.script(type="module", src=script))


def television(*, styles: str, script: str, icon: str) -> str:
    """Return the template of the second window, which the GM's tab fills with the players' view."""
    page = h.html(lang="en-GB")[
        h.head[
            h.meta(charset="utf-8"),
            h.meta(name="viewport", content="width=device-width, initial-scale=1"),
            h.meta(http_equiv="Content-Security-Policy", content=POLICY),
            h.title["pyrules: the players' view"],
            h.link(rel="stylesheet", href=styles),
            Markup(MARK),
            h.link(rel="icon", href=icon, type="image/svg+xml"),
            h.script(type="module", src=script),
        ],
        h.body[h.main("#television")[h.p["This window shows the fight while pyrules is open in another."]]],
    ]
    return f"<!doctype html>{page}"


def _template(source: Path, styles: str, icons: dict[str, str], rest: h.Node) -> str:
    head = h.fragment[
        h.meta(http_equiv="Content-Security-Policy", content=POLICY),
        h.link(rel="stylesheet", href=styles),
        Markup(MARK),
        h.link(rel="icon", href=icons["icon.svg"], type="image/svg+xml"),
        rest,
    ]
    page = re.sub(r"\s*<!--(?! assets ).*?-->", "", source.read_text("utf-8"), flags=re.DOTALL)
    return page.replace("<!-- assets -->", str(head))
