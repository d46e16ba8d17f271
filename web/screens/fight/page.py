"""The Fight screen's page around the turn's card: the round, the latest action and the order of turns."""

from collections.abc import Iterable
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from pyrules.contracts.fight import BaseState, Fighter, Urgent
from pyrules.fight import turns
from pyrules.records.entries import Entry
from web.games import game_views
from web.kit.recruits import role
from web.screens.fight.board import from_acting
from web.screens.fight.saved import SavedFight
from web.ui.widgets import bare_button, button, dotted, empty_state, icon_button

# In a great battle, whoever is acting would be lost in the list.
MAX_ROWS = 20
ROWS_NEARBY = 12
MAX_FACTS_IN_VIEW = 7
#: The id of the big button. It keeps the focus as its job changes.
MAIN = "fight-main"


def welcome(fight: SavedFight) -> h.Node:
    return empty_state(
        "fight",
        "Run a whole fight",
        "Turns, wounds and ammunition are tracked for you, and every action is saved as it happens.",
        button("Start an example fight", "fight.example", look="primary"),
        button("Add fighters", "fight.recruit", symbol="add"),
        fight.encounter.can_undo and button("Undo", "fight.undo", symbol="undo", data_repeats=True),
        fight.encounter.can_redo and button("Redo", "fight.redo", symbol="redo", data_repeats=True),
    )


def between_turns() -> h.Element:
    return h.section(".card.stack.turn")[
        h.p(".note")["Nobody is acting."], button("Next turn", "fight.next", look="primary wide", id=MAIN)
    ]


def under_way(fight: SavedFight, state: BaseState, turn: h.Node, *, shows_all: bool) -> h.Node:
    encounter = fight.encounter
    latest = next(encounter.history(), None)
    return h.div(".broad.stack.fight")[
        h.div(".row.fight-bar")[
            h.h2[f"Round {state.scene.round}" if state.scene.round else "Line-up"],
            button(fight.views.scene_summary(state.scene), "fight.scene", look="quiet"),
            icon_button("undo", "Undo", "fight.undo", disabled=not encounter.can_undo, data_repeats=True),
            icon_button("redo", "Redo", "fight.redo", disabled=not encounter.can_redo, data_repeats=True),
        ],
        h.div(".stack.fight-turn")[
            turn, _dock(fight, state), waiting_roll(fight), latest is not None and _latest(latest)
        ],
        h.section(".stack.fight-order", aria_label="Order of turns")[
            fight.views.overview(state),
            _order(fight, state, shows_all=shows_all),
            h.div(".actions")[button("Add fighters", "fight.recruit", symbol="add"), button("End…", "fight.scene")],
        ],
    ]


def _dock(fight: SavedFight, state: BaseState) -> h.Element:
    """What every turn may need, always in the same place."""
    acting = state.fighters.get(state.scene.acting)
    return h.div(".dock")[
        button("Harm", "fight.harm"),
        button("Log", "fight.log"),
        button("Other action", "fight.moves", disabled=fight.rules.is_out(acting)) if acting else None,
        button("Next turn", "fight.next", id="fight-next") if acting else None,
    ]


def waiting_roll(fight: SavedFight) -> h.Node:
    roll = fight.roll
    if not (roll and isinstance(roll.purpose, dict)):
        return None
    return h.div(".quote.row.waiting")[
        h.p(".grow")[f"Not yet applied: {roll.purpose.get('title')}."], button("Open", "fight.resume")
    ]


def _order(fight: SavedFight, state: BaseState, *, shows_all: bool) -> h.Node:
    order = turns.order(fight.rules, state)
    if len(order) <= MAX_ROWS:
        return _rows(fight, state, order)
    shown = order if shows_all else from_acting(state, order)[:ROWS_NEARBY]
    label = f"Show only the next {ROWS_NEARBY}" if shows_all else f"Show all {len(order)} fighters"
    return [button(label, "fight.show_all"), _rows(fight, state, shown)]


def badges(conditions: Iterable[str]) -> h.Node:
    listed = [h.span(class_={"badge": True, "urgent": isinstance(each, Urgent)})[each] for each in conditions]
    return bool(listed) and h.span(".conditions")[listed]


def _rows(fight: SavedFight, state: BaseState, fighters: Iterable[Fighter]) -> h.Element:
    def row(fighter: Fighter) -> Markup:
        has_gone = 0 < state.scene.round <= fighter.ended
        status = "out" if fight.rules.is_out(fighter) else "gone" if has_gone else ""
        place = dotted(fight.views.whereabouts(state, fighter))
        conditions = tuple(fight.rules.conditions(state, fighter))
        return _row(fight.game, fighter, status, place, conditions, acts=fighter.id == state.scene.acting)

    return h.ol(".lineup")[[row(fighter) for fighter in fighters]]


@lru_cache(maxsize=256)
def _row(game: str, fighter: Fighter, status: str, place: str, conditions: tuple[str, ...], *, acts: bool) -> Markup:
    return Markup(
        h.li(class_=[fighter.side.value, status], aria_current=acts and "step")[
            bare_button("fight.open", fighter.id)[
                h.span(".who")[
                    h.strong[fighter.name],
                    h.small[
                        f"{role(fighter)} · {place}", status == "gone" and h.span(".unseen")[", has had their turn"]
                    ],
                ],
                h.span(".health")[game_views(game).fight().health(fighter)],
                badges(conditions),
            ]
        ]
    )


def in_brief(entry: Entry, most: int = 2) -> str:
    return ". ".join(entry.facts[:most]) + ("…" if entry.facts[most:] else ".")


def _latest(entry: Entry) -> h.Element:
    title = entry.facts[0]
    return h.p(".quote.latest")[h.strong[title], in_brief(entry, MAX_FACTS_IN_VIEW).removeprefix(title)]
