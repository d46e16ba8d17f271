"""Changing values within one part of a record, with the type checker watching the keys."""

from collections.abc import Callable
from typing import Concatenate, Literal, ParamSpec

from pyrules.core.records import R, Record, evolve

P = ParamSpec("P")


def part_changer(
    key: Literal["attacker", "target", "attack"], _part: Callable[P, Record]
) -> Callable[Concatenate[R, P], R]:
    """A function like `with_attack(scenario, action=…)`, which takes the keywords that the part's class does."""

    def change(record: R, /, *_: P.args, **values: P.kwargs) -> R:
        return evolve(record, **{key: evolve(getattr(record, key), **values)})

    return change
