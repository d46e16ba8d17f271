"""Telling Foundry VTT's characters from its other exports."""

from pyrules.common.actors import at, objects_at, text_at
from pyrules.contracts.importing import Actor
from pyrules.core.errors import MalformedError
from pyrules.core.text import quote, shorten
from pyrules.exchange.grid import MAX_ROWS
from pyrules.rulesets import TITLES, ruleset

MAX_ITEMS = 1000


def is_export(data: object) -> bool:
    return isinstance(data, dict) and "format" not in data and any(key in data for key in ("system", "data", "_stats"))


def actors_in(data: object, game: str) -> list[Actor]:
    """The one actor of a file, or its list of them. Raises MalformedError if any is no character of that game."""
    listed = data if isinstance(data, list) else [data]
    if len(listed) > MAX_ROWS:
        raise MalformedError(f"more than {MAX_ROWS:,} actors, the limit for a file")
    return [_character(each, game) for each in listed]


def _unwrapped(data: object, items: tuple[Actor, ...] = ()) -> Actor:
    figures = next((found for key in ("system", "data") if isinstance(found := at(data, key), dict)), {})
    return Actor(text_at(data, "name") or "Unnamed", text_at(data, "type").lower(), figures, items)


def _character(data: object, game: str) -> Actor:
    if not (is_export(data) and text_at(data, "type")):
        raise MalformedError("not a character: it is neither a Foundry actor nor a set from pyrules")
    if len(items := objects_at(data, "items")) > MAX_ITEMS:
        raise MalformedError(f"more than {MAX_ITEMS:,} items, the limit for an actor")
    actor = _unwrapped(data, tuple(map(_unwrapped, items)))
    named = text_at(data, "_stats.systemId") or text_at(data, "flags.exportSource.system")
    systems = {key: ruleset(key).importing().foundry for key in (game, *TITLES) if ruleset(key).importing}
    owner = next((key for key, one in systems.items() if (named in one.ids if named else one.resembles(actor))), None)
    who, ours = quote(actor.name), systems[game]
    if owner not in (game, None):
        raise MalformedError(f"{who} is from {systems[owner or game].title}: import it into {TITLES[owner or game]}")
    if named and not owner:
        raise MalformedError(f"{who} is from another Foundry system, {shorten(named)}, and not from {ours.title}")
    if actor.type not in ours.types:
        raise MalformedError(f"{who} is not a character, but a Foundry {shorten(actor.type)}")
    if not owner:
        raise MalformedError(f"{who} is from another Foundry system, and not from {ours.title}")
    return actor
