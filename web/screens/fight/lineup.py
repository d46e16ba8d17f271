"""The order of turns with everyone's health at a glance, and the log."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice

import htpy as h
from markupsafe import Markup

from pyrules.contracts.fight import BaseTable, Fighter, Urgent
from pyrules.encounter.log import Entry
from web.games import game_views
from web.screens.characters.listing import role
from web.screens.fight.saved import SavedFight
from web.ui.widgets import button, dotted

MAX_FACTS_IN_VIEW = 7


def badges(conditions: Iterable[str]) -> h.Node:
    listed = [h.span(class_={"badge": True, "urgent": isinstance(each, Urgent)})[each] for each in conditions]
    return bool(listed) and h.span(".conditions")[listed]


def rows(fight: SavedFight, table: BaseTable, fighters: Iterable[Fighter], command: str) -> h.Element:
    def row(fighter: Fighter) -> Markup:
        has_gone = 0 < table.scene.round <= fighter.ended
        state = "out" if fight.rules.is_out(fighter) else "gone" if has_gone else ""
        place = dotted(fight.views.whereabouts(table, fighter))
        conditions = tuple(fight.rules.conditions(table, fighter))
        return _row(fight.game, fighter, command, state, place, conditions, acts=fighter.id == table.scene.acting)

    return h.ol(".lineup")[[row(fighter) for fighter in fighters]]


@lru_cache(maxsize=256)
def _row(
    game: str,
    fighter: Fighter,
    command: str,
    state: str,
    place: str,
    conditions: tuple[str, ...],
    *,
    acts: bool,
) -> Markup:
    return Markup(
        h.li(class_=[fighter.side.value, state], aria_current=acts and "step")[
            h.button(type="button", data_command=command, value=fighter.id)[
                h.span(".who")[
                    h.strong[fighter.name],
                    h.small[
                        f"{role(fighter)} · {place}", state == "gone" and h.span(".unseen")[", has had their turn"]
                    ],
                ],
                h.span(".health")[game_views(game).fight().health(fighter)],
                badges(conditions),
            ]
        ]
    )


def in_brief(entry: Entry, most: int = 2) -> str:
    return ". ".join(entry.facts[:most]) + ("…" if entry.facts[most:] else ".")


def latest(entry: Entry) -> h.Element:
    return h.p(".quote.latest")[
        h.strong[entry.facts[0]], in_brief(entry, MAX_FACTS_IN_VIEW).removeprefix(entry.facts[0])
    ]


def log(entries: Iterator[Entry], most: int) -> h.Node:
    def told(entry: Entry) -> h.Element:
        title, *rest = entry.facts
        return h.li[h.strong[title], [h.span[fact] for fact in rest], [h.small[step] for step in entry.steps]]

    rounds = groupby(list(islice(entries, most)), key=lambda entry: entry.round)
    return [
        [[h.h3[f"Round {n}" if n else "Line-up"], h.ul(".log")[[told(each) for each in group]]] for n, group in rounds],
        next(entries, None) and button("Show earlier", "fight.earlier"),
    ]
