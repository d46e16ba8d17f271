"""Where a roll in progress is kept: one record of the store, whose steps are entries of the journal."""

from random import Random

import attrs

from pyrules.contracts.pending import SEED_BITS, Intent, SavedRoll, Step
from pyrules.core.errors import ImpossibleError, PyrulesError
from pyrules.fight.running import Fight
from pyrules.play.pending import Pending, PendingAction, PendingAttack, PendingMove
from pyrules.records import journal
from pyrules.records.entries import Entry
from pyrules.records.kinds import ROLL, STEP
from pyrules.records.store import Store

UNDO = "undo"


class RollSlot:
    """Saves one roll, takes its steps and takes them back. Any number of slots may be in use, each with its name."""

    def __init__(self, store: Store, game: str, name: str) -> None:
        self._store, self._records, self.name = store, store.of(ROLL, game), name
        self._key = self._records.key(name)

    @property
    def record(self) -> SavedRoll | None:
        """The saved roll in this slot, or None."""
        return self._records.get(self.name)

    @property
    def last_change(self) -> str:
        """The title of what Undo would take back, or nothing."""
        return next((entry.facts[0] for entry in self._entries().values()), "")

    def save(self, pending: Pending | None) -> None:
        """Store the roll, or drop it with None. Its steps so far can no longer be undone."""
        for key in self._entries():
            self._store.put(key, None)
        self._put(pending)

    def save_undoably(self, pending: Pending, title: str = "A step of a roll") -> None:
        """Store the roll, and enter the change in the journal."""
        with self._store.transaction() as changes:
            self._put(pending)
            if changed := changes():
                journal.record(self._store, title, changed, STEP)

    def take_step(self, pending: Pending, line: str, words: str, random: Random) -> None:
        """Take a step of one line, or with "undo" take back the last. Raises PyrulesError if that is forbidden."""
        if words == UNDO:
            self._undo(pending, line)
            return
        following = pending.after(line, Step(words, random.getrandbits(SEED_BITS)))
        if words == "new":
            self.save(following)
        elif following.progress[line].rolls != pending.progress[line].rolls or words == "clear":
            self.save_undoably(following)

    def may_undo(self, pending: Pending, line: str) -> bool:
        """Return whether the last step was of this line, and revealed nothing that must stand."""
        entry, progress = next(iter(self._entries().values()), None), pending.progress.get(line)
        if entry is None or progress is None:
            return False
        before, after = (journal.read_version(self._key, each) or SavedRoll() for each in entry.changes[self._key])
        assert isinstance(before, SavedRoll) and isinstance(after, SavedRoll)
        steps = before.steps.get(line, ())
        if not before.seed == after.seed == pending.record.seed or steps == after.steps.get(line, ()):
            return False
        return not progress.commitment or progress.commitment == progress.replayed(steps)[0].commitment

    def _undo(self, pending: Pending, line: str) -> None:
        if self.may_undo(pending, line):
            journal.undo(self._store, next(iter(self._entries())))
            if record := self.record:
                # The user has asked for this roll in the state as it is now.
                self._records.put(self.name, attrs.evolve(record, basis=pending.record.basis))
        elif line in pending.progress and (commitment := pending.progress[line].commitment):
            raise ImpossibleError(commitment)

    def _put(self, pending: Pending | None) -> None:
        self._records.put(self.name, pending.record if pending else None)

    def _entries(self) -> dict[str, Entry]:
        """Return the journal's entries for this roll alone, the latest first."""
        return {key: each for key, each in journal.entries(self._store, STEP).items() if [*each.changes] == [self._key]}


class ActionSlot(RollSlot):
    """A slot for the roll of an attack or a move, which is checked against the fight whenever it is read."""

    def __init__(self, fight: Fight, name: str) -> None:
        super().__init__(fight.store, fight.ruleset.key, name)
        self._fight = fight
        #: The last roll that was rebuilt, and the store's revision at the time.
        self._cached: tuple[PendingAction, int] | None = None

    def begin(self, intent: Intent, random: Random) -> PendingAction:
        """Start and save a roll. If the slot holds one with the same intent, that goes on."""
        pending = self.load()
        if pending is None or pending.record.intent != intent:
            pending = self._rebuild(SavedRoll(intent=intent, seed=random.getrandbits(SEED_BITS)))
            self.save(pending)
        return pending

    def load(self) -> PendingAction | None:
        """Return the roll, or None if there is none or it no longer fits the fight."""
        if (record := self.record) is None:
            return None
        if self._cached and (self._cached[0].record, self._cached[1]) == (record, self._store.revision):
            return self._cached[0]
        try:
            pending = self._rebuild(record)
        except PyrulesError:
            return None
        if not pending.fits:
            return None
        self._put(pending)
        return pending

    def set_open(self, *, is_open: bool) -> None:
        """Note whether the roll's sheet is open."""
        if (pending := self.load()) and pending.record.is_open != is_open:
            pending.record = attrs.evolve(pending.record, is_open=is_open)
            self._put(pending)

    def apply(self, random: Random) -> Entry | None:
        """Play the roll on the fight, log it and empty the slot."""
        if (pending := self.load()) is None:
            raise ImpossibleError("That roll is over.")
        if not pending.is_ready:
            raise ImpossibleError("A player's dice are due: roll them, or enter the real ones.")
        self._cached = None
        entry = pending.apply(random)
        self.save(None)
        return entry

    def _put(self, pending: Pending | None) -> None:
        super()._put(pending)
        self._cached = (pending, self._store.revision) if isinstance(pending, PendingAction) else None

    def _rebuild(self, record: SavedRoll) -> PendingAction:
        return PendingMove(self._fight, record) if record.intent.move else PendingAttack(self._fight, record)
