"""A set of one game's gear and characters, as a link or a file carries it."""

from collections.abc import Mapping
from typing import NamedTuple

from pyrules.armoury.grid import MAX_ROWS
from pyrules.armoury.kinds import kinds_of
from pyrules.core.errors import MalformedError
from pyrules.core.fields import Many
from pyrules.core.records import Gear, JsonObject, Part, Record, write_record
from pyrules.core.text import quote, shorten, suggest
from pyrules.rulesets import ruleset
from pyrules.scenario import ruleset_named

FORMAT = 1
#: The letter of a link that holds a set.
LINK = "g"
CHARACTERS = "characters"


class GearSet(NamedTuple):
    game: str
    items: list[Record]


def write_set(gear_set: GearSet) -> JsonObject:
    if len(gear_set.items) > MAX_ROWS:
        raise MalformedError(f"A set holds at most {MAX_ROWS:,} things.")
    data: JsonObject = {"format": FORMAT, "ruleset": gear_set.game}
    for group, record in _groups(gear_set.game).items():
        if items := [write_record(item) for item in gear_set.items if type(item) is record]:
            data[group] = items
    return data


def read_set(data: object) -> GearSet:
    """The set in JSON data, read whole or not at all. Raises MalformedError."""
    match data:
        case {"format": int(number)} if number > FORMAT:
            raise MalformedError("it was made by a newer version of pyrules; update, then open it again")
        case {"format": int(number), "ruleset": name} if number == FORMAT and isinstance(data, Mapping):
            game = ruleset_named(name).key
            groups = {key: listed for key, listed in data.items() if key not in ("format", "ruleset")}
            return GearSet(game, _read_groups(game, groups))
    raise MalformedError("not a set of gear and characters")


def _read_groups(game: str, groups: Mapping[str, object]) -> list[Record]:
    records = _groups(game)
    items: list[Record] = []
    for group, listed in groups.items():
        try:
            if group not in records:
                raise MalformedError(f"unknown key; {suggest(group, records)}")
            if not isinstance(listed, list):
                raise MalformedError(f"must be a list, not {quote(listed)}")
            items += Many(Part(group, records[group]), MAX_ROWS - len(items)).read(listed)
        except MalformedError as error:
            raise error.within(shorten(group)) from None
    if any(isinstance(item, Gear) and not item.name for item in items):
        raise MalformedError("every piece of gear needs a name")
    return items


def _groups(game: str) -> dict[str, type[Record]]:
    gear: dict[str, type[Record]] = {kind.group: kind.record for kind in kinds_of(game)}
    characters = ruleset(game).characters
    return gear | {CHARACTERS: characters().Character} if characters else gear
