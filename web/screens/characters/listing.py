"""Characters as rows of a list."""

from collections.abc import Mapping

import htpy as h

from pyrules.contracts.characters import Persona
from pyrules.encounter.roster import examples
from pyrules.rulesets import ruleset
from web.app.session import Session
from web.games import game_views
from web.screens.characters.saved import from_calculator
from web.ui.commands import Command
from web.ui.phrases import summary
from web.ui.widgets import list_button

UNNAMED = "Unnamed"


def templates(session: Session) -> dict[str, dict[str, Persona]]:
    """What there is to start from, by heading and then by a command's value."""
    return {
        "Examples": {f"example {name}": each for name, each in examples(ruleset(session.game)).items()},
        "From the calculator": {f"calculator {side}": each for side, each in from_calculator(session)},
    }


def find(groups: Mapping[str, Mapping[str, Persona]], value: str) -> Persona | None:
    return next((group[value] for group in groups.values() if value in group), None)


def role(character: Persona) -> str:
    return "Player" if character.player and character.is_in_party else character.side.title()


def rows(game: str, characters: Mapping[str, Persona], command: Command) -> h.Element:
    def row(value: str, character: Persona) -> h.Element:
        detail = summary(role(character), *game_views(game).sheet().outline(character))
        return list_button(character.name or UNNAMED, detail, command, value)

    return h.div(".list")[[row(value, character) for value, character in characters.items()]]


def headed_rows(game: str, groups: Mapping[str, Mapping[str, Persona]], command: Command) -> h.Node:
    return [[h.h3[heading], rows(game, group, command)] for heading, group in groups.items() if group]
