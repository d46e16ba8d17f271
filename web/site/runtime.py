"""Adds PyScript, Pyodide and the bundles to the site."""

import json

from web.site import node
from web.site.assets import Assets
from web.site.files import NODE_MODULES, WEB, Files

PYODIDE = NODE_MODULES / "pyodide"
PYSCRIPT = NODE_MODULES / "@pyscript" / "core" / "dist"

#: PyScript loads these plugins' stubs even when they are switched off.
PLUGINS = ("error", "deprecations-manager", "donkey", "py-editor", "py-game", "py-terminal")


def _pyscript() -> bytes:
    """Return the part of PyScript that a page loads, as one file."""
    used = {path for name in ("core", *PLUGINS) for path in PYSCRIPT.glob(f"{name}-*.js")}
    unused = [f"./{path.name}" for path in PYSCRIPT.glob("*-*.js") if path not in used]
    return node.minified_module(PYSCRIPT / "core.js", external=[*unused, "mip", "micropip"])


def add_runtime(assets: Assets, bundles: Files) -> dict[str, object]:
    """Add the files, and tell the shell where they are."""
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    # Named .js, since many hosts know no media type for .mjs.
    pyodide = {
        "loader": assets.add("pyodide.js", (PYODIDE / "pyodide.mjs").read_bytes()),
        "module": assets.add("pyodide-module.js", (PYODIDE / "pyodide.asm.mjs").read_bytes()),
        "lock": {"info": lock["info"], "packages": {}},
    }
    return {
        "pyscript": assets.add("pyscript.js", _pyscript()),
        "interpreter": _worker(assets, "interpreter.js", pyodide),
        "imageMaker": _worker(assets, "image-maker.js", pyodide),
        "script": assets.add("worker.txt", (WEB / "worker.py").read_bytes()),
        "wasm": _download(assets, "pyodide.wasm", (PYODIDE / "pyodide.asm.wasm").read_bytes()),
        "bundles": {name: _download(assets, f"{name}.tgz", archive) for name, archive in bundles.items()},
    }


def _worker(assets: Assets, name: str, pyodide: object) -> str:
    return assets.add(name, node.minified_script(f"worker/{name}", PYODIDE=pyodide))


def _download(assets: Assets, name: str, content: bytes) -> dict[str, object]:
    return {"path": assets.add(name, content), "size": len(content)}
