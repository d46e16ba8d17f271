"""One game's fight: its present state, and a log that can be undone and redone."""

import re
from collections.abc import Callable, Iterator, Mapping, Set
from random import Random
from typing import Annotated

import attrs

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.fight import MAX_COUNT, MAX_FIGHTERS, BaseState, Fighter, Scene
from pyrules.contracts.ruleset import Ruleset
from pyrules.core.errors import ImpossibleError, MalformedError, PyrulesError
from pyrules.core.fields import Whole
from pyrules.core.records import JsonObject, Record, fields_of, read_record, write_record
from pyrules.core.text import shorten
from pyrules.fight import party, turns
from pyrules.fight.log import Change, Entry
from pyrules.fight.sheets import Saved, Sheets
from pyrules.fight.stored import CHARACTERS

PREFIX = "fight/"
MAX_ACTIONS = 20_000

_HEAD = "head"
_SCENE = "scene"
_NUMBERED = re.compile(r"(fighter|log)/([1-9][0-9]{0,8})")

Action = Callable[[BaseState], None]


@attrs.frozen(kw_only=True)
class Head(Record):
    # The last log entry in force. Any after it have been undone.
    done: Annotated[int, Whole("Actions done", high=MAX_COUNT)] = 0


class Fight:
    """A fight and its log, opened from stored records without running a rule. Unreadable ones are in `damaged`.

    A fighter who is one of the `saved` characters has that one's figures, and an action changes both.
    """

    def __init__(self, ruleset: Ruleset, records: Mapping[str, object], saved: Saved | None = None) -> None:
        self._sheets = Sheets(ruleset, saved)
        #: The later edits to characters that the last undo or redo has replaced, in words.
        self.overwritten: list[str] = []
        self.ruleset = ruleset
        self.rules = ruleset.fight()
        self.prefix = f"{PREFIX}{ruleset.key}/"
        self.scene = self.rules.scene()
        self.fighters: dict[int, Fighter] = {}
        self.damaged: dict[str, MalformedError] = {}
        self._log: dict[int, object] = {}
        # The number of the last log entry in force.
        self.done = -1
        self._highest_id = 0
        self._unsaved: dict[str, JsonObject | None] = {}
        for key, raw in records.items():
            if key.startswith(self.prefix):
                try:
                    self._load(key.removeprefix(self.prefix), raw)
                except MalformedError as error:
                    self.damaged[key] = error
        self._last = max(self._log, default=0)
        if self.done < 0:
            self.done = self._last
        self.follow_sheets()

    def follow_sheets(self) -> None:
        """Take in any edits that were made to the saved characters elsewhere."""
        for fighter in self._sheets.edited(list(self.fighters.values())):
            self.fighters[fighter.id] = fighter
            self._unsaved[f"fighter/{fighter.id}"] = _written(fighter)

    def _load(self, key: str, raw: object) -> None:
        numbered = _NUMBERED.fullmatch(key)
        if key == _HEAD:
            self.done = read_record(Head, raw).done
        elif numbered and numbered[1] == "log":
            # Entries are read only when they are shown or undone.
            self._log[int(numbered[2])] = raw
        else:
            # A damaged fighter's id is never given to another.
            self._highest_id = max(self._highest_id, _fighter_id(key) or 0)
            self._place(key, self._read(key, raw))

    def faults(self) -> dict[str, MalformedError]:
        """Everything that is wrong, by key, with the whole log read too."""
        faults = dict(self.damaged)
        for number in list(self.fighters)[MAX_FIGHTERS:]:
            faults[f"{self.prefix}fighter/{number}"] = MalformedError(f"a fight holds at most {MAX_FIGHTERS} fighters")
        sound: set[tuple[bool, str, str]] = set()
        for number, raw in self._log.items():
            try:
                for key, change in Entry.read(raw).changes.items():
                    self._check(key, change, sound)
            except MalformedError as error:
                faults[f"{self.prefix}log/{number}"] = error
        return faults

    def _check(self, key: str, change: Change, sound: set[tuple[bool, str, str]]) -> None:
        """Check each of a change's values, but only once: a long log repeats most of them."""
        is_scene = key == _SCENE
        if not (is_scene or _fighter_id(key) or key.startswith(CHARACTERS)):
            raise MalformedError("is no part of a fight", shorten(key))
        fields = fields_of(self.rules.scene if is_scene else self.rules.fighter)
        for name, value in (*(change.before or {}).items(), *(change.after or {}).items()):
            if (seen := (is_scene, name, repr(value))) not in sound:
                try:
                    if name not in fields:
                        raise MalformedError("unknown key")
                    fields[name].kind.read(value)
                except MalformedError as error:
                    raise error.within(shorten(name)).within(key) from None
                sound.add(seen)

    def state(self, random: Random, rulings: Record | None = None) -> BaseState:
        """A working copy, which changes nothing here."""
        fighters = dict(sorted(self.fighters.items()))
        state = self.rules.state(
            self.scene, fighters, random, rulings or fields_of(self.ruleset.scenario)["rulings"].default
        )
        for fire in self.scene.suppressions:
            # Only a damaged record leaves fire without a shooter.
            if fire.shooter not in fighters:
                state.put_suppression(fire.shooter, None)
        return state

    def act(self, action: Action, random: Random, rulings: Record | None = None) -> Entry | None:
        """Do and log one action. If it raises, or has nothing to say, nothing has changed."""
        state = self.state(random, rulings)
        if state.scene.last_id < self._highest_id and self.damaged:
            state.scene = attrs.evolve(state.scene, last_id=self._highest_id)
        action(state)
        if not state.said:
            return None
        if state.is_over:
            state.scene = attrs.evolve(state.scene, name="", opened=self.done + 1)
        elif self.actions >= MAX_ACTIONS:
            raise ImpossibleError(f"A fight holds at most {MAX_ACTIONS:,} actions. End it: the party carries over.")
        turns.settle(self.rules, state)
        return self._log_action(state, self.fighters)

    def state_at_rest(
        self, company: Mapping[str, BaseCharacter], random: Random, rulings: Record | None = None
    ) -> BaseState:
        """A working copy for life between fights: the line-up's party, and these saved characters by id."""
        state = self.state(random, rulings)
        party.gather(self.rules, state, company, max(self.scene.last_id, self._highest_id, *self.fighters))
        return state

    def rest(
        self, company: Mapping[str, BaseCharacter], action: Action, random: Random, rulings: Record | None = None
    ) -> Entry | None:
        """Do and log an action on that table. Those who are not in the line-up stay out of it."""
        if self.scene.round:
            raise ImpossibleError("A fight is going on. End it first.")
        state = self.state_at_rest(company, random, rulings)
        before = self.fighters | state.fighters
        action(state)
        if not state.said:
            return None
        self.rules.settle(state)
        state.fighters = self.fighters | state.fighters
        return self._log_action(state, before, visitors=before.keys() - self.fighters.keys())

    def _log_action(self, state: BaseState, before: Mapping[int, Fighter], visitors: Set[int] = frozenset()) -> Entry:
        self._sheets.adopt_copies(before, state)
        on_sheets = self._sheets.changes(before, state.fighters, self.scene)
        state.fighters = {number: each for number, each in state.fighters.items() if number not in visitors}
        changes = dict(self._changes(state)) | on_sheets
        entry = Entry(self._round_of(state), tuple(state.said), tuple(state.steps), changes)
        self._commit(entry)
        return entry

    def _round_of(self, state: BaseState) -> int:
        """Return the round to log an action under: the one in which its first sentence happened."""
        before, after = self.scene.round, state.scene.round
        return before if 0 < before < after and state.said[0] != turns.opening(after) else after

    def amend(self, action: Action, random: Random, rulings: Record | None = None) -> Entry | None:
        """Do an action in place of the last one, as when a value is stepped several times."""
        self.undo()
        try:
            return self.act(action, random, rulings)
        except PyrulesError:
            self.redo()
            raise

    def _changes(self, state: BaseState) -> Iterator[tuple[str, Change]]:
        pairs: dict[str, tuple[Record | None, Record | None]] = {_SCENE: (self.scene, state.scene)}
        pairs |= {
            f"fighter/{number}": (self.fighters.get(number), state.fighters.get(number))
            for number in sorted(self.fighters.keys() | state.fighters.keys())
        }
        for key, (before, after) in pairs.items():
            if before is not after and before != after:
                yield key, Change.between(_written(before), _written(after))

    def _commit(self, entry: Entry) -> None:
        opened = self.scene.opened
        self._apply(entry.changes)
        if self._last > self.done:
            self._forget([number for number in self._log if number > self.done])
        if self.scene.opened != opened:
            # The fight that has just ended can still be undone. The one before it goes.
            self._forget([number for number in self._log if number <= opened])
        self._last = self.done + 1
        self._log[self._last] = self._unsaved[f"log/{self._last}"] = entry.write()
        self._move_to(self._last)

    def _forget(self, numbers: list[int]) -> None:
        for number in numbers:
            del self._log[number]
            self._unsaved[f"log/{number}"] = None

    @property
    def actions(self) -> int:
        """How many actions this fight has had."""
        return max(0, self.done - self.scene.opened)

    @property
    def can_undo(self) -> bool:
        return self.done in self._log

    @property
    def can_redo(self) -> bool:
        return self.done + 1 in self._log

    def undo(self) -> Entry:
        if not self.can_undo:
            raise ImpossibleError("There is nothing to undo.")
        entry = self._entry(self.done)
        self._apply({key: change.backwards() for key, change in entry.changes.items()})
        self._move_to(self.done - 1)
        return entry

    def redo(self) -> Entry:
        if not self.can_redo:
            raise ImpossibleError("There is nothing to redo.")
        entry = self._entry(self.done + 1)
        self._apply(entry.changes)
        self._move_to(self.done + 1)
        return entry

    def history(self) -> Iterator[Entry]:
        """The entries in force, newest first."""
        number = self.done
        while number in self._log:
            try:
                yield self._entry(number)
            except MalformedError as error:
                yield Entry(0, (f"A damaged entry: {error}",), (), {})
            number -= 1

    def take_unsaved(self) -> dict[str, JsonObject | None]:
        """The records to store since this was last asked. None deletes one."""
        unsaved, self._unsaved = self._unsaved, {}
        return {self.prefix + key: record for key, record in unsaved.items()}

    def _entry(self, number: int) -> Entry:
        try:
            return Entry.read(self._log[number])
        except MalformedError as error:
            raise error.within(f"{self.prefix}log/{number}") from None

    def _move_to(self, done: int) -> None:
        self.done = done
        self._unsaved[_HEAD] = {"done": done}

    def _apply(self, changes: Mapping[str, Change]) -> None:
        """Make the changes. Every record is read back before any is kept, so whatever is saved can be opened."""
        records = {}
        characters, overwritten = self._sheets.after(changes)
        for key, change in changes.items():
            if key.startswith(CHARACTERS):
                continue
            try:
                raw = change.applied_to(_written(self.scene if key == _SCENE else self.fighters.get(_fighter_id(key))))
                records[key] = None if raw is None and key != _SCENE else self._read(key, raw)
            except MalformedError as error:
                raise error.within(self.prefix + key) from None
        for key, record in records.items():
            self._place(key, record)
            self._unsaved[key] = _written(record)
        self._sheets.put(characters)
        self.overwritten = overwritten
        self.follow_sheets()

    def _read(self, key: str, raw: object) -> Scene | Fighter:
        if key == _SCENE:
            return read_record(self.rules.scene, raw)
        if not _fighter_id(key):
            raise MalformedError("is no part of a fight")
        # The key alone says who a fighter is, so no two can share an id.
        return read_record(self.rules.fighter, raw | {"id": _fighter_id(key)} if isinstance(raw, dict) else raw)

    def _place(self, key: str, record: Scene | Fighter | None) -> None:
        if isinstance(record, Scene):
            self.scene = record
        elif record is None:
            self.fighters.pop(_fighter_id(key), None)
        else:
            self.fighters[_fighter_id(key)] = record


def _fighter_id(key: str) -> int:
    numbered = _NUMBERED.fullmatch(key)
    return int(numbered[2]) if numbered and numbered[1] == "fighter" else 0


def _written(record: Record | None) -> JsonObject | None:
    return None if record is None else {key: value for key, value in write_record(record).items() if key != "id"}
