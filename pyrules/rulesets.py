"""The registered games. Each is imported when first needed."""

from functools import cache
from typing import cast

from pyrules.contracts.ruleset import Ruleset

TITLES = {
    "dancer": "Dancer",
    "excommunicatis": "Excommunicatis",
}
#: The published game on which each set of house rules is built.
BASE_GAMES = {"dancer": "Coriolis", "excommunicatis": "Fate Core"}


@cache
def ruleset(key: str) -> Ruleset:
    """Return the game with this key, and import it on first use."""
    match key:
        case "dancer":
            from pyrules.games import dancer

            return cast(Ruleset, dancer.RULESET)
        case "excommunicatis":
            from pyrules.games import excommunicatis

            return cast(Ruleset, excommunicatis.RULESET)
    raise KeyError(key)
