"""The columns of a table that has a character on each row."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from pyrules.common.columns import columns_of, listed, read_plain, term
from pyrules.contracts.characters import BaseCharacter, Side
from pyrules.contracts.tables import HINT, NOTES, REMARK, Clues, Column, Reading, SheetCell, TableKind
from pyrules.core.errors import MalformedError
from pyrules.core.fields import Kind, Many, Maybe, Text, Whole, Word
from pyrules.core.records import Part, fields_of
from pyrules.core.text import parse_json, quote

CHARACTERS = "characters"
SIGNS = "characters?|character name|side|weapons"
#: Keys of a row that are no field: names of gear of any kind, and whether a person is named as the player.
GEAR = "gear"
HAS_PLAYER = "has_player"

_Readers = Mapping[str, Callable[[SheetCell], Reading]]

_JSON = re.compile(r'\{|\[ *["{\]0-9]')
_GAME_MASTER = ("gm", "dm", "game master", "gamemaster", "narrator")
_SIDES = {
    Side.PARTY: "party|pcs?|players?|player characters?|crew|hero(?:es)?|all(?:y|ies)|friend(?:s|ly)?",
    Side.ENEMY: "enem(?:y|ies)|foes?|npcs?|hostiles?|opponents?|villains?|monsters?|adversar(?:y|ies)",
    Side.NEUTRAL: "neutrals?|bystanders?|civilians?",
}
_ALIASES = {
    "name": "characters?|character name|pc|npc",
    "side": "team|allegiance",
    "player": "is player|player name|played by",
    "weapons": "(?:primary |secondary |melee |ranged |main )?weapons?(?: ?[0-9])?|sidearm",
    "armour": "armours|armour worn",
}


def part_of(kind: Kind) -> Part | None:
    """The record that a field holds one or a list of, if it does."""
    inner = kind.inner if isinstance(kind, Maybe) else kind.item if isinstance(kind, Many) else kind
    return inner if isinstance(inner, Part) else None


def _side_in(words: str) -> Side | None:
    return next((side for side, known in _SIDES.items() if re.fullmatch(known, term(words))), None)


def _structure(key: str, kind: Kind, cell: SheetCell) -> Reading:
    """A list or a record: JSON as an export writes it, or else plain values or names. A tuple stands for names."""
    if cell.text.lower() in ("no", "0"):
        return [(key, [] if isinstance(kind, Many) else None)]
    if _JSON.match(cell.text):
        return [(key, kind.write(kind.read(parse_json(cell.text))))]
    if not isinstance(kind, Many):
        return [(key, cell.text)]
    if isinstance(kind.item, Part):
        return [(key, tuple(listed(cell.text)))]
    is_prose = isinstance(kind.item, Text) and not isinstance(kind.item, Word)
    parting = r"[;\n|•]" if is_prose else r"[\s,;/]" if isinstance(kind.item, Whole) else r"[,;\n|•/]"
    items = [each for each in re.split(parting, cell.text) if each.strip()]
    reading: list[tuple[str, object]] = [(key, kind.write(kind.read(items)))]
    if len(items) == 1 and "," in items[0]:
        reading.append((REMARK, f"{quote(cell.text)} is read as one; put semicolons between several"))
    return reading


def _player(cell: SheetCell) -> Reading:
    """Read yes or no, or else the name of whoever plays the character."""
    try:
        return [("player", read_plain(fields_of(BaseCharacter)["player"].kind, cell.text))]
    except MalformedError:
        is_player = term(cell.text) not in _GAME_MASTER and _side_in(cell.text) in (None, Side.PARTY)
        return [(NOTES, f"{cell.heading}: {cell.text}"), (HAS_PLAYER, is_player)]


def character_table(
    record: type[BaseCharacter],
    signs: str,
    aliases: Mapping[str, str],
    readers: _Readers,
    *more: Column,
) -> TableKind[BaseCharacter]:
    """The table of a game's characters, with a column for each field, and `more`, which may replace one."""
    structures = {
        key: partial(_structure, key, field.kind)
        for key, field in fields_of(record).items()
        if isinstance(field.kind, Many) or part_of(field.kind)
    }

    def side(cell: SheetCell) -> Reading:
        return [("side", _side_in(cell.text) or fields_of(record)["side"].kind.read(cell.text))]

    def sort(cell: SheetCell) -> Reading:
        return [(NOTES, f"{cell.heading}: {cell.text}"), (HINT, cell.text)]

    def inferred(row: Clues) -> Reading:
        words = next(filter(_side_in, (*row.hints, row.caption)), "")
        if words and "side" not in row.figures:
            yield from (("side", _side_in(words)), (REMARK, f"the side is {_side_in(words)}, from {quote(words)}"))

    own: _Readers = {**structures, "side": side, "player": _player, **readers}
    replaced = {column.key for column in more}
    columns = (
        *(each for each in columns_of(record, {**_ALIASES, **aliases}, own) if each.key not in replaced),
        Column("type", "Type or role", "type|kind|role", sort),
        Column(
            GEAR, "Any gear", "gear|equipment|inventory|items|extras", lambda cell: [(GEAR, tuple(listed(cell.text)))]
        ),
        *more,
    )
    return TableKind(record, "Character", "Characters", CHARACTERS, {}, f"{SIGNS}|{signs}", columns, infer=inferred)


def structure_reader(record: type[BaseCharacter], key: str) -> Callable[[SheetCell], Reading]:
    return partial(_structure, key, fields_of(record)[key].kind)
