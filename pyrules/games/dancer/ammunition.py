"""How long an autofire weapon's load lasts."""

from pyrules.games.dancer.model.gear import Autofire

# The rounds of autofire or suppression before a reload. None is never.
ROUNDS_OF_FIRE: dict[Autofire, int | None] = {Autofire.S: 3, Autofire.M: 8, Autofire.L: None}
