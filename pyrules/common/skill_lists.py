"""Reading skills that are listed in one cell, or have a column each, and asking what an unknown skill stands for."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from pyrules.common.actors import leave_out
from pyrules.common.columns import term
from pyrules.contracts.importing import Intake
from pyrules.contracts.skills import SkillLevels, title
from pyrules.contracts.tables import NOTES, REMARK, Column, Reading, SheetCell
from pyrules.core.fields import LIMIT, MAX_NAME, MAX_NOTES, whole_number
from pyrules.core.text import parse_json, quote, shorten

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
    """Pair each name with its rank. The pieces are by turns names and a rank, and ranks lead if one comes first."""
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
