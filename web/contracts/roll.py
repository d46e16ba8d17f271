"""What a game adds to a roll on the page."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

from pyrules.contracts.rolling import Rolling
from pyrules.contracts.ruleset import Scenario
from web.ui import html as h
from web.ui.rolls import Keys

R_contra = TypeVar("R_contra", bound=Rolling, contravariant=True)


class Verdict(NamedTuple):
    """Who rolls for what, and how it stands, in a few words each."""

    title: str
    # Empty until the dice are down.
    headline: str = ""
    details: Sequence[str] = ()
    # The main button's label, when particular dice are due.
    due: str = ""
    # The attack as this roll has changed it.
    leads_to: Scenario | None = None


class RollViews(Protocol[R_contra]):
    """What `web.games.<game>.roll` holds."""

    def verdict(self, roll: R_contra) -> Verdict: ...
    def view(self, roll: R_contra, keys: Keys) -> h.Node: ...


#: Shared code gives a game only the rolls that are its own.
AnyRollViews = RollViews[Rolling]
