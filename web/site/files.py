"""Where things are, and the build's ways with sets of files."""

import hashlib
import io
import os
import pickle
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

ROOT = Path(__file__).resolve().parents[2]
WEB = ROOT / "web"
NODE_MODULES = ROOT / "node_modules"
CACHE = ROOT / ".cache"
DIST = ROOT / "dist"

#: Contents by relative path, with forward slashes.
Files = dict[str, bytes]

T = TypeVar("T")


def digest(files: Files) -> str:
    """Return a short name that changes whenever any path or content does."""
    total = hashlib.sha256()
    for path, content in sorted(files.items()):
        total.update(f"{path}:{len(content)}:".encode())
        total.update(content)
    return total.hexdigest()[:12]


def read(*paths: Path) -> Files:
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}


def unzip(archive: Path) -> Files:
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def zipped(files: Files) -> bytes:
    """Return an uncompressed zip, which has the same bytes for the same files."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(path), content)
    return buffer.getvalue()


def cached(name: str, key: str, make: Callable[[T | None], T]) -> T:
    """Return what `make` gave for this key. For a new key it runs again, and is given its last result to reuse."""
    slot = CACHE / f"{name}.pickle"
    try:
        last_key, last = pickle.loads(slot.read_bytes())
    except (OSError, EOFError, AttributeError, ImportError, pickle.UnpicklingError):
        last_key = last = None
    if last_key == key:
        return cast(T, last)
    made = make(last)
    CACHE.mkdir(exist_ok=True)
    fresh = slot.with_suffix(f".{os.getpid()}")  # Another build may be reading the slot.
    fresh.write_bytes(pickle.dumps((key, made)))
    fresh.replace(slot)
    return made


def mirror(files: Files, folder: Path) -> None:
    """Make the folder hold exactly these files, touching only those that differ."""
    for path, content in files.items():
        target = folder / path
        if not target.is_file() or target.read_bytes() != content:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
    for found in sorted(folder.rglob("*"), reverse=True):
        if found.is_dir():
            if not any(found.iterdir()):
                found.rmdir()
        elif found.relative_to(folder).as_posix() not in files:
            found.unlink()
