"""A game's fight, saved as each action happens."""

from collections.abc import Iterator
from random import Random

from pyrules.contracts.fight import BaseTable, Fighter
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.encounter.encounter import PREFIX, Action, Encounter
from pyrules.encounter.log import Entry
from pyrules.rulesets import TITLES, ruleset
from web.app.session import Session
from web.app.store import Store
from web.games import game_views


def open_encounter(store: Store, game: str) -> Encounter:
    prefix = f"{PREFIX}{game}/"
    encounter = Encounter(ruleset(game), {prefix + key: raw for key, raw in store.each(prefix, lambda raw: raw)})
    store.damaged |= {key: str(error) for key, error in encounter.damaged.items()}
    return encounter


def inventory(store: Store) -> Iterator[str]:
    for game, title in TITLES.items():
        if not ruleset(game).fight:
            continue
        encounter = open_encounter(store, game)
        store.damaged |= {key: str(error) for key, error in encounter.faults().items()}
        if encounter.fighters:
            stage = f"a fight in round {encounter.scene.round}" if encounter.scene.round else "a fight's line-up"
            yield f"{title}: {stage}, with {counted(len(encounter.fighters), 'fighter')}"


class SavedFight:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.game = session.game
        self.encounter = open_encounter(session.store, session.game)
        self.rules = self.encounter.rules
        self.views = game_views(self.game).fight()
        # What the newest log entry overruled, while further edits of it may join that entry.
        self._subject: object = None

    def table(self) -> BaseTable:
        return self.encounter.table(self.session.random, self.session.calculator.rulings(self.game))

    def fighter(self, number: str) -> Fighter:
        """The fighter that a command names, or with no number whoever is acting."""
        if fighter := self.encounter.fighters.get(int(number or 0) or self.encounter.scene.acting):
            return fighter
        raise ImpossibleError("That fighter has left the fight.")

    def act(self, action: Action, subject: object = None) -> None:
        encounter, session = self.encounter, self.session
        amends = subject is not None and subject == self._subject
        logged = (encounter.amend if amends else encounter.act)(
            action, session.random, session.calculator.rulings(self.game)
        )
        self._save(subject if logged else None)
        if logged and subject is None:
            session.announcement = ". ".join(logged.facts)

    def rehearse(self, action: Action) -> None:
        """Try an action on a copy, for the error that it would raise."""
        action(self.encounter.table(Random(0), self.session.calculator.rulings(self.game)))

    def undo(self) -> Entry:
        entry = self.encounter.undo()
        self._save()
        return entry

    def redo(self) -> Entry:
        entry = self.encounter.redo()
        self._save()
        return entry

    def _save(self, subject: object = None) -> None:
        self._subject = subject
        for key, record in self.encounter.take_unsaved().items():
            self.session.store.put(key, record)
