"""The Python that the page takes from others, compiled once for the browser's interpreter."""

import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

import attrs

from web.site import node
from web.site.files import NODE_MODULES, ROOT, WEB, Files, cached, digest, read, unzip, zipped

#: Taken from the virtual environment. MarkupSafe falls back on plain Python without its C module.
INSTALLED = ("attrs", "markupsafe", "segno", "beautifulsoup4", "soupsieve", "typing_extensions")
#: Installed in the browser by micropip.
EXCEL_WHEELS = ("openpyxl", "et_xmlfile")
#: Pinned here, since it does not install on every Python that the build runs on.
MICROPIP = "micropip==0.11.1"
#: The level of optimisation that `python -OO` compiles at.
WITHOUT_DOCSTRINGS = 2
SITECUSTOMIZE = WEB / "sitecustomize.py"


@attrs.frozen
class Libraries:
    key: str
    #: The standard library and the importable packages, under one root.
    modules: Files
    #: Wheels by file name, compiled.
    wheels: Files
    #: The same wheels and micropip's, as published.
    published: Files


def libraries() -> Libraries:
    key = digest(node.toolchain() | read(Path(__file__).resolve(), SITECUSTOMIZE))
    return cached("libraries", key, lambda _: _prepare(key))


def _prepare(key: str) -> Libraries:
    print("Compiling the libraries for the browser (once)", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        paths = _download_wheels(Path(folder))
        published = {path.name: path.read_bytes() for path in paths}
        wheels = {path.name: unzip(path) for path in paths}
    micropip = wheels.pop(next(name for name in wheels if name.startswith("micropip")))
    importable = unzip(NODE_MODULES / "pyodide" / "python_stdlib.zip") | _installed() | micropip
    importable[SITECUSTOMIZE.name] = SITECUSTOMIZE.read_bytes()
    modules, *compiled_wheels = _compiled(importable, *wheels.values())
    return Libraries(key, modules, dict(zip(wheels, map(zipped, compiled_wheels), strict=True)), published)


def _download_wheels(folder: Path) -> list[Path]:
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    options = ["--no-deps", "--only-binary=:all:", "--python-version=3.14", f"--dest={folder}"]
    pinned = [f"{name}=={metadata.version(name)}" for name in EXCEL_WHEELS]
    subprocess.run([*download, *options, MICROPIP, *pinned], check=True, cwd=ROOT)
    return sorted(folder.glob("*.whl"))


def _installed() -> Files:
    files = (file for name in INSTALLED for file in metadata.files(name) or ())
    return {file.as_posix(): file.read_binary() for file in files if file.suffix == ".py"}


def _compiled(*trees: Files) -> list[Files]:
    """Return each tree with `.pyc` files in place of its sources."""
    sources = {
        path: (content.decode(), WITHOUT_DOCSTRINGS)
        for tree in trees
        for path, content in tree.items()
        if path.endswith(".py")
    }
    compiled: dict[str, str] = node.run_tool("python.js", {"compile": sources})["compiled"]
    return [
        {path: content for path, content in tree.items() if path not in sources}
        | {f"{path}c": bytes.fromhex(compiled[f"{path}c"]) for path in tree if path in sources}
        for tree in trees
    ]
