"""Building a table's columns, and reading the words in their cells."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache, partial

from pyrules.contracts.importing import NAME, NOTES, REMARK, AnyKind, Column, Reading, SheetCell
from pyrules.core.errors import MalformedError
from pyrules.core.fields import MAX_NOTES, Flag, Kind, Maybe, Whole
from pyrules.core.records import JsonObject, Record, fields_of
from pyrules.core.text import fold, quote

_Readers = Mapping[str, Callable[[SheetCell], Reading]]

FEATURES = "features"
LONGEST_TERM = 80
#: A field's label is also its column's heading, so spreadsheets still hold these former labels. Each gives today's.
RENAMED_HEADINGS = {
    "Other dice": "Modifier",
    "Other bonus": "Modifier",
    "Most hit points": "Max HP",
    "Most mind points": "Max MP",
    "Mixed damage": "Special ammunition",
}
_PUNCTUATION = re.compile(r"[.:;,/#*?=()\[\]–—−]")
_LIST_SEPARATOR = re.compile(r"[,;\n|•]")
_JOINERS = re.compile(r"[/&]| and | \+ ", re.IGNORECASE)
_FULL_STOP = re.compile(r"\.(?:\s|$)")
# "Blast 6", "Bonus: -1", "Uses (3)" or "3 uses". A dash with a space after it is no minus sign.
_FIGURE = re.compile(
    r"(?P<before>[^\W\d]\D*?)[ :=(]*(?:[-–] )?(?P<last>[-+−]?[0-9]+)\)?|(?P<first>[-+−]?[0-9]+) (?P<after>\D+)"
)
_TICKS = ("y", "x", "✓", "✔", "☑")
_CROSSES = ("n", "✗", "✘", "☐")

FIREARM, THROWN, MELEE = "firearm", "thrown", "melee"
_SORTS = {
    FIREARM: "ranged|firearm|.*gun|pistol|revolver|rifle|carbine|[slhm]mg|gpmg|dmr|pdw|ar|sniper|sidearm|longarm|musket"
    "|blunderbuss|cannon|launcher|mortar|flamer|flamethrower|(?:cross|long|short)?bow|sling",
    THROWN: "thrown|throwing|grenade|bomb|javelin|dart|shuriken",
    MELEE: "melee|close combat|hand to hand|unarmed|.*sword|blade|knife|knives|dagger|sabre|saber|rapier|machete|.*axe"
    "|club|baton|mace|flail|whip|.*hammer|spear|pike|lance|halberd|staff|polearm|fist",
}


def sort_of(words: str) -> str:
    """Return FIREARM, THROWN or MELEE for a `term` such as "heavy pistol", or else an empty string."""
    words = re.sub(" weapons?$", "", words)
    first, last = words.partition(" ")[0], words.rpartition(" ")[2]
    if first in ("thrown", "throwing"):
        return THROWN
    sorts = (sort for sort, known in _SORTS.items() for word in (words, last) if re.fullmatch(f"(?:{known})s?", word))
    return next(sorts, "")


def term(text: str) -> str:
    """Return the form in which headings and feature words are compared."""
    return fold(_PUNCTUATION.sub(" ", text)) if len(text) <= LONGEST_TERM else text[:LONGEST_TERM] + "…"


def count_in(text: str) -> int | None:
    """Return the number in a cell that holds only an unsigned one, as "3" or "3.0", or else None."""
    found = re.fullmatch("([0-9]{1,9})(?:[.,]0{1,2})?", text)
    return int(found[1]) if found else None


def listed(text: str) -> list[str]:
    """Split a cell into the items that it lists."""
    return [word for part in _LIST_SEPARATOR.split(text) if (word := part.strip())]


def read_plain(kind: Kind, text: str) -> object:
    """Read a cell as its field does, and also take a tick or a cross for a flag."""
    return text.lower() in _TICKS if isinstance(kind, Flag) and text.lower() in _TICKS + _CROSSES else kind.read(text)


def columns_of(record: type[Record], aliases: Mapping[str, str], readers: _Readers | None = None) -> tuple[Column, ...]:
    """Return a column for each field, which is recognised by the field's key, its label or its `aliases`."""

    def column(key: str, kind: Kind) -> Column:
        former = (old for old, label in RENAMED_HEADINGS.items() if label == kind.label)
        names = (re.escape(term(each)) for each in (key, kind.label, *former))
        headings = "|".join(filter(None, (*names, aliases.get(key))))
        own = (readers or {}).get(key)
        return Column(key, kind.label, headings, own or (lambda cell: [(key, read_plain(kind, cell.text))]))

    common = {NAME: "item|item name", NOTES: "note|comments?|description|remarks?"}
    aliases = {**aliases, **{key: "|".join(filter(None, (known, aliases.get(key)))) for key, known in common.items()}}
    return tuple(column(key, field.kind) for key, field in fields_of(record).items())


def or_noted(record: type[Record], *keys: str) -> _Readers:
    """Return readers for these fields that keep an unreadable cell in the notes, as a column "Uses" may hold prose."""

    def read(key: str, cell: SheetCell) -> Reading:
        try:
            return [(key, read_plain(fields_of(record)[key].kind, cell.text))]
        except MalformedError as error:
            return [(NOTES, f"{cell.heading}: {cell.text}"), (REMARK, f"{cell.heading} is only a note: {error.cause}")]

    return {key: partial(read, key) for key in keys}


def features(
    columns: Sequence[Column],
    record: type[Record],
    meaning: Callable[[str], Reading] = lambda _: (),
    examples: tuple[str, ...] = (),
) -> Column:
    """Return the column that lists features. A word that means nothing goes in the notes.

    `meaning` reads a word's `term`. The heading of any of the `columns` is a feature too: alone for a flag ("Light"),
    or with its number ("Blast 6"). There is a remark on a word that is only like one of the `examples`.
    """
    kinds = {
        key: field.kind.inner if isinstance(field.kind, Maybe) else field.kind
        for key, field in fields_of(record).items()
    }
    flags = [column for column in columns if isinstance(kinds.get(column.key), Flag)]
    numbers = [column for column in columns if isinstance(kinds.get(column.key), Whole)]

    @lru_cache(maxsize=256)
    def read_word(word: str) -> list[tuple[str, object]]:
        if own := list(meaning(term(word))):
            return own
        found = _FIGURE.fullmatch(word) if len(word) <= LONGEST_TERM else None
        heading, value = (
            (found["before"] or found["after"], found["last"] or found["first"]) if found else (word, "yes")
        )
        for column in numbers if found else flags:
            if re.fullmatch(column.headings, term(heading)):
                return list(column.read(SheetCell(value, heading)))
        return []

    def read(cell: SheetCell) -> Reading:
        for phrase in listed(cell.text):
            parts = [part.strip() for part in _JOINERS.split(phrase) if part.strip()]
            for word in parts if any(map(read_word, parts)) else [phrase]:
                yield from read_word(word) or _noted(word, examples)

    return Column(FEATURES, "Features", "features?|special|traits?|properties|qualities|tags|keywords", read)


def features_in(kind: AnyKind, text: str) -> Iterator[tuple[str, list[tuple[str, object]]]]:
    """Yield each phrase of free text that is a feature of this kind of gear, or is like one, with its reading."""
    for column in (column for column in kind.columns if column.key == FEATURES):
        for phrase in listed(_FULL_STOP.sub(",", text[:MAX_NOTES])):
            try:
                reading = [pair for pair in column.read(SheetCell(phrase, column.label)) if pair[0] != NOTES]
            except MalformedError as error:
                reading = [(REMARK, f"{quote(phrase)} is only kept as a note: {error.cause}")]
            if reading:
                yield phrase, reading


def figures_in(kind: AnyKind, text: str, remarks: list[str]) -> JsonObject:
    """Return the figures that the features in free text give, and add to `remarks` whatever is in doubt."""
    figures: JsonObject = {}
    for _, reading in features_in(kind, text):
        for path, value in reading:
            key, _, inner = path.partition(".")
            if key == REMARK:
                remarks.append(str(value))
            elif inner:
                figures.setdefault(key, {})[inner] = value
            else:
                figures[key] = figures.get(key, ()) + value if isinstance(value, tuple) else value
    return figures


@lru_cache(maxsize=256)
def _noted(word: str, examples: tuple[str, ...]) -> Reading:
    own = term(word)
    for example in examples:
        stem = re.sub(r" \w$", "", term(example))  # Without its size or rating.
        if set(stem.split()) <= set(own.split()) or get_close_matches(re.sub(r" \w$", "", own), [stem], cutoff=0.8):
            return (NOTES, word), (REMARK, f'{quote(word)} is only kept as a note; did you mean "{example}"?')
    return ((NOTES, word),)


def piercing_in(word: str, names: str) -> Reading:
    """Read a feature such as "AP 1" or "1 AP". `names` is a regular expression for what piercing is called."""
    if found := re.fullmatch(rf"(?:{names}) ?\+?([0-9]+)|\+?([0-9]+) ?(?:{names})", word):
        yield "piercing", int(found[1] or found[2])


def field_of(record: type[Record], key: str, raw: object) -> tuple[str, object]:
    """Read a value as a field of the record does, and return it with its key."""
    return key, fields_of(record)[key].kind.read(raw)
