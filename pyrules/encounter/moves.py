"""Finding a move by its key, and making it."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from pyrules.contracts.fight import BaseRules, BaseTable, Move, names
from pyrules.contracts.rolling import Rolling
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import Record
from pyrules.encounter import roster, turns


class Answers(NamedTuple):
    """What a move was told. A form or a roll that is left out is the move's own, played automatically."""

    picked: tuple[int, ...] = ()
    form: Record | None = None
    roll: Rolling | None = None


def find(offered: Iterable[Move], key: str) -> Move:
    for move in offered:
        if move.key == key:
            return move
    raise ImpossibleError("That can no longer be done.")


def harm(rules: BaseRules, table: BaseTable) -> Move:
    """The move that every game has: harm that comes from no attack."""
    deal, everyone = partial(roster.deal_harm, rules, table), names(turns.order(rules, table))
    return Move("Deal harm", deal, among=everyone, several=True, form=rules.harm, key="harm")


def make(table: BaseTable, move: Move, answers: Answers) -> None:
    """Make a move on the table that offered it."""
    given: list[object] = []
    if move.among is not None:
        if not (answers.picked or move.several):
            raise ImpossibleError("There is nothing to choose.")
        given.append(answers.picked if move.several else answers.picked[0])
    if move.form:
        given.append(answers.form or move.form)
    if move.roll:
        roll = (answers.roll or move.roll.played(table.random)).finished(table.random)
        table.show_working(*roll.lines())
        given.append(roll.result())
    move.do(*given)
