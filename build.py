"""Build, serve and test the site. Needs Python 3.11 or newer and Node, and sets up the rest by itself."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")

#: The commands that hand their further arguments to another program.
DELEGATED = {
    "test": "run the tests; further arguments go to pytest",
    "benchmark": "measure the built site; further arguments name the parts to run",
    "smoke": "try the built site in Firefox and WebKit; further arguments name the browsers",
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command")
    build = commands.add_parser("build", help="write the site to dist/ (the default)")
    serve = commands.add_parser("serve", help="build the site and serve it")
    serve.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)")
    serve.add_argument("--lan", action="store_true", help="also serve phones on the same network")
    for each in (parser, build, serve):
        # With a default, a command's own would replace a file that was named before the command.
        each.add_argument("--edition", type=Path, default=argparse.SUPPRESS, metavar="FILE", help="build this edition")
    commands.add_parser("screenshots", help="take the manual's pictures again, into docs/images/")
    commands.add_parser("check", help="check the style, the types and the direction of imports")
    for name, summary in DELEGATED.items():
        commands.add_parser(name, help=summary, add_help=False)
    arguments, rest = parser.parse_known_args(namespace=argparse.Namespace(edition=None))
    if rest and arguments.command not in DELEGATED:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    arguments.rest = rest
    return arguments


def run(*command: str | Path) -> None:
    """Run a program in the project's folder, and stop with its status if it fails."""
    if status := subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(status)


def keep_installed(folder: Path, pins: Path, install: Callable[[], None]) -> None:
    """Install into `folder`, unless it was last installed from these very pins."""
    stamp = folder / ".installed"
    wanted = hashlib.sha256(pins.read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing {pins.name} into {folder.name}", flush=True)
        install()
        stamp.write_text(wanted)


def install_python_packages() -> None:
    if not (PROGRAMS / PYTHON.name.replace("python", "pip")).exists() or not PYTHON.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", "requirements.txt")


def npm(*arguments: str) -> None:
    run(shutil.which("npm") or sys.exit("The build needs Node 20.19 or newer, with npm on the PATH."), *arguments)


def install_node_packages() -> None:
    npm("ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")


def check() -> None:
    run(PROGRAMS / "ruff", "check")
    run(PROGRAMS / "ruff", "format", "--check")
    run(PROGRAMS / "mypy", "--strict")
    run(PROGRAMS / "lint-imports")
    npm("run", "--silent", "check")


def build_site(edition_file: Path | None) -> Path:
    """Write the site, or the edition in that file. A bad file stops the build with its key and cause."""
    # Imported late: these need the packages in the virtual environment.
    from pyrules import MalformedError
    from web.publishing.edition_file import read_edition_file
    from web.site import assemble

    try:
        edition = read_edition_file(edition_file.read_bytes()) if edition_file else None
    except (OSError, MalformedError) as error:
        sys.exit(f"{edition_file}: {error}")
    return assemble.build(edition=edition)


def perform(arguments: argparse.Namespace) -> None:
    from web.site import server  # It needs the packages in the virtual environment.

    match arguments.command:
        case "check":
            check()
        case "test":
            run(PYTHON, "-m", "pytest", "--numprocesses=auto", "--dist=worksteal", *arguments.rest)
        case "benchmark":
            run(PYTHON, "-m", "tests.benchmarks", *arguments.rest)
        case "smoke":
            run(PYTHON, "-m", "tests.smoke", *arguments.rest)
        case "screenshots":
            run(PYTHON, "-m", "tests.screenshots")
        case "serve":
            server.serve(build_site(arguments.edition), arguments.port, lan=arguments.lan)
        case _:
            print(f"Built {build_site(arguments.edition)}")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything has checked the version)
        sys.exit("pyrules needs Python 3.11 or newer.")
    arguments = parse_arguments()
    keep_installed(VENV, ROOT / "requirements.txt", install_python_packages)
    keep_installed(ROOT / "node_modules", ROOT / "package-lock.json", install_node_packages)
    if Path(sys.prefix).resolve() == VENV.resolve():
        perform(arguments)
    elif os.name == "nt":  # Windows has no true exec.
        run(PYTHON, ROOT / "build.py", *sys.argv[1:])
    else:
        os.execv(PYTHON, [str(PYTHON), str(ROOT / "build.py"), *sys.argv[1:]])


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
