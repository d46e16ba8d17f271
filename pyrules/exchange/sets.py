"""A set of one game's gear, characters, encounters and rulings, as a link or a file carries it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import attrs

from pyrules.common.character_columns import CHARACTERS
from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.tables import AnyKind
from pyrules.core.errors import MalformedError, within
from pyrules.core.fields import Many, Whole
from pyrules.core.records import Gear, JsonObject, Part, Record, usual_part, write_record
from pyrules.core.text import quote, shorten, suggest
from pyrules.exchange.gear import kind_of, kinds_of
from pyrules.exchange.grid import MAX_ROWS
from pyrules.fight import encounters
from pyrules.fight.encounters import ENCOUNTERS, Encounter
from pyrules.rulesets import ruleset
from pyrules.scenario import ruleset_named

FORMAT = 1
#: The letter of a link that holds a set.
LINK = "g"
RULINGS = "rulings"
#: What `pyrules characters` prints beside a set. It is passed over.
REMARKS = "remarks"


class GearSet(NamedTuple):
    game: str
    items: list[Record]


def write_set(gear_set: GearSet) -> JsonObject:
    if len(gear_set.items) > MAX_ROWS:
        raise MalformedError(f"A set holds at most {MAX_ROWS:,} things.")
    data: JsonObject = {"format": FORMAT, "ruleset": gear_set.game}
    listed: dict[str, list[JsonObject]] = {group: [] for group in _groups(gear_set.game)}
    for item in gear_set.items:
        listed[group_of(gear_set.game, item)].append(write_record(item))
    data |= {group: items[0] if group == RULINGS else items for group, items in listed.items() if items}
    return data


def read_set(data: object) -> GearSet:
    """The set in JSON data, read whole or not at all. Raises MalformedError."""
    body = dict(data) if isinstance(data, Mapping) else {}
    with within("format"):
        number = Whole("Format", low=1, high=10**9).read(body.pop("format", FORMAT))
    if number > FORMAT:
        raise MalformedError("it was made by a newer version of pyrules; update, then open it again")
    if "ruleset" not in body:
        raise MalformedError("not a set of gear and characters, as it names no ruleset")
    game = ruleset_named(body.pop("ruleset")).key
    body.pop(REMARKS, None)
    return GearSet(game, _read_groups(game, body))


def _read_groups(game: str, groups: Mapping[str, object]) -> list[Record]:
    shapes = _groups(game)
    items: list[Record] = []
    for group, listed in groups.items():
        with within(shorten(group)):
            if group not in shapes:
                raise MalformedError(f"unknown key; {suggest(group, shapes)}")
            part = Part(group, shapes[group]())
            if group == RULINGS:
                items.append(attrs.evolve(part.read(listed), name=""))
            elif isinstance(listed, list):
                items += Many(part, MAX_ROWS - len(items)).read(listed)
            else:
                raise MalformedError(f"must be a list, not {quote(listed)}")
    if any(isinstance(item, Gear) and not item.name for item in items):
        raise MalformedError("every piece of gear needs a name")
    return items


def _groups(game: str) -> dict[str, Callable[[], type[Record]]]:
    """The record of each key. Only a set that holds encounters waits for the rules of a fight to load."""
    rules = ruleset(game)
    groups = {kind.group: partial(_record_of, kind) for kind in kinds_of(game)}
    characters = {CHARACTERS: lambda: rules.characters().Character} if rules.characters else {}
    planned = {ENCOUNTERS: partial(encounters.shape, rules)} if rules.fight else {}
    return {**groups, **characters, **planned, RULINGS: partial(rulings_shape, game)}


def _record_of(kind: AnyKind) -> type[Record]:
    return kind.record


def rulings_shape(game: str) -> type[Record]:
    return type(usual_part(ruleset(game).scenario, RULINGS))


def group_of(game: str, item: Record) -> str:
    """The key under which a set holds it."""
    if isinstance(item, Gear):
        return kind_of(game, item).group
    return CHARACTERS if isinstance(item, BaseCharacter) else ENCOUNTERS if isinstance(item, Encounter) else RULINGS
