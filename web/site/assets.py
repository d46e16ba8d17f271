"""Files named after their content, so that a browser may keep them for ever and never mixes two builds."""

import attrs

from web.site.files import Files, digest

FOLDER = "assets"


@attrs.define
class Assets:
    files: Files = attrs.Factory(dict)

    def add(self, name: str, content: bytes) -> str:
        """Add a file, and give its path from the site's root."""
        stem, _, suffix = name.rpartition(".")
        path = f"{FOLDER}/{stem}-{digest({name: content})}.{suffix}"
        self.files[path] = content
        return path
