"""Changing values within one part of a record, with the type checker watching the keys."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from pyrules.core.records import R, Record, evolve

P = ParamSpec("P")


def part_changer(key: str, _part: Callable[P, Record]) -> Callable[Concatenate[R, P], R]:
    """Return a function such as `with_attack(scenario, action=…)`, which changes fields in one part of a record.

    `_part` is that part's class, which lets mypy check the keywords.
    """

    def change(record: R, /, *_: P.args, **values: P.kwargs) -> R:
        return evolve(record, **{key: evolve(getattr(record, key), **values)})

    return change
