"""The Fight screen's page, around the turn's card."""

import htpy as h

from pyrules.contracts.fight import BaseTable
from pyrules.encounter import turns
from web.screens.fight import lineup
from web.screens.fight.saved import SavedFight
from web.ui.widgets import button, empty_state, icon_button

# In a great battle, whoever is acting would be lost in the list.
MAX_ROWS = 20
ROWS_NEARBY = 12


def welcome(fight: SavedFight) -> h.Node:
    return empty_state(
        "fight",
        "Run a whole fight",
        "Turns, wounds and ammunition are tracked for you, and every action is saved as it happens.",
        button("Start an example fight", "fight.example", look="primary"),
        button("Add fighters", "fight.recruit", symbol="add"),
        fight.encounter.can_undo and button("Undo", "fight.undo", symbol="undo"),
        fight.encounter.can_redo and button("Redo", "fight.redo", symbol="redo"),
    )


def between_turns(round_number: int) -> h.Element:
    text = "Nobody is acting." if round_number else "Tap a fighter to change them. Start when everyone is here."
    return h.section(".card.stack.turn")[
        h.p(".note")[text],
        button("Next turn" if round_number else "Start the fight", "fight.next", look="primary wide"),
    ]


def under_way(fight: SavedFight, table: BaseTable, turn: h.Node, *, shows_all: bool) -> h.Node:
    encounter = fight.encounter
    latest = next(encounter.history(), None)
    return [
        h.div(".row.fight-bar")[
            h.h2[f"Round {table.scene.round}" if table.scene.round else "Line-up"],
            button(fight.views.scene_summary(table.scene), "fight.scene", look="quiet"),
            icon_button("undo", "Undo", "fight.undo", disabled=not encounter.can_undo, data_repeats=True),
            icon_button("redo", "Redo", "fight.redo", disabled=not encounter.can_redo, data_repeats=True),
        ],
        h.div(".stack.fight-turn")[turn, latest and lineup.latest(latest)],
        h.section(".stack.fight-order", aria_label="Order of turns")[
            fight.views.overview(table),
            _order(fight, table, shows_all=shows_all),
            h.div(".actions")[
                button("Add", "fight.recruit", aria_label="Add fighters"),
                button("Harm", "fight.harm"),
                button("Log", "fight.log"),
                button("End…", "fight.scene"),
            ],
        ],
    ]


def _order(fight: SavedFight, table: BaseTable, *, shows_all: bool) -> h.Node:
    order = turns.order(fight.rules, table)
    if len(order) <= MAX_ROWS:
        return lineup.rows(fight, table, order, "fight.open")
    acting = next((place for place, each in enumerate(order) if each.id == table.scene.acting), 0)
    shown = order if shows_all else (order[acting:] + order[:acting])[:ROWS_NEARBY]
    label = f"Show only the next {ROWS_NEARBY}" if shows_all else f"Show all {len(order)} fighters"
    return [button(label, "fight.show_all"), lineup.rows(fight, table, shown, "fight.open")]
