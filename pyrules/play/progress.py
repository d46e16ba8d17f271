"""One roll, with the steps that have led to it."""

import json
from collections.abc import Iterable
from random import Random
from typing import Self

import attrs

from pyrules.contracts.pending import Step
from pyrules.contracts.rolling import BOTH, STALE_STEP, Roller, Rolling, Who
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError, PyrulesError
from pyrules.rulesets import ruleset
from pyrules.scenario import read, write

#: One for each target of a burst on the Roll tab. Any other roll has one.
Rolls = tuple[Rolling, ...]


@attrs.frozen(kw_only=True)
class Progress:
    """A roll as it stands. The `automatic` sides are played as soon as the others' dice are down.

    A step is "roll" (perhaps with one side), "again", "finish", "clear", "new", "next" (target), "play", an
    `attack_step`, or the place of one of the rolls and then a step in the game's own words.
    """

    roller: Roller[Scenario]
    automatic: frozenset[Who] = frozenset()
    #: The roll before any step.
    start: Rolling
    rolls: Rolls = attrs.field(default=attrs.Factory(lambda self: (self.start,), takes_self=True))
    steps: tuple[Step, ...] = ()
    #: The steps that chose something which outlasts the dice, such as a stance.
    lasting: tuple[Step, ...] = ()

    @property
    def is_clear(self) -> bool:
        """Whether nothing has been rolled or chosen yet."""
        return self.rolls == (self.start,)

    @property
    def is_decided(self) -> bool:
        return all(roll.is_decided for roll in self.rolls)

    @property
    def is_ready(self) -> bool:
        """Whether every player's dice are down."""
        return self.is_decided and all(who in self.automatic for _, who in self.due)

    @property
    def due(self) -> list[tuple[int, Who]]:
        """The place of each roll that needs further dice, as for an injury, and whose they are."""
        return [(place, who) for place, roll in enumerate(self.rolls) for who in self.roller.due_from(roll)]

    @property
    def commitment(self) -> str:
        """Why the roll cannot be taken back to its start, or nothing."""
        return self.roller.commitment(self.rolls[0])

    @property
    def may_clear(self) -> bool:
        """Whether there is anything that clearing the roll would take back."""
        return not all(map(is_fresh, self.rolls)) if self.commitment else not self.is_clear

    def after(self, step: Step) -> Self:
        """Return the roll after a step. Raises PyrulesError if the rules forbid it, or if it is no step."""
        random = Random(step.seed)
        match step.words.split(maxsplit=2):
            case ["attack", kind, scenario]:
                return self._with_attack(step, kind, read(scenario))
            case ["clear"] if self.commitment:
                if not self.may_clear:
                    raise ImpossibleError(self.commitment)
                return self._advanced(step, _picked_up(self.rolls), afresh=True)
            case ["clear" | "new"]:
                attack = [each for each in self.steps if each.words.startswith("attack ")][-1:]
                return attrs.evolve(self, rolls=(self.start,), steps=(*attack, step), lasting=tuple(attack))
            case ["again"]:
                return self._advanced(step, self._rolled(_picked_up(self.rolls), random), afresh=True)
        return self._advanced(step, self._rolls_after(step.words.split(), random))

    def replayed(self, steps: Iterable[Step]) -> tuple[Self, bool]:
        """Return the roll after as many of these steps as still apply, and whether that was all of them."""
        progress = attrs.evolve(self, rolls=(self.start,), steps=(), lasting=())
        for step in steps:
            try:
                progress = progress.after(step)
            except PyrulesError:
                return progress, False
        return progress, True

    def _advanced(self, step: Step, rolls: Rolls, *, afresh: bool = False) -> Self:
        """Record a step. One that starts `afresh` drops the dice before it, so that an evening's record stays short."""
        if rolls == self.rolls:
            return self
        lasts = _picked_up(rolls) != _picked_up(self.rolls)
        steps = (*(self.lasting if afresh else self.steps), step)
        return attrs.evolve(self, rolls=rolls, steps=steps, lasting=(*self.lasting, step) if lasts else self.lasting)

    def _with_attack(self, step: Step, kind: str, scenario: Scenario) -> Self:
        """Begin again with that attack. If a burst's further target awaits its dice, the burst carries on with it."""
        kinds = self.roller.kinds(scenario) if ruleset(scenario.ruleset).roll() is self.roller else {}
        if kind not in kinds:
            raise ImpossibleError(STALE_STEP)
        start, (*done, last) = kinds[kind].start(), self.rolls
        if done and is_fresh(last) and (following := self.roller.next_target(done[-1], scenario)):
            steps, lasting = (*self.steps, step), (*self.lasting, step)
            return attrs.evolve(self, start=start, rolls=(*done, following), steps=steps, lasting=lasting)
        return attrs.evolve(self, start=start, rolls=(start,), steps=(step,), lasting=(step,))

    def _rolls_after(self, words: list[str], random: Random) -> Rolls:
        rolls = self.rolls
        match words:
            case ["play"]:
                return self._played(rolls, random)
            case ["roll"]:
                return self._rolled(rolls, random)
            case ["roll", side] if side in BOTH:
                return self._played(tuple(roll.rolled(random, {Who(side)}) for roll in rolls), random)
            case ["finish"]:
                return tuple(roll.finished(random) for roll in rolls)
            case ["next"] if following := self.roller.next_target(rolls[-1]):
                return (*rolls, following)
            case [place, *step] if place in map(str, range(len(rolls))):
                at = int(place)
                changed = self.roller.take_step(rolls[at], step, random)
                return (*rolls[:at], *self._played((changed,), random), *rolls[at + 1 :])
        raise ImpossibleError(STALE_STEP)

    def _rolled(self, rolls: Rolls, random: Random) -> Rolls:
        return self._played(tuple(roll.rolled(random, BOTH - self.automatic) for roll in rolls), random)

    def _played(self, rolls: Rolls, random: Random) -> Rolls:
        sides = self.automatic
        return tuple(roll.played(random, sides) if roll.waiting <= sides else roll for roll in rolls)


def attack_step(kind: str, scenario: Scenario) -> Step:
    """Return the step that turns a roll into one of that kind for that scenario."""
    return Step(f"attack {kind} {json.dumps(write(scenario))}")


def is_fresh(roll: Rolling) -> bool:
    """Return whether none of a roll's dice has been thrown."""
    return roll == roll.restarted()


def _picked_up(rolls: Rolls) -> Rolls:
    return tuple(roll.restarted() for roll in rolls)
