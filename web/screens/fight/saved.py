"""A game's fight, saved as each action happens."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from random import Random
from typing import NamedTuple, TypeVar

from pyrules.common.characters import recast
from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.fight import BaseState, Fighter, Move, Scene
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.core.records import JsonObject, Record, write_record
from pyrules.fight import finished, moves, party
from pyrules.fight.finished import Finished
from pyrules.fight.log import Entry
from pyrules.fight.running import PREFIX, Action, Fight
from pyrules.fight.stored import CHARACTERS
from pyrules.rulesets import TITLES, ruleset
from web.app.characters import characters_of
from web.app.session import Session
from web.app.store import Store
from web.games import game_views
from web.screens.fight.plan import Plan

K = TypeVar("K", bound="SavedFight")


def _open_encounter(store: Store, game: str) -> Fight:
    prefix = f"{PREFIX}{game}/"
    records = {prefix + key: raw for key, raw in store.each(prefix, lambda raw: raw)}
    encounter = Fight(ruleset(game), records, characters_of(store, game))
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

    _ROLL = "app/fight-roll/"

    def __init__(self, session: Session) -> None:
        store, game = session.store, session.game
        self.session, self.game = session, game
        self.encounter = store.kept(PREFIX + game, lambda: _open_encounter(store, game))
        self.rules = self.encounter.rules
        self.views = game_views(game).fight()
        self.plan: Plan | None = None
        # What the newest log entry overruled, while further edits of it may join that entry.
        self._subject: object = None

    @property
    def _rulings(self) -> Record:
        return self.session.calculator.rulings(self.game)

    def state(self, random: Random | None = None) -> BaseState:
        return self.encounter.state(random or self.session.random, self._rulings)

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
        scene = self.encounter.scene
        logged = self._do(action, amends=amends)
        self.save(subject if logged else None)
        self._keep_if_finished(scene)
        if logged and subject is None:
            self.session.announcement = ". ".join(logged.facts)
        return logged

    def _do(self, action: Action, *, amends: bool) -> Entry | None:
        return (self.encounter.amend if amends else self.encounter.act)(action, self.session.random, self._rulings)

    def _keep_if_finished(self, before: Scene) -> None:
        if before.round and self.encounter.scene.opened > before.opened:
            entries = finished.entries(self.encounter, since=before.opened)
            ended, log = f"{datetime.now():%Y-%m-%d %H:%M:%S}", finished.as_text(entries)
            record = Finished(name=before.name, ended=ended, rounds=before.round, log=log)
            self.session.store.put(f"{finished.PREFIX}{self.game}/{finished.key_of(entries)}", write_record(record))

    def give_sheet(self, fighter: Fighter) -> str:
        """Make a fighter a saved character: the one that they are a copy of, or a new one. Gives its id."""
        saved, state = characters_of(self.session.store, self.game), self.state()
        character = recast(fighter, self.encounter.ruleset.characters().Character)
        known = (key for key, each in saved.all().items() if party.fighter_of(state, key, each) == fighter)
        key = next(known, "") or saved.add(character)
        self.act(lambda state: party.unite(state, fighter, key, character))
        return key

    def rehearse(self, action: Action) -> None:
        """Try an action on a copy, for the error that it would raise."""
        action(self.state(Random(0)))

    def undo(self) -> Entry:
        return self._retraced(self.encounter.undo())

    def redo(self) -> Entry:
        return self._retraced(self.encounter.redo())

    def _retraced(self, entry: Entry) -> Entry:
        """The entry, with its first fact owning up to any edit made elsewhere that has been replaced."""
        self.plan = None
        self.save()
        if lost := "; ".join(self.encounter.overwritten):
            return entry._replace(facts=(f"{entry.facts[0]}. That also replaced a later edit: {lost}.",))
        return entry

    @property
    def roll(self) -> SavedRoll | None:
        roll = self.session.store.get(self._ROLL + self.game, _read_roll)
        return roll if roll and roll.after == self.encounter.done else None

    def save_roll(self, roll: SavedRoll | None) -> None:
        self.session.store.put(self._ROLL + self.game, roll and roll._asdict(), shared=False)

    def save(self, subject: object = None) -> None:
        self._subject = subject
        self.save_roll(None)
        for key, record in self.encounter.take_unsaved().items():
            self.session.store.put(key, record)


class Resting(SavedFight):
    """The same log between fights. The whole party is on its table, and the moves are those of rest and care."""

    _ROLL = "app/rest-roll/"
    #: The id of one more saved character who is being cared for.
    patient = ""

    def _company(self) -> dict[str, BaseCharacter]:
        saved = characters_of(self.session.store, self.game).all()
        return {key: each for key, each in saved.items() if each.is_in_party or key == self.patient}

    def state(self, random: Random | None = None) -> BaseState:
        return self.encounter.state_at_rest(self._company(), random or self.session.random, self._rulings)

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
        return self.encounter.rest(self._company(), action, self.session.random, self._rulings)


def fight_of(session: Session) -> SavedFight:
    """The open game's fight, up to date with the characters' sheets. It may raise RecordsNeeded."""
    return _kept(session, SavedFight)


def resting_of(session: Session) -> Resting:
    return _kept(session, Resting)


def fight_on_page(session: Session) -> SavedFight:
    """What the fight's commands work on. The Party page uses them too, for its own moves."""
    return resting_of(session) if session.page == "characters" else fight_of(session)


def _kept(session: Session, kind: type[K]) -> K:
    session.store.require(PREFIX, CHARACTERS)
    fight = session.store.kept(f"{kind.__name__}/{session.game}", lambda: kind(session))
    fight.encounter.follow_sheets()
    return fight
