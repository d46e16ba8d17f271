"""The kinds of gear that a game has, and how items are told apart."""

import unicodedata
from collections.abc import Sequence

from pyrules.contracts.tables import GearKind
from pyrules.core.records import Gear
from pyrules.core.text import fold
from pyrules.rulesets import ruleset


def kinds_of(game: str) -> Sequence[GearKind]:
    """The game's kinds of gear: none, if it has no tables."""
    return ruleset(game).tables() if ruleset(game).tables else ()


def kind_of(game: str, item: Gear) -> GearKind:
    return next(kind for kind in kinds_of(game) if type(item) is kind.record)


def identity(name: str) -> str:
    """The form in which names are compared: case, spacing and spelling ("armor") do not count."""
    return fold(unicodedata.normalize("NFC", name))
