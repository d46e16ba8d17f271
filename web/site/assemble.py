"""The whole build, from sources to `dist/`."""

from pathlib import Path

from pyrules.core.records import JsonObject
from web.site import archives, licences, node, offline, page, relay, runtime
from web.site.assets import Assets
from web.site.files import DIST, ROOT, Files, digest, mirror, read
from web.site.libraries import libraries
from web.site.survey import survey


def build(folder: Path = DIST, *, extra_styles: str = "", relay_address: str = "") -> Path:
    """Write the site. The slow steps are cached, and run again only when their inputs change."""
    borrowed = libraries()
    surveyed = survey(borrowed)
    assets = Assets()
    locations = runtime.add_runtime(assets, archives.bundles(borrowed, surveyed))
    # These stay out of the offline copy, so that only those who open or join a table ever fetch them.
    on_demand = Assets({relay.SETTINGS: relay.settings(relay_address)})
    carrier = on_demand.add("carrier.js", node.minified_script("table/carrier.js"))
    shell = assets.add("shell.js", node.minified_script("main.js", RUNTIME=locations, CARRIER=carrier))
    styles = assets.add("styles.css", node.minified_styles(page.stylesheet() + extra_styles))
    icons = offline.add_icons(assets)
    viewer = assets.add("television.js", node.minified_script("television.js"))
    files = assets.files | {
        "manifest.json": offline.manifest(icons),
        "licences.txt": licences.text(borrowed),
        "television.html": page.television(styles=styles, script=viewer, icon=icons["icon.svg"]),
    }
    mirror(files | on_demand.files | _entry_points(files, surveyed.first_paint, styles, shell, icons), folder)
    return folder


def _entry_points(files: Files, first_paint: JsonObject, styles: str, shell: str, icons: dict[str, str]) -> Files:
    """The page and its service worker, both marked with the name of this build."""
    name = digest(files | read(ROOT / "index.html", ROOT / "web" / "site" / "page.py"))
    # The worker waits for PyScript, so that is asked for before the shell has loaded.
    pyscript = next(path for path in files if path.startswith("assets/pyscript-"))
    head = page.head(build=name, styles=styles, shell=shell, preload=pyscript, icons=icons)
    return {
        "index.html": page.filled(first_paint, head),
        "service-worker.js": offline.service_worker(name, files),
    }
