"""Dancer: Doctor Weather's house rules for Coriolis: The Third Horizon."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pyrules.contracts.ruleset import Game
from pyrules.core.late import Late
from pyrules.games.dancer.attack import check
from pyrules.games.dancer.model.scenario import DancerScenario
from pyrules.games.dancer.odds import odds
from pyrules.games.dancer.text.notes import LABELS

if TYPE_CHECKING:
    from pyrules.contracts.adviser import Adviser
    from pyrules.contracts.characters import Characters
    from pyrules.contracts.fight import FightRules
    from pyrules.contracts.importing import GearKind, Importer
    from pyrules.contracts.reference import Reference
    from pyrules.contracts.rolling import Roller
    from pyrules.contracts.tactics import Tactics


@Late
def _roll() -> "Roller[DancerScenario]":
    from pyrules.games.dancer import roll

    return roll


@Late
def _advice() -> "Adviser[DancerScenario]":
    from pyrules.games.dancer.advice import ADVISER

    return ADVISER


@Late
def _characters() -> "Characters":
    from pyrules.games.dancer.model import character

    return character


@Late
def _fight() -> "FightRules[Any, Any, Any, Any, Any, Any]":
    from pyrules.games.dancer.fight import RULES

    return RULES


@Late
def _tactics() -> "type[Tactics[Any, Any, Any, Any]]":
    from pyrules.games.dancer.tactics import DancerTactics

    return DancerTactics


@Late
def _tables() -> "Sequence[GearKind]":
    from pyrules.games.dancer.tables import KINDS

    return KINDS


@Late
def _importing() -> "Importer":
    from pyrules.games.dancer.importing import IMPORTER

    return IMPORTER


@Late
def _reference() -> "Reference":
    from pyrules.games.dancer.text.reference import REFERENCE

    return REFERENCE


RULESET = Game(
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
    headline=("hit", "crit_possible", "down"),
    roll=_roll,
    advice=_advice,
    characters=_characters,
    fight=_fight,
    tactics=_tactics,
    tables=_tables,
    importing=_importing,
    reference=_reference,
)
