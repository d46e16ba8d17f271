"""The registered games. Each is imported when first needed."""

from functools import cache
from typing import cast

from pyrules.contracts.ruleset import Ruleset

TITLES = {
    "dancer": "Dancer",
    "excommunicatis": "Excommunicatis",
}


@cache
def ruleset(key: str) -> Ruleset:
    match key:
        case "dancer":
            from pyrules.games import dancer

            return cast(Ruleset, dancer.RULESET)
        case "excommunicatis":
            from pyrules.games import excommunicatis

            return cast(Ruleset, excommunicatis.RULESET)
    raise KeyError(key)
