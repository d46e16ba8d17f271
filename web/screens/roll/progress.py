"""A roll in progress: taking its steps, taking them back, and replaying those that were saved."""

import json
from collections.abc import Collection
from random import Random

from pyrules.contracts.rolling import BOTH, Rolling, Who
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError, PyrulesError
from pyrules.scenario import read, write
from web.contracts.roll import AnyRollViews
from web.screens.roll.history import History, Rolls, picked_up

# JavaScript holds a whole number of this size exactly.
SEED_BITS = 48


class Progress:
    """Takes a roll's steps. The `automatic` sides are played as soon as the others' dice are down."""

    def __init__(self, views: AnyRollViews, start: Rolling, random: Random, automatic: Collection[Who]) -> None:
        self._views, self._start, self._random, self.automatic = views, start, random, frozenset(automatic)
        self.history = History(start)
        self.take("play")

    @property
    def rolls(self) -> Rolls:
        return self.history.now.rolls

    @property
    def commitment(self) -> str:
        return self._views.verdict(self.rolls[0]).commitment

    @property
    def may_undo(self) -> bool:
        previous = self.history.previous
        return previous is not None and self.commitment in ("", self._views.verdict(previous.rolls[0]).commitment)

    @property
    def may_clear(self) -> bool:
        return not all(map(is_fresh, self.rolls)) if self._is_committed else not self.history.is_clear

    @property
    def _is_committed(self) -> bool:
        return bool(self.commitment) and not self.history.is_outdated

    def take(self, words: str, seed: int | None = None) -> None:
        """Take a step. Raises ImpossibleError if the rules forbid it, and then nothing has changed."""
        seed = self._random.getrandbits(SEED_BITS) if seed is None else seed
        history, random = self.history, Random(seed)
        match words.split():
            case ["undo" | "clear"] if self._is_refused(words):
                raise ImpossibleError(self.commitment)
            case ["undo"]:
                history.undo()
            case ["clear"] if self._is_committed:
                history.advance(picked_up(self.rolls), words, seed, afresh=True)
            case ["clear"]:
                history.clear()
            case ["new"]:
                history.forget()
            case ["again"]:
                if history.is_outdated:
                    history.clear()
                history.advance(self._rolled(picked_up(self.rolls), random), words, seed, afresh=True)
            case step:
                history.advance(self._after(step, random), words, seed)

    def change_attack(self, scenario: Scenario, kind: str) -> None:
        """Begin again with that attack, unless a burst's further target awaits its dice: that turns on its target."""
        start, (*done, last) = self._views.kinds(scenario)[kind].start(), self.rolls
        following = self._views.next_target(done[-1], scenario) if done and is_fresh(last) else None
        words = f"attack {kind} {json.dumps(write(scenario))}"
        self.history.change_attack(start, words, (*done, following) if following else ())

    @property
    def saved(self) -> list[tuple[str, int]]:
        """The steps that lead to the roll as it stands, as JSON data."""
        return [(step.words, step.seed) for step in self.history.now.steps]

    def resume(self, saved: object) -> bool:
        """Replay what `saved` gave for the same roll. If it does not replay, nothing changes."""
        kept, self.history = self.history, History(self._start)
        try:
            if not isinstance(saved, list):
                raise TypeError(saved)
            for words, seed in saved:
                match str(words).split(maxsplit=2):
                    case ["attack", kind, scenario]:
                        self.change_attack(read(scenario), kind)
                    case _:
                        self.take(words, seed)
        except (PyrulesError, LookupError, ValueError, TypeError, AttributeError):
            self.history = kept
        return self.history is not kept

    def _is_refused(self, words: str) -> bool:
        return bool(self.commitment) and not (self.may_undo if words == "undo" else self.may_clear)

    def _after(self, step: list[str], random: Random) -> Rolls:
        rolls = self.rolls
        match step:
            case ["play"]:
                return self._played(rolls, random)
            case ["roll"]:
                return self._rolled(rolls, random)
            case ["finish"]:
                return tuple(roll.finished(random) for roll in rolls)
            case ["next"] if following := self._views.next_target(rolls[-1]):
                return (*rolls, following)
            case [place, *words] if place.isdecimal() and (at := int(place)) < len(rolls):
                changed = self._views.act(rolls[at], words, random)
                return (*rolls[:at], *self._played((changed,), random), *rolls[at + 1 :])
        return rolls

    def _rolled(self, rolls: Rolls, random: Random) -> Rolls:
        return self._played(tuple(roll.rolled(random, BOTH - self.automatic) for roll in rolls), random)

    def _played(self, rolls: Rolls, random: Random) -> Rolls:
        sides = self.automatic
        return tuple(roll.played(random, sides) if roll.waiting <= sides else roll for roll in rolls)


def is_fresh(roll: Rolling) -> bool:
    return roll == roll.restarted()
