"""What a game adds to a roll on the page."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple, Protocol, TypeVar

import htpy as h

from pyrules.contracts.rolling import Rolling, Who
from pyrules.contracts.ruleset import Scenario
from web.ui.rolls import Keys

S_contra = TypeVar("S_contra", bound=Scenario, contravariant=True)
R = TypeVar("R", bound=Rolling)

ATTACK = "attack"
#: The answer to a late tap on a button of another roll.
STALE_STEP = "That is no longer part of this roll."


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
    # Whose dice those are. Each one's card has the id `Keys.due(who)`, before and after they are thrown.
    due_from: Sequence[Who] = (Who.ATTACKER,)
    # Why the roll cannot be taken back to before this sentence applied. `restarted` keeps what it speaks of.
    commitment: str = ""
    # The attack as this roll has changed it.
    leads_to: Scenario | None = None


class RollViews(Protocol[S_contra, R]):
    """What `web.games.<game>.roll` holds."""

    def kinds(self, scenario: S_contra) -> Mapping[str, Kind]: ...
    def act(self, roll: R, step: Sequence[str], random: Random) -> R: ...
    def verdict(self, roll: R) -> Verdict: ...
    def view(self, roll: R, keys: Keys) -> h.Node: ...
    def next_target(self, roll: R, scenario: S_contra | None = None) -> R | None: ...


#: Shared code gives a game only the scenarios and rolls that are its own.
AnyRollViews = RollViews[Scenario, Rolling]
