"""What a game adds to a player's phone at the live table. Whatever it does not put in a prompt stays secret."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from pyrules.contracts.rolling import Rolling, Who
from pyrules.table.prompts import Deed, Menu

R_contra = TypeVar("R_contra", bound=Rolling, contravariant=True)

#: The step that throws the app's dice for the player's own side.
ROLL = "roll"
#: The step by which a player says that they have made their choices.
DONE = "done"
#: The title of the fold for real dice that are entered again, or are too many for the keypad.
REAL_DICE = "Real dice"


class Roller(NamedTuple):
    """One player's part in a roll."""

    who: Who
    #: Gives the deed that takes these steps in turn. Each is in the words of the game's roll, or is ROLL or DONE.
    steps: Callable[..., Deed]
    #: What the players call the other side.
    opponent: str
    #: Whether a text names no fighter who is hidden from them.
    is_public: Callable[[str], bool]
    shows_figures: bool


class TableViews(Protocol[R_contra]):
    """What `web.games.<game>.table` holds."""

    @property
    def AIM(self) -> Sequence[str]:  # noqa: N802 (a constant of a module)
        """The paths within an aim that a player may set."""

    @property
    def MISHAPS(self) -> Sequence[str]:  # noqa: N802
        """The keys of the mishaps that are a player's own choice."""

    def dice(self, roll: R_contra, /) -> str:
        """Return what the attacker is about to roll, in a few words."""

    def ask(self, menu: Menu, roll: R_contra, roller: Roller, /) -> bool:
        """Add one side's dice and choices to a menu. Return whether they still owe dice, or a secret choice."""

    def result(self, roll: R_contra, /) -> str:
        """Return how a finished roll that is no attack went, in words for the whole table."""


AnyTableViews = TableViews[Rolling]
