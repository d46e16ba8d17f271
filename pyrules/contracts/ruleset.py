"""The interface through which shared code asks a game."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Generic, NamedTuple, Self, TypeVar

import attrs

from pyrules.core.late import ABSENT, Late
from pyrules.core.odds import Odds
from pyrules.core.records import Gear, JsonObject, Part, Record

if TYPE_CHECKING:
    from pyrules.contracts.adviser import Adviser
    from pyrules.contracts.characters import Characters
    from pyrules.contracts.fight import BaseRules
    from pyrules.contracts.importing import GearKind, Importer
    from pyrules.contracts.reference import Reference
    from pyrules.contracts.rolling import Roller
    from pyrules.contracts.tactics import BaseTactics


@attrs.frozen(kw_only=True)
class Scenario(Record):
    """One attack in one game, checked and immutable. Make one with `pyrules.read`."""

    ruleset: ClassVar[str]

    # Each game declares these again, with its own records.
    attacker: Annotated[Record, Part("Attacker", Record)] = Record()
    weapon: Annotated[Gear, Part("Weapon", Gear)] = Gear()
    target: Annotated[Record, Part("Target", Record)] = Record()
    target_weapon: Annotated[Gear, Part("Target's weapon", Gear)] = Gear()
    cover: Annotated[Gear, Part("Cover", Gear)] = Gear()
    attack: Annotated[Record, Part("Attack", Record)] = Record()
    rulings: Annotated[Record, Part("House rules", Record)] = Record()

    def spelled_out(self) -> Self:
        """Return the same attack, with each option that is left to the weapon set to what it comes to."""
        return self


S = TypeVar("S", bound=Scenario)


class Game(NamedTuple, Generic[S]):
    """A game's rules: `RULESET` in its package. Each feature beyond the odds may be left out."""

    key: str
    scenario: type[S]
    example: JsonObject
    # What each key of `Odds.chances` and `Odds.amounts` is called.
    labels: Mapping[str, str]
    # Both raise ImpossibleError for an attack that the rules forbid.
    check: Callable[[S], None]
    odds: Callable[[S], Odds]
    # The chances that stay in view.
    headline: Sequence[str] = ("hit",)
    roll: "Late[Roller[S]]" = ABSENT
    advice: "Late[Adviser[S]]" = ABSENT
    characters: "Late[Characters]" = ABSENT
    # Needs `roll` and `characters`.
    fight: "Late[BaseRules]" = ABSENT
    # Needs `fight`.
    tactics: "Late[type[BaseTactics]]" = ABSENT
    tables: "Late[Sequence[GearKind]]" = ABSENT
    # Needs `characters` and `tables`.
    importing: "Late[Importer]" = ABSENT
    reference: "Late[Reference]" = ABSENT


#: Any game, as shared code sees it.
Ruleset = Game[Scenario]
