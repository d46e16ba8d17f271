"""Putting a price in action points on a move."""

from functools import partial

import attrs

from pyrules.contracts.fight import Move
from pyrules.core.facts import counted
from pyrules.games.dancer.fight.state import Fighter, Table
from pyrules.games.dancer.rules import actions


def priced(table: Table, me: Fighter, cost: int, move: Move) -> Move:
    price = counted(cost, "action point") if cost else "free"
    return attrs.evolve(move, cost=price, affordable=actions.can_afford(table, me, cost))


def simple(table: Table, after: Fighter, cost: int, label: str, deed: str, *, key: str) -> Move:
    """A move that only costs points and leaves the fighter as `after`. `deed` is how the log tells it."""
    return priced(table, after, cost, Move(label, partial(perform, table, after, cost, deed), key=key))


def perform(table: Table, after: Fighter, cost: int, deed: str) -> None:
    actions.spend(table, table.put(after), cost)
    table.say(f"{after.name} {deed}")
