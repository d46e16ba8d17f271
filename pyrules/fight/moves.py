"""Finding a move by its key, and making it."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from pyrules.contracts.fight import BaseRules, BaseState, Move, names
from pyrules.contracts.rolling import Rolling
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import Record
from pyrules.fight import roster, turns


class Answers(NamedTuple):
    """The answers that a move was given.

    A missing form is the move's own, and a missing roll is played automatically.
    """

    picked: tuple[int, ...] = ()
    form: Record | None = None
    roll: Rolling | None = None


def find(offered: Iterable[Move], key: str) -> Move:
    """Return the move with this key. Raises ImpossibleError if it is no longer on offer."""
    for move in offered:
        if move.key == key:
            return move
    raise ImpossibleError("That can no longer be done.")


def harm(rules: BaseRules, state: BaseState) -> Move:
    """Return the move that every game has: harm that comes from no attack."""
    deal, everyone = partial(roster.deal_harm, rules, state), names(turns.order(rules, state))
    return Move("Deal harm", deal, among=everyone, several=True, form=rules.harm, key="harm")


def given(move: Move, answers: Answers) -> list[object]:
    """Return the picks and the form, as the move's functions take them."""
    arguments: list[object] = []
    if move.among is not None:
        if not (answers.picked or move.several):
            raise ImpossibleError("There is nothing to choose.")
        arguments.append(answers.picked if move.several else answers.picked[0])
    if move.form:
        arguments.append(answers.form or move.form)
    return arguments


def roll_of(move: Move, answers: Answers) -> Rolling | None:
    """Return the move's roll, before any dice."""
    return move.roll(*given(move, answers)) if callable(move.roll) else move.roll


def make(state: BaseState, move: Move, answers: Answers) -> None:
    """Make a move, on the state that offered it."""
    arguments = given(move, answers)
    if fresh := roll_of(move, answers):
        roll = (answers.roll or fresh.played(state.random)).finished(state.random)
        state.show_roll(roll)
        arguments.append(roll.result())
    move.do(*arguments)
