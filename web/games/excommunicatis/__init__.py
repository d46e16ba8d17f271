"""Excommunicatis's forms and views."""

from typing import TYPE_CHECKING

from pyrules.core.late import erased
from web.contracts.views import GameViews

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Aim, Fighter, Scene, Table
    from pyrules.games.excommunicatis.model.character import Character
    from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario
    from web.contracts.attack import AttackViews
    from web.contracts.characters import SheetViews
    from web.contracts.fight import FightViews
    from web.contracts.roll import RollViews
    from web.games.excommunicatis.fight_sheet import Item
    from web.games.excommunicatis.roll import AnyRoll


@erased
def _attack() -> "AttackViews[ExcommunicatisScenario]":
    from web.games.excommunicatis import attack

    return attack


@erased
def _roll() -> "RollViews[ExcommunicatisScenario, AnyRoll]":
    from web.games.excommunicatis import roll

    return roll


@erased
def _sheet() -> "SheetViews[Character, Item]":
    from web.games.excommunicatis import fight_sheet

    return fight_sheet


@erased
def _fight() -> "FightViews[Table, Fighter, Scene, Aim]":
    from web.games.excommunicatis import fight

    return fight


VIEWS = GameViews(attack=_attack, roll=_roll, sheet=_sheet, fight=_fight)
