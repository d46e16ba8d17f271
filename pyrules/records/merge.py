"""The three-way merge of JSON records, field by field. Undo, tabs, sets, imports and backups all use it."""

from collections import Counter
from collections.abc import Callable
from enum import Enum
from typing import Any, NamedTuple

from pyrules.core.records import JsonObject

#: Where a field is within a record: keys, and for an item of a list its name or its place.
Path = tuple[str, ...]


class Missing(Enum):
    #: The field is left out, so it has its default.
    ABSENT = "absent"
    #: There is no earlier version, so any difference is a conflict.
    UNKNOWN = "unknown"


ABSENT, UNKNOWN = Missing


class Merged(NamedTuple):
    """A merged record, or None for a deleted one."""

    value: JsonObject | None
    #: Each field that the two sides changed in different ways, with my value and theirs.
    conflicts: dict[Path, tuple[object, object]]


def mine_wins(path: Path) -> bool:
    """Settle every conflict for my version."""
    return False


def theirs_wins(path: Path) -> bool:
    """Settle every conflict for their version."""
    return True


def three_way(
    base: JsonObject | Missing | None,
    mine: JsonObject | None,
    theirs: JsonObject | None,
    takes_theirs: Callable[[Path], bool] = mine_wins,
) -> Merged:
    """Return a record with the changes that each side has made to `base`. `takes_theirs` settles each conflict."""
    conflicts: dict[Path, tuple[object, object]] = {}

    def merge(base: Any, mine: Any, theirs: Any, path: Path) -> Any:
        if mine == theirs or theirs == base:
            return mine
        if mine == base:
            return theirs
        if _are_one_thing(mine, theirs) or (not path and mine is not None and theirs is not None):
            return merge_fields(_base_of(base, mine, is_record=not path), mine, theirs, path)
        if items := _by_identity(base, mine, theirs):
            return list(merge_fields(*items, path).values()) or ABSENT
        if len(path) == 1 and _adds_words(base, mine) and _adds_words(base, theirs):
            return theirs + [word for word in mine if word not in theirs]
        conflicts[path] = mine, theirs
        return theirs if takes_theirs(path) else mine

    def merge_fields(base: JsonObject | Missing, mine: JsonObject, theirs: JsonObject, path: Path) -> JsonObject:
        # The order is that of the side which has changed it, as it matters in a list.
        keys = theirs | mine if isinstance(base, dict) and list(mine) == list(base) else mine | theirs
        fields = {}
        for key in keys:
            old = base.get(key, ABSENT) if isinstance(base, dict) else base
            fields[key] = merge(old, mine.get(key, ABSENT), theirs.get(key, ABSENT), (*path, key))
        return {key: value for key, value in fields.items() if value is not ABSENT}

    return Merged(merge(base, mine, theirs, ()), conflicts)


def _are_one_thing(mine: object, theirs: object) -> bool:
    """Return whether two objects have the same name. Others, such as two armours, are never merged."""
    return isinstance(mine, dict) and isinstance(theirs, dict) and mine.get("name") == theirs.get("name")


def _adds_words(base: object, revised: object) -> bool:
    """Return whether a list of words, such as a character's aspects, has only been added to."""
    if not (isinstance(base, list) and isinstance(revised, list)):
        return False
    return revised[: len(base)] == base and all(isinstance(word, str) for word in revised)


def _base_of(base: object, mine: JsonObject, *, is_record: bool) -> JsonObject | Missing:
    """Return the earlier version of an object. One that both sides have replaced with a named thing has none."""
    if isinstance(base, dict) and (is_record or _are_one_thing(base, mine)):
        return base
    return {} if base is not UNKNOWN and (is_record or "name" not in mine) else UNKNOWN


def _by_identity(base: Any, mine: Any, theirs: Any) -> tuple[JsonObject | Missing, JsonObject, JsonObject] | None:
    """Return three lists of records keyed by name or, if they are of one length, by place. None if neither fits."""
    lists: list[Any] = [[] if each is ABSENT else each for each in (mine, theirs, base) if each is not UNKNOWN]
    if not all(isinstance(each, list) and all(isinstance(item, dict) for item in each) for each in lists):
        return None
    if all(item.get("name") for each in lists for item in each):
        keyed = [_by_name(each) for each in lists]
    elif len({len(each) for each in lists}) == 1:
        keyed = [{str(place): item for place, item in enumerate(each, 1)} for each in lists]
    else:
        return None
    return UNKNOWN if base is UNKNOWN else keyed[2], keyed[0], keyed[1]


def _by_name(items: list[JsonObject]) -> JsonObject:
    seen: Counter[str] = Counter()
    keyed = {}
    for item in items:
        name = str(item["name"])
        seen[name] += 1
        keyed[name if seen[name] == 1 else f"{name}\n{seen[name]}"] = item
    return keyed
