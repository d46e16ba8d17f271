"""One-line summaries, and lists of key paths."""


def summary(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def paths(part: str, *keys: object) -> list[str]:
    """A key that is false is left out, so that one can be written `condition and "key"`."""
    return [f"{part}.{key}" for key in keys if key]
