"""Picking figures out of a Foundry actor, in which anything may be missing or of another type."""

import html
import re
from collections.abc import Iterable

from pyrules.contracts.importing import Intake
from pyrules.core.errors import MalformedError
from pyrules.core.fields import MAX_NAME, whole_number
from pyrules.core.records import JsonObject

_TAG = re.compile(r"<[^<>]*>")
_LONGEST_DESCRIPTION = 200
_MOST_LISTED = 12


def at(data: object, path: str) -> object:
    """What stands at a path such as `crit.numericValue`, or None."""
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


def number_at(data: object, path: str) -> int | None:
    try:
        return whole_number(at(data, path))
    except MalformedError:
        return None


def text_at(data: object, path: str, longest: int = MAX_NAME) -> str:
    found = at(data, path)
    return found.encode(errors="replace").decode().strip()[:longest] if isinstance(found, str) else ""


def values_at(data: object, path: str) -> list[object]:
    """The values of an object whose keys mean nothing, or of a list."""
    found = at(data, path)
    return list(found.values()) if isinstance(found, dict) else found if isinstance(found, list) else []


def objects_at(data: object, path: str) -> list[JsonObject]:
    return [each for each in values_at(data, path) if isinstance(each, dict)]


def description(data: object) -> str:
    """The start of an HTML description, as plain text."""
    words = " ".join(html.unescape(_TAG.sub(" ", text_at(data, "description", 20 * _LONGEST_DESCRIPTION))).split())
    return words if len(words) <= _LONGEST_DESCRIPTION else words[:_LONGEST_DESCRIPTION] + "…"


def leave_out(intake: Intake, what: str, names: Iterable[str]) -> None:
    if listed := list(filter(None, names)):
        rest = f" and {len(listed) - _MOST_LISTED:,} more" * (len(listed) > _MOST_LISTED)
        intake.remarks.append(f"left out, as {what}: {', '.join(listed[:_MOST_LISTED])}{rest}")


def keep_talent(intake: Intake, name: str, when: str = "", **figures: int) -> None:
    """Add a talent with those figures, or with none a name that is off. What the user has made of it stays."""
    figures = {key: figure for key, figure in figures.items() if figure}
    own = intake.find("talents", name)
    intake.add("talents", (own or {"name": name, "when": when, "off": not figures}) | figures)
    if not own:
        fate = f"counts in every {when} attack: narrow it or switch it off, if it should not"
        intake.remarks.append(f"{name} {fate if figures else 'is kept by name, and is off until you say what it does'}")
