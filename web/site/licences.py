"""Gathers the licences of everything that the site bundles into one text."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from web.site.files import NODE_MODULES, ROOT
from web.site.libraries import INSTALLED, Libraries

LICENCE_FILE = re.compile(r"(^|/)LICEN[CS]E[^/]*$")
BUNDLED = ("@pyscript/core", "idiomorph", "mqtt", "@noble/ciphers", "@noble/curves", "@noble/hashes")
PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0, whose text is below, under micropip. It is bundled as
published, with its Python files compiled. Its source, and the recipes for the C libraries that Emscripten
builds into it, are at https://github.com/pyodide/pyodide."""


def text(libraries: Libraries) -> bytes:
    sections = [
        ("pyrules", (ROOT / "LICENSE").read_text("utf-8")),
        (f"Pyodide {_package('pyodide')['version']}", PYODIDE),
        ("Python", Path(__file__).with_name("python-licence.txt").read_text("utf-8")),
        *_javascript(),
        *_installed(),
        *_wheels(libraries),
    ]
    return "\n\n\n".join(f"{title}\n{'=' * len(title)}\n\n{body.strip()}" for title, body in sections).encode()


def _package(name: str) -> dict[str, str]:
    described: dict[str, str] = json.loads((NODE_MODULES / name / "package.json").read_bytes())
    return described


def _with_dependencies(name: str) -> set[str]:
    needed = (each for each in _package(name).get("dependencies", ()) if not each.startswith("@types/"))
    return {name}.union(*map(_with_dependencies, needed))


def _javascript() -> Iterator[tuple[str, str]]:
    for name in sorted(set().union(*map(_with_dependencies, BUNDLED))):
        package = _package(name)
        texts = [path.read_text("utf-8") for path in sorted((NODE_MODULES / name).glob("LICEN[CS]E*"))]
        stated = f"By {package.get('author')}, under the {package.get('license')} licence."
        yield f"{name} {package['version']}", "\n\n".join(texts) or stated


def _installed() -> Iterator[tuple[str, str]]:
    for name in INSTALLED:
        files = [file for file in metadata.files(name) or () if LICENCE_FILE.search(file.as_posix())]
        yield f"{name} {metadata.version(name)}", "\n\n".join(file.read_text("utf-8") for file in files)


def _wheels(libraries: Libraries) -> Iterator[tuple[str, str]]:
    for name, content in libraries.published.items():
        with zipfile.ZipFile(io.BytesIO(content)) as wheel:
            texts = [wheel.read(path).decode() for path in wheel.namelist() if LICENCE_FILE.search(path)]
        yield " ".join(name.split("-")[:2]), "\n\n".join(texts)
