"""A saved character, with the game that it belongs to."""

from collections.abc import Mapping

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.ruleset import Ruleset
from pyrules.core.errors import MalformedError
from pyrules.core.records import JsonObject, read_record, write_record
from pyrules.core.text import quote
from pyrules.scenario import ruleset_named

CHARACTERS = "character/"
UNNAMED = "Unnamed"


def write_character(game: Ruleset, character: BaseCharacter) -> JsonObject:
    return {"ruleset": game.key, **write_record(character)}


def read_character(raw: object) -> tuple[Ruleset, BaseCharacter]:
    if not isinstance(raw, Mapping):
        raise MalformedError(f"must be an object, not {quote(raw)}")
    game = ruleset_named(raw.get("ruleset"))
    fields = {key: value for key, value in raw.items() if key != "ruleset"}
    return game, read_record(game.characters().Character, fields)
