"""The whole build, from sources to `dist/`."""

import json
from pathlib import Path

from web.app.edition import Edition
from web.publishing.site import Parts, integrity, make_site
from web.site import archives, licences, node, offline, page, runtime
from web.site.assets import Assets
from web.site.files import DIST, mirror
from web.site.libraries import libraries
from web.site.survey import survey


def build(folder: Path = DIST, *, edition: Edition | None = None) -> Path:
    """Write the site, or an edition of it. The slow steps are cached, and run again only when their inputs change."""
    borrowed = libraries()
    assets = Assets()
    locations = runtime.add_runtime(assets, archives.bundles(borrowed, survey(borrowed)))
    # This stays out of the offline copy, so that only those who open or join a table ever fetch it.
    on_demand = Assets()
    constants = {"RUNTIME": locations, "CARRIER": on_demand.add("carrier.js", node.minified_script("table/carrier.js"))}
    shell = assets.add("shell.js", node.minified_script("main.js", **constants))
    live_embed = assets.add("embed-live.js", node.minified_script("embed-live.js", **constants))
    viewer = assets.add("television.js", node.minified_script("television.js"))
    embed = assets.add("embed.js", node.minified_script("embed.js", LIVE_EMBED=live_embed))
    styles = assets.add("styles.css", node.minified_styles(page.stylesheet()))
    icons = offline.add_icons(assets)
    shared = assets.files | on_demand.files | {"licences.txt": licences.text(borrowed)}
    parts = Parts(
        page=page.index(styles=styles, shell=shell, preload=str(locations["pyscript"]), icons=icons),
        other_pages={
            "embed.html": page.embed(styles=styles, script=embed, icons=icons),
            "television.html": page.television(styles=styles, script=viewer, icon=icons["icon.svg"]),
        },
        service_worker=node.minified_script("service-worker.js").decode(),
        manifest=offline.manifest(icons),
        hashes={path: integrity(content) for path, content in shared.items()},
        on_demand=list(on_demand.files),
    )
    site = make_site(json.dumps(parts._asdict()), edition)
    mirror(shared | {path: text.encode() for path, text in site.texts.items()}, folder)
    return folder
