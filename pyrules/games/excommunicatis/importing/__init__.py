"""Excommunicatis characters in a spreadsheet, or from Foundry VTT."""

import re
from functools import partial

from pyrules.common.character_columns import character_table, skill_columns, skill_list, structure_reader
from pyrules.common.columns import count_in, field_of, term
from pyrules.contracts.importing import NOTES, REMARK, Column, Importer, Intake, Reading, SheetCell
from pyrules.core.errors import MalformedError
from pyrules.core.fields import whole_number
from pyrules.core.records import read_record
from pyrules.games.excommunicatis.importing.foundry import ALIASES, FATE_CORE, skill_named, start_at_refresh
from pyrules.games.excommunicatis.model.character import SKILLS, Character, Consequence
from pyrules.games.excommunicatis.model.gear import Armour
from pyrules.games.excommunicatis.rules.absorbing import CONSEQUENCE_NAMES, without
from pyrules.games.excommunicatis.rules.skills import LADDER

_LADDER = {rung.lower(): rank for rank, rung in LADDER.items()}
_NAMED_RANK = re.compile(r"[A-Za-z]+ ?\(?([-+−]?[0-9]+)\)?")
_BOX = re.compile(r"\[ *([0-9]*) *\]")


def _rank(text: str) -> int:
    """Read a rank, as "+3", "Good" or "Good (+3)"."""
    found = _NAMED_RANK.fullmatch(text)
    return whole_number(found[1] if found else _LADDER.get(term(text), text))


def _skill(key: str, cell: SheetCell) -> Reading:
    return [field_of(Character, key, _rank(cell.text))]


def _armour(cell: SheetCell) -> Reading:
    rating = re.sub(r"(?i)^(?:armou?r ?: ?)?\+?", "", cell.text)
    if count_in(rating) is not None:
        return [("armour.rating", field_of(Armour, "rating", rating)[1])]
    return structure_reader(Character, "armour")(cell)


def _boxes(cell: SheetCell) -> Reading:
    """Read each stress box's value, or how many boxes there are. They may be drawn, as "[1][2]" or "[ ][ ]"."""
    if len(drawn := _BOX.findall(cell.text)) > 1 and not _BOX.sub("", cell.text).strip(" ,"):
        cell = cell._replace(text=" ".join(drawn) if all(drawn) else str(len(drawn)))
    count = count_in(cell.text)
    if count == 0:
        return [("stress_boxes", [])]
    if count is None or not 2 <= count <= 9:
        return structure_reader(Character, "stress_boxes")(cell)
    boxes = list(range(1, count + 1))
    return [("stress_boxes", boxes), (REMARK, f"{count} stress boxes are read as worth 1 to {count}")]


def _consequences(cell: SheetCell) -> Reading:
    """Read what each consequence absorbs, or its severity, as in "mild, moderate"."""
    text = cell.text.lower()
    for value, weight in CONSEQUENCE_NAMES.items():
        text = text.replace(weight, str(value))
    try:
        return structure_reader(Character, "consequences")(cell._replace(text=text))
    except MalformedError:
        advice = "consequences that are not mild, moderate, severe or numbers are only a note"
        return [(NOTES, f"{cell.heading}: {cell.text}"), (REMARK, advice)]


def _settle_row(intake: Intake) -> None:
    """Keep a saved character's wounds in the track that a row lists, and start a new one at their refresh."""
    said, saved = intake.said, intake.saved
    if saved and "stress_boxes" in said and "used_boxes" not in said:
        track = tuple(said["stress_boxes"])
        free = without(track, tuple(saved["used_boxes"]))
        said |= {"stress_boxes": list(free), "used_boxes": list(without(track, free))}
    if saved and "consequences" in said and "used_consequences" not in said:
        taken = tuple(read_record(Consequence, each).value for each in saved["used_consequences"])
        said["consequences"] = list(without(tuple(said["consequences"]), taken))
    start_at_refresh(intake)


IMPORTER = Importer(
    character_table(
        Character,
        "|".join([*SKILLS.keyed, "skills|aspects|high concept|stunts|refresh"]),
        {
            **ALIASES,
            "stress_boxes": "stress|boxes|physical stress",
            "fate_points": "fp|fate",
            "talents": "stunt(?: ?[0-9])?",
            "weak": "weakness(?:es)?",
            "resistant": "resistances?|resists",
            "immune": "immunit(?:y|ies)",
            "other_hand": "shield|off hand",
        },
        {
            **{key: partial(_skill, key) for key in SKILLS.keyed},
            "armour": _armour,
            "stress_boxes": _boxes,
            "consequences": _consequences,
        },
        Column(
            "aspect", "An aspect", "aspect(?: ?[0-9])?|high concept|trouble", lambda cell: [("aspects", [cell.text])]
        ),
        skill_list(SKILLS, skill_named, _LADDER),
        *skill_columns(SKILLS, _rank),
    ),
    FATE_CORE,
    essentials=("shoot", "fight", "athletics"),
    skills=SKILLS,
    settle_row=_settle_row,
)
