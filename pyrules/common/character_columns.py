"""The columns of a table that has a character on each row, and the ways in which it may list their skills."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from pyrules.common.actors import leave_out
from pyrules.common.columns import columns_of, listed, read_plain, term
from pyrules.contracts.characters import BaseCharacter, Side, SkillLevels, title
from pyrules.contracts.importing import HINT, NOTES, REMARK, Clues, Column, Intake, Reading, SheetCell, TableKind
from pyrules.core.errors import MalformedError
from pyrules.core.fields import LIMIT, MAX_NAME, MAX_NOTES, Kind, Many, Maybe, Text, Whole, Word, whole_number
from pyrules.core.records import Part, fields_of
from pyrules.core.text import parse_json, quote, shorten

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
    """Return the kind of the record that a field holds, alone or in a list, or None if it holds plain values."""
    inner = kind.inner if isinstance(kind, Maybe) else kind.item if isinstance(kind, Many) else kind
    return inner if isinstance(inner, Part) else None


def _side_in(words: str) -> Side | None:
    return next((side for side, known in _SIDES.items() if re.fullmatch(known, term(words))), None)


def _structure(key: str, kind: Kind, cell: SheetCell) -> Reading:
    """Read a list or a record, from an export's JSON or from plain values or names. Names are given as a tuple."""
    if cell.text.lower() in ("no", "0"):
        return [(key, [] if isinstance(kind, Many) else None)]
    if _JSON.match(cell.text):
        return [(key, kind.write(kind.read(parse_json(cell.text))))]
    if not isinstance(kind, Many):
        return [(key, cell.text)]
    if isinstance(kind.item, Part):
        return [(key, tuple(listed(cell.text)))]
    is_prose = isinstance(kind.item, Text) and not isinstance(kind.item, Word)
    separator = r"[;\n|•]" if is_prose else r"[\s,;/]" if isinstance(kind.item, Whole) else r"[,;\n|•/]"
    items = [each for each in re.split(separator, cell.text) if each.strip()]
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
    """Describe a game's table of characters: a column for each field, and `more` columns, which may replace those."""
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
    """Return the usual reader for a column that holds a list or a record."""
    return partial(_structure, key, fields_of(record)[key].kind)


#: The key under which a row gives its other skills, as pairs of a name and a rank.
OTHER_SKILLS = "other_skills"

_NUMBER = r"[-+−]?[0-9]{1,3}"
_LINE = re.compile(r"[;\n|•]")
_BETWEEN_NAMES = re.compile(r"[,/&]| and ", re.IGNORECASE)
_AROUND_NAME = " :=()[].-–—"


def skill_columns(skills: SkillLevels, rank_in: Callable[[str], int] = whole_number) -> Iterator[Column]:
    """Yield a column for each of the game's skills that has no key of its own."""

    def read(skill: str, cell: SheetCell) -> Reading:
        return [(OTHER_SKILLS, [(skill, skills.rating.read(rank_in(cell.text)))])]

    for skill in skills.further:
        yield Column(f"skills.{skill}", title(skill), skill.replace(" ", " ?"), partial(read, skill))


def skill_list(skills: SkillLevels, key_of: Callable[[str], str], ladder: Mapping[str, int] = {}) -> Column:
    """Return the column for a cell such as "Shoot 4, Fight 3" or "Great (+4) Shoot, Good (+3) Fight and Notice".

    `key_of` gives the field that a skill's name means, if any. `ladder` has the words for ranks, which may also
    head a column that lists the skills of that rank.
    """
    rungs = "|".join(ladder)
    worded = rf"\b(?:{rungs})\b(?: ?\(?{_NUMBER}\)?)?|" if ladder else ""
    ranks = re.compile(rf"({worded}{_NUMBER})", re.IGNORECASE)

    def read(cell: SheetCell) -> Reading:
        if cell.text.startswith("{"):  # As an export writes it.
            yield "skills", skills.write(skills.read(parse_json(cell.text)))
            return
        heading = cell.heading if ranks.fullmatch(cell.heading) else ""
        yield NOTES, f"{cell.heading}: {cell.text}"
        for line in _LINE.split(cell.text[:MAX_NOTES]):
            for name, rank in _ranked(ranks.split(f"{heading} {line}")):
                if not rank:
                    yield REMARK, f"the skill {quote(name)} has no rank, so it is only a note"
                    continue
                written = re.search(_NUMBER, rank)
                number = whole_number(written[0]) if written else ladder[term(rank)]
                yield (key, number) if (key := key_of(name)) else (OTHER_SKILLS, [(name, number)])

    return Column("skills", "A list of skills", "|".join(["skills|skill list|attributes", *ladder]), read)


def _ranked(pieces: list[str]) -> Iterator[tuple[str, str]]:
    """Pair each name with its rank.

    The pieces alternate between names and a rank, and a rank may come before its names.
    """
    groups = [
        [name for part in _BETWEEN_NAMES.split(piece) if (name := part.strip(_AROUND_NAME))] for piece in pieces[::2]
    ]
    ranks = [*pieces[1::2], ""] if groups[0] else ["", *pieces[1::2]]
    for names, rank in zip(groups, ranks, strict=True):
        yield from ((name, rank) for name in names)


def assign_skills(intake: Intake, others: Mapping[str, int], skills: SkillLevels) -> dict[str, str]:
    """Keep a file's skills that have no key of their own, and return the sheet's name for each.

    The user may say that an unknown one stands for a skill that the file lacks. Otherwise it is the table's own.
    """
    names = {name: skills.usual_name(name[:MAX_NAME]) for name in others if name}
    lacking = {title(skill): skill for skill, key in skills.keyed.items() if key not in intake.said}
    lacking |= {title(skill): skill for skill in skills.further if skill not in names.values()}
    levels: dict[str, int] = {}
    for name, skill in names.items():
        rank = others[name]
        if rank and skill not in (*skills.keyed, *skills.further):
            names[name] = skill = lacking.get(intake.counts_as(("skill", name), lacking), skill)
        if key := skills.keyed.get(skill):
            intake.said[key] = max(rank, intake.said.get(key, rank))
        elif abs(rank) > LIMIT:
            intake.remarks.append(f"the skill {quote(name)} is left out: a level is from -{LIMIT} to {LIMIT}")
        else:
            levels[skill] = max(rank, levels.get(skill, rank))
    own = [shorten(title(skill)) for skill, rank in levels.items() if rank and skill not in skills.further]
    if listed := ", ".join(own[: skills.most]):
        intake.remarks.append(f"kept as the table's own skills: {listed}")
    if levels:
        before: dict[str, int] = (intake.saved | intake.said).get("skills", {})
        kept = [(skill, rank) for skill, rank in (before | levels).items() if rank]
        intake.said["skills"] = dict(kept[: skills.most])
        leave_out(intake, f"a sheet holds {skills.most} skills", (skill for skill, _ in kept[skills.most :]))
    return names
