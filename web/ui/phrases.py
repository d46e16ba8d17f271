"""One-line summaries, and lists of key paths."""

from typing import Any, Literal

import attrs


def summary(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def paths(part: str, *fields: "attrs.Attribute[Any] | Literal[False] | None") -> list[str]:
    """Return the key paths of these fields within a part. A false one is left out, so write `condition and field`.

    The fields come from `attrs.fields`, and not as text, so that mypy catches a misspelt one.
    """
    return [f"{part}.{field.name}" for field in fields if field]
