"""The script that PyScript runs in its worker. The shell calls `handle`, `install`, `import_next` and `zip_files`."""

import contextlib
import importlib
import sys
from pathlib import Path
from typing import Any

import _archives
import sitecustomize

from web import bundles
from web.app import App

handle = App().handle
sitecustomize.finish()

#: Our own modules that have been unpacked, and may not be imported yet.
unimported: list[str] = []


async def install(name: str, archive: object) -> None:
    """Unpack a bundle that the shell has downloaded, and have micropip install any wheels in it."""
    paths = list(_archives.unpack(archive))
    sys.path_importer_cache.clear()  # importlib.invalidate_caches() would import importlib.metadata.
    if wheels := [Path(_archives.root, path) for path in paths if path.endswith(".whl")]:
        import micropip

        await micropip.install([f"emfs:{wheel}" for wheel in wheels], deps=False)
        for wheel in wheels:
            wheel.unlink()
    bundles.loaded.add(name)
    unimported.extend(bundles.module_name(path) for path in paths if path.startswith(("pyrules/", "web/")))


def import_next() -> bool:
    """Import one module ahead of need, which is too brief to hold up a tap. Says whether more remain."""
    while unimported and unimported[0] in sys.modules:
        del unimported[0]
    if unimported:
        with contextlib.suppress(ModuleNotFoundError):  # It needs a later bundle.
            importlib.import_module(unimported.pop(0))
    return bool(unimported)


def zip_files(paths: list[str], contents: list[Any]) -> bytes:
    """Return a zip of these files. Their contents are the shell's ArrayBuffers."""
    from web.publishing.site import zipped  # It comes with the screen that asks for a zip.

    return zipped((path, content.to_bytes()) for path, content in zip(paths, contents, strict=True))
