"""The `change` and `set` of a game's table, whose keywords mypy checks against that game's own records."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from pyrules.contracts.fight import F, FightState, S
from pyrules.core.records import copier

P = ParamSpec("P")


def changer(fighter: Callable[P, F], scene: type[S]) -> Callable[Concatenate[FightState[F, S], F, P], F]:
    """Return a game's `FightState.change`, which changes a fighter's fields and returns the changed fighter.

    It is built for each game so that mypy checks its keywords against that game's fighter.
    """
    copy = copier(fighter, fighter)

    def change(state: FightState[F, S], who: F, /, *_: P.args, **changes: P.kwargs) -> F:
        new: F = copy(state.fighters[who.id], changes)
        state.fighters[who.id] = new
        return new

    return change


def setter(fighter: type[F], scene: Callable[P, S]) -> Callable[Concatenate[FightState[F, S], P], None]:
    """Return a game's `FightState.set`, which changes the scene's fields."""
    copy = copier(scene, scene)

    def change(state: FightState[F, S], /, *_: P.args, **changes: P.kwargs) -> None:
        state.scene = copy(state.scene, changes)

    return change
