"""Joining the changes that two tabs have made to the saved records."""

import re
from collections.abc import Iterable, Mapping

_FIGHT = re.compile(r"fight/[^/]+/")
_ABSENT = object()


def unit_of(key: str) -> str:
    """What is kept or replaced as one: a record, or all those of a fight, which make no sense apart."""
    return found[0] if (found := _FIGHT.match(key)) else key


def changed_units(before: Mapping[str, str], after: Mapping[str, str]) -> set[str]:
    return {unit_of(key) for key, _ in before.items() ^ after.items()}


def lost_with(contested: Iterable[str], keys: Iterable[str]) -> set[str]:
    """Of the keys saved together, those that give way when a fight does: no wound outlives the attack that dealt it."""
    if not any(map(_FIGHT.match, contested)):
        return set()
    return {key for key in keys if key.startswith(("character/", "finished/"))}


def merged(base: Mapping[str, object], mine: Mapping[str, object], theirs: Mapping[str, object]) -> dict[str, object]:
    """A record with the fields that each side has changed from `base`. Where both have, mine stands."""
    fields = {}
    for key in {**theirs, **mine}:
        old, my, their = (side.get(key, _ABSENT) for side in (base, mine, theirs))
        if isinstance(old, dict) and isinstance(my, dict) and isinstance(their, dict):
            my = merged(old, my, their)
        fields[key] = their if my == old else my
    return {key: value for key, value in fields.items() if value is not _ABSENT}
