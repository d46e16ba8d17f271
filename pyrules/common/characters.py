"""Reshaping a character, and changing the weapons that they carry."""

from typing import Any

import attrs

from pyrules.contracts.characters import Wieldable
from pyrules.core.records import R, Record, fields_of


def recast(record: Record, shape: type[R], **changes: Any) -> R:
    """A record of another shape, with the fields that the two share."""
    shared = {key: getattr(record, key) for key in fields_of(shape).keys() & fields_of(type(record)).keys()}
    return shape(**shared | changes)


def with_item(items: tuple[R, ...], place: int, item: R) -> tuple[R, ...]:
    return (*items[:place], item, *items[place + 1 :])


def in_hand(weapons: tuple[Wieldable, ...]) -> int | None:
    """The place of the first weapon that is held."""
    return next((place for place, weapon in enumerate(weapons) if weapon.held), None)


def holding_only(weapons: tuple[R, ...], place: int | None) -> tuple[R, ...]:
    held: list[dict[str, Any]] = [{"held": each == place} for each in range(len(weapons))]
    return tuple(attrs.evolve(weapon, **change) for weapon, change in zip(weapons, held, strict=True))
