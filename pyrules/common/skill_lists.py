"""Reading skills that are listed in one cell, and asking what an unknown skill stands for."""

import re
from collections.abc import Callable, Iterator, Mapping

from pyrules.common.actors import leave_out
from pyrules.common.columns import term
from pyrules.contracts.importing import Intake
from pyrules.contracts.tables import NOTES, REMARK, Column, Reading, SheetCell
from pyrules.core.fields import MAX_NOTES, whole_number
from pyrules.core.text import parse_json, quote

#: The key under which a row gives its other skills, as pairs of a name and a rank.
OTHER_SKILLS = "other_skills"

_NUMBER = r"[-+−]?[0-9]{1,3}"
_LINE = re.compile(r"[;\n|•]")
_BETWEEN_NAMES = re.compile(r"[,/&]| and ", re.IGNORECASE)
_AROUND_NAME = " :=()[].-–—"


def skill_list(key_of: Callable[[str], str], ladder: Mapping[str, int] = {}) -> Column:
    """Return the column for a cell such as "Shoot 4, Fight 3" or "Great (+4) Shoot, Good (+3) Fight and Notice".

    `key_of` gives the field that a skill's name means, if any. `ladder` has the words for ranks, which may also
    head a column that lists the skills of that rank.
    """
    rungs = "|".join(ladder)
    worded = rf"\b(?:{rungs})\b(?: ?\(?{_NUMBER}\)?)?|" if ladder else ""
    ranks = re.compile(rf"({worded}{_NUMBER})", re.IGNORECASE)

    def read(cell: SheetCell) -> Reading:
        if cell.text.startswith("{"):  # As an export writes it.
            yield "skills", parse_json(cell.text)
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


def assign_skills(intake: Intake, others: Mapping[str, int], skills: Mapping[str, str]) -> dict[str, str]:
    """Let the user say which of the `skills` that the file lacks each of its other skills is.

    Return the key that was chosen for each name. The rest are left out, with a remark.
    """
    lacking = {label: key for key, label in skills.items() if key not in intake.said}
    chosen = {}
    for name, rank in others.items():
        if rank and (label := intake.counts_as(("skill", name), lacking)):
            key = chosen[name] = lacking[label]
            intake.said[key] = max(rank, intake.said.get(key, rank))
    leave_out(intake, "no fight uses these skills", (name for name in others if others[name] and name not in chosen))
    return chosen
