"""Gear, characters and sets as files that import again unchanged."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from pyrules.common.character_columns import part_of
from pyrules.common.columns import RENAMED_HEADINGS
from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.importing import NAME, NOTES, AnyKind, GearKind
from pyrules.core.csv_text import to_csv
from pyrules.core.errors import MalformedError
from pyrules.core.fields import Maybe, Ratings
from pyrules.core.records import Field, Gear, fields_of, write_record
from pyrules.exchange.gear import kinds_of
from pyrules.exchange.grid import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from pyrules.exchange.sets import RecordSet, write_set
from pyrules.records.parcels import Item
from pyrules.rulesets import ruleset

T = TypeVar("T")


def export_csv(game: str, items: Sequence[Gear]) -> list[str]:
    """Return the gear as CSV files: one, unless that would be past the limits of an import."""
    return _in_parts(items, lambda part: _csv(game, part))


def export_characters(game: str, characters: Sequence[BaseCharacter]) -> list[str]:
    """Return the characters as CSV files, one on each row."""
    importer = ruleset(game).importing()
    kind, essentials = importer.table, importer.essentials
    fields = fields_of(kind.record)
    first = (NAME, "side", *essentials, "weapons", "armour")
    keys = list(dict.fromkeys([*first, *fields]))

    def write(part: Sequence[BaseCharacter]) -> str:
        headings = [kind.label, *(fields[key].kind.label for key in keys[1:])]
        figures = (write_record(each, defaults=True) for each in part)
        return to_csv([headings, *([_cell(fields[key], each[key]) for key in keys] for each in figures)])

    return _in_parts(characters, write)


def _cell(field: Field, value: object) -> object:
    """Return the cell for one field of a character. Preset gear is written by name, and any other structure as JSON."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, list | dict):
        return value
    if field.kind.read(value) == field.default:
        return ""
    part, items = part_of(field.kind), value if isinstance(value, list) else [value]
    if part and issubclass(part.record, Gear) and items and all(each.get(NAME) in part.presets for each in items):
        names, held = [each[NAME] for each in items], {"held": True} if field.key == "weapons" else {}
        presets = [part.preset(name) | (held if not place else {}) for place, name in enumerate(names)]
        with suppress(MalformedError):
            if list(map(part.read, presets)) == list(map(part.read, items)):
                return ", ".join(names)
    return json.dumps(value, ensure_ascii=False)


def export_set(record_set: RecordSet) -> list[str]:
    """Return the set as JSON files: one, unless that would be past the limits of an import."""
    game, parcel = record_set

    def write(part: Sequence[Item]) -> str:
        return json.dumps(write_set(RecordSet(game, parcel._replace(items=part))), ensure_ascii=False)

    return _in_parts(parcel.items, write)


def is_exported(kind: AnyKind, headings: Sequence[str]) -> bool:
    """Return whether these are the headings that an export writes."""
    kinds = [field.kind for key, field in fields_of(kind.record).items() if key not in (NAME, *kind.rare)]
    # What may be absent can take a varying number of columns.
    labels = {one.label for one in kinds if not isinstance(one, Maybe | Ratings)}
    return headings[0] == kind.label and labels <= {RENAMED_HEADINGS.get(each, each) for each in headings}


def _in_parts(items: Sequence[T], write: Callable[[Sequence[T]], str | None]) -> list[str]:
    text = write(items) if len(items) <= MAX_ROWS else None
    if text and (len(text.encode()) <= MAX_BYTES or len(items) == 1):
        return [text]
    half = len(items) // 2
    return _in_parts(items[:half], write) + _in_parts(items[half:], write)


def _csv(game: str, items: Sequence[Gear]) -> str | None:
    """Return a CSV file with a table for each kind, separated by empty rows, or None if one has too many columns."""
    rows: list[Sequence[object]] = []
    for kind in kinds_of(game):
        if own := [item for item in items if type(item) is kind.record]:
            rows += [*_table(kind, own), []]
    return None if any(len(row) > MAX_COLUMNS for row in rows) else to_csv(rows[:-1])


def _table(kind: GearKind, items: Iterable[Gear]) -> Iterator[Sequence[object]]:
    rows = [dict(_cells(item)) for item in items]
    keys = sorted(dict.fromkeys(key for row in rows for key in row), key=lambda key: key == NOTES)
    # The first heading tells the importer which kind of gear this is.
    headings = {column.key: column.label for column in kind.columns} | {NAME: kind.label}
    yield [headings.get(key, key[0].upper() + key[1:]) for key in keys]
    for row in rows:
        yield [row.get(key, "") for key in keys]


def _cells(item: Gear) -> Iterator[tuple[str, object]]:
    for key, value in write_record(item, defaults=True).items():
        match value:
            case dict():
                yield from ((f"{key} {inner}", figure) for inner, figure in value.items())
            case list():
                yield key, ", ".join(value)
            case bool():
                yield key, "yes" if value else "no"
            case _:
                yield key, value
