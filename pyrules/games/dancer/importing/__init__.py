"""Dancer's characters in a spreadsheet, or from Foundry VTT."""

from pyrules.common.character_columns import character_table, structure_reader
from pyrules.common.columns import field_of, listed
from pyrules.contracts.importing import Importer
from pyrules.contracts.tables import NOTES, QUESTION, REMARK, Clues, Column, Reading, SheetCell, YesOrNo
from pyrules.games.dancer.importing.foundry import CORIOLIS, is_veteran
from pyrules.games.dancer.model.character import Character
from pyrules.games.dancer.model.gear import Armour

_USUAL = Character()
_POINTS = {
    "hp": ("hit points", {"strength": _USUAL.strength, "agility": _USUAL.agility}),
    "mp": ("mind points", {"wits": _USUAL.wits, "empathy": _USUAL.empathy}),
}
_ATTRIBUTES = {"strength": "str", "agility": "agi|agl", "wits": "wit", "empathy": "emp"}


def _points(key: str, cell: SheetCell) -> Reading:
    """The points now, or "5/7" for those and the most."""
    now, _, most = cell.text.partition("/")
    return [field_of(Character, key, now), *([field_of(Character, f"max_{key}", most)] if most else [])]


def _reduction(cell: SheetCell) -> Reading:
    return [("armour.dr", field_of(Armour, "dr", cell.text)[1])]


def _armour(cell: SheetCell) -> Reading:
    """A name. A bare number may be the base game's armour rating, which is dice and no reduction."""
    if not cell.text.isdecimal():
        return structure_reader(Character, "armour")(cell)
    noted = [(NOTES, f"Armour {cell.text}"), (REMARK, 'a number for armour is only a note: head it "DR" if it is that')]
    return [(QUESTION, YesOrNo("The numbers for armour are damage reduction, and not dice", _reduction(cell), noted))]


def _talents(cell: SheetCell) -> Reading:
    if cell.text.startswith("[") or not any(map(is_veteran, names := listed(cell.text))):
        return structure_reader(Character, "talents")(cell)
    return [("veteran", True), ("talents", tuple(name for name in names if not is_veteran(name)))]


def _infer_most_points(row: Clues) -> Reading:
    for key, (noun, attributes) in _POINTS.items():
        points, usual = row.figures.get(key), sum(row.figures.get(each, level) for each, level in attributes.items())
        if points is None or points == usual or f"max_{key}" in row.figures:
            continue
        if points > usual:
            yield from (
                (f"max_{key}", points),
                (REMARK, f"{points} {noun} is above the usual {usual}, so it is the most"),
            )
        else:
            yield REMARK, f"{points} {noun} is read as what is left of {usual}"


IMPORTER = Importer(
    character_table(
        Character,
        "|".join([*_ATTRIBUTES, *_ATTRIBUTES.values(), "ranged combat|melee combat|dexterity|hp|hit points"]),
        {
            **_ATTRIBUTES,
            "melee": "close combat|mc",
            "ranged": "rc|shooting",
            "dexterity": "dex",
            "medicurgy": "med|medicine",
            "hp": "hit points|current hp|health",
            "mp": "mind points|current mp",
            "max_hp": "max(?:imum)? (?:hp|hit points)|hp max",
            "max_mp": "max(?:imum)? (?:mp|mind points)|mp max",
            "talents": "talent(?: ?[0-9])?",
        },
        {
            "hp": lambda cell: _points("hp", cell),
            "mp": lambda cell: _points("mp", cell),
            "armour": _armour,
            "talents": _talents,
        },
        Column("armour.dr", "Armour's damage reduction", "dr|damage reduction", _reduction),
        infer=_infer_most_points,
    ),
    CORIOLIS,
    essentials=(*_ATTRIBUTES, "melee", "ranged"),
)
