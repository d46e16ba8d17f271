"""Characters as rows of a list."""

from collections.abc import Container, Iterator, Mapping

import attrs
import htpy as h

from pyrules.contracts.characters import Persona, Side
from pyrules.encounter.party import UNNAMED
from pyrules.encounter.roster import examples
from pyrules.rulesets import ruleset
from web.app.characters import characters_of
from web.app.session import Session
from web.games import game_views
from web.ui.commands import Command
from web.ui.phrases import summary
from web.ui.widgets import list_button

_SAVED = "saved "


def recruits(session: Session, but: Container[str] = ()) -> dict[str, dict[str, Persona]]:
    """The saved characters, but for those ids, and then the templates."""
    saved = characters_of(session.store, session.game).all()
    return {"Your characters": {_SAVED + key: saved[key] for key in saved if key not in but}, **templates(session)}


def saved_id(value: str) -> str:
    """The id of the saved character that a command's value names, if it names one."""
    return value.removeprefix(_SAVED) if value.startswith(_SAVED) else ""


def templates(session: Session) -> dict[str, dict[str, Persona]]:
    """What there is to start from, by heading and then by a command's value."""
    return {
        "Examples": {f"example {name}": each for name, each in examples(ruleset(session.game)).items()},
        "From the calculator": {f"calculator {side}": each for side, each in _from_calculator(session)},
    }


def _from_calculator(session: Session) -> Iterator[tuple[str, Persona]]:
    if scenario := session.scenario:
        shape = ruleset(session.game).characters().Character
        attacker = shape.of(scenario.attacker, scenario.weapon)
        target = shape.of(scenario.target, scenario.target_weapon)
        yield "attacker", attrs.evolve(attacker, name=attacker.name or "Attacker", side=Side.PARTY, player=True)
        yield "target", attrs.evolve(target, name=target.name or "Target")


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
