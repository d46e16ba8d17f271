"""Excommunicatis characters in a spreadsheet, or from Foundry VTT."""

import re
from functools import partial

from pyrules.common.character_columns import character_table, structure_reader
from pyrules.common.columns import field_of, term
from pyrules.contracts.importing import Importer
from pyrules.contracts.tables import NOTES, REMARK, Column, Reading, SheetCell
from pyrules.core.errors import MalformedError
from pyrules.games.excommunicatis.importing.foundry import FATE_CORE, SKILLS
from pyrules.games.excommunicatis.model.character import Character
from pyrules.games.excommunicatis.model.gear import Armour
from pyrules.games.excommunicatis.rules.absorbing import CONSEQUENCE_NAMES

_RUNGS = "terrible", "poor", "mediocre", "average", "fair", "good", "great", "superb", "fantastic", "epic", "legendary"
_LADDER = {rung: rank for rank, rung in enumerate(_RUNGS, -2)}
_NAMED_RANK = re.compile(r"[A-Za-z]+ ?\(?([-+−]?[0-9]+)\)?")


def _skill(key: str, cell: SheetCell) -> Reading:
    """A rank, as "+3", "Good" or "Good (+3)"."""
    found = _NAMED_RANK.fullmatch(cell.text)
    return [field_of(Character, key, found[1] if found else _LADDER.get(term(cell.text), cell.text))]


def _armour(cell: SheetCell) -> Reading:
    if cell.text.isdecimal():
        return [("armour.rating", field_of(Armour, "rating", cell.text)[1])]
    return structure_reader(Character, "armour")(cell)


def _boxes(cell: SheetCell) -> Reading:
    """Each box's worth, or how many there are."""
    if not re.fullmatch("[2-9]", cell.text):
        return structure_reader(Character, "stress_boxes")(cell)
    boxes = list(range(1, int(cell.text) + 1))
    return [("stress_boxes", boxes), (REMARK, f"{cell.text} stress boxes are read as worth 1 to {cell.text}")]


def _consequences(cell: SheetCell) -> Reading:
    """What each absorbs, or its weight: "mild, moderate"."""
    text = cell.text.lower()
    for value, weight in CONSEQUENCE_NAMES.items():
        text = text.replace(weight, str(value))
    try:
        return structure_reader(Character, "consequences")(cell._replace(text=text))
    except MalformedError:
        advice = "consequences that are not mild, moderate, severe or numbers are only a note"
        return [(NOTES, f"{cell.heading}: {cell.text}"), (REMARK, advice)]


IMPORTER = Importer(
    character_table(
        Character,
        "|".join([*SKILLS, "aspects|high concept|stunts|refresh"]),
        {
            "shoot": "shooting",
            "fight": "fighting",
            "athletics": "ath",
            "physique": "phys?",
            "stress_boxes": "stress|boxes|physical stress",
            "fate_points": "fp|fate",
            "talents": "stunt(?: ?[0-9])?",
            "weak": "weakness(?:es)?",
            "resistant": "resistances?|resists",
            "immune": "immunit(?:y|ies)",
            "other_hand": "shield|off hand",
        },
        {
            **{key: partial(_skill, key) for key in SKILLS},
            "armour": _armour,
            "stress_boxes": _boxes,
            "consequences": _consequences,
        },
        Column(
            "aspect", "An aspect", "aspect(?: ?[0-9])?|high concept|trouble", lambda cell: [("aspects", [cell.text])]
        ),
    ),
    FATE_CORE,
    essentials=SKILLS[:3],
)
