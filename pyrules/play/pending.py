"""A roll in progress, rebuilt from its record: of a scenario, of a move, or of an attack in a fight.

Each is replayed on a copy of the fight after every change, and `apply` plays the same on the fight itself.
"""

import json
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple, Self

import attrs

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.fight import BaseRules, BaseState, BaseStrike, Fighter, Move, npcs
from pyrules.contracts.pending import SEED_BITS, SavedRoll, Step
from pyrules.contracts.rolling import STALE_STEP, Rolling, Who
from pyrules.contracts.ruleset import Ruleset, Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import fields_of, write_record
from pyrules.fight import attacks, crowds, moves, strikes
from pyrules.fight.attacks import StrikeResult, key_of
from pyrules.fight.moves import Answers
from pyrules.fight.running import Fight
from pyrules.play import moves as named_moves
from pyrules.play.aiming import strike_of
from pyrules.play.moves import IN_TURN, MoveName
from pyrules.play.progress import Progress, attack_step
from pyrules.records.entries import Entry
from pyrules.rulesets import ruleset

#: The key of the only line of a roll that is not an attack in a fight.
ONLY = "roll"
#: The shooter's two replies to a shot that one of a crowd has drawn.
FIRE, HOLD = "Fire", "Hold fire"


class Pending(ABC):
    """The dice of one record. It never changes: each change returns another, whose `record` is then saved."""

    def __init__(self, game: Ruleset, record: SavedRoll) -> None:
        self.game = game
        #: As it was given, but with its title, its basis and each line's steps as they are now.
        self.record = record
        #: The roll of each line whose dice can be thrown, by key.
        self.progress: dict[str, Progress] = {}
        #: Why the fight would not accept it as it stands.
        self.refusal: ImpossibleError | None = None
        #: Whether the state is still the one that the record was made in, and all of its steps still apply.
        self.fits = True

    @abstractmethod
    def revised(self, record: SavedRoll) -> Self:
        """Return the roll of another version of the record."""

    @property
    def is_ready(self) -> bool:
        """Whether every player's dice are down."""
        return all(each.is_ready for each in self.progress.values())

    @property
    def is_begun(self) -> bool:
        """Whether anything would be lost with it."""
        return not all(each.is_clear for each in self.progress.values())

    def after(self, line: str, step: Step) -> Self:
        """Return the roll after a step of one line. One that the fight could not pay for, as a prayer, is refused."""
        if line not in self.progress:
            raise ImpossibleError(STALE_STEP)
        steps = {**self.record.steps, line: self.progress[line].after(step).steps}
        following = self.revised(attrs.evolve(self.record, steps=steps))
        if following.refusal and not self.refusal:
            raise following.refusal
        return following

    def _replay(self, line: str, start: Rolling, automatic: frozenset[Who]) -> Progress:
        """Take a line's steps as far as they apply. With none, its automatic sides are played."""
        steps = self.record.steps.get(line) or [Step("play", self._random(line, "play").getrandbits(SEED_BITS))]
        progress, is_whole = Progress(roller=self.game.roll(), start=start, automatic=automatic).replayed(steps)
        self.fits &= is_whole
        return self._note(line, progress)

    def _note(self, line: str, progress: Progress) -> Progress:
        self.progress[line] = progress
        if progress.steps != self.record.steps.get(line, ()):
            self.record = attrs.evolve(self.record, steps={**self.record.steps, line: progress.steps})
        return progress

    def _depends_on(self, title: str, *facts: object) -> None:
        """Name the roll, and check it against the facts that it cannot outlast."""
        basis = f"{zlib.crc32(json.dumps(facts, sort_keys=True).encode()):08x}"
        self.fits &= self.record.basis in ("", basis)
        self.record = attrs.evolve(self.record, name=title, basis=basis)

    def _random(self, line: str, purpose: str) -> Random:
        return Random(f"{self.record.seed} {line} {purpose}")


class PendingScenario(Pending):
    """One kind of roll of a scenario, which belongs to no fight. It holds its attack, and so outlasts a change."""

    def __init__(self, scenario: Scenario, kind: str, record: SavedRoll) -> None:
        super().__init__(ruleset(scenario.ruleset), record)
        self._scenario, self._kind, self._attack = scenario, kind, attack_step(kind, scenario)
        start = self.game.roll().kinds(scenario)[kind].start()
        self._blank = Progress(roller=self.game.roll(), start=start, steps=(self._attack,), lasting=(self._attack,))
        if not record.steps.get(ONLY) or self._replay(ONLY, start, frozenset()).is_clear:
            self._note(ONLY, self._blank)
        is_whole = self.fits
        self._depends_on("", self._attack.words)
        #: Whether the scenario has changed since the record was saved, in a way that changes the roll.
        self.is_overtaken = self.is_outdated and not self.fits
        self.fits = is_whole

    def revised(self, record: SavedRoll) -> Self:
        return type(self)(self._scenario, self._kind, record)

    @property
    def is_outdated(self) -> bool:
        """Whether this is a roll of the attack as it was."""
        return self.progress[ONLY].start != self._blank.start

    def caught_up(self) -> Self:
        """Return the roll of the attack as it is now. Only a burst that awaits its next target's dice carries on."""
        return self.after(ONLY, self._attack)

    def after(self, line: str, step: Step) -> Self:
        if self.is_outdated and step.words in ("clear", "new", "again"):
            blank = self.revised(SavedRoll())
            return blank.after(line, step) if step.words == "again" else blank
        return super().after(line, step)


class PendingAction(Pending):
    """A roll whose result goes into the fight's log."""

    def __init__(self, fight: Fight, record: SavedRoll) -> None:
        super().__init__(fight.ruleset, record)
        self.fight = fight

    def revised(self, record: SavedRoll) -> Self:
        return type(self)(self.fight, record)

    @abstractmethod
    def apply(self, random: Random) -> Entry | None:
        """Play the roll on the fight, with any dice that are still missing, and log it."""

    def _turn_of(self, state: BaseState, fighter: Fighter | None) -> object:
        """Return where the fight stands for a fighter. Their sheet is left out, so correcting it keeps the dice."""
        sheet: type[BaseCharacter] = self.game.characters().Character
        place = write_record(fighter) if fighter else {}
        return state.scene.round, state.scene.acting, {key: place[key] for key in place.keys() - fields_of(sheet)}


class PendingMove(PendingAction):
    """The roll of a move. Raises PyrulesError if that move is not on offer, or takes no roll."""

    def __init__(self, fight: Fight, record: SavedRoll) -> None:
        super().__init__(fight, record)
        state = named_moves.state_for(fight, record.intent.move, self._random(ONLY, "rest"))
        move, answers = named_moves.find(fight.rules, state, record.intent)
        if (start := moves.roll_of(move, answers)) is None:
            raise ImpossibleError("That takes no roll.")
        source, who, _ = MoveName.read(record.intent.move)
        mover = named_moves.fighter_named(state, who) if source == "own" else None
        self._depends_on(move.label, _chosen(state, move, answers), source in IN_TURN and self._turn_of(state, mover))
        roll = self._replay(ONLY, start, move.automatic).rolls[0]
        try:
            moves.make(state, move, answers._replace(roll=roll))
        except ImpossibleError as error:
            self.refusal = error

    def apply(self, random: Random) -> Entry | None:
        return named_moves.make(self.fight, self.record.intent, random, self.progress[ONLY].rolls[0])


def _chosen(state: BaseState, move: Move, answers: Answers) -> object:
    """Return what the move and its answers stand for. Between fights, an id may come to mean someone else."""
    form = write_record(answers.form) if answers.form else {}
    values = (value for key in move.choices() if key in form for value in _listed(form[key]))
    named = {str(each) for each in (*answers.picked, *values)}
    return move.label, [(each.id, each.origin) for each in state.fighters.values() if str(each.id) in named]


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


class PendingStrike(NamedTuple):
    """One strike of an attack, and the state that it meets."""

    strike: BaseStrike
    state: BaseState
    #: Why it is not made.
    excuse: str = ""

    @property
    def key(self) -> str:
        return key_of(self.strike)

    @property
    def title(self) -> str:
        attacker, target = self.strike.attacker.name, self.strike.target.name
        return f"{attacker}'s attack reaches {target}" if self.strike.nth else f"{attacker} attacks {target}"


class PendingAttack(PendingAction):
    """An attack from its declaration to its last die: one strike, or several, one after another.

    Each line keeps its own dice, so a change to one leaves the others alone. With `roll_all`, those dice throw
    whatever is missing. Raises PyrulesError if there is no such attack.
    """

    def __init__(self, fight: Fight, record: SavedRoll, roll_all: Random | None = None) -> None:
        super().__init__(fight, record)
        rules, state = fight.rules, fight.state(Random(record.seed))
        self.strike = strike = strike_of(rules, state, record.intent.aim or {})
        self.is_crowd, attack = record.intent.together, attacks.of(rules, state, strike)
        self.is_single = len(attack.strikes) == 1 and not self.is_crowd
        self.lines: dict[str, PendingStrike] = {}
        self._roll_all, self._has_revealed, self._lacks_dice = roll_all, False, False
        if self.is_single and not rules.replies(state, strike):
            self.record = attrs.evolve(record, is_declared=True)
        title = crowds.title(crowds.of(rules, state, strike)) if self.is_crowd else attacks.title(attack)
        self._depends_on(title, self._turn_of(state, strike.attacker), self._parties(state, strike))
        try:
            self._play(state)
        except ImpossibleError as error:
            self.refusal = error
        self._roll_all = None

    def _parties(self, state: BaseState, strike: BaseStrike) -> object:
        """Return who attacks whom with what."""
        rules, attacker, place = self.fight.rules, strike.attacker, strike.aim.weapon
        weapon = [each.name for each in attacker.weapons[place : place + 1]] if place is not None else []
        standing = [not rules.is_out(each) for each in (attacker, strike.target)]
        crowd = [each.id for each in crowds.members(rules, state, attacker)] if self.is_crowd else []
        return weapon, standing, strike.triggered, sorted(crowd)

    @property
    def waiting(self) -> PendingStrike | None:
        """The first line that lacks a player's dice."""
        return next((self.lines[key] for key, each in self.progress.items() if not each.is_ready), None)

    @property
    def is_ready(self) -> bool:
        needs_no_dice = all(line.excuse for line in self.lines.values())
        return (self.record.is_declared or needs_no_dice) and super().is_ready

    @property
    def is_begun(self) -> bool:
        return self._has_revealed or super().is_begun

    def is_throw(self, line: PendingStrike) -> bool:
        """Return whether a line only places a blast, whose victims have the lines after it."""
        spread = None if line.strike.nth else self.fight.rules.spread(line.state, line.strike)
        return spread is not None and spread.has_throw

    def reply_to(self, strike: BaseStrike) -> str:
        """Return the reply that was picked for this strike, or else for every attack on its target."""
        replies = self.record.replies
        return replies.get(key_of(strike)) or replies.get(str(strike.target.id), "")

    def defenders(self) -> Mapping[str, PendingStrike]:
        """Return the first attack on each target who has a reply to make, by their id."""
        asked: dict[str, PendingStrike] = {}
        for line in self.lines.values():
            if not (line.strike.nth or line.excuse) and self.fight.rules.replies(line.state, line.strike):
                asked.setdefault(str(line.strike.target.id), line)
        return asked

    def asks_players(self) -> bool:
        """Return whether any player has dice to throw."""
        if self.record.is_declared:
            return self.waiting is not None
        return any(self._has_player_dice(line) for line in self.lines.values() if not line.excuse)

    def with_reply(self, key: str, label: str) -> Self:
        """Return the attack with a reply to one line, or to all on one target. That declares a single attack."""
        replies, is_declared = {**self.record.replies, key: label}, self.record.is_declared or self.is_single
        return self.revised(attrs.evolve(self.record, replies=replies, is_declared=is_declared))

    def with_target(self, attacker: str, target: int) -> Self:
        """Return the attack with one of the crowd turned on another target."""
        return self.revised(attrs.evolve(self.record, targets={**self.record.targets, attacker: target}))

    def with_victim(self, throw: str, victim: int) -> Self:
        """Return the attack with one more fighter caught in the blast of the throw with that key."""
        rules, line, victims = self.fight.rules, self.lines[throw], (*self.record.caught.get(throw, ()), victim)
        blast = attacks.of(rules, line.state, line.strike, victims).strikes[-1]
        # They are named because it catches them, so they start with the reply to a throw that lands.
        first = {key_of(blast): each.label for each in rules.replies(line.state, blast)[:1]}
        caught, replies = {**self.record.caught, throw: victims}, {**self.record.replies, **first}
        return self.revised(attrs.evolve(self.record, caught=caught, replies=replies))

    def declared(self, roll_all: Random | None = None) -> Self:
        """Return the attack with its replies settled, so that its dice can be thrown."""
        return type(self)(self.fight, attrs.evolve(self.record, is_declared=True), roll_all)

    def apply(self, random: Random) -> Entry | None:
        return self.fight.act(self._play, Random(self.record.seed))

    def _play(self, state: BaseState) -> None:
        state.random = Random(self.record.seed)
        self.lines, self.progress, self._lacks_dice = {}, {}, False
        for result in self._play_each(state):
            if result.excuse:
                self.lines[key_of(result.strike)] = PendingStrike(result.strike, state.copy(), result.excuse)

    def _play_each(self, state: BaseState) -> Iterator[StrikeResult]:
        rules, strike, record = self.fight.rules, self.strike, self.record
        if self.is_crowd:
            held = [key for key, label in record.replies.items() if label == HOLD]
            targets = {each: record.targets[str(each)] for each in state.fighters if str(each) in record.targets}
            crowd = crowds.of(rules, state, strike, targets)._replace(caught=record.caught, held=held)
            return crowds.play_each(rules, state, crowd, self._roll)
        attack = attacks.of(rules, state, strike, record.caught.get(key_of(strike), ()))
        return attacks.play_each(rules, state, attack, self._roll)

    def _roll(self, rules: BaseRules, state: BaseState, strike: BaseStrike) -> tuple[BaseStrike, Rolling | None]:
        """List the strike, and return its roll. From the first that lacks dice on, the strikes are only foreseen."""
        key = key_of(strike)
        met = strikes.answered(rules, state, strike, self.reply_to(strike))
        self.lines[key] = PendingStrike(strike, state.copy())
        if self._lacks_dice or not self.record.is_declared:
            return met, None
        declared = strikes.declared(rules, state, met, self._random(key, "secrets"))
        self._has_revealed |= declared != met
        progress = self._replay(key, rules.roll(state, declared), npcs(declared.attacker, declared.target))
        if self._roll_all and not progress.is_ready:
            for words in ("roll", "finish"):
                progress = self._note(key, progress.after(Step(words, self._roll_all.getrandbits(SEED_BITS))))
        roll = progress.rolls[0].finished(self._random(key, "rest"))
        if progress.is_ready:
            return declared, roll
        # It raises if the fight could not pay for a step that has been taken, such as a prayer.
        strikes.play(rules, state.copy(), declared, roll)
        self._lacks_dice = True
        return declared, None

    def _has_player_dice(self, line: PendingStrike) -> bool:
        rules = self.fight.rules
        met = strikes.answered(rules, line.state, line.strike, self.reply_to(line.strike))
        try:
            return bool(rules.roll(line.state, met).waiting - npcs(met.attacker, met.target))
        except ImpossibleError:
            return False
