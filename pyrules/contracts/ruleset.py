"""The interface through which shared code asks a game."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Annotated, Any, ClassVar, NamedTuple

import attrs

from pyrules.core.odds import Odds
from pyrules.core.records import Gear, JsonObject, Part, Record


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
    rulings: Annotated[Record, Part("Rulings", Record)] = Record()


class Ruleset(NamedTuple):
    key: str
    scenario: type[Scenario]
    example: JsonObject
    # What each key of `Odds.chances` and `Odds.amounts` is called.
    labels: Mapping[str, str]
    # Both raise ImpossibleError for an attack that the rules forbid.
    check: Callable[[Any], None]
    odds: Callable[[Any], Odds]

    def feature(self, name: str) -> Any:
        """The game's module for a feature beyond the odds (`roll`, `advice`, …), imported when first needed."""
        folder = {
            "wording": "text.",
            "character": "model.",
            "presets": "model.",
            "notes": "text.",
            "reference": "text.",
        }.get(name, "")
        return import_module(f"pyrules.games.{self.key}.{folder}{name}")
