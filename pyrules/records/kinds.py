"""The table of everything that is saved. Backups, sets, merges, undo and tabs all work from it.

To add a kind of record, add a row to `KINDS`.
"""

from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

import attrs

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.ruleset import Ruleset, Scenario
from pyrules.core.fields import Maybe
from pyrules.core.records import Gear, JsonObject, Part, Record, fields_of, usual_part
from pyrules.records.entries import Entry, Receipt
from pyrules.rulesets import TITLES, ruleset

if TYPE_CHECKING:
    from pyrules.contracts.fight import Fighter, Scene
    from pyrules.contracts.pending import SavedRoll
    from pyrules.contracts.saved import Encounter, Finished, LogPosition

R_co = TypeVar("R_co", bound=Record, covariant=True)

#: Every record of a game's running fight starts so. They make sense only together.
FIGHT = "fight/{game}/"
#: Every piece of a game's gear starts so, and then has its kind and its id.
GEAR = "app/gear/{game}/"
#: A damaged record moves under this prefix before its key is used again.
DAMAGED = "damaged/"


class Scope(IntEnum):
    """How far a record reaches. Each scope adds to the one before."""

    #: It is held in memory, by one tab.
    TAB = 0
    #: It is saved, and the last tab to save it wins.
    PREFERENCE = 1
    #: Two tabs' changes to it are merged.
    DRAFT = 2
    #: The user is warned if it cannot be saved.
    WORK = 3


@attrs.frozen(eq=False)
class RecordKind(Generic[R_co]):
    """One row of the table."""

    #: The key of the one record of this kind, or with a slash at its end the prefix of many ids.
    path: str
    #: What the user calls one. A kind with no noun is never named on its own.
    noun: str = ""
    #: Gives its type in a game. With none, it holds any JSON, which its users read for themselves.
    record_type: Callable[[Ruleset], type[R_co]] | None = None
    #: Whether a game has such records.
    is_in: Callable[[Ruleset], object] = lambda game: True
    #: For a single record: gives the JSON that stands for it until one is saved.
    initial: Callable[[Ruleset], JsonObject] | None = None
    scope: Scope = Scope.WORK
    #: Its key in a set, if it is sent. Gear has the key that its game's tables give it.
    group: str = ""
    is_backed_up: bool = True
    #: Whether merging a backup brings it in.
    is_merged: bool = False
    #: Whether the journal records its changes.
    is_undoable: bool = True
    #: The paths within it that hold another record's id, each with the kind of that record.
    references: "Mapping[str, RecordKind[Record]]" = attrs.Factory(dict)
    #: Whether it carries copies of gear, which follow the armoury's edits.
    carries_gear: bool = False

    @property
    def is_single(self) -> bool:
        """Whether a game has just one, which needs no id."""
        return not self.path.endswith("/")

    @property
    def is_gear(self) -> bool:
        """Whether the armoury holds it."""
        return self.path.startswith(GEAR)

    @property
    def is_sent(self) -> bool:
        """Whether a set can hold it. Such a record may arrive again, changed or without its id."""
        return self.is_gear or bool(self.group)

    def type_in(self, game: str) -> type[R_co]:
        """Return the type of its records in a game."""
        if self.record_type is None:
            raise TypeError(f"{self.path} holds plain JSON")
        return self.record_type(ruleset(game or next(iter(TITLES))))

    def key(self, game: str, record_id: str = "") -> str:
        """Return the key under which a record is stored."""
        return self.path.format(game=game) + record_id


def _scenario(game: Ruleset) -> type[Scenario]:
    return game.scenario


def _rulings(game: Ruleset) -> type[Record]:
    return type(usual_part(game.scenario, "rulings"))


# These four are imported late, as the calculator starts without the rules of a fight.


def _encounter(game: Ruleset) -> "type[Encounter]":
    from pyrules.contracts.saved import encounter_type

    return encounter_type(game.fight())


def _finished(game: Ruleset) -> "type[Finished]":
    from pyrules.contracts.saved import Finished

    return Finished


def _position(game: Ruleset) -> "type[LogPosition]":
    from pyrules.contracts.saved import LogPosition

    return LogPosition


def _saved_roll(game: Ruleset) -> "type[SavedRoll]":
    from pyrules.contracts.pending import SavedRoll

    return SavedRoll


def _has_fights(game: Ruleset) -> object:
    return game.fight


ATTACK = RecordKind(
    "app/draft/{game}", "attack", _scenario, initial=lambda game: game.example, scope=Scope.DRAFT, carries_gear=True
)
PINNED = RecordKind("app/pinned/{game}", "pinned attack", _scenario, scope=Scope.DRAFT)
VISITOR = RecordKind("tab/visitor/{game}", "", _scenario, scope=Scope.TAB, is_backed_up=False, carries_gear=True)
RULINGS = RecordKind(
    "app/rulings/{game}", "house rules", _rulings, initial=lambda game: {}, group="rulings", is_merged=True
)
CHARACTER: RecordKind[BaseCharacter] = RecordKind(
    "character/{game}/",
    "character",
    lambda game: game.characters().Character,
    lambda game: game.characters,
    group="characters",
    is_merged=True,
    carries_gear=True,
)
ENCOUNTER = RecordKind(
    "encounter/{game}/",
    "encounter",
    _encounter,
    _has_fights,
    group="encounters",
    is_merged=True,
    references={"foes.fighter.origin": CHARACTER},
    carries_gear=True,
)
FINISHED = RecordKind(
    "finished/{game}/", "finished fight", _finished, _has_fights, is_merged=True, references={"encounter": ENCOUNTER}
)
SCENE: "RecordKind[Scene]" = RecordKind(
    FIGHT + "scene", "", lambda game: game.fight().scene, _has_fights, references={"encounter": ENCOUNTER}
)
FIGHTER: "RecordKind[Fighter]" = RecordKind(
    FIGHT + "fighter/",
    "",
    lambda game: game.fight().fighter,
    _has_fights,
    references={"origin": CHARACTER},
    carries_gear=True,
)
POSITION = RecordKind(FIGHT + "head", "", _position, _has_fights)
RECEIPT = RecordKind("receipt/{game}/", "", lambda game: Receipt)

# The journal: a fight's log, ordinary edits, work that gave way to something else, and what a restore replaced.
LOG = RecordKind(FIGHT + "log/", "", lambda game: Entry, _has_fights)
EDIT = RecordKind(
    "journal/edit/", "", lambda game: Entry, scope=Scope.PREFERENCE, is_backed_up=False, is_undoable=False
)
#: A step of a roll in progress. Steps are counted apart, so that they evict no edit.
STEP = attrs.evolve(EDIT, path="journal/step/")
KEPT = RecordKind("journal/kept/", "", lambda game: Entry, is_merged=True, is_undoable=False)
RESTORE = RecordKind("journal/restore/", "", lambda game: Entry, is_backed_up=False, is_undoable=False)

#: The characters that the calculator follows.
PICKED: RecordKind[Record] = RecordKind("app/picked/{game}", scope=Scope.PREFERENCE)
#: A roll that has not been applied yet.
ROLL = RecordKind("app/roll/{game}/", "", _saved_roll, lambda game: game.roll, scope=Scope.PREFERENCE)
#: The last page, recent picks and the like.
PREFERENCE: RecordKind[Record] = RecordKind("app/", scope=Scope.PREFERENCE, is_undoable=False)
#: The preferences that say what a page has in view start so. Each open tab keeps its own, as its buttons act on that.
IN_VIEW = ("app/armoury", "app/me/", "app/member/", "app/in-view/")
#: What identifies this device. No undo, backup or restore touches it.
DEVICE: RecordKind[Record] = RecordKind("device/", is_backed_up=False, is_undoable=False)
#: The key of the last live table whose link was opened here.
INVITATION = DEVICE.key("", "invitation")
#: The texts of what was last discarded for good, by key. Only this tab's memory holds them, for Undo.
DISCARDED: RecordKind[Record] = RecordKind("tab/discarded", scope=Scope.TAB, is_backed_up=False, is_undoable=False)
#: Damaged records that were set aside, and any that this version does not know.
OTHER: RecordKind[Record] = RecordKind("", is_undoable=False)

#: A key belongs to the first row that fits it. Records are listed in this order.
KINDS: tuple[RecordKind[Record], ...] = (
    *(CHARACTER, ENCOUNTER, RULINGS, FINISHED, ATTACK, PINNED, VISITOR),
    *(SCENE, FIGHTER, POSITION, RECEIPT, LOG, EDIT, STEP, KEPT, RESTORE),
    *(PICKED, ROLL, PREFERENCE, DEVICE, DISCARDED, OTHER),
)


@cache
def gear_parts(game: str) -> dict[str, Part]:
    """Return the kinds of gear that a game's scenario holds, by name: "weapon", "armour" and so on."""
    found: dict[str, Part] = {}

    def search(record: type[Record]) -> None:
        for field in fields_of(record).values():
            part = field.kind.inner if isinstance(field.kind, Maybe) else field.kind
            if isinstance(part, Part):
                if issubclass(part.record, Gear):
                    found.setdefault(part.record.__name__.lower(), part)
                search(part.record)

    search(ruleset(game).scenario)
    return found


@cache
def gear_kinds(game: str) -> dict[str, RecordKind[Gear]]:
    """Return a row for each of a game's kinds of gear, by name."""

    def row(name: str, gear: type[Gear], noun: str) -> RecordKind[Gear]:
        return RecordKind(f"{GEAR}{name}/", noun, lambda game: gear, is_merged=True)

    parts = gear_parts(game).items()
    return {name: row(name, part.record, part.label.lower()) for name, part in parts if issubclass(part.record, Gear)}


@cache
def kinds_in(game: str) -> tuple[RecordKind[Record], ...]:
    """Return the whole table for a game: its gear, and then the other kinds that it has."""
    return (*gear_kinds(game).values(), *(kind for kind in KINDS if kind.is_in(ruleset(game))))


class Address(NamedTuple):
    """Where a record is stored. The game is empty for a kind that all games share."""

    kind: RecordKind[Record]
    game: str
    id: str

    @property
    def key(self) -> str:
        """The key under which the record is stored."""
        return self.kind.key(self.game, self.id)

    @property
    def fight(self) -> str:
        """The prefix of the running fight that the record is part of, or nothing."""
        return FIGHT.format(game=self.game) if self.kind.path.startswith(FIGHT) else ""


def address_of(key: str) -> Address:
    """Return the kind, game and id that a key stands for."""
    folder, slash, _ = key.rpartition("/")
    if single := _singles().get(key):
        return single
    kind, game, prefix = _folder(folder + slash)
    return Address(kind, game, key.removeprefix(prefix))


def _rows() -> list[tuple[RecordKind[Record], str]]:
    per_game = [(kind, game) for game in TITLES for kind in kinds_in(game) if "{game}" in kind.path]
    return [*per_game, *((kind, "") for kind in KINDS if "{game}" not in kind.path)]


@cache
def _singles() -> dict[str, Address]:
    return {kind.key(game): Address(kind, game, "") for kind, game in _rows() if kind.path and kind.is_single}


@lru_cache(maxsize=256)
def _folder(folder: str) -> tuple[RecordKind[Record], str, str]:
    many = ((kind, game, kind.key(game)) for kind, game in _rows() if not kind.is_single)
    return next((row for row in many if folder.startswith(row[2])), (OTHER, "", ""))
