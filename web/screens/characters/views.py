"""The Party page: who is hurt and for how long, what can be done about it, and everyone else who is saved."""

from collections.abc import Mapping
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from pyrules.common.characters import recast
from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.fight import Fighter, Urgent
from pyrules.core.differences import differences
from pyrules.fight import party
from pyrules.fight.stored import UNNAMED
from pyrules.rulesets import ruleset
from web.games import game_views
from web.screens.characters import listing
from web.screens.fight.page import waiting_roll
from web.screens.fight.saved import Resting
from web.ui.commands import Command
from web.ui.moves import move_buttons
from web.ui.phrases import summary
from web.ui.widgets import bare_button, button, card, list_button, sheet_foot, table

FIND = "find"


def party_card(rest: Resting, saved: Mapping[str, BaseCharacter]) -> h.Element:
    at_rest, members = rest.state(), {key: each for key, each in saved.items() if each.is_in_party}
    fighters = {key: party.fighter_of(at_rest, key, each) for key, each in members.items()}
    twins = {key: each for key, each in fighters.items() if each and is_twin(each, members[key], key)}
    with_sheets = {each.id for each in fighters.values() if each}
    others = [each for each in at_rest.fighters.values() if each.is_in_party and each.id not in with_sheets]
    rows = [_row(rest.game, each, "characters.open", key) for key, each in members.items()]
    rows += [
        _row(rest.game, each, "characters.adopt", str(each.id), "No sheet yet: tap to keep one") for each in others
    ]
    may_rest = bool(rows) and not (at_rest.scene.round or twins)
    return card(
        "The party",
        [_twin_warning(key, each.name) for key, each in twins.items()],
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
    fighter = party.fighter_of(at_rest, key, character)
    if not fighter or is_twin(fighter, character, key):
        return h.p(".note")["There are two of them. Choose between the sheet and the fight's copy first."]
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
def _row(game: str, character: BaseCharacter, command: Command, value: str, note: str = "") -> Markup:
    views, fighter = game_views(game), recast(character, ruleset(game).fight().fighter)
    detail = note or summary(listing.role(character), *views.sheet().outline(character))
    name, ailments = character.name or UNNAMED, _ailments(game, fighter)
    tend = not note and button("Tend", "characters.tend", value, aria_label=f"Tend {name}")
    return Markup(
        h.div[
            bare_button(command, value, class_="member")[
                h.span(".who")[h.strong[name], h.small[detail]], h.span(".health")[views.fight().health(fighter)]
            ],
            bool(ailments) and h.div(".row.ailing")[h.div(".ailments.grow")[ailments], tend],
        ]
    )


def is_twin(fighter: Fighter, sheet: BaseCharacter, key: str) -> bool:
    """Whether the fighter is a copy of this saved character that cannot become them without a choice."""
    return not party.sheet_of(fighter) and (fighter.origin != key or recast(fighter, type(sheet)) != sheet)


def _twin_warning(key: str, name: str) -> h.Element:
    detail = "One is on the sheet, and one in the fight. Choose before you rest."
    return h.div(".list.quote.warning")[list_button(f"There are two of {name}", detail, "characters.compare", key)]


def twins(key: str, sheet: BaseCharacter, fighter: Fighter) -> h.Node:
    found = [list(each) for each in differences(sheet, recast(fighter, type(sheet)))]
    return [
        h.p["The fight holds a copy of this character. Once the two are one, a change to either is a change to both."],
        table("Differences", ("What", "Sheet", "Fight"), found) if found else h.p(".note")["They are alike."],
        button("Keep both, as two characters", "characters.unite", f"both {key}"),
        sheet_foot(
            button("Keep the sheet's", "characters.unite", f"sheet {key}"),
            button("Keep the fight's", "characters.unite", f"fight {key}", look="primary"),
        ),
    ]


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
