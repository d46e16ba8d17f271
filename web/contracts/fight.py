"""What a game adds to the Fight screen."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from pyrules.contracts.fight import A, Aim, BaseState, F, Fighter, Scene, Strike
from pyrules.contracts.rolling import Rolling, Who
from pyrules.core.records import Record
from web.ui import html as h

T_contra = TypeVar("T_contra", contravariant=True)
S_contra = TypeVar("S_contra", contravariant=True)


class Options(NamedTuple):
    """How a game lays out the choices of one attack. The paths are within its `Aim`."""

    summary: str
    paths: Sequence[str]
    offered: Mapping[str, Sequence[object]]
    placeholders: Mapping[str, object]
    note: str = ""
    cost: str = ""
    #: Under the summary: whatever else is set.
    detail: str = ""
    #: The choices that change from one attack to the next, and so stay in view.
    upfront: Sequence[str] = ()
    #: Why a value ("attack.action=aimed") is out of reach.
    forbidden: Mapping[str, str] = {}


class Keypad(NamedTuple):
    """Real dice in one tap: what is asked, and each answer's label by the step that enters it."""

    question: str
    keys: Mapping[str, str]


class FightViews(Protocol[T_contra, F, S_contra, A]):
    """A game's `fight` module, in terms of its own table, fighter, scene and aim."""

    # ruff: noqa: N802
    @property
    def LABELS(self) -> Mapping[str, str]: ...

    @property
    def OFFERED(self) -> Mapping[str, Sequence[object]]: ...

    @property
    def NAMES(self) -> Mapping[type[Record], str]:
        """What the name of a move's form stands for, where it is asked."""

    @property
    def SCENE(self) -> Sequence[str]:
        """The scene's fields that the GM can edit."""

    def scene_summary(self, scene: S_contra, /) -> str: ...

    def in_play(self, state: T_contra, /) -> Iterable[str]:
        """Return what everyone may make use of, in a few words each. It stays in view."""

    def overview(self, state: T_contra, /) -> h.Node:
        """Draw what stands above the order of turns."""

    def whereabouts(self, state: T_contra, fighter: F, /) -> Iterable[str]: ...

    def turn_status(self, state: T_contra, fighter: F, /) -> h.Node: ...

    def health(self, fighter: F, /) -> h.Node: ...

    def glance(self, state: T_contra, fighter: F, /) -> str:
        """Return a word or two under a fighter's name on the board."""

    def options(self, state: T_contra, strike: Strike[F, A], /) -> Options: ...

    def keypad(self, roll: Rolling, who: Who, /) -> Keypad | None:
        """Return that side's dice that are due next, if one tap can enter them."""


BaseFightViews = FightViews[BaseState, Fighter, Scene, Aim]
