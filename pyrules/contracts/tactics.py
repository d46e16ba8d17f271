"""How fighters behave when nobody plays them: the interface through which a simulation asks a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar, cast

from pyrules.contracts.fight import A, Aim, BaseTable, F, Fighter, Move, Strike, T
from pyrules.contracts.rolling import Rolling

V = TypeVar("V")

# More situations than any but a huge fight has, and few enough to be small.
_MAX_REMEMBERED = 4000


class Planned(NamedTuple, Generic[T, F, A]):
    """An attack that nothing hinders. `roll` plays each of its strikes, and without one they are automatic."""

    strike: Strike[F, A]
    roll: Callable[[T, Strike[F, A]], tuple[Strike[F, A], Rolling]] | None = None
    # Whether it has a strike for each fighter that it reaches.
    spreads: bool = False


class Tactics(ABC, Generic[T, F, A]):
    """It picks among what the rules offer, and holds no rule. Each serves fights under one set of rulings."""

    #: What everyone does, what they also do when `resourceful`, and what nobody does: sentences for the screen.
    habits: ClassVar[Sequence[str]]
    resources: ClassVar[Sequence[str]]
    left_out: ClassVar[str]
    #: The label of the switch for `resourceful`.
    resourcefulness: ClassVar[str]
    #: The label of each thing that can befall a fighter, besides going down, by its key.
    fates: ClassVar[Mapping[str, str]]
    #: The distances at which the sides can start, the nearest first. None if each fighter has a place.
    distances: ClassVar[Sequence[str]] = ()
    usual_distance: ClassVar[str] = ""

    def __init__(self, distance: str = "", *, resourceful: bool = True, remembers: bool = True) -> None:
        self.distance = distance or self.usual_distance
        self.resourceful = resourceful
        self._remembered: dict[Hashable, object] | None = {} if remembers else None

    def remembered(self, situation: Hashable, work_out: Callable[..., V], *facts: object) -> V:
        """`work_out(*facts)`, or what it gave in a like situation, whose roll may name other fighters."""
        known = self._remembered
        if known is None:
            return work_out(*facts)
        if (answer := known.get(situation)) is None:
            if len(known) >= _MAX_REMEMBERED:
                known.clear()
            answer = known[situation] = work_out(*facts)
        return cast("V", answer)

    def ready(self, fighter: F) -> F:
        """A fighter as they are simulated."""
        return fighter

    def heads(self, fighter: F) -> int:
        """How many foes the one fighter stands for."""
        return 1

    def grown(self, fighter: F, heads: int) -> F:
        """The fighter standing for as near that many as they can."""
        return fighter

    @abstractmethod
    def can_act(self, fighter: F) -> bool:
        """Whether anything is left of their turn."""

    @abstractmethod
    def endurance(self, fighter: F) -> int:
        """The least harm that would put them down."""

    def by_reach(self, table: T, me: F, foes: list[int]) -> list[int]:
        """The foes in the same order, but with any first whom they need not walk to."""
        return foes

    @abstractmethod
    def step(self, table: T, me: F, target: F) -> Planned[T, F, A] | Move | None:
        """What they do next against that foe. None if nothing would help."""

    @abstractmethod
    def harm(self, roll: Rolling) -> tuple[int, int]:
        """What a finished roll dealt to its target, and back to its attacker."""

    @abstractmethod
    def befell(self, before: F, after: F) -> list[str]:
        """The keys of the `fates` that a fight brought them."""


BaseTactics = Tactics[BaseTable, Fighter, Aim]
