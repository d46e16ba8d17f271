"""`pyrules gear`: read a table or a set, and print the gear in it."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from pyrules.cli.files import MALFORMED, read_bytes, report, say
from pyrules.contracts.tables import NAME, AnyKind, GearKind
from pyrules.core.errors import MalformedError, PyrulesError
from pyrules.core.records import Gear, JsonObject, write_record
from pyrules.core.text import quote, suggest
from pyrules.exchange.finding import Found, find_gear
from pyrules.exchange.gear import summary
from pyrules.exchange.grid import MAX_BYTES
from pyrules.exchange.headings import UNKNOWN, Headings
from pyrules.exchange.rows import Imported, read_rows
from pyrules.exchange.sets import RecordSet
from pyrules.exchange.tables import Remark, SheetTable
from pyrules.rulesets import TITLES, ruleset
from pyrules.scenario import ruleset_named

ALWAYS_LISTED = ("weapons", "armour")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a CSV, tab-separated or xlsx table, a set, or - for standard input"
    )
    add_table_arguments(parser)


def add_table_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--ruleset", required=True, metavar="NAME", help=" or ".join(TITLES))
    parser.add_argument(
        "--column", action="append", default=[], metavar="HEADING=KEY", help="what a column holds: Hurt=damage"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run(options: Namespace) -> int:
    game = ruleset_named(options.ruleset).key
    kinds = ruleset(game).tables()
    headings = headings_for(kinds, options.column)
    try:
        found = find_gear(read_bytes(options.file, MAX_BYTES), headings)
        items, messages = _read(found, game, headings) if isinstance(found, Found) else (_gear_in(found, game), {})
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


def headings_for(kinds: Sequence[AnyKind], columns: list[str]) -> Headings:
    return Headings(kinds, dict(_synonym(kinds, given) for given in columns))


def _synonym(kinds: Sequence[AnyKind], given: str) -> tuple[str, str]:
    heading, _, key = given.rpartition("=")
    if not heading:
        raise MalformedError(f"write it as HEADING=KEY, not {quote(given)}", "--column")
    if not any(Headings(kinds).columns_for(kind, key) for kind in kinds):
        keys = [column.key for kind in kinds for column in kind.columns]
        raise MalformedError(f"unknown key {quote(key)}; {suggest(key, keys)}", "--column")
    return heading, key


def for_game(received: RecordSet, game: str) -> RecordSet:
    if received.game != game:
        raise MalformedError(f"this set is for {TITLES[received.game]}, not {TITLES[game]}")
    return received


def _gear_in(received: RecordSet, game: str) -> list[Gear]:
    if gear := [item for item in for_game(received, game).records if isinstance(item, Gear)]:
        return gear
    raise MalformedError("this set holds no gear")


def _read(found: Found, game: str, headings: Headings) -> tuple[list[Gear], dict[str, list[JsonObject]]]:
    def rows_of(table: SheetTable) -> Imported:
        if table.recognised:
            return read_rows(table)
        advice = f"no heading is one of {TITLES[game]}'s, such as Damage or Armour; name them with --column"
        remark = Remark(table.sheet.name, table.rows[0].number, "", f"this table is not read: {advice}")
        return Imported([], [remark], [], [])

    items, unread, remarks, _ = Imported.joined(map(rows_of, found.tables))
    columns = [column for table in found.tables if table.recognised for column in unknown_columns(table, headings)]
    gear = [item for item in items if isinstance(item, Gear)]
    return gear, {"unread_rows": _listed(unread), "unknown_columns": columns, "remarks": _listed(remarks)}


def unknown_columns(table: SheetTable, headings: Headings) -> Iterator[JsonObject]:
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
