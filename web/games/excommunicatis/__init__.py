"""Excommunicatis's forms and views."""

from typing import TYPE_CHECKING, Any

from pyrules.core.late import Late
from web.contracts.views import GameViews

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Aim, Fighter, FightState, Scene
    from pyrules.games.excommunicatis.model.character import Character
    from pyrules.games.excommunicatis.model.gear import Weapon
    from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario, Rulings
    from web.contracts.attack import AttackViews
    from web.contracts.characters import SheetViews
    from web.contracts.fight import FightViews
    from web.contracts.own_sheet import OwnSheetViews
    from web.contracts.printing import PrintViews
    from web.contracts.roll import RollViews
    from web.contracts.table import TableViews
    from web.games.excommunicatis.fight_sheet import Item
    from web.games.excommunicatis.roll import AnyRoll


@Late
def _attack() -> "AttackViews[Any]":
    from web.games.excommunicatis import attack

    checked: AttackViews[ExcommunicatisScenario] = attack
    return checked


@Late
def _roll() -> "RollViews[Any]":
    from web.games.excommunicatis import roll

    checked: RollViews[AnyRoll] = roll
    return checked


@Late
def _sheet() -> "SheetViews[Any, Any]":
    from web.games.excommunicatis import fight_sheet

    checked: SheetViews[Character, Item] = fight_sheet
    return checked


@Late
def _fight() -> "FightViews[Any, Any, Any, Any]":
    from web.games.excommunicatis import fight

    checked: FightViews[FightState, Fighter, Scene, Aim] = fight
    return checked


@Late
def _own_sheet() -> "OwnSheetViews[Any, Any]":
    from web.games.excommunicatis import own_sheet

    checked: OwnSheetViews[FightState, Fighter] = own_sheet
    return checked


@Late
def _printing() -> "PrintViews[Any, Any, Any]":
    from web.games.excommunicatis import printing

    checked: PrintViews[Character, Weapon, Rulings] = printing
    return checked


@Late
def _table() -> "TableViews[Any]":
    from web.games.excommunicatis import table

    checked: TableViews[table.Roll] = table
    return checked


VIEWS = GameViews(
    attack=_attack, roll=_roll, sheet=_sheet, fight=_fight, own_sheet=_own_sheet, printing=_printing, table=_table
)
