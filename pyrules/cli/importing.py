"""`pyrules gear` and `characters`: read spreadsheets, Foundry actors or sets, and print what is in them."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from pyrules.cli.files import MALFORMED, read_bytes, report, say
from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.importing import NAME, AnyKind, GearKind
from pyrules.core.errors import MalformedError, PyrulesError
from pyrules.core.records import Gear, JsonObject, Record, write_record
from pyrules.core.text import quote, suggest
from pyrules.exchange import importing
from pyrules.exchange.finding import Found, find_gear
from pyrules.exchange.gear import summary
from pyrules.exchange.grid import MAX_BYTES
from pyrules.exchange.people import essentials
from pyrules.exchange.rows import Imported, read_rows
from pyrules.exchange.sets import REMARKS, RecordSet, write_set
from pyrules.exchange.tables import UNKNOWN, Headings, Remark, SheetTable
from pyrules.records.names import Names
from pyrules.rulesets import TITLES, ruleset
from pyrules.scenario import ruleset_named

ALWAYS_LISTED = ("weapons", "armour")


def gear_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "file", metavar="FILE", help="a CSV, tab-separated or xlsx table, a set, or - for standard input"
    )
    _table_arguments(parser)


def _table_arguments(parser: ArgumentParser) -> None:
    """Declare the arguments of any command that reads tables."""
    parser.add_argument("--ruleset", required=True, metavar="NAME", help=" or ".join(TITLES))
    parser.add_argument(
        "--column", action="append", default=[], metavar="HEADING=KEY", help="what a column holds: Hurt=damage"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run_gear(options: Namespace) -> int:
    """Print the gear in the file, and return the exit status."""
    game = ruleset_named(options.ruleset).key
    kinds = ruleset(game).tables()
    headings = _headings_for(kinds, options.column)
    try:
        found = find_gear(read_bytes(options.file, MAX_BYTES), headings)
        items, messages = _read_gear(found, game, headings) if isinstance(found, Found) else (_gear_in(found, game), {})
    except PyrulesError as error:
        return report(error, options.file)
    skipped = found.skipped if isinstance(found, Found) else []
    for message in (*skipped, *(entry["message"] for entries in messages.values() for entry in entries)):
        report(str(message), options.file)
    if not items:
        return MALFORMED
    gear = {kind.group: [item for item in items if type(item) is kind.record] for kind in kinds}
    if options.json:
        listed = {group: [write_record(item, defaults=True) for item in own] for group, own in gear.items()}
        say(json.dumps({key: rows for key, rows in (listed | messages).items() if rows or key in ALWAYS_LISTED}))
    else:
        say(*(line for kind in kinds if gear[kind.group] for line in _readable(kind, gear[kind.group])))
    return 0


def _headings_for(kinds: Sequence[AnyKind], columns: list[str]) -> Headings:
    """Return the headings to recognise, with the synonyms that `--column` adds."""
    return Headings(kinds, dict(_synonym(kinds, given) for given in columns))


def _synonym(kinds: Sequence[AnyKind], given: str) -> tuple[str, str]:
    heading, _, key = given.rpartition("=")
    if not heading:
        raise MalformedError(f"write it as HEADING=KEY, not {quote(given)}", "--column")
    if not any(Headings(kinds).columns_for(kind, key) for kind in kinds):
        keys = [column.key for kind in kinds for column in kind.columns]
        raise MalformedError(f"unknown key {quote(key)}; {suggest(key, keys)}", "--column")
    return heading, key


def _for_game(received: RecordSet, game: str) -> RecordSet:
    """Return the set unchanged. Raises MalformedError if it is another game's."""
    if received.game != game:
        raise MalformedError(f"this set is for {TITLES[received.game]}, not {TITLES[game]}")
    return received


def _gear_in(received: RecordSet, game: str) -> list[Gear]:
    if gear := [item for item in _for_game(received, game).records if isinstance(item, Gear)]:
        return gear
    raise MalformedError("this set holds no gear")


def _read_gear(found: Found, game: str, headings: Headings) -> tuple[list[Gear], dict[str, list[JsonObject]]]:
    def rows_of(table: SheetTable) -> Imported:
        if table.recognised:
            return read_rows(table)
        advice = f"no heading is one of {TITLES[game]}'s, such as Damage or Armour; name them with --column"
        remark = Remark(table.sheet.name, table.rows[0].number, "", f"this table is not read: {advice}")
        return Imported([], [remark], [], [])

    items, unread, remarks, _ = Imported.joined(map(rows_of, found.tables))
    columns = [column for table in found.tables if table.recognised for column in _unknown_columns(table, headings)]
    gear = [item for item in items if isinstance(item, Gear)]
    return gear, {"unread_rows": _listed(unread), "unknown_columns": columns, "remarks": _listed(remarks)}


def _unknown_columns(table: SheetTable, headings: Headings) -> Iterator[JsonObject]:
    """Yield a message for each column whose heading is not known."""
    kind, meanings = table.layout
    for place in table.columns_in_use():
        heading = table.heading(place)
        if meanings[place] == UNKNOWN or (meanings[place] == NAME and not headings.columns_for(kind, heading)):
            use = "read as the names" if meanings[place] == NAME else "kept in the notes"
            yield {"column": heading, "message": f"The column {quote(heading)} is not known, so it is {use}"}


def _listed(remarks: list[Remark]) -> list[JsonObject]:
    return [{"row": remark.row, "name": remark.name, "message": str(remark)} for remark in remarks]


def _readable(kind: GearKind, items: list[Gear]) -> Iterator[str]:
    yield f"{kind.plural} ({len(items)})"
    for item in items:
        yield f"  {item.name}: {summary(kind, item)}" + (f" ({item.notes})" if item.notes else "")


def characters_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    sources = "a CSV, tab-separated or xlsx table, a Foundry actor, a set, or - for standard input"
    parser.add_argument("files", nargs="+", metavar="FILE", help=sources)
    _table_arguments(parser)


def run_characters(options: Namespace) -> int:
    """Print the characters in the files, and return the exit status."""
    game = ruleset_named(options.ruleset).key
    headings = _headings_for(importing.table_kinds(game, characters_first=True), options.column)
    found, status = {}, 0
    for file in options.files:
        try:
            found[file] = importing.find(read_bytes(file, MAX_BYTES), game, headings)
        except PyrulesError as error:
            status = report(error, file)
    gear = [item for each in found.values() for item in _known_gear(each, game)]
    names, remarks = Names(), []
    characters: list[BaseCharacter] = []
    for file, each in found.items():
        try:
            people, messages = _read_characters(each, game, gear, headings)
            for message in messages:
                report(message["message"], file)
            remarks += [{"file": file, **message} for message in messages]
            if not people and not (len(found) > 1 and _known_gear(each, game)):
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


def _known_gear(found: RecordSet | Found, game: str) -> list[Gear]:
    if isinstance(found, RecordSet):
        return [item for item in found.records if isinstance(item, Gear) and found.game == game]
    tables = [table for table in found.tables if not importing.holds_characters(table)]
    return [item for item in importing.read(game, Found(tables, []), ()).result.items if isinstance(item, Gear)]


def _read_characters(
    found: RecordSet | Found, game: str, gear: list[Gear], headings: Headings
) -> tuple[list[BaseCharacter], list[JsonObject]]:
    items: list[Record]
    messages: list[JsonObject] = []
    if isinstance(found, RecordSet):
        items = _for_game(found, game).records
    else:
        tables = [table for table in found.tables if table.recognised and importing.holds_characters(table)]
        items, unread, remarks, _ = importing.read(game, found._replace(tables=tables), gear).result
        told = (*unread, *remarks, *found.skipped) if tables or found.actors else ()
        messages += [{"name": each.name, "message": str(each)} for each in told]
        messages += [column for table in tables for column in _unknown_columns(table, headings)]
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
