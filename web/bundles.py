"""The page's Python arrives in bundles, so that the first screen waits only for what it uses.

Imports are synchronous and downloads are not. Code that is about to import from a later bundle calls
`require` first. The shell answers `BundleNeeded` by loading that bundle and sending its message again.
"""

import sys

#: Each bundle stands on those before it.
BUNDLES = ("start", "screens", "text", "excel")
#: The live table's bundle stands on "screens", and no other needs it.
TABLE = "table"
#: The bundles that the worker has unpacked.
loaded = {"start"}


class BundleNeeded(Exception):  # noqa: N818 (a request, not a fault)
    """The named bundle must be loaded before this message can be handled."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


def require(name: str) -> None:
    """Raise `BundleNeeded` in a browser that has not loaded the bundle. CPython has everything installed."""
    for needed in ("screens", TABLE) if name == TABLE else BUNDLES[: BUNDLES.index(name) + 1]:
        if sys.platform == "emscripten" and needed not in loaded:
            raise BundleNeeded(needed)


def module_name(path: str) -> str:
    """Return the module that a source or compiled file holds: "web/app/__init__.pyc" gives "web.app"."""
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")
