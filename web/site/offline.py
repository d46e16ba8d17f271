"""What makes the site installable: its icons and its manifest."""

from pyrules.core.records import JsonObject
from web.site.assets import Assets
from web.site.files import WEB

BACKGROUND = "#12141c"


def add_icons(assets: Assets) -> dict[str, str]:
    return {path.name: assets.add(path.name, path.read_bytes()) for path in sorted(WEB.glob("icons/icon*"))}


def manifest(icons: dict[str, str]) -> JsonObject:
    # With no `id`, the start address names the app, so copies under other paths of one host stay apart.
    return {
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
