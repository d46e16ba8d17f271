"""Building a table's columns, and reading the words in their cells."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import lru_cache, partial

from pyrules.contracts.tables import NAME, NOTES, REMARK, Column, Reading, SheetCell
from pyrules.core.errors import MalformedError
from pyrules.core.fields import Flag, Kind
from pyrules.core.records import Record, fields_of
from pyrules.core.text import fold, quote

_Readers = Mapping[str, Callable[[SheetCell], Reading]]

LONGEST_TERM = 80
_PUNCTUATION = re.compile(r"[.:;,/#*?=()\[\]–—−]")
_LIST_SEPARATOR = re.compile(r"[,;\n|•]")
_JOINERS = re.compile(r"[/&]| and | \+ ", re.IGNORECASE)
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
    """FIREARM, THROWN or MELEE, for a `term` such as "heavy pistol" or "throwing knives". Otherwise empty."""
    words = re.sub(" weapons?$", "", words)
    first, last = words.partition(" ")[0], words.rpartition(" ")[2]
    if first in ("thrown", "throwing"):
        return THROWN
    sorts = (sort for sort, known in _SORTS.items() for word in (words, last) if re.fullmatch(f"(?:{known})s?", word))
    return next(sorts, "")


def term(text: str) -> str:
    """The form in which headings and feature words are compared."""
    return fold(_PUNCTUATION.sub(" ", text)) if len(text) <= LONGEST_TERM else text[:LONGEST_TERM] + "…"


def listed(text: str) -> list[str]:
    return [word for part in _LIST_SEPARATOR.split(text) if (word := part.strip())]


def _plain(kind: Kind, text: str) -> object:
    """A cell's value as its field reads it. Tables tick their flags in more ways than JSON does."""
    return text.lower() in _TICKS if isinstance(kind, Flag) and text.lower() in _TICKS + _CROSSES else kind.read(text)


def columns_of(record: type[Record], aliases: Mapping[str, str], readers: _Readers | None = None) -> tuple[Column, ...]:
    """A column for each field. It answers to the field's key, its label and its `aliases`."""

    def column(key: str, kind: Kind) -> Column:
        headings = "|".join(filter(None, (re.escape(term(key)), re.escape(term(kind.label)), aliases.get(key))))
        own = (readers or {}).get(key)
        return Column(key, kind.label, headings, own or (lambda cell: [(key, _plain(kind, cell.text))]))

    common = {NAME: "item|item name", NOTES: "note|comments?|description|remarks?"}
    aliases = {**aliases, **{key: "|".join(filter(None, (known, aliases.get(key)))) for key, known in common.items()}}
    return tuple(column(key, field.kind) for key, field in fields_of(record).items())


def or_noted(record: type[Record], *keys: str) -> _Readers:
    """Readers for columns such as Uses, whose headings tables also put over prose. That is kept in the notes."""

    def read(key: str, cell: SheetCell) -> Reading:
        try:
            return [(key, _plain(fields_of(record)[key].kind, cell.text))]
        except MalformedError as error:
            return [(NOTES, f"{cell.heading}: {cell.text}"), (REMARK, f"{cell.heading} is only a note: {error.cause}")]

    return {key: partial(read, key) for key in keys}


def features(meaning: Callable[[str], Reading] = lambda _: (), examples: tuple[str, ...] = ()) -> Column:
    """The column that lists features. `meaning` reads a word's `term`, and one that has none goes in the notes.

    There is a remark if such a word is like one of the `examples`, as it was probably meant to count.
    """

    def read(cell: SheetCell) -> Reading:
        for phrase in listed(cell.text):
            parts = [part.strip() for part in _JOINERS.split(phrase) if part.strip()]
            for word in parts if any(list(meaning(term(part))) for part in parts) else [phrase]:
                yield from list(meaning(term(word))) or _noted(word, examples)

    return Column("features", "Features", "features?|special|traits?|properties|qualities|tags|keywords", read)


@lru_cache(maxsize=256)
def _noted(word: str, examples: tuple[str, ...]) -> Reading:
    own = term(word)
    for example in examples:
        stem = re.sub(r" \w$", "", term(example))  # Without its size or rating.
        if set(stem.split()) <= set(own.split()) or get_close_matches(re.sub(r" \w$", "", own), [stem], cutoff=0.8):
            return (NOTES, word), (REMARK, f'{quote(word)} is only kept as a note; did you mean "{example}"?')
    return ((NOTES, word),)


def piercing_in(word: str, names: str) -> Reading:
    """A feature such as "AP 1" or "1 AP". `names` is a regular expression for what piercing is called."""
    if found := re.fullmatch(rf"(?:{names}) ?\+?([0-9]+)|\+?([0-9]+) ?(?:{names})", word):
        yield "piercing", int(found[1] or found[2])


def field_of(record: type[Record], key: str, raw: object) -> tuple[str, object]:
    return key, fields_of(record)[key].kind.read(raw)
