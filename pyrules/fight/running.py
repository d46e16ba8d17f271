"""A game's running fight, as the store holds it. Each action is one entry of its log, which can be undone."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from datetime import datetime
from itertools import islice
from random import Random

import attrs

from pyrules.common.characters import has_changed_hands, in_hand, recast
from pyrules.contracts.characters import UNNAMED, BaseCharacter
from pyrules.contracts.fight import BaseState, Fighter, Scene
from pyrules.contracts.saved import Finished, LogPosition
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import Record, fields_of, usual_part, write_record
from pyrules.fight import log, party, public, turns
from pyrules.records import journal
from pyrules.records.entries import Change, Entry
from pyrules.records.kinds import CHARACTER, FIGHTER, FINISHED, LOG, POSITION, RULINGS, SCENE, address_of
from pyrules.records.store import Store
from pyrules.rulesets import ruleset

MAX_ACTIONS = 20_000

Action = Callable[[BaseState], None]


class Fight:
    """Reads and changes the fight's records. Opening it, undo and redo run no rule.

    A fighter whose `origin` names a saved character stores only their place in the fight, and takes the rest from the
    sheet. While that sheet is deleted or damaged, they are not in the fight.
    """

    def __init__(self, store: Store, game: str) -> None:
        self.store, self.ruleset = store, ruleset(game)
        self.rules = self.ruleset.fight()
        self.sheets = store.of(CHARACTER, game)
        self._records, self._log = store.of(FIGHTER, game), store.of(LOG, game)
        self._sheet_type = self.ruleset.characters().Character
        self._first_scene = self.rules.scene()
        self._fighters: tuple[int, dict[int, Fighter]] | None = None
        #: By id: a fighter's own record, their sheet, and the fighter that the two make.
        self._joined: dict[int, tuple[Fighter, BaseCharacter | None, Fighter]] = {}

    @property
    def scene(self) -> Scene:
        return self.store.of(SCENE, self.ruleset.key).get() or self._first_scene

    @property
    def rulings(self) -> Record:
        """The table's house rules."""
        return self.store.of(RULINGS, self.ruleset.key).get() or usual_part(self.ruleset.scenario, "rulings")

    @property
    def fighters(self) -> Mapping[int, Fighter]:
        """Everyone in the fight, in order of id."""
        if self._fighters is None or self._fighters[0] != self.store.revision:
            self._fighters = self.store.revision, {each.id: each for each in self._read_fighters()}
        return self._fighters[1]

    def _read_fighters(self) -> Iterator[Fighter]:
        seen = set()
        for number in _numbers(self._records.ids()):
            record = self._records.get(str(number))
            sheet = self.sheets.get(record.origin) if record and record.origin not in seen else None
            if record is None or (record.origin and sheet is None):
                continue
            known = self._joined.get(number)
            if not (known and known[0] is record and known[1] is sheet):
                fighter = attrs.evolve(party.with_sheet(record, sheet) if sheet else record, id=number)
                known = self._joined[number] = record, sheet, fighter
            seen.add(record.origin)
            yield known[2]

    def state(self, random: Random) -> BaseState:
        """Return a working copy of the fight, which changes nothing here."""
        state = self.rules.state(self.scene, dict(self.fighters), random, self.rulings)
        if len(state.fighters) < len(self._records.ids()):
            # Nobody may take the id of one who is absent, or go on waiting for them.
            acting = state.scene.acting if state.scene.acting in state.fighters else 0
            last_id = max(state.scene.last_id, *_numbers(self._records.ids()), 0)
            state.scene = attrs.evolve(state.scene, acting=acting, last_id=last_id)
            turns.settle(self.rules, state)
            state.said, state.steps = [], []
        return state

    def act(self, action: Action, random: Random) -> Entry | None:
        """Do an action and log it. If it raises, or has nothing to say, nothing has changed."""
        state = self.state(random)
        action(state)
        if not state.said:
            return None
        if state.is_over:
            state.scene = attrs.evolve(state.scene, name="", encounter="", opened=self.done + 1)
        elif self.actions >= MAX_ACTIONS:
            raise ImpossibleError(f"A fight holds at most {MAX_ACTIONS:,} actions. End it: the party carries over.")
        turns.settle(self.rules, state)
        return self._commit(state, self.fighters)

    def amend(self, action: Action, random: Random) -> Entry | None:
        """Do an action in place of the last one, as when a value is stepped several times."""
        with self.store.transaction():
            self.undo()
            return self.act(action, random)

    def state_at_rest(self, company: Mapping[str, BaseCharacter], random: Random) -> BaseState:
        """Return a working copy for life between fights, which holds these saved characters and nobody else."""
        state = self.state(random)
        party.gather(self.rules, state, company)
        return state

    def act_for_party(self, action: Action, state: BaseState) -> Entry | None:
        """Do and log an action on a working copy that holds saved characters who are not lined up. They stay out."""
        before = {**self.fighters, **state.fighters}
        action(state)
        if not state.said:
            return None
        absent = {number: state.fighters.pop(number) for number in state.fighters.keys() - self.fighters.keys()}
        elsewhere = attrs.evolve(state, scene=attrs.evolve(state.scene, round=0, suppressions=()), fighters=absent)
        self.rules.settle(elsewhere)
        state.fighters = {**self.fighters, **state.fighters}
        turns.settle(self.rules, state)
        state.fighters |= elsewhere.fighters
        return self._commit(state, before, not_lined_up=before.keys() - self.fighters.keys())

    def follow_sheets(self, changes: Mapping[str, Change]) -> None:
        """Aim with the weapon that an edit to a sheet has put in a fighter's hand."""
        for fighter in list(self.fighters.values()):
            change = changes.get(self.sheets.key(fighter.origin))
            before = change and journal.read_version(self.sheets.key(fighter.origin), change.before)
            if isinstance(before, BaseCharacter) and has_changed_hands(before, fighter):
                self._put_fighter(attrs.evolve(fighter, aim=fighter.aim.armed_with(in_hand(fighter.weapons))))

    def _commit(self, state: BaseState, before: Mapping[int, Fighter], not_lined_up: Set[int] = frozenset()) -> Entry:
        scene, done = self.scene, self.done
        entry = Entry(
            facts=tuple(state.said),
            steps=tuple(state.steps),
            public=public.news(self.rules, scene, before, state),
            round=self._round_of(state),
            changes={},
        )
        with self.store.transaction():
            with self.store.transaction() as changed:
                if state.is_over and scene.round:
                    self._keep_as_finished(entry)
                self._put_fighters(state, before, not_lined_up)
                if state.scene != scene:
                    self.store.of(SCENE, self.ruleset.key).put("", state.scene)
                entry = attrs.evolve(entry, changes={key: change.trimmed() for key, change in changed().items()})
            self._forget(range(done + 1, done + 1 + self._undone()))
            if state.is_over:
                # The fight that has just ended can still be undone. The one before it goes.
                self._forget(range(scene.opened, 0, -1))
            self._log.put(str(done + 1), entry)
            self._move_to(done + 1)
        return entry

    def _round_of(self, state: BaseState) -> int:
        """Return the round to log an action under: the one in which its first sentence happened."""
        before, after = self.scene.round, state.scene.round
        return before if 0 < before < after and state.said[0] != turns.opening(after) else after

    def _keep_as_finished(self, last: Entry) -> None:
        ended, text = f"{datetime.now():%Y-%m-%d %H:%M:%S}", log.as_text([*self.entries(), last])
        finished = Finished(
            name=self.scene.name, ended=ended, rounds=self.scene.round, log=text, encounter=self.scene.encounter
        )
        self.store.of(FINISHED, self.ruleset.key).add(finished)

    def _put_fighters(self, state: BaseState, before: Mapping[int, Fighter], not_lined_up: Set[int]) -> None:
        for number in _numbers(self._records.ids()) if state.is_over else before:
            if number in state.fighters or not self._records.get(str(number)):
                continue
            self._records.put(str(number), None)
            if (gone := before.get(number)) and gone.origin and self.scene.round:
                self._put_sheet(gone.origin, self.rules.leaving(gone))
        for number, fighter in state.fighters.items():
            if fighter is before.get(number):
                continue
            if fighter.origin:
                self._put_sheet(fighter.origin, fighter)
            if number not in not_lined_up:
                self._put_fighter(fighter)

    def _put_sheet(self, sheet_id: str, figures: BaseCharacter) -> None:
        saved, sheet = self.sheets.get(sheet_id), recast(figures, self._sheet_type)
        if saved and not saved.name and sheet.name == UNNAMED:
            sheet = attrs.evolve(sheet, name="")
        if sheet != saved:
            self.sheets.put(sheet_id, sheet)

    def _put_fighter(self, fighter: Fighter) -> None:
        # The key alone says who a fighter is, so no two can share an id.
        elsewhere = {"id", *(fields_of(self._sheet_type) if fighter.origin else ())}
        own = {key: value for key, value in write_record(fighter).items() if key not in elsewhere}
        self.store.put(self._records.key(str(fighter.id)), own)

    def _forget(self, numbers: range) -> None:
        """Delete these entries of the log without reading them. One that is known to be damaged is set aside."""
        damaged = self.store.damaged
        for number in map(str, numbers):
            if number not in self._log.ids():
                break
            if (key := self._log.key(number)) in damaged:
                self.store.put(key, None)
            else:
                self.store.write(key, None)

    def _undone(self) -> int:
        count, done = 0, self.done
        while str(done + count + 1) in self._log.ids():
            count += 1
        return count

    @property
    def done(self) -> int:
        """The number of the last log entry in force."""
        if position := self.store.of(POSITION, self.ruleset.key).get():
            return position.done
        return max(_numbers(self._log.ids()), default=0)

    @property
    def actions(self) -> int:
        """How many actions this fight has had."""
        return max(0, self.done - self.scene.opened)

    @property
    def can_undo(self) -> bool:
        return str(self.done) in self._log.ids()

    @property
    def can_redo(self) -> bool:
        return str(self.done + 1) in self._log.ids()

    def undo(self, *, overwrite: bool = False) -> Entry:
        """Take back the last action. Raises LaterEditError if that would replace an edit that was made since."""
        if not self.can_undo:
            raise ImpossibleError("There is nothing to undo.")
        entry = self._entry(self.done)
        self._revert(entry.changes, self.done - 1, overwrite=overwrite)
        return entry

    def redo(self, *, overwrite: bool = False) -> Entry:
        """Do the last undone action again, as it fell the first time."""
        if not self.can_redo:
            raise ImpossibleError("There is nothing to redo.")
        entry = self._entry(self.done + 1)
        self._revert({key: each.reversed() for key, each in entry.changes.items()}, self.done + 1, overwrite=overwrite)
        return entry

    def _revert(self, changes: Mapping[str, Change], done: int, *, overwrite: bool) -> None:
        def applies(key: str, change: Change) -> bool:
            """Return whether a change can be reverted. One to a few fields cannot, if its record has gone since."""
            return None in change or self.store.value(key) is not None or address_of(key).kind is SCENE

        with self.store.transaction():
            if (scene := self.store.of(SCENE, self.ruleset.key)).get() is None:
                scene.put("", self._first_scene)
            present = {key: change for key, change in changes.items() if applies(key, change)}
            journal.revert(self.store, present, overwrite=overwrite)
            self._move_to(done)

    def history(self) -> Iterator[Entry]:
        """Yield the entries in force, the newest first."""
        number = self.done
        while str(number) in self._log.ids():
            fault = self.store.fault(self._log.key(str(number)))
            yield self._log.get(str(number)) or Entry(facts=(f"A damaged entry: {fault}",), changes={})
            number -= 1

    def entries(self) -> list[Entry]:
        """Return this fight's entries, from its line-up on."""
        return list(islice(self.history(), self.actions))[::-1]

    def _entry(self, number: int) -> Entry:
        if entry := self._log.get(str(number)):
            return entry
        raise ImpossibleError(f"That entry of the log is damaged: {self.store.fault(self._log.key(str(number)))}.")

    def _move_to(self, done: int) -> None:
        self.store.of(POSITION, self.ruleset.key).put("", LogPosition(done=done))


def _numbers(ids: Iterable[str]) -> list[int]:
    """Return the ids that are numbers, in order. Any other is a damaged record's."""
    return sorted(int(each) for each in ids if each.isascii() and each.isdecimal())
