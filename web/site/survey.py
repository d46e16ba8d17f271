"""Compiles our own Python, and finds out by running it which files each bundle needs."""

import ast
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import attrs

from web.bundles import module_name
from web.site import node
from web.site.files import ROOT, Files, cached, digest, read, zipped
from web.site.libraries import WITHOUT_DOCSTRINGS, Libraries

NOT_FOR_THE_PAGE = (
    "pyrules/cli",
    "pyrules/simulation/batches",
    "pyrules/__main__",
    "web/site/",
    "web/sitecustomize.py",
    "web/worker.py",
)
#: Compiled with the rest, but importable only once the `excel` bundle is in.
NEEDS_EXCEL = ("pyrules/exchange/xlsx",)

#: What no import statement of ours names, since a library imports it only on use.
ALSO_AT_START = ("copy", "difflib", "traceback")
ALSO_FOR_SCREENS = ("segno", "csv", "encodings.cp437", "encodings.latin_1", "encodings.ascii")
CODECS = ("utf_8_sig", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252")
FOR_TEXT = ("bs4.dammit", *(f"encodings.{name}" for name in CODECS))


@attrs.frozen
class Survey:
    sources: Files
    compiled: Files
    #: For each bundle but the last, the files in use once it is loaded: ours and the libraries'.
    in_use: dict[str, list[str]]


def survey(libraries: Libraries) -> Survey:
    found = read(*(path for package in ("pyrules", "web") for path in (ROOT / package).rglob("*.py")))
    sources = {path: source for path, source in found.items() if not path.startswith(NOT_FOR_THE_PAGE)}
    key = digest(sources | read(Path(__file__).resolve()))
    return cached(f"survey-{libraries.key}", key, lambda last: _run(sources, libraries, last))


def is_for_the_table(path: str) -> bool:
    """Return whether one of our modules is left out of the page until someone uses the live table."""
    return "table" in Path(path).with_suffix("").parts


def _run(sources: Files, libraries: Libraries, last: Survey | None) -> Survey:
    unchanged = {path for path in sources if last and last.sources.get(path) == sources[path]}
    kept = {f"{path}c": last.compiled[f"{path}c"] for path in unchanged} if last else {}
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "library.zip")
        library.write_bytes(zipped(libraries.modules))
        job = {
            "library": str(library),
            "compile": {
                path: (sources[path].decode(), WITHOUT_DOCSTRINGS) for path in sorted(sources.keys() - unchanged)
            },
            "compiled": {path: content.hex() for path, content in kept.items()},
            "modules": _modules(sources),
        }
        answer = node.run_tool("python.js", job)
    compiled = kept | {path: bytes.fromhex(content) for path, content in answer["compiled"].items()}
    return Survey(sources, compiled, answer["in_use"])


def _modules(sources: Files) -> dict[str, object]:
    """Return what to import for each bundle. A file brings the standard modules that it names, however late."""
    importable = sorted(path for path in sources if not path.startswith(NEEDS_EXCEL))
    ours = [module_name(path) for path in importable]
    standard = {f"{path}c": sorted(_standard_imports(sources[path])) for path in importable}
    return {
        "start": ALSO_AT_START,
        "screens": [*ALSO_FOR_SCREENS, *ours, *(name for names in standard.values() for name in names)],
        "text": FOR_TEXT,
        "standard": standard,
    }


def _standard_imports(source: bytes) -> set[str]:
    return {name for name in _imports(source) if name.partition(".")[0] in sys.stdlib_module_names}


def _imports(source: bytes) -> Iterator[str]:
    for statement in ast.walk(ast.parse(source)):
        match statement:
            case ast.Import(names=names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module=str(module), level=0):
                yield module
