"""Gear as a CSV file that imports again unchanged."""

from collections.abc import Iterable, Iterator, Sequence

from pyrules.armoury.kinds import kinds_of
from pyrules.contracts.tables import NAME, NOTES, GearKind
from pyrules.core.csv_text import to_csv
from pyrules.core.records import Gear, write_record


def export_csv(game: str, items: Sequence[Gear]) -> str:
    """One table for each kind that there is gear of, with an empty row between them."""
    rows: list[Sequence[object]] = []
    for kind in kinds_of(game):
        if own := [item for item in items if type(item) is kind.record]:
            rows += [*_table(kind, own), []]
    return to_csv(rows[:-1])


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
                yield key, "" if value is None else value
