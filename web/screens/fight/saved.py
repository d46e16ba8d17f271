"""A game's fight, saved as each action happens."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.fight import BaseState, Fighter, Move
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import JsonObject
from pyrules.fight import moves, party
from pyrules.fight.running import Action, Fight
from pyrules.records.entries import Entry
from pyrules.records.kinds import CHARACTER
from pyrules.records.store import new_id
from web.app.session import Session
from web.games import game_views
from web.screens.fight.plan import Plan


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

    _ROLL = "app/roll/fight/"

    def __init__(self, session: Session) -> None:
        store, game = session.store, session.game
        self.session, self.game = session, game
        self.encounter = Fight(store, game)
        self.rules = self.encounter.rules
        self.views = game_views(game).fight()
        self.plan: Plan | None = None
        # What the newest log entry overruled, while further edits of it may join that entry.
        self._subject: object = None

    def state(self, random: Random | None = None) -> BaseState:
        return self.encounter.state(random or self.session.random)

    def fighter(self, number: str) -> Fighter:
        """The fighter that a command names, or with no number whoever is acting."""
        if fighter := self.encounter.fighters.get(int(number or 0) or self.encounter.scene.acting):
            return fighter
        raise ImpossibleError("That fighter has left the fight.")

    def mishaps(self, state: BaseState, fighter: Fighter) -> Iterable[Move]:
        return self.rules.mishaps(state, fighter)

    def scene_moves(self, state: BaseState) -> Iterable[Move]:
        return moves.harm(self.rules, state), *self.rules.scene_moves(state)

    def act(self, action: Action, subject: object = None) -> Entry | None:
        """Do and save an action. Those on one `subject`, such as an open form, make one log entry."""
        amends = subject is not None and subject == self._subject
        logged = self._do(action, amends=amends)
        self.save(subject if logged else None)
        if logged and subject is None:
            self.session.announcement = ". ".join(logged.facts)
        return logged

    def _do(self, action: Action, *, amends: bool) -> Entry | None:
        return (self.encounter.amend if amends else self.encounter.act)(action, self.session.random)

    def give_sheet(self, fighter: Fighter) -> None:
        """Make a fighter a saved character."""
        self.act(lambda state: party.give_sheet(state, fighter, new_id()))

    def rehearse(self, action: Action) -> None:
        """Try an action on a copy, for the error that it would raise."""
        action(self.state(Random(0)))

    def undo(self, *, overwrite: bool = False) -> Entry:
        entry, self.plan = self.encounter.undo(overwrite=overwrite), None
        self.save()
        return entry

    def redo(self, *, overwrite: bool = False) -> Entry:
        entry, self.plan = self.encounter.redo(overwrite=overwrite), None
        self.save()
        return entry

    @property
    def roll(self) -> SavedRoll | None:
        roll = self.session.store.get(self._ROLL + self.game, _read_roll)
        return roll if roll and roll.after == self.encounter.done else None

    def save_roll(self, roll: SavedRoll | None) -> None:
        self.session.store.put(self._ROLL + self.game, roll and roll._asdict())

    def save(self, subject: object = None) -> None:
        self._subject = subject
        self.save_roll(None)


class Resting(SavedFight):
    """The same log between fights. The whole party is on its table, and the moves are those of rest and care."""

    _ROLL = "app/roll/rest/"
    #: The id of one more saved character who is being cared for.
    patient = ""

    def _company(self) -> dict[str, BaseCharacter]:
        saved = self.session.records(CHARACTER).all()
        return {key: each for key, each in saved.items() if each.is_in_party or key == self.patient}

    def state(self, random: Random | None = None) -> BaseState:
        return self.encounter.state_at_rest(self._company(), random or self.session.random)

    def fighter(self, number: str) -> Fighter:
        if fighter := self.state().fighters.get(int(number or 0)):
            return fighter
        raise ImpossibleError("That character has left the party.")

    def mishaps(self, state: BaseState, fighter: Fighter) -> Iterable[Move]:
        """Someone who is not of the party rests on their own."""
        yield from self.rules.care(state, fighter)
        if not fighter.is_in_party:
            state.fighters = {fighter.id: fighter}
            yield from self.rules.party_moves(state)

    def scene_moves(self, state: BaseState) -> Iterable[Move]:
        return self.rules.party_moves(state)

    def _do(self, action: Action, *, amends: bool) -> Entry | None:
        return self.encounter.rest(self._company(), action, self.session.random)


def fight_of(session: Session) -> SavedFight:
    """The open game's fight."""
    return session.shared(SavedFight)


def resting_of(session: Session) -> Resting:
    return session.shared(Resting)


def fight_on_page(session: Session) -> SavedFight:
    """What the fight's commands work on. The Party page uses them too, for its own moves."""
    return resting_of(session) if session.page == "characters" else fight_of(session)
