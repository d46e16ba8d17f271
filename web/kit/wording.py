"""A record of any kind in a few words, for a list."""

from pyrules.contracts.characters import UNNAMED, BaseCharacter
from pyrules.contracts.saved import Encounter, Finished, Foe
from pyrules.core.differences import differences
from pyrules.core.records import Gear, Record
from pyrules.exchange.gear import kind_of, summary
from pyrules.exchange.people import essentials
from pyrules.records.kinds import RecordKind
from web.ui.widgets import with_figures_attached


def title(kind: RecordKind[Record], item: Record) -> str:
    """Return its name or, if there is only one of its kind, the kind's."""
    return kind.noun.capitalize() if kind.is_single else item.name or UNNAMED


def figures(game: str, item: Record) -> str:
    """Return the line under its name."""
    if isinstance(item, BaseCharacter):
        return with_figures_attached(essentials(game, item))
    if isinstance(item, Encounter):
        return f"Encounter: {', '.join(map(numbered, item.foes)) or 'no foes yet'}"
    if isinstance(item, Finished):
        return f"Finished fight: {item.ended}"
    if not isinstance(item, Gear):
        return "; ".join(map(str, differences(type(item)(), item))) or "As the source has them"
    text = summary(kind_of(game, item), item)
    return text[0].upper() + text[1:]


def numbered(foe: Foe, name: str = "") -> str:
    """Return a foe's name, or this newer one, with their number: "Rat ×3"."""
    return (name or foe.fighter.name or UNNAMED) + (f" ×{foe.copies}" if foe.copies > 1 else "")
