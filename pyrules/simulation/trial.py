"""A fight as it stands, with the tactics to play it by, and playing it again and again."""

from collections.abc import Iterator
from functools import cached_property, partial
from random import Random

import attrs

from pyrules.contracts.characters import Side
from pyrules.contracts.fight import BaseTable, Fighter, Scene
from pyrules.contracts.ruleset import Ruleset
from pyrules.contracts.tactics import BaseTactics
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import Record, evolve
from pyrules.core.work import Work
from pyrules.encounter import turns
from pyrules.encounter.log import Entry
from pyrules.rulesets import ruleset
from pyrules.simulation.fight import Action, Ending, Fight, side_of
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
    def of(cls, game: Ruleset, table: BaseTable, choices: Choices, seed: int) -> "Trial":
        """Raises ImpossibleError if a side has nobody to fight."""
        rules = game.fight()
        for side in (Side.PARTY, Side.ENEMY):
            fighters = [each for each in table.fighters.values() if side_of(each) is side]
            if all(map(rules.is_out, fighters)):
                lack = "has nobody left standing" if fighters else "is empty"
                raise ImpossibleError(f"The {side} side {lack}, so there is no fight to simulate.")
        scene, everyone = evolve(table.scene, suppressions=()), tuple(table.fighters.values())
        return cls(game=game.key, scene=scene, fighters=everyone, rulings=table.rulings, choices=choices, seed=seed)

    def tactics(self, *, reuses_rolls: bool = True) -> BaseTactics:
        choices = self.choices
        return ruleset(self.game).tactics()(
            choices.distance, resourceful=choices.resourceful, reuses_rolls=reuses_rolls
        )

    def table(self, number: int, tactics: BaseTactics) -> BaseTable:
        """Where that fight starts."""
        fighters = {each.id: tactics.ready(each) for each in self.fighters}
        return ruleset(self.game).fight().table(self.scene, fighters, Random(f"{self.seed}/{number}"), self.rulings)

    def play(self, numbers: range, tally: Tally, tactics: BaseTactics) -> Iterator[object]:
        """Add those fights to the tally, with a pause after each turn."""
        rules = ruleset(self.game).fight()
        for number in numbers:
            table = self.table(number, tactics)
            table.is_quiet = True
            fight = Fight(rules, tactics, self.choices.spreading, table, partial(_do, table))
            ending = yield from fight.play(table.random)
            fates = {each.id: tactics.befell(each, ending.fighters[each.id]) for each in self.fighters}
            tally.add(number, ending, fates, self.party)

    def story(self, number: int) -> Work[tuple[list[Entry], Ending]]:
        """That fight again, with its log from when it is taken over."""
        rules, tactics, log = ruleset(self.game).fight(), self.tactics(reuses_rolls=False), []
        table = self.table(number, tactics)

        def act(action: Action) -> None:
            table.said, table.steps = [], []
            action(table)
            turns.settle(rules, table)
            if table.said:
                log.append(Entry(table.scene.round, tuple(table.said), tuple(table.steps), {}))

        ending = yield from Fight(rules, tactics, self.choices.spreading, table, act).play(table.random)
        return log[1:], ending

    @cached_property
    def party(self) -> tuple[int, ...]:
        return tuple(each.id for each in self.fighters if each.is_in_party)


def _do(table: BaseTable, action: Action) -> None:
    # Not `operator.methodcaller`: collecting one as garbage crashes Pyodide 314.
    action(table)
