"""The saved records that surround a fight in any game: a prepared encounter, and a finished fight's log."""

from functools import cache
from typing import Annotated

import attrs

from pyrules.contracts.fight import MAX_COUNT, MAX_FIGHTERS, BaseRules, Count, Fighter, Scene
from pyrules.core.fields import MAX_NOTES, Many, Text, Whole
from pyrules.core.records import Part, Record

MAX_KINDS_OF_FOE = 50
_MAX_FIELDS = 100


@attrs.frozen(kw_only=True)
class Foe(Record):
    """One kind of foe in an encounter. If its fighter's `origin` names a saved character, it follows that sheet."""

    copies: Annotated[int, Whole("How many", low=1, high=MAX_FIGHTERS)] = 1
    fighter: Annotated[Fighter, Part("Foe", Fighter)] = Fighter()
    # The keys in which this encounter departs from a template's sheet.
    overrides: Annotated[tuple[str, ...], Many(Text("Changed for this encounter"), _MAX_FIELDS)] = ()


@attrs.frozen(kw_only=True)
class Encounter(Record):
    """An encounter that the GM has prepared: its foes in their places, its scene and its notes."""

    notes: Annotated[str, Text("Notes", longest=MAX_NOTES)] = ""
    scene: Annotated[Scene, Part("Scene", Scene)] = Scene()
    foes: Annotated[tuple[Foe, ...], Many(Part("Foes", Foe), MAX_KINDS_OF_FOE)] = ()


@cache
def encounter_type(rules: BaseRules) -> type[Encounter]:
    """Return the type of an encounter that holds this game's fighters and scene."""

    @attrs.frozen(kw_only=True)
    class GameFoe(Foe):
        fighter: Annotated[Fighter, Part("Foe", rules.fighter)] = rules.fighter()

    @attrs.frozen(kw_only=True)
    class GameEncounter(Encounter):
        scene: Annotated[Scene, Part("Scene", rules.scene)] = rules.scene()
        foes: Annotated[tuple[Foe, ...], Many(Part("Foes", GameFoe), MAX_KINDS_OF_FOE)] = ()

    return GameEncounter


@attrs.frozen(kw_only=True)
class Finished(Record):
    """A fight that has ended. Only the text of its log is kept."""

    # The local date and time, as "2026-12-25 21:40:07".
    ended: Annotated[str, Text("Ended")] = ""
    rounds: Count = 0
    log: Annotated[str, Text("Log")] = ""
    # The id of the prepared encounter that it was.
    encounter: Annotated[str, Text("Encounter")] = ""


@attrs.frozen(kw_only=True)
class LogPosition(Record):
    """The number of the last log entry in force. Any after it have been undone."""

    done: Annotated[int, Whole("Actions done", high=MAX_COUNT)] = 0
