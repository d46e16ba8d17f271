"""The `change` and `set` of a game's table, whose keywords mypy checks against that game's own records."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

import attrs

from pyrules.contracts.fight import F, S, Table

P = ParamSpec("P")

# Unchecked: the callers below have had their keywords checked.
_evolve: Callable[..., Any] = attrs.evolve


def changer(fighter: Callable[P, F], scene: type[S]) -> Callable[Concatenate[Table[F, S], F, P], F]:
    """A method that changes a fighter's fields, and gives the fighter as they then are."""

    def change(table: Table[F, S], who: F, /, *_: P.args, **changes: P.kwargs) -> F:
        return table.put(_evolve(table.now(who), **changes))

    return change


def setter(fighter: type[F], scene: Callable[P, S]) -> Callable[Concatenate[Table[F, S], P], None]:
    """A method that changes the scene's fields."""

    def change(table: Table[F, S], /, *_: P.args, **changes: P.kwargs) -> None:
        table.scene = _evolve(table.scene, **changes)

    return change
