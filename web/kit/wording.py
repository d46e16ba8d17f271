"""How the armoury words its items."""

import re

from pyrules.contracts.characters import UNNAMED, BaseCharacter
from pyrules.contracts.saved import Encounter, Finished
from pyrules.core.differences import differences
from pyrules.core.records import Gear, Record
from pyrules.exchange.gear import kind_of, summary
from pyrules.exchange.people import essentials
from pyrules.records.kinds import RecordKind


def title(kind: RecordKind[Record], item: Record) -> str:
    return kind.noun.capitalize() if kind.is_single else item.name or UNNAMED


def figures(game: str, item: Record) -> str:
    if isinstance(item, BaseCharacter):
        return re.sub(r" (?=-?[0-9]|·)", "\N{NO-BREAK SPACE}", essentials(game, item))
    if isinstance(item, Encounter):
        foes = (foe.fighter.name + f" ×{foe.copies}" * (foe.copies > 1) for foe in item.foes)
        return f"Encounter: {', '.join(foes) or 'no foes yet'}"
    if isinstance(item, Finished):
        return f"Finished fight: {item.ended}"
    if not isinstance(item, Gear):
        return "; ".join(map(str, differences(type(item)(), item))) or "As the source has them"
    text = summary(kind_of(game, item), item)
    return text[0].upper() + text[1:]
