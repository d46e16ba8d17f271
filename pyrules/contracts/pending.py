"""The saved record of a roll in progress: what was asked for, and the steps from which its dice are replayed."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Any, NamedTuple

import attrs

from pyrules.contracts.fight import MAX_COUNT, MAX_FIGHTERS, FighterIds
from pyrules.core.errors import MalformedError
from pyrules.core.fields import Flag, Kind, Many, Maybe, Text, Whole
from pyrules.core.records import JsonObject, Part, Record
from pyrules.core.text import quote

#: JavaScript holds a whole number of this size exactly.
SEED_BITS = 48

_FIGHTER = Whole("Fighter", high=MAX_COUNT)
_EMPTY: Mapping[str, Any] = MappingProxyType({})


class Step(NamedTuple):
    """One thing that was done to a roll, such as "0 pray attacker", and the seed of any dice that it threw."""

    words: str
    seed: int = 0


class _Step(Kind):
    def read(self, raw: object) -> Step:
        match raw:
            case [str(words), int(seed)]:
                return Step(words, seed)
        raise MalformedError(f"must be a step's words and seed, not {quote(raw)}")

    def write(self, value: Step) -> list[object]:
        return list(value)


class _Object(Kind):
    """A JSON object whose values are of one kind or, with none, are left as they are."""

    def __init__(self, label: str, item: Kind | None = None) -> None:
        super().__init__(label)
        self.item = item

    def read(self, raw: object) -> JsonObject:
        if not isinstance(raw, dict):
            raise MalformedError(f"must be an object, not {quote(raw)}")
        return {key: self.item.read(value) if self.item else value for key, value in raw.items()}

    def write(self, value: JsonObject) -> JsonObject:
        return {key: self.item.write(each) if self.item else each for key, each in value.items()}


@attrs.frozen(kw_only=True)
class Intent(Record):
    """What someone means to do: a move or, with no move named, the attack of whoever is acting."""

    # As "<source> <who> <key>". `pyrules.play.moves` lists the sources.
    move: Annotated[str, Text("Move")] = ""
    # The answers to the move's questions. With no form, the move's own is taken.
    picked: FighterIds = ()
    form: Annotated[JsonObject | None, Maybe(_Object("Form"))] = None
    # The game's `Aim`: of the attack, or of the one for which the move clears the way.
    aim: Annotated[JsonObject | None, Maybe(_Object("Aim"))] = None
    # Whether the attacker's whole crowd attacks.
    together: Annotated[bool, Flag("Together")] = False


@attrs.frozen(kw_only=True)
class SavedRoll(Record):
    """A roll that has not been applied. Its name is its title. An attack has a line, with a key, for each strike."""

    intent: Annotated[Intent, Part("Intent", Intent)] = Intent()
    # A checksum of the state that it depends on. An empty one fits any state.
    basis: Annotated[str, Text("Basis")] = ""
    # For the dice and secret choices that nobody asks for.
    seed: Annotated[int, Whole("Seed", high=2**SEED_BITS)] = 0
    steps: Annotated[Mapping[str, tuple[Step, ...]], _Object("Steps", Many(_Step("Step"), MAX_COUNT))] = _EMPTY
    # Until an attack is declared, no die is thrown and no secret is drawn.
    is_declared: Annotated[bool, Flag("Declared")] = False
    # The label of each reply, by a line's key or, for every attack on one target, by their id.
    replies: Annotated[Mapping[str, str], _Object("Replies", Text("Reply"))] = _EMPTY
    # The targets that the GM has changed, by the attacker's id.
    targets: Annotated[Mapping[str, int], _Object("Targets", _FIGHTER)] = _EMPTY
    # Those whom the GM has added to a blast, by the key of its throw.
    caught: Annotated[Mapping[str, tuple[int, ...]], _Object("Caught", Many(_FIGHTER, MAX_FIGHTERS))] = _EMPTY
    # Whether its sheet is open, so that a reload opens it again.
    is_open: Annotated[bool, Flag("Open")] = False
