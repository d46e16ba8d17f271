"""The registered games. Each is a package that holds a `RULESET`, imported when first needed."""

from importlib import import_module

from pyrules.contracts.ruleset import Ruleset

TITLES = {
    "dancer": "Dancer",
    "excommunicatis": "Excommunicatis",
}


def ruleset(key: str) -> Ruleset:
    found: Ruleset = import_module(f"pyrules.games.{key}").RULESET
    return found
