"""A game's fight, saved as each action happens."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from pyrules.contracts.fight import BaseTable, Fighter
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.core.records import JsonObject
from pyrules.encounter.encounter import PREFIX, Action, Encounter
from pyrules.encounter.log import Entry
from pyrules.rulesets import TITLES, ruleset
from web.app.session import Session
from web.app.store import Store
from web.games import game_views
from web.screens.fight.plan import Plan


def _open_encounter(store: Store, game: str) -> Encounter:
    prefix = f"{PREFIX}{game}/"
    encounter = Encounter(ruleset(game), {prefix + key: raw for key, raw in store.each(prefix, lambda raw: raw)})
    store.damaged |= {key: str(error) for key, error in encounter.damaged.items()}
    return encounter


def inventory(store: Store) -> Iterator[str]:
    for game, title in TITLES.items():
        if not ruleset(game).fight:
            continue
        encounter = _open_encounter(store, game)
        store.damaged |= {key: str(error) for key, error in encounter.faults().items()}
        if encounter.fighters:
            stage = f"a fight in round {encounter.scene.round}" if encounter.scene.round else "a fight's line-up"
            yield f"{title}: {stage}, with {counted(len(encounter.fighters), 'fighter')}"


class SavedRoll(NamedTuple):
    """A roll that has not been applied."""

    #: The log entry that it follows.
    after: int
    #: What it is for: the value of a move's command, or an attack's aim.
    purpose: str | JsonObject
    steps: object
    is_open: bool


def _read_roll(raw: object) -> SavedRoll | None:
    """A roll is not worth a warning, so a record of any other shape is taken for none."""
    match raw:
        case {"after": int(after), "purpose": str() | dict() as purpose, "steps": steps, "is_open": bool(is_open)}:
            return SavedRoll(after, purpose, steps, is_open)
    return None


class SavedFight:
    """The open game's fight, with what every part of the screen needs beside it."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.game = session.game
        self.encounter = _open_encounter(session.store, session.game)
        self.rules = self.encounter.rules
        self.views = game_views(self.game).fight()
        self.plan: Plan | None = None
        # What the newest log entry overruled, while further edits of it may join that entry.
        self._subject: object = None

    def table(self) -> BaseTable:
        return self.encounter.table(self.session.random, self.session.calculator.rulings(self.game))

    def fighter(self, number: str) -> Fighter:
        """The fighter that a command names, or with no number whoever is acting."""
        if fighter := self.encounter.fighters.get(int(number or 0) or self.encounter.scene.acting):
            return fighter
        raise ImpossibleError("That fighter has left the fight.")

    def act(self, action: Action, subject: object = None) -> Entry | None:
        """Do and save an action. Those on one `subject`, such as an open form, make one log entry."""
        encounter, session = self.encounter, self.session
        amends = subject is not None and subject == self._subject
        logged = (encounter.amend if amends else encounter.act)(
            action, session.random, session.calculator.rulings(self.game)
        )
        self._save(subject if logged else None)
        if logged and subject is None:
            session.announcement = ". ".join(logged.facts)
        return logged

    def rehearse(self, action: Action) -> None:
        """Try an action on a copy, for the error that it would raise."""
        action(self.encounter.table(Random(0), self.session.calculator.rulings(self.game)))

    def undo(self) -> Entry:
        entry = self.encounter.undo()
        self.plan = None
        self._save()
        return entry

    def redo(self) -> Entry:
        entry = self.encounter.redo()
        self.plan = None
        self._save()
        return entry

    @property
    def roll(self) -> SavedRoll | None:
        roll = self.session.store.get(f"app/fight-roll/{self.game}", _read_roll)
        return roll if roll and roll.after == self.encounter.done else None

    def save_roll(self, roll: SavedRoll | None) -> None:
        self.session.store.put(f"app/fight-roll/{self.game}", roll and roll._asdict(), shared=False)

    def _save(self, subject: object = None) -> None:
        self._subject = subject
        self.save_roll(None)
        for key, record in self.encounter.take_unsaved().items():
            self.session.store.put(key, record)
