"""Dancer: Doctor Weather's house rules for Coriolis: The Third Horizon."""

from pyrules.contracts.ruleset import Ruleset
from pyrules.games.dancer.legality import check
from pyrules.games.dancer.model.scenario import DancerScenario
from pyrules.games.dancer.odds import odds
from pyrules.games.dancer.text.wording import LABELS

__all__: list[str] = []

RULESET = Ruleset(
    key=DancerScenario.ruleset,
    scenario=DancerScenario,
    example={
        "attacker": {"agility": 4, "ranged": 3, "melee": 1},
        "weapon": "Accelerator carbine",
        "target": {"ranged": 1, "melee": 1, "armour": "Light armour"},
        "target_weapon": "Vulcan pistol",
        "cover": "Chair",
        "attack": {"action": "aimed", "spend": "crit"},
    },
    labels=LABELS,
    check=check,
    odds=odds,
)
