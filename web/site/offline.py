"""What makes the site installable, and able to run with no network."""

import base64
import hashlib
import json

from web.site import node
from web.site.assets import Assets
from web.site.files import WEB, Files

BACKGROUND = "#12141c"


def add_icons(assets: Assets) -> dict[str, str]:
    return {path.name: assets.add(path.name, path.read_bytes()) for path in sorted(WEB.glob("icons/icon*"))}


def manifest(icons: dict[str, str]) -> bytes:
    # With no `id`, the start address names the app, so copies under other paths of one host stay apart.
    described = {
        "name": "pyrules",
        "description": "Odds and dice for Coriolis (Dancer) and Fate Core (Excommunicatis)",
        "lang": "en-GB",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "icons": [
            {"src": icons[f"icon-{size}.png"], "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
            for size in (192, 512)
            for use in ("any", "maskable")
        ],
    }
    return json.dumps(described, indent=2).encode()


def service_worker(build: str, files: Files) -> bytes:
    """The worker that keeps the page and these files, each checked against its hash."""
    hashes = {
        path: f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}" for path, content in files.items()
    }
    return node.minified_script("service-worker.js", BUILD=build, FILES=hashes)
