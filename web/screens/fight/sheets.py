"""The Fight screen's sheets that only show and offer things."""

from collections.abc import Iterable
from itertools import groupby, islice

import htpy as h

from pyrules.contracts.fight import Fighter
from pyrules.fight.log import as_text
from pyrules.fight.running import Fight
from pyrules.records.entries import Entry
from web.kit.character_editor import CharacterEditor
from web.screens.fight.page import badges
from web.screens.fight.saved import SavedFight
from web.ui.moves import move_buttons
from web.ui.widgets import button, copy_button, sheet_foot


def moves(fight: SavedFight, fighter: Fighter) -> h.Node:
    return h.div(".moves")[move_buttons("own", fighter.id, fight.rules.moves(fight.state(), fighter))]


def fighter(fight: SavedFight, number: int, editor: CharacterEditor[Fighter]) -> h.Node:
    rules, state = fight.rules, fight.state()
    me, scene = state.fighters[number], state.scene
    may_act = scene.round > 0 and scene.acting != me.id
    return [
        badges(rules.conditions(state, me)),
        editor.fields(state, in_fight=True),
        h.div(".moves")[
            button("Harm", "fight.harm", me.id),
            move_buttons("mishap", me.id, rules.mishaps(state, me)),
            may_act and button("Act now", "fight.give_turn", me.id),
            not scene.round and button("Other action", "fight.moves", me.id),
            not me.origin and button("Save as a character", "fight.keep", me.id),
            button("Remove", "fight.remove", me.id, look="danger"),
        ],
    ]


def log(encounter: Fight, most: int) -> h.Node:
    entries, text = encounter.history(), as_text(encounter.entries())
    return [
        log_entries(islice(entries, most)),
        next(entries, None) is not None and button("Show earlier", "fight.earlier"),
        sheet_foot(copy_button("Copy as text", text)),
    ]


def log_entries(entries: Iterable[Entry]) -> h.Node:
    def told(entry: Entry) -> h.Element:
        title, *rest = entry.facts
        return h.li[h.strong[title], [h.span[fact] for fact in rest], [h.small[step] for step in entry.steps]]

    return [
        [h.h3[f"Round {number}" if number else "Line-up"], h.ul(".log")[[told(each) for each in group]]]
        for number, group in groupby(entries, key=lambda entry: entry.round)
    ]
