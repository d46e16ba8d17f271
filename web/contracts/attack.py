"""How a game arranges the calculator for one scenario. Whatever it does not put in view is folded away."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from pyrules.contracts.ruleset import Scenario

S_contra = TypeVar("S_contra", bound=Scenario, contravariant=True)


class Section(NamedTuple):
    summary: str
    #: The key paths in view, each a field that bears on this attack.
    shown: Sequence[str]


class Total(NamedTuple):
    """One number for a player who knows only what their figures come to."""

    label: str
    hint: str
    value: int
    usual: range
    #: The number that takes up any change to it.
    path: str


class Layout(NamedTuple):
    attacker: Section
    weapon: Section
    target: Section
    cover: Section
    #: The attack's options that are in view. The first stays so while a form is open.
    attack: Sequence[str]
    #: Those that are folded away though they bear on this attack. Their fold names any that is set.
    folded: Sequence[str]
    #: The attack's options in a few words, for a chat.
    manner: str
    #: The attack's options whose forbidden values are marked.
    judged: Sequence[str]
    #: The paths that give way when a weapon is picked that does not allow them.
    tactics: Sequence[str]
    # As on `Form`.
    labels: Mapping[str, str]
    offered: Mapping[str, Sequence[object]]
    placeholders: Mapping[str, object]
    #: The other chances that are shown even when they are nil.
    minor: Sequence[str] = ()
    #: What holds of this attack, of all that a talent may ask for.
    conditions: Collection[str] = ()
    total: Total | None = None
    #: The label of the button that rolls the attack, in a game that has rolls.
    roll: str = ""
    #: The three or so paths that matter most, which are all that an embed shows.
    essentials: Sequence[str] = ()


class AttackViews(Protocol[S_contra]):
    """A game's module for the calculator."""

    @property
    def LABELS(self) -> Mapping[str, str]: ...  # noqa: N802 (a module's constant)

    @property
    def SITUATION(self) -> Collection[str]:  # noqa: N802
        """A combatant's keys that belong to the moment, and stay when someone else is picked."""

    def layout(self, scenario: S_contra, /) -> Layout: ...
