"""The build's two uses of Node: esbuild, and the browser's own Python."""

import json
import subprocess
from pathlib import Path
from typing import Any

from web.site.files import ROOT, WEB, Files, read

TOOLS = WEB / "site" / "tools"


class BuildError(Exception):
    """A tool failed. The message is what it printed."""


def run_tool(name: str, job: object) -> Any:
    """Run a script of `tools/`, which reads its job and writes its answer as JSON."""
    finished = subprocess.run(
        ["node", TOOLS / name], input=json.dumps(job), capture_output=True, encoding="utf-8", cwd=ROOT
    )
    if finished.returncode:
        raise BuildError(f"{name} failed:\n{finished.stderr[-4000:]}")
    return json.loads(finished.stdout)


def toolchain() -> Files:
    """Return everything but the sources that decides what the tools give: part of each cache key."""
    tools = (path for path in TOOLS.iterdir() if path.is_file())
    return read(ROOT / "package-lock.json", ROOT / "requirements.txt", *tools)


def minified_script(name: str, **constants: object) -> bytes:
    """Return a module of `web/shell/` with all that it imports, and the constants written in."""
    define = {key: json.dumps(value) for key, value in constants.items()}
    return _esbuild(entryPoints=[f"web/shell/{name}"], bundle=True, format="esm", define=define)


def minified_module(entry: Path, external: list[str]) -> bytes:
    """Return a library's module with all that it imports, but for what is `external`."""
    return _esbuild(entryPoints=[str(entry)], bundle=True, format="esm", external=external)


def minified_styles(css: str) -> bytes:
    return _esbuild(stdin={"contents": css, "loader": "css"})


def _esbuild(**options: object) -> bytes:
    return str(run_tool("minify.js", options)).encode()
