"""Advice on a fight's attack: the way there, and the way back with a move."""

from pyrules.contracts.adviser import AdvisedMove
from pyrules.contracts.ruleset import Scenario
from web.app.session import Session

# A visitor's origin is in the browser's history, so the way back outlasts a reload.
_ORIGIN = "From the fight: "


def consult(session: Session, scenario: Scenario) -> None:
    """Open Advice on a fight's attack, as a visitor."""
    session.screen("advice")
    session.calculator.visit(scenario, f"{_ORIGIN}{scenario.attacker.name} against {scenario.target.name}.")
    session.show("advice")


def is_from_fight(session: Session) -> bool:
    visitor = session.calculator.visitor
    return visitor is not None and visitor.origin.startswith(_ORIGIN)


def go_back(session: Session, move: AdvisedMove[Scenario] | None) -> None:
    """Return to the fight, and hand it the move that was chosen."""
    game, fight = session.game, session.screen("fight")
    session.calculator.leave()
    session.calculator.switch_game(game)
    session.show("fight")
    if move:
        fight.receive(move)
