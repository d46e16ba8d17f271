"""Weapons against armours: the best turn of the scenario's attacker with each, against its target in each."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

import attrs

from pyrules.advice.ranking import adviser_for
from pyrules.contracts.adviser import Option
from pyrules.contracts.measures import Goal, Measure
from pyrules.contracts.ruleset import Scenario
from pyrules.core.csv_text import to_csv
from pyrules.core.errors import ImpossibleError, MalformedError
from pyrules.core.records import Gear, Part, changed, fields_of
from pyrules.core.work import Work, each

NO_ARMOUR = "No armour"
_CSV_DECIMALS = 4


class HeatMap(NamedTuple):
    """Armours with the same figures share a column. A square is None where no attack is legal."""

    measure: Measure
    weapons: Sequence[Gear]
    columns: Sequence[Sequence[Gear]]
    squares: Sequence[Sequence[Option[Scenario] | None]]

    def to_csv(self) -> str:
        """A column for every armour. Chances are from 0 to 1."""
        heading = [f"{self.measure.label}, by weapon", *(armour.name for alike in self.columns for armour in alike)]
        rows = (
            [weapon.name, *(self._number(best) for best, alike in zip(row, self.columns, strict=True) for _ in alike)]
            for weapon, row in zip(self.weapons, self.squares, strict=True)
        )
        return to_csv([heading, *rows])

    def _number(self, best: Option[Scenario] | None) -> float | None:
        if best is None:
            return None
        exact = best.figures[self.measure]
        rounded = round(exact, _CSV_DECIMALS)
        # Only what is certain may read as 0 or 1.
        return float(exact if rounded in (0, 1) else rounded)


def preset_gear(scenario: Any) -> tuple[list[Gear], list[Gear]]:
    """The weapons and the armours that the scenario's game ships with all their figures."""
    weapon, armour = fields_of(type(scenario))["weapon"], fields_of(type(scenario.target))["armour"]
    assert isinstance(weapon.kind, Part) and isinstance(armour.kind, Part)
    return list(_complete_presets(weapon.kind)), list(_complete_presets(armour.kind))


def _complete_presets(part: Part) -> Iterable[Any]:
    for name in part.presets:
        with suppress(MalformedError):
            yield part.read(name)


def heat_map(scenario: Any, goal: Goal, weapons: Sequence[Gear], armours: Sequence[Gear]) -> Work[HeatMap]:
    """Leaves out the weapons whose attacks the goal does not apply to."""
    goals = adviser_for(scenario).goals
    weapons = [weapon for weapon in weapons if goal in goals(attrs.evolve(scenario, weapon=weapon))]
    bare = type(scenario.target.armour)(name=NO_ARMOUR)
    alike: dict[Gear, list[Gear]] = {}
    for armour in (bare, *armours):
        alike.setdefault(attrs.evolve(armour, name="", notes=""), []).append(armour)
    columns = list(alike.values())
    wearing = [changed(scenario, "target", armour=first) for first, *_ in columns]

    def square(pair: tuple[Gear, Any]) -> Option[Scenario] | None:
        weapon, armoured = pair
        return _best(attrs.evolve(armoured, weapon=weapon), goal)

    squares = yield from each(square, list(product(weapons, wearing)))
    rows = [squares[start : start + len(columns)] for start in range(0, len(squares), len(columns))]
    return HeatMap(goal.leading_measure(best.figures for best in squares if best), weapons, columns, rows)


def _best(scenario: Scenario, goal: Goal) -> Option[Scenario] | None:
    adviser = adviser_for(scenario)
    plan = adviser.better_plan(scenario, goal)
    try:
        moves = adviser.contenders(plan.attacks[0] if plan else scenario)
    except ImpossibleError:
        return None
    return max(map(adviser.assess, moves), key=lambda option: goal.score(option.figures))
