"""Picking figures out of a Foundry actor, in which anything may be missing or of another type."""

import html
import re
import unicodedata
from collections.abc import Iterable, Mapping

from pyrules.contracts.characters import title
from pyrules.contracts.importing import Intake, MultipleChoice
from pyrules.core.errors import MalformedError
from pyrules.core.fields import MAX_NAME, whole_number
from pyrules.core.records import JsonObject
from pyrules.core.text import shorten

_TAG = re.compile(r"<[^<>]*>")
_LONGEST_DESCRIPTION = 200
_MOST_LISTED = 12
# What the user can say that a talent does, if a file gives only its name: a field and its figure.
_EFFECTS = {
    f"+{figure} {words}": {key: figure}
    for key, words in {"bonus": "to attack", "damage": "damage", "defence": "to defend", "armour": "armour"}.items()
    for figure in (1, 2, 3)
}


def at(data: object, path: str) -> object:
    """Return the value at a key path such as `crit.numericValue`, or None."""
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


def number_at(data: object, path: str) -> int | None:
    """Return the whole number at a key path, or None."""
    try:
        return whole_number(at(data, path))
    except MalformedError:
        return None


def text_at(data: object, path: str, longest: int = MAX_NAME) -> str:
    """Return the tidied text at a key path, or an empty string."""
    found = at(data, path)
    if not isinstance(found, str):
        return ""
    return unicodedata.normalize("NFC", found.encode(errors="replace").decode().strip()[:longest])


def values_at(data: object, path: str) -> list[object]:
    """Return the values of an object whose keys mean nothing, or of a list."""
    found = at(data, path)
    return list(found.values()) if isinstance(found, dict) else found if isinstance(found, list) else []


def objects_at(data: object, path: str) -> list[JsonObject]:
    """Return the objects in the list or object at a key path."""
    return [each for each in values_at(data, path) if isinstance(each, dict)]


def description(data: object) -> str:
    """Return the start of an HTML description, as plain text."""
    words = " ".join(html.unescape(_TAG.sub(" ", text_at(data, "description", 20 * _LONGEST_DESCRIPTION))).split())
    return words if len(words) <= _LONGEST_DESCRIPTION else words[:_LONGEST_DESCRIPTION] + "…"


def leave_out(intake: Intake, what: str, names: Iterable[str]) -> None:
    """Tell the user that these things were not imported. `what` is the reason."""
    if listed := list(filter(None, names)):
        rest = f" and {len(listed) - _MOST_LISTED:,} more" if len(listed) > _MOST_LISTED else ""
        intake.remarks.append(f"left out, as {what}: {', '.join(listed[:_MOST_LISTED])}{rest}")


def keep_talent(intake: Intake, name: str, effects: Mapping[str, Mapping[str, int]] = {}) -> None:
    """Add a talent for each condition under which it has an effect. With no effect, add it by name, switched off.

    A saved talent of that name keeps the user's own settings.
    """
    effects = {when: figures for when, figures in effects.items() if any(figures.values())}
    if not effects:
        intake.add("talents", intake.find("talents", name) or _talent_named(intake, name))
    for when, figures in effects.items():
        label = name if len(effects) == 1 else f"{name}, {when}"
        talent = intake.find("talents", label)
        if not talent:
            talent = {"name": label, "when": when, "off": intake.agrees(f"{label} is off until it is switched on")}
            if not talent["off"]:
                intake.remarks.append(f"{label} counts in every {when} attack")
        intake.add("talents", talent | {key: figure for key, figure in figures.items() if figure})


def _talent_named(intake: Intake, name: str) -> JsonObject:
    """Return a new talent, with the effect that the user picks. It is off, since only they know when it counts."""
    options = {"": "No change to an attack"} | {words: words for words in _EFFECTS}
    effect = intake.choose(("talents", name), MultipleChoice(f"{shorten(name)}, when switched on", options))
    if not effect:
        intake.remarks.append(f"{name} is kept by name, and is off until you say what it does")
    return {"name": name, "off": True, **_EFFECTS.get(effect, {})}


def keep_skill_bonus(intake: Intake, name: str, skill: str, bonus: int) -> None:
    """Add a talent that helps with a skill. A new one is off, since only the group knows when it counts."""
    talent = intake.find("talents", name)
    if not talent:
        intake.remarks.append(f"{name} adds {bonus} to a roll of {title(skill)} when it is switched on")
    intake.add("talents", (talent or {"name": name, "off": True}) | {"skill": title(skill), "skill_bonus": bonus})


def any_gear(intake: Intake, name: str) -> tuple[str, JsonObject]:
    """Return the field and figures of the gear of that name, of any kind. The user is asked about an unknown one."""
    for key in intake.gear:
        if found := intake.find(key, name):
            return key, found
    known = intake.counts_as(("gear", name), (each for names in intake.gear.values() for each in names))
    for key in intake.gear:
        if found := intake.find(key, known):
            return key, found | {"name": name}
    return "", {}


def equip(intake: Intake, key: str, gear: JsonObject) -> bool:
    """Give the character a piece of gear, and return whether there was a place for it."""
    if key == "weapons":
        intake.add(key, gear)
    elif key and key not in intake.said:
        intake.said[key] = gear
    else:
        return False
    return True
