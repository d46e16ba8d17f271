"""One-line summaries, and lists of key paths."""


def summary(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def paths(part: str, *keys: object) -> list[str]:
    """The paths of these keys within a part. A false one is left out, so write `condition and "key"`."""
    return [f"{part}.{key}" for key in keys if key]
