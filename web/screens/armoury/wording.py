"""How the armoury words its items."""

import re

from pyrules.contracts.characters import BaseCharacter
from pyrules.core.differences import differences
from pyrules.core.records import Gear, Record
from pyrules.exchange.gear import kind_of, summary
from pyrules.exchange.people import essentials
from pyrules.exchange.sets import RULINGS, group_of
from pyrules.fight.encounters import Encounter


def title(game: str, item: Record) -> str:
    return "House rules" if group_of(game, item) == RULINGS else item.name or "Unnamed"


def figures(game: str, item: Record) -> str:
    if isinstance(item, BaseCharacter):
        return re.sub(r" (?=-?[0-9]|·)", "\N{NO-BREAK SPACE}", essentials(game, item))
    if isinstance(item, Encounter):
        foes = (foe.fighter.name + f" ×{foe.copies}" * (foe.copies > 1) for foe in item.foes)
        return f"Encounter: {', '.join(foes) or 'no foes yet'}"
    if not isinstance(item, Gear):
        return "; ".join(map(str, differences(type(item)(), item))) or "As the source has them"
    text = summary(kind_of(game, item), item)
    return text[0].upper() + text[1:]
