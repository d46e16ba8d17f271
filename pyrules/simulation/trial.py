"""A fight as it stands, with the tactics to play it by, and playing it again and again."""

from collections.abc import Callable, Iterator
from functools import cached_property
from random import Random

import attrs

from pyrules.contracts.characters import Side
from pyrules.contracts.fight import BaseState, Fighter, Scene
from pyrules.contracts.ruleset import Ruleset
from pyrules.contracts.tactics import BaseTactics
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import Record, evolve
from pyrules.core.work import Work
from pyrules.fight import turns
from pyrules.records.entries import Entry
from pyrules.rulesets import ruleset
from pyrules.simulation.fight import Action, Ending, SimulatedFight, side_of
from pyrules.simulation.tally import Tally


@attrs.frozen(kw_only=True)
class Choices:
    """The tactics that the user picks."""

    spreading: frozenset[Side] = frozenset()
    resourceful: bool = True
    distance: str = ""


@attrs.frozen(kw_only=True)
class Trial:
    """Each of its fights has a number, which with the `seed` settles every die."""

    game: str
    scene: Scene
    fighters: tuple[Fighter, ...]
    rulings: Record
    choices: Choices = Choices()
    seed: int = 0

    @classmethod
    def of(cls, game: Ruleset, state: BaseState, choices: Choices, seed: int) -> "Trial":
        """Raises ImpossibleError if a side has nobody to fight."""
        rules = game.fight()
        for side in (Side.PARTY, Side.ENEMY):
            fighters = [each for each in state.fighters.values() if side_of(each) is side]
            if all(map(rules.is_out, fighters)):
                lack = "has nobody left standing" if fighters else "is empty"
                raise ImpossibleError(f"The {side} side {lack}, so there is no fight to simulate.")
        scene, everyone = evolve(state.scene, suppressions=()), tuple(state.fighters.values())
        return cls(game=game.key, scene=scene, fighters=everyone, rulings=state.rulings, choices=choices, seed=seed)

    def tactics(self, *, reuses_rolls: bool = True) -> BaseTactics:
        choices = self.choices
        return ruleset(self.game).tactics()(
            choices.distance, resourceful=choices.resourceful, reuses_rolls=reuses_rolls
        )

    def state(self, number: int, tactics: BaseTactics) -> BaseState:
        """Where that fight starts."""
        fighters = {each.id: tactics.ready(each) for each in self.fighters}
        return ruleset(self.game).fight().state(self.scene, fighters, Random(f"{self.seed}/{number}"), self.rulings)

    def play(self, numbers: range, tally: Tally, tactics: BaseTactics) -> Iterator[object]:
        """Add those fights to the tally, with a pause after each turn."""
        rules = ruleset(self.game).fight()
        for number in numbers:
            state = self.state(number, tactics)
            state.is_quiet = True
            fight = SimulatedFight(rules, tactics, self.choices.spreading, state, _acting_on(state), self._stakes)
            ending = yield from fight.play(state.random)
            fates = {each.id: tactics.fates_suffered(each, ending.fighters[each.id]) for each in self.fighters}
            tally.add(number, ending, fates, self.party)

    def story(self, number: int) -> Work[tuple[list[Entry], Ending]]:
        """That fight again, with its log from when it is taken over."""
        rules, tactics, log = ruleset(self.game).fight(), self.tactics(reuses_rolls=False), []
        state = self.state(number, tactics)

        def act(action: Action) -> None:
            state.said, state.steps = [], []
            action(state)
            turns.settle(rules, state)
            if state.said:
                log.append(
                    Entry(round=state.scene.round, facts=tuple(state.said), steps=tuple(state.steps), changes={})
                )

        ending = yield from SimulatedFight(rules, tactics, self.choices.spreading, state, act).play(state.random)
        return log[1:], ending

    @cached_property
    def _stakes(self) -> dict[int, float]:
        """The fighters' stakes, which are empty until the first fight has weighed them."""
        return {}

    @cached_property
    def party(self) -> tuple[int, ...]:
        return tuple(each.id for each in self.fighters if each.is_in_party)


def _acting_on(state: BaseState) -> Callable[[Action], None]:
    # Not `operator.methodcaller`: collecting one as garbage crashes Pyodide 314.
    return lambda action: action(state)
