"""The part of the build that runs inside Pyodide: compiling, and watching what gets imported.

It imports only what the page imports anyway, so as not to add to what it watches.
"""

import importlib
import importlib.util
import json
import marshal
import sys
from pathlib import Path
from typing import Any

APP = Path("/app")


def compiled(path: str, source: str, optimise: int) -> str:
    """Return the contents of a `.pyc` file that needs no source beside it, in hexadecimal."""
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimise)
    return (importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)).hex()


def imported() -> list[str]:
    """Return the files of the modules imported so far, from the root of the library or of the app."""
    specs = [getattr(module, "__dict__", {}).get("__spec__") for module in list(sys.modules.values())]
    origins = [spec.origin for spec in specs if spec and spec.has_location]
    return sorted({origin.split(".zip/")[-1].removeprefix(f"{APP}/") for origin in origins})


def import_all(names: list[str]) -> None:
    for name in names:
        importlib.import_module(name)


def fail_once() -> None:
    """Format a traceback with a suggestion, which imports more than `traceback` names."""
    import traceback

    try:
        json.no_such_attribute  # type: ignore[attr-defined]  # noqa: B018
    except AttributeError:
        traceback.format_exc()


def survey(files: dict[str, str], modules: dict[str, Any]) -> dict[str, Any]:
    for path, content in files.items():
        (APP / path).parent.mkdir(parents=True, exist_ok=True)
        (APP / path).write_bytes(bytes.fromhex(content))
    sys.path.insert(0, str(APP))
    import_all(modules["start"])
    import sitecustomize

    from web.rehearsal import rehearse

    rehearse()
    sitecustomize.finish()
    fail_once()
    for path in imported():
        import_all(modules["standard"].get(path, []))
    in_use = {"start": imported()}
    for bundle in ("screens", "text"):
        import_all(modules[bundle])
        in_use[bundle] = imported()
    return {"in_use": in_use}


def perform(text: str) -> str:
    job = json.loads(text)
    fresh = {f"{path}c": compiled(path, *source) for path, source in job["compile"].items()}
    found = survey(job["compiled"] | fresh, job["modules"]) if "modules" in job else {}
    return json.dumps({"compiled": fresh, **found})
