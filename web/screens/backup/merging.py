"""Adding a backup to what this device holds."""

import re
import zlib
from collections.abc import Collection, Mapping
from typing import NamedTuple

from pyrules.core.text import shorten
from pyrules.fight import encounters, finished, running
from pyrules.fight.stored import CHARACTERS
from pyrules.rulesets import TITLES
from web.app.gear import GEAR
from web.app.store import opened, set_aside
from web.app.store_merging import changed_units, unit_of
from web.screens.backup.file import Backup

_NAMED = {CHARACTERS: "character", GEAR: "gear", encounters.PREFIX: "encounter", finished.PREFIX: "finished fight"}
_ONE_FOR_EACH_GAME = {running.PREFIX: "fight", "app/rulings/": "house rules"}
# A character's id: in a fighter's origin, or as the key of a change in the log. In the user's text, quotes are escaped.
_REFERENCE = re.compile(rf'((?<!\\)"origin":"(?:{CHARACTERS})?|[{{,]"{CHARACTERS})([^"]+)(?=")')


class Merge(NamedTuple):
    """The records after a merge, if this device's stand wherever the two differ, and if the file's do."""

    keeping: dict[str, str]
    taking: dict[str, str]
    #: What the two hold in different versions, in words.
    differing: list[str]


def merge(mine: Mapping[str, str], damaged: Collection[str], backup: Backup) -> Merge:
    """What is this device's own, such as the attack in its calculator, always stands."""
    sound = {key: text for key, text in mine.items() if key not in damaged}
    theirs = _rekeyed({key: text for key, text in backup.texts.items() if key not in backup.contents.damaged}, sound)
    theirs |= {set_aside(key, backup.texts[key]): backup.texts[key] for key in backup.contents.damaged}
    both = _in_use(sound) & _in_use(theirs)
    disputed = {unit: title for unit in changed_units(sound, theirs) & both if (title := _title(unit, theirs))}
    new = set(map(unit_of, theirs)) - _in_use(sound)

    def with_theirs(units: set[str]) -> dict[str, str]:
        kept = {key: text for key, text in mine.items() if unit_of(key) not in units}
        return kept | {key: text for key, text in theirs.items() if unit_of(key) in units}

    return Merge(with_theirs(new), with_theirs(new | disputed.keys()), sorted(disputed.values()))


def changes(before: Mapping[str, str], after: Mapping[str, str], damaged: Collection[str]) -> list[str]:
    """What would be changed or lost, in words."""
    sound = {key: text for key, text in before.items() if key not in damaged}
    return sorted(filter(None, (_title(unit, sound) for unit in changed_units(sound, after) & _in_use(sound))))


def _rekeyed(theirs: Mapping[str, str], mine: Mapping[str, str]) -> dict[str, str]:
    """Their records, each under the key of its namesake here. Two devices may have given one id to different things."""
    ours, others = _identities(mine), _identities(theirs)
    free: dict[str, list[str]] = {}
    for key, identity in ours.items():
        if others.get(key) != identity:
            free.setdefault(identity, []).append(key)
    moved = {}
    for key, identity in others.items():
        if ours.get(key) != identity and (free.get(identity) or key in ours):
            moved[key] = free[identity].pop(0) if free.get(identity) else f"{key}-{zlib.crc32(identity.encode()):08x}"

    def follow(reference: re.Match[str]) -> str:
        lead, key = reference.groups()
        return lead + moved.get(CHARACTERS + key, key).removeprefix(CHARACTERS)

    return {moved.get(key, key): _REFERENCE.sub(follow, text) for key, text in theirs.items()}


def _identities(texts: Mapping[str, str]) -> dict[str, str]:
    return {
        key: repr([key.rpartition("/")[0], *map(record.get, ("ruleset", "name", "ended"))])
        for key, text in texts.items()
        if key.startswith(tuple(_NAMED)) and isinstance(record := opened(text), dict)
    }


def _in_use(texts: Mapping[str, str]) -> set[str]:
    """Their units, but for a fight that nobody is in."""
    return {unit_of(key) for key in texts if unit_of(key) == key or "/fighter/" in key}


def _title(unit: str, texts: Mapping[str, str]) -> str:
    for prefix, noun in _ONE_FOR_EACH_GAME.items():
        if unit.startswith(prefix):
            return f"{TITLES.get(unit.removeprefix(prefix).rstrip('/'), 'A game')}'s {noun}"
    for prefix, noun in _NAMED.items():
        if unit.startswith(prefix) and isinstance(record := opened(texts[unit]), dict):
            return f"{shorten(str(record.get('name', ''))) or 'Unnamed'} ({noun})"
    return ""
