"""A player's changes to their own sheet, as the GM's device reads them."""

import json

import attrs

from pyrules.contracts.characters import BaseCharacter
from pyrules.core.errors import ImpossibleError, MalformedError
from pyrules.core.fields import MAX_NOTES, Text
from pyrules.core.records import JsonObject, read_record, write_record
from pyrules.records.merge import theirs_wins, three_way
from pyrules.table.messages import Request

#: The most that a sheet from a phone may hold, as JSON.
MAX_CHARACTERS = 24_000
TOO_LONG = f"A sheet that is changed from a phone may hold at most {MAX_CHARACTERS:,} characters."


def is_too_long(raw: JsonObject | None) -> bool:
    """Return whether a sheet holds more than a phone may send."""
    return len(json.dumps(raw, ensure_ascii=False)) > MAX_CHARACTERS


def checked(current: BaseCharacter, request: Request) -> Request:
    """Return the request with both its sheets read and written again. Raises MalformedError."""
    return attrs.evolve(request, before=_permitted(current, request.before), after=_permitted(current, request.after))


def edited(current: BaseCharacter, request: Request) -> BaseCharacter:
    """Return the sheet with the player's changes. Raises ImpossibleError if the GM has changed the same figure."""
    request = checked(current, request)
    merged, conflicts = three_way(request.before, write_record(current), request.after)
    if conflicts:
        raise ImpossibleError("The GM changed that first, so your change was not made.")
    return read_record(type(current), merged)


def is_news(before: JsonObject | None, after: JsonObject | None, current: JsonObject) -> bool:
    """Return whether a player has a change that the GM's sheet lacks. A new edition makes the same change to both."""
    return three_way(before, current, after, theirs_wins).value != current


def joined(earlier: Request | None, later: Request) -> Request:
    """Return one request with the changes of both, for when the GM has not yet reviewed the earlier."""
    if earlier is None:
        return later
    # The earlier changes are carried over to the sheet that the later ones started from.
    carried = three_way(earlier.before, later.before, earlier.after, theirs_wins).value
    return attrs.evolve(later, after=three_way(later.before, carried, later.after, theirs_wins).value)


def _permitted(current: BaseCharacter, raw: JsonObject | None) -> JsonObject:
    """Read a sheet, and put back what only the GM may decide."""
    if is_too_long(raw):
        raise MalformedError(TOO_LONG)
    sheet = read_record(type(current), raw)
    if sheet.name != current.name:
        Text("Name").check_length(sheet.name)
    if sheet.notes != current.notes:
        Text("Notes", longest=MAX_NOTES).check_length(sheet.notes)
    return write_record(attrs.evolve(sheet, side=current.side, player=current.player, unique=current.unique))
