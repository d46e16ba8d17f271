"""Excommunicatis: the Excommunicatis wiki's house rules for Fate Core."""

from pyrules.contracts.ruleset import Ruleset
from pyrules.games.excommunicatis.legality import check
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario
from pyrules.games.excommunicatis.odds import odds
from pyrules.games.excommunicatis.text.wording import LABELS

__all__: list[str] = []

RULESET = Ruleset(
    key=ExcommunicatisScenario.ruleset,
    scenario=ExcommunicatisScenario,
    example={
        "attacker": {"shoot": 3, "fight": 2, "athletics": 1},
        "weapon": "Assault rifle",
        "target": {"shoot": 1, "fight": 1, "athletics": 1, "armour": "Leather coat", "consequences": [2]},
        "target_weapon": "Burst pistol",
        "attack": {"mode": "burst", "fire": "focus"},
    },
    labels=LABELS,
    check=check,
    odds=odds,
)
