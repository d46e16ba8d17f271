"""Dancer's characters in a spreadsheet, or from Foundry VTT."""

import re

from pyrules.common.character_columns import character_table, skill_columns, skill_list, structure_reader
from pyrules.common.columns import count_in, field_of, listed, term
from pyrules.contracts.importing import NOTES, QUESTION, REMARK, Column, Importer, Intake, Reading, SheetCell, YesOrNo
from pyrules.core.records import fields_of, write_record
from pyrules.core.text import quote
from pyrules.games.dancer.importing.foundry import CORIOLIS, POINTS, is_veteran
from pyrules.games.dancer.model.character import SKILLS, Character
from pyrules.games.dancer.model.gear import Armour

_USUAL = Character()
_ATTRIBUTES = {"strength": "str", "agility": "agi|agl", "wits": "wit", "empathy": "emp"}
_ALIASES = {
    **_ATTRIBUTES,
    "melee": "close combat|mc",
    "ranged": "rc|shooting",
    "dexterity": "dex",
    "medicurgy": "med|medicine",
}
_SKILLS = {key: fields_of(Character)[key].kind.label for key in (*_ALIASES, "force")}


def _points(key: str, cell: SheetCell) -> Reading:
    """Read the current points, or "5/7" for the current and the maximum."""
    now, _, most = cell.text.partition("/")
    return [field_of(Character, key, now), *([field_of(Character, f"max_{key}", most)] if most else [])]


def _reduction(cell: SheetCell) -> Reading:
    return [("armour.dr", field_of(Armour, "dr", cell.text)[1])]


def _armour(cell: SheetCell) -> Reading:
    """Read an armour's name. A bare number may be the base game's rating, which is dice and not a reduction."""
    if count_in(cell.text) is None:
        return structure_reader(Character, "armour")(cell)
    noted = [(NOTES, f"Armour {cell.text}"), (REMARK, 'a number for armour is only a note: head it "DR" if it is that')]
    return [(QUESTION, YesOrNo("The numbers for armour are damage reduction, and not dice", _reduction(cell), noted))]


def _talents(cell: SheetCell) -> Reading:
    if cell.text.startswith("[") or not any(map(is_veteran, names := listed(cell.text))):
        return structure_reader(Character, "talents")(cell)
    return [("veteran", True), ("talents", tuple(name for name in names if not is_veteran(name)))]


def _settle_row(intake: Intake) -> None:
    _settle_veteran(intake)
    _settle_points(intake)


def _settle_veteran(intake: Intake) -> None:
    """Count Combat Veteran where the notes list it, unless a column says otherwise or the user declines it."""
    # An unknown column is noted as "Heading: text".
    phrases = (each.rpartition(": ")[2] for note in intake.notes for each in listed(note.replace(".", ",")))
    if not (named := next(filter(is_veteran, phrases), "")) or intake.said.get("veteran"):
        return
    if "veteran" in intake.said:
        intake.remarks.append(f"{quote(named)} is only kept as a note: its own column says no")
    elif not intake.agrees(f"{quote(named)} in the notes is only a note"):
        intake.said["veteran"] = True
        intake.remarks.append(f"{quote(named)} in the notes is read as the talent")


def _settle_points(intake: Intake) -> None:
    """Store only points that differ from the usual, so that an unhurt character stays so when an attribute rises."""
    said = intake.said
    known = write_record(_USUAL, defaults=True) | intake.saved | said
    for key, (noun, *attributes) in POINTS.items():
        usual, most_key = sum(known[each] for each in attributes), f"max_{key}"
        points, most = said.get(key), known[most_key] or usual
        if points is not None and points != most and most_key not in said:
            if points > most:
                intake.remarks.append(f"{points} {noun} is above the usual {usual}, so it is the most")
                most = said[most_key] = points
            elif points and intake.agrees(f"The figures for {noun} are the most, and not what is left"):
                most = said[most_key] = points
            else:
                intake.remarks.append(f"{points} {noun} is read as what is left of {most}")
        if points is not None and points >= most:
            said[key] = None
        if said.get(most_key) == usual:
            said[most_key] = None


def _skill_named(name: str) -> str:
    spellings = ((key, f"{key}|{term(label)}|{_ALIASES.get(key, key)}") for key, label in _SKILLS.items())
    return next((key for key, known in spellings if re.fullmatch(known, term(name))), "")


IMPORTER = Importer(
    character_table(
        Character,
        "|".join([*_ATTRIBUTES, *_ATTRIBUTES.values(), "ranged combat|melee combat|dexterity|hp|hit points"]),
        {
            **_ALIASES,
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
        skill_list(SKILLS, _skill_named),
        *skill_columns(SKILLS),
    ),
    CORIOLIS,
    essentials=(*_ATTRIBUTES, "melee", "ranged"),
    skills=SKILLS,
    settle_row=_settle_row,
)
