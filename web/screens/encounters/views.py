"""The Encounters page's two lists, and its sheets that only show things."""

from collections.abc import Mapping

import htpy as h

from pyrules.contracts.characters import UNNAMED, BaseCharacter
from pyrules.contracts.saved import Encounter, Finished, Foe
from pyrules.core.facts import counted
from pyrules.core.records import Record
from pyrules.records.store import Records
from web.screens.characters.listing import capped, row
from web.ui.phrases import summary
from web.ui.widgets import button, card, copy_button, sheet_foot

MAX_LINES_SHOWN = 2000
_MAX_FOES_NAMED = 4


def title(fight: Record) -> str:
    return fight.name or "Unnamed fight"


def numbered(foe: Foe, name: str) -> str:
    return (name or UNNAMED) + (f" ×{foe.copies}" if foe.copies > 1 else "")


def prepared_card(encounters: Mapping[str, Encounter], saved: Records[BaseCharacter], *, shows_all: bool) -> h.Element:
    def foes(each: Encounter) -> str:
        named = (
            numbered(foe, (saved.get(foe.fighter.origin) or foe.fighter).name) for foe in each.foes[:_MAX_FOES_NAMED]
        )
        return summary(*named, each.foes[_MAX_FOES_NAMED:] and "…") or "No foes yet"

    shown, more = capped(encounters, "encounters.show_all", "prepared", shows_all=shows_all)
    return card(
        "Prepared encounters",
        h.div(".list")[[row(title(each), foes(each), "encounters.open", key) for key, each in shown.items()]]
        if shown
        else h.p(".note")["Prepare an evening's fights: the foes, where they stand, and your notes."],
        more,
        button("New encounter", "encounters.new", look="" if shown else "primary", symbol="add"),
    )


def finished_card(fights: Mapping[str, Finished], *, shows_all: bool) -> h.Element:
    shown, more = capped(
        dict(sorted(fights.items(), key=lambda pair: (pair[1].ended, pair[0]), reverse=True)),
        "encounters.show_all",
        "finished",
        shows_all=shows_all,
    )
    return card(
        "Finished fights",
        h.div(".list")[[row(title(each), _when(each), "encounters.read", key) for key, each in shown.items()]]
        if shown
        else h.p(".note")["When a fight ends, its log is kept here."],
        more,
    )


def _when(fight: Finished) -> str:
    return summary(fight.ended.rpartition(":")[0], counted(fight.rounds, "round"))


def finished_fight(key: str, fight: Finished, encounter: str) -> h.Node:
    lines = fight.log.splitlines()
    return [
        h.div(".row")[
            h.p(".note.grow")[_when(fight)], button("Delete", "encounters.forget", key, look="danger", symbol="delete")
        ],
        h.div(".told")[[_line(line) for line in lines[:MAX_LINES_SHOWN] if line]],
        bool(lines[MAX_LINES_SHOWN:]) and h.p(".note")["It goes on. Copy it to read the rest."],
        sheet_foot(
            encounter and button("Run again", "encounters.start", encounter, symbol="fight"),
            copy_button("Copy as text", f"{title(fight)}\n{_when(fight)}\n\n{fight.log}\n", "primary"),
        ),
    ]


def _line(line: str) -> h.Element:
    if line.startswith("- "):
        return h.p[line.removeprefix("- ")]
    return h.small[line.strip()] if line.startswith(" ") else h.h3[line]


def interrupting(key: str, encounter: Encounter, round_number: int) -> h.Node:
    return [
        h.p[f"The present fight is in round {round_number}. To start {title(encounter)}, it must end."],
        h.p(".note")["The party keeps its wounds, and the log is kept among the finished fights."],
        sheet_foot(
            button("Not now", "app.close"), button("End it and start", "encounters.take_over", key, look="primary")
        ),
    ]
