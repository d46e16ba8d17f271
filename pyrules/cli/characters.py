"""`pyrules characters`: read spreadsheets, Foundry actors or sets, and print the characters in them."""

import json
from argparse import ArgumentParser, Namespace

from pyrules.cli.files import read_bytes, report, say
from pyrules.cli.gear import add_table_arguments, for_game, headings_for, unknown_columns
from pyrules.contracts.characters import BaseCharacter
from pyrules.core.errors import MalformedError, PyrulesError
from pyrules.core.records import Gear, JsonObject, Record
from pyrules.exchange import importing
from pyrules.exchange.finding import Found
from pyrules.exchange.grid import MAX_BYTES
from pyrules.exchange.headings import Headings
from pyrules.exchange.people import essentials
from pyrules.exchange.sets import REMARKS, RecordSet, write_set
from pyrules.records.names import Names
from pyrules.rulesets import TITLES, ruleset
from pyrules.scenario import ruleset_named


def add_arguments(parser: ArgumentParser) -> None:
    sources = "a CSV, tab-separated or xlsx table, a Foundry actor, a set, or - for standard input"
    parser.add_argument("files", nargs="+", metavar="FILE", help=sources)
    add_table_arguments(parser)


def run(options: Namespace) -> int:
    game = ruleset_named(options.ruleset).key
    headings = headings_for(importing.table_kinds(game, characters_first=True), options.column)
    found, status = {}, 0
    for file in options.files:
        try:
            found[file] = importing.find(read_bytes(file, MAX_BYTES), game, headings)
        except PyrulesError as error:
            status = report(error, file)
    gear = [item for each in found.values() for item in _gear_in(each, game)]
    names, remarks = Names(), []
    characters: list[BaseCharacter] = []
    for file, each in found.items():
        try:
            people, messages = _read(each, game, gear, headings)
            for message in messages:
                report(message["message"], file)
            remarks += [{"file": file, **message} for message in messages]
            if not people and not (len(found) > 1 and _gear_in(each, game)):
                raise MalformedError(_why_none(each, game))
            characters += map(names.claim, people)
        except PyrulesError as error:
            status = report(error, file)
    if not characters:
        return status or report("these files hold gear, and no character")
    if options.json:
        say(json.dumps(write_set(RecordSet.of(game, characters)) | {REMARKS: remarks}))
    else:
        say(f"Characters ({len(characters)})", *(f"  {each.name}: {essentials(game, each)}" for each in characters))
    return status


def _gear_in(found: RecordSet | Found, game: str) -> list[Gear]:
    if isinstance(found, RecordSet):
        return [item for item in found.records if isinstance(item, Gear) and found.game == game]
    tables = [table for table in found.tables if not importing.holds_characters(table)]
    return [item for item in importing.read(game, Found(tables, []), ()).result.items if isinstance(item, Gear)]


def _read(
    found: RecordSet | Found, game: str, gear: list[Gear], headings: Headings
) -> tuple[list[BaseCharacter], list[JsonObject]]:
    items: list[Record]
    messages: list[JsonObject] = []
    if isinstance(found, RecordSet):
        items = for_game(found, game).records
    else:
        tables = [table for table in found.tables if table.recognised and importing.holds_characters(table)]
        items, unread, remarks, _ = importing.read(game, found._replace(tables=tables), gear).result
        told = (*unread, *remarks, *found.skipped) if tables or found.actors else ()
        messages += [{"name": each.name, "message": str(each)} for each in told]
        messages += [column for table in tables for column in unknown_columns(table, headings)]
    return [item for item in items if isinstance(item, BaseCharacter)], messages


def _why_none(found: RecordSet | Found, game: str) -> str:
    if isinstance(found, RecordSet):
        return "this set holds no character"
    if not any(table.recognised for table in found.tables) and not found.actors:
        example = f"such as Name and {ruleset(game).importing().essentials[0].title()}"
        return f"not a table of characters: no heading is one of {TITLES[game]}'s, {example}; name them with --column"
    if found.actors or any(map(importing.holds_characters, found.tables)):
        return "no character could be read"
    return "a table of gear, and not of characters; read it with pyrules gear"
