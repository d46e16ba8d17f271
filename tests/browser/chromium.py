"""Finds a Chromium for the tests and the benchmark, or gets one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

SETTING = "PYRULES_CHROMIUM"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
#: Chromium without its windows and menus, in which a fresh profile costs about a third as much.
SHELL = "chromium-headless-shell"


class NoChromiumError(Exception):
    pass


def find_chromium(playwrights: Path, *, prefer_shell: bool = False) -> str:
    """Return the Chromium in the setting or on the PATH; else Playwright's, at that path; else Debian's."""
    if chosen := os.environ.get(SETTING):
        found = shutil.which(chosen)
        if not found:
            raise NoChromiumError(f"{SETTING} names {chosen}, which is not a program.")
        return found
    found = _on_path() or _from_playwright(playwrights) or _from_debian()
    if not found:
        raise NoChromiumError(f"No Chromium. Run `sudo apt-get install chromium`, or name one in {SETTING}.")
    return (prefer_shell and shutil.which(SHELL)) or found


def _on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def _from_playwright(executable: Path) -> str | None:
    if not executable.exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=False)
    # A bare Linux may lack the libraries that the download needs.
    starts = executable.exists() and (sys.platform != "linux" or not _status(executable, "--version"))
    return str(executable) if starts else None


def _from_debian() -> str | None:
    """Install Debian's package, but only as root: whether to use sudo is the user's to decide."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        _status("apt-get", "update", "-qq")
        for package in ("chromium", SHELL):  # Not every release has the second.
            _status("apt-get", "install", "-y", "-qq", package)
    return _on_path()


def _status(*command: str | Path) -> int:
    return subprocess.run(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, check=False).returncode
