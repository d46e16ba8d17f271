"""All that a game adds to the page."""

from typing import TYPE_CHECKING, NamedTuple

from pyrules.contracts.ruleset import Scenario
from pyrules.core.late import ABSENT, Late

if TYPE_CHECKING:
    from web.contracts.attack import AttackViews
    from web.contracts.characters import BaseSheetViews
    from web.contracts.fight import BaseFightViews
    from web.contracts.own_sheet import BaseOwnSheetViews
    from web.contracts.printing import BasePrintViews
    from web.contracts.roll import AnyRollViews
    from web.contracts.table import AnyTableViews


class GameViews(NamedTuple):
    """`VIEWS` in a game's package. Each feature of its ruleset needs the views that show it."""

    attack: "Late[AttackViews[Scenario]]"
    roll: "Late[AnyRollViews]" = ABSENT
    sheet: "Late[BaseSheetViews]" = ABSENT
    fight: "Late[BaseFightViews]" = ABSENT
    table: "Late[AnyTableViews]" = ABSENT
    own_sheet: "Late[BaseOwnSheetViews]" = ABSENT
    #: Needs the game's `reference`, `characters` and `tables`.
    printing: "Late[BasePrintViews]" = ABSENT
