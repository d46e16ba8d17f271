"""The kinds of gear that a game has, and how items are told apart."""

import unicodedata
from collections.abc import Sequence

from pyrules.contracts.tables import GearKind
from pyrules.core.records import Gear
from pyrules.core.text import fold
from pyrules.rulesets import ruleset


def kinds_of(game: str) -> Sequence[GearKind]:
    kinds: Sequence[GearKind] = ruleset(game).feature("tables").KINDS
    return kinds


def kind_of(game: str, item: Gear) -> GearKind:
    return next(kind for kind in kinds_of(game) if type(item) is kind.record)


def identity(name: str) -> str:
    """Names that differ only in case, spacing or spelling ("armor") are one name."""
    return fold(unicodedata.normalize("NFC", name))
