"""Weapons against armours: the best turn of the scenario's attacker with each, against its target in each."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from pyrules.advice.ranking import adviser_for
from pyrules.common.advice import leading_measure
from pyrules.contracts.adviser import AdvisedMove, Figures, Goal, Measure, Option
from pyrules.contracts.ruleset import Scenario
from pyrules.core.csv_text import to_csv
from pyrules.core.errors import ImpossibleError, MalformedError
from pyrules.core.records import Gear, Part, Record, evolve, fields_of, part_changer, values_of
from pyrules.core.work import Work

NO_ARMOUR = "No armour"
_CSV_DECIMALS = 4
# Every game's combatant has an `armour`, which the shared type of a scenario does not know.
_with_target: Callable[..., Scenario] = part_changer("target", Record)


class HeatMap(NamedTuple):
    """The best turn for each weapon and armour, or None where no attack is legal. Equal armours share a column."""

    measure: Measure
    weapons: Sequence[Gear]
    columns: Sequence[Sequence[Gear]]
    squares: Sequence[Sequence[Option[Scenario] | None]]

    def to_csv(self) -> str:
        """Return the map as a spreadsheet, with a column for every armour. Chances are from 0 to 1."""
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


def preset_gear(scenario: Scenario) -> tuple[list[Gear], list[Gear]]:
    """Return the weapons and the armours that the scenario's game ships with all their figures."""
    return list(_complete_presets(scenario, "weapon")), list(_complete_presets(scenario.target, "armour"))


def _complete_presets(holder: Record, key: str) -> Iterable[Gear]:
    part = fields_of(type(holder))[key].kind
    for name in part.presets if isinstance(part, Part) else ():
        with suppress(MalformedError):
            if isinstance(gear := part.read(name), Gear):
                yield gear


def armour_of(fighter: Record) -> Gear:
    """Return the armour that a combatant of any game wears."""
    return next(value for field, value in values_of(fighter) if field.key == "armour" and isinstance(value, Gear))


def _against(moves: Sequence[AdvisedMove[Scenario]], armour: Gear) -> list[AdvisedMove[Scenario]]:
    """Return the moves against a target who wears that armour. An attack that they share is changed only once."""
    attacks = {id(each): each for move in moves for each in move.attacks}
    changed = {key: _with_target(attack, armour=armour) for key, attack in attacks.items()}
    return [AdvisedMove(label, tuple([changed[id(each)] for each in made]), remark) for label, made, remark in moves]


def heat_map(scenario: Scenario, goal: Goal, weapons: Sequence[Gear], armours: Sequence[Gear]) -> Work[HeatMap]:
    """Find the best turn with each weapon against each armour. Weapons that the goal does not suit are left out."""
    adviser = adviser_for(scenario)
    weapons = [weapon for weapon in weapons if goal in adviser.goals(evolve(scenario, weapon=weapon))]
    bare = type(armour_of(scenario.target))(name=NO_ARMOUR)
    alike: dict[Gear, list[Gear]] = {}
    for armour in (bare, *armours):
        alike.setdefault(evolve(armour, name="", notes=""), []).append(armour)
    columns = list(alike.values())

    rows: list[list[Option[Scenario] | None]] = []
    for weapon in weapons:
        row = _row(evolve(scenario, weapon=weapon), goal, [first for first, *_ in columns], len(rows) / len(weapons))
        rows.append((yield from row))
    measure = leading_measure(goal, (best.figures for row in rows for best in row if best))
    return HeatMap(measure, weapons, columns, rows)


def _row(scenario: Scenario, goal: Goal, armours: Sequence[Gear], done: float) -> Work[list[Option[Scenario] | None]]:
    """Find the best turn with the scenario's weapon against each armour. `done` is the progress to report."""
    adviser, moves = adviser_for(scenario), _contenders(scenario, goal)
    if not moves:
        return [None] * len(armours)
    found: dict[Hashable, tuple[AdvisedMove[Scenario], Figures]] = {}
    row: list[Option[Scenario] | None] = []
    for armour in armours:
        key = adviser.armour_key(_with_target(scenario, armour=armour))
        if key not in found:
            assessed = []
            for move, armoured in zip(moves, _against(moves, armour), strict=True):
                # One move to a step, as a whole square of the largest melee would keep a tap waiting.
                yield done
                assessed.append((move, adviser.assess(armoured).figures))
            found[key] = max(assessed, key=lambda pair: goal.score(pair[1]))
        best, figures = found[key]
        row.append(Option(_against([best], armour)[0], figures))
    return row


def _contenders(scenario: Scenario, goal: Goal) -> Sequence[AdvisedMove[Scenario]]:
    adviser = adviser_for(scenario)
    plan = adviser.better_plan(scenario, goal)
    try:
        return adviser.contenders(plan.attacks[0] if plan else scenario)
    except ImpossibleError:
        return ()
