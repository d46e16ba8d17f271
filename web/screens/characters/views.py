"""The Party page: who is hurt and for how long, what can be done about it, and everyone else who is saved."""

from collections.abc import Mapping
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from pyrules.common.characters import recast
from pyrules.contracts.characters import UNNAMED, BaseCharacter
from pyrules.contracts.fight import Fighter, Urgent
from pyrules.fight import party
from pyrules.rulesets import ruleset
from web.games import game_views
from web.screens.characters import listing
from web.screens.fight.page import waiting_roll
from web.screens.fight.saved import Resting
from web.ui.commands import Command
from web.ui.moves import move_buttons
from web.ui.phrases import summary
from web.ui.widgets import bare_button, button, card

FIND = "find"


def party_card(rest: Resting, saved: Mapping[str, BaseCharacter]) -> h.Element:
    at_rest, members = rest.state(), {key: each for key, each in saved.items() if each.is_in_party}
    rows = [_row(rest.game, each, "characters.open", key) for key, each in members.items()]
    may_rest = bool(rows) and not at_rest.scene.round
    return card(
        "The party",
        h.div(".list")[rows] if rows else h.p(".note")["Add them once. They keep their wounds from fight to fight."],
        waiting_roll(rest),
        may_rest and h.div(".actions")[move_buttons("scene", 0, rest.scene_moves(at_rest))],
        at_rest.scene.round > 0 and h.p(".note")[f"A fight is in round {at_rest.scene.round}. Rest comes after it."],
        h.div(".actions.party-tools")[
            button("New character", "characters.new", look="" if rows else "primary", symbol="add"),
            bool(ruleset(rest.game).importing) and button("Import", "armoury.bring_characters", symbol="upload"),
            bool(members) and button("Send the party", "armoury.send_party", symbol="share"),
            bool(saved) and button("Export", "armoury.export_characters", symbol="download"),
            rest.encounter.can_undo and button("Log", "fight.log"),
        ],
    )


def care(rest: Resting, key: str, character: BaseCharacter) -> h.Node:
    """What is wrong with a saved character, and what can be done about it."""
    at_rest = rest.state()
    if (fighter := party.fighter_of(at_rest, key)) is None:
        return None
    return [
        h.div(".ailments")[_ailments(rest.game, fighter) or h.p(".note")["Nothing is wrong with them."]],
        h.p(".note")["A fight is going on. Help them there."]
        if at_rest.scene.round
        else h.div(".moves")[move_buttons("mishap", fighter.id, rest.mishaps(at_rest, fighter))],
    ]


def _ailments(game: str, fighter: Fighter) -> list[h.Element]:
    ailments = ruleset(game).fight().ailments(fighter)
    return [h.span(class_={"ailment": True, "urgent": isinstance(each, Urgent)})[each] for each in ailments]


@lru_cache(maxsize=64)
def _row(game: str, character: BaseCharacter, command: Command, value: str) -> Markup:
    views, fighter = game_views(game), recast(character, ruleset(game).fight().fighter)
    detail = summary(listing.role(character), *views.sheet().outline(character))
    name, ailments = character.name or UNNAMED, _ailments(game, fighter)
    tend = button("Tend", "characters.tend", value, aria_label=f"Tend {name}")
    return Markup(
        h.div[
            bare_button(command, value, class_="member")[
                h.span(".who")[h.strong[name], h.small[detail]], h.span(".health")[views.fight().health(fighter)]
            ],
            bool(ailments) and h.div(".row.ailing")[h.div(".ailments.grow")[ailments], tend],
        ]
    )


def others_card(game: str, others: Mapping[str, BaseCharacter], query: str, *, shows_all: bool) -> h.Element:
    found, search = listing.searched("characters", FIND, query, others)
    shown, more = listing.capped(found, "characters.show_all", shows_all=shows_all)
    hint = "A foe is a template, and fights as numbered copies, unless you mark them as one of a kind."
    return card(
        "Foes and others",
        search,
        listing.rows(game, shown, "characters.open") if others else h.p(".note")[hint],
        more,
        button("New foe", "characters.new", "foe", symbol="add"),
    )
