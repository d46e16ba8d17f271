"""Packs the bundles. Each holds only what the ones before it lack, and all unpack into one folder."""

import gzip
import io
import tarfile

from web.bundles import TABLE
from web.site.files import Files, cached, digest
from web.site.libraries import Libraries
from web.site.survey import Survey, is_for_the_table


def bundles(libraries: Libraries, survey: Survey) -> Files:
    """Return a gzipped tar archive for each bundle's name."""
    remaining = libraries.modules | survey.compiled
    table = {path: remaining.pop(path) for path in survey.compiled if is_for_the_table(path)}
    in_use = survey.in_use | {"screens": [*survey.in_use["screens"], *survey.compiled]}
    contents = {
        name: {path: remaining.pop(path) for path in paths if path in remaining} for name, paths in in_use.items()
    }
    contents[TABLE] = table
    contents["excel"] = remaining | {f"wheels/{name}": wheel for name, wheel in libraries.wheels.items()}
    return {name: _archive(name, files) for name, files in contents.items()}


def _archive(name: str, files: Files) -> bytes:
    return cached(f"bundle-{name}", digest(files), lambda _: gzip.compress(_tar(files), 6, mtime=0))


def _tar(files: Files) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path, content in sorted(files.items()):
            entry = tarfile.TarInfo(path)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()
