"""Dancer's forms and views."""

from typing import TYPE_CHECKING

from pyrules.core.late import erased
from web.contracts.views import GameViews

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Aim, Fighter, Scene, Table
    from pyrules.games.dancer.model.character import Carried, Character
    from pyrules.games.dancer.model.scenario import DancerScenario
    from pyrules.games.dancer.rules.critical_injuries import Suffered
    from web.contracts.attack import AttackViews
    from web.contracts.characters import SheetViews
    from web.contracts.fight import FightViews
    from web.contracts.roll import RollViews
    from web.games.dancer.roll.trays import Roll


@erased
def _attack() -> "AttackViews[DancerScenario]":
    from web.games.dancer import attack

    return attack


@erased
def _roll() -> "RollViews[DancerScenario, Roll]":
    from web.games.dancer import roll

    return roll


@erased
def _sheet() -> "SheetViews[Character, Carried | Suffered]":
    from web.games.dancer import fight_sheet

    return fight_sheet


@erased
def _fight() -> "FightViews[Table, Fighter, Scene, Aim]":
    from web.games.dancer import fight

    return fight


VIEWS = GameViews(attack=_attack, roll=_roll, sheet=_sheet, fight=_fight)
