"""The interface through which shared code asks a game."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, ClassVar, NamedTuple

import attrs

from pyrules.core.odds import Odds
from pyrules.core.records import JsonObject, Record


@attrs.frozen(kw_only=True)
class Scenario(Record):
    """One attack in one game, checked and immutable. Make one with `pyrules.read`."""

    ruleset: ClassVar[str]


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
        folder = {"character": "model.", "presets": "model.", "notes": "text.", "reference": "text."}.get(name, "")
        return import_module(f"pyrules.games.{self.key}.{folder}{name}")
