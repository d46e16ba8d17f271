"""How fighters behave when nobody plays them: the interface through which a simulation asks a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from pyrules.contracts.fight import A, Aim, BaseState, F, Fighter, Move, Strike, T
from pyrules.contracts.rolling import Rolling

#: Each fighter's part of their side's strength, by id. See `common/worth.py`.
Stakes = Mapping[int, float]
#: A game's own account of how a fighter would go about attacking one foe.
P = TypeVar("P")
#: What a plan is worth, the foe that it is aimed at, and the plan.
Intent = tuple[float, F, P]


class Planned(NamedTuple, Generic[T, F, A]):
    """An attack that nothing hinders. `roll` plays each of its strikes, and without one they are automatic."""

    strike: Strike[F, A]
    roll: Callable[[T, Strike[F, A]], tuple[Strike[F, A], Rolling]] | None = None
    # Whether it has a strike for each fighter that it reaches.
    spreads: bool = False


class Tactics(ABC, Generic[T, F, A, P]):
    """It picks among what the rules offer, and holds no rule. Each serves fights under one set of rulings."""

    #: What everyone does, what they also do when `resourceful`, and what nobody does: sentences for the screen.
    habits: ClassVar[Sequence[str]]
    resources: ClassVar[Sequence[str]]
    left_out: ClassVar[str]
    #: The label of the switch for `resourceful`.
    resourcefulness: ClassVar[str]
    #: The label of each thing that can happen to a fighter, besides going down, by its key.
    fates: ClassVar[Mapping[str, str]]
    #: The distances at which the sides can start, the nearest first. None if each fighter has a place.
    distances: ClassVar[Sequence[str]] = ()
    usual_distance: ClassVar[str] = ""

    def __init__(self, distance: str = "", *, resourceful: bool = True, reuses_rolls: bool = True) -> None:
        self.distance = distance or self.usual_distance
        self.resourceful = resourceful
        #: Whether a roll may be reused in a like situation, although it then names other fighters.
        self.reuses_rolls = reuses_rolls

    def ready(self, fighter: F) -> F:
        """Return the fighter as they are simulated."""
        return fighter

    def heads(self, fighter: F) -> int:
        """Return how many foes the one fighter stands for."""
        return 1

    def grown(self, fighter: F, heads: int) -> F:
        """Return the fighter, made to stand for as near that many foes as they can."""
        return fighter

    @abstractmethod
    def can_act(self, fighter: F) -> bool:
        """Return whether anything is left of their turn."""

    @abstractmethod
    def intents(self, state: T, me: F, foes: Sequence[F], stakes: Stakes) -> list[Intent[F, P]]:
        """Return the best plan against each of their foes, in the same order. No worth is below 0."""

    @abstractmethod
    def step(self, state: T, me: F, target: F, plan: P, stakes: Stakes) -> Planned[T, F, A] | Move | None:
        """Return what the plan calls for next, or None if that must wait for another turn."""

    @abstractmethod
    def harm(self, roll: Rolling) -> tuple[int, int]:
        """Return what a finished roll dealt to its target, and back to its attacker."""

    @abstractmethod
    def fates_suffered(self, before: F, after: F) -> list[str]:
        """Return the keys of the `fates` that the fighter suffered in the fight."""


BaseTactics = Tactics[BaseState, Fighter, Aim, Any]
