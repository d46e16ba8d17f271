"""Excommunicatis: the Excommunicatis wiki's house rules for Fate Core."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pyrules.contracts.ruleset import Game
from pyrules.core.late import Late
from pyrules.games.excommunicatis.attack import check
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario
from pyrules.games.excommunicatis.odds import odds
from pyrules.games.excommunicatis.text.notes import LABELS

if TYPE_CHECKING:
    from pyrules.contracts.adviser import Adviser
    from pyrules.contracts.characters import Characters
    from pyrules.contracts.fight import FightRules
    from pyrules.contracts.importing import GearKind, Importer
    from pyrules.contracts.reference import Reference
    from pyrules.contracts.rolling import Roller
    from pyrules.contracts.tactics import Tactics


@Late
def _roll() -> "Roller[ExcommunicatisScenario]":
    from pyrules.games.excommunicatis import roll

    return roll


@Late
def _advice() -> "Adviser[ExcommunicatisScenario]":
    from pyrules.games.excommunicatis.advice import ADVISER

    return ADVISER


@Late
def _characters() -> "Characters":
    from pyrules.games.excommunicatis.model import character

    return character


@Late
def _fight() -> "FightRules[Any, Any, Any, Any, Any, Any]":
    from pyrules.games.excommunicatis.fight import RULES

    return RULES


@Late
def _tactics() -> "type[Tactics[Any, Any, Any, Any]]":
    from pyrules.games.excommunicatis.tactics import ExcommunicatisTactics

    return ExcommunicatisTactics


@Late
def _tables() -> "Sequence[GearKind]":
    from pyrules.games.excommunicatis.tables import KINDS

    return KINDS


@Late
def _importing() -> "Importer":
    from pyrules.games.excommunicatis.importing import IMPORTER

    return IMPORTER


@Late
def _reference() -> "Reference":
    from pyrules.games.excommunicatis.text.reference import REFERENCE

    return REFERENCE


RULESET = Game(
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
    headline=("hit", "style", "down"),
    roll=_roll,
    advice=_advice,
    characters=_characters,
    fight=_fight,
    tactics=_tactics,
    tables=_tables,
    importing=_importing,
    reference=_reference,
)
