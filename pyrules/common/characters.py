"""Reshaping a character, and changing the weapons that they carry."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast, overload

import attrs

from pyrules.contracts.characters import Holdable
from pyrules.core.records import R, Record, fields_of, values_of

P = ParamSpec("P")
W = TypeVar("W", bound=Holdable)


@overload
def recast(record: Record, shape: type[R], /) -> R: ...
@overload
def recast(record: Record, shape: Callable[P, R], /, *_: P.args, **changes: P.kwargs) -> R: ...
def recast(record: Record, shape: Callable[..., R], /, *_: object, **changes: object) -> R:
    """A record of another shape, with the fields that the two share."""
    wanted = fields_of(cast("type[R]", shape))
    return shape(**{field.key: value for field, value in values_of(record) if field.key in wanted} | changes)


def with_item(items: tuple[R, ...], place: int, item: R) -> tuple[R, ...]:
    return (*items[:place], item, *items[place + 1 :])


def in_hand(weapons: tuple[Holdable, ...]) -> int | None:
    """The place of the first weapon that is held."""
    return next((place for place, weapon in enumerate(weapons) if weapon.held), None)


def holding_only(weapons: tuple[W, ...], place: int | None) -> tuple[W, ...]:
    return tuple(attrs.evolve(weapon, held=each == place) for each, weapon in enumerate(weapons))
