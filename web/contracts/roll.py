"""What a game adds to a roll on the page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pyrules.contracts.rolling import Rolling

ATTACK = "attack"


class Kind(NamedTuple):
    """One of the rolls that a scenario offers."""

    label: str
    start: Callable[[], Rolling]


class Verdict(NamedTuple):
    """Who rolls for what, and how it stands, in a few words each."""

    title: str
    # Empty until the dice are down.
    headline: str = ""
    details: Sequence[str] = ()
    # The main button's label, when particular dice are due.
    due: str = ""
