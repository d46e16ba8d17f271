"""The heat map of weapons against armours."""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from pyrules.advice.heat_map import HeatMap, heat_map, preset_gear
from pyrules.contracts.adviser import AdvisedMove, Cell, Goal, Grid, Option
from pyrules.contracts.ruleset import Scenario
from pyrules.core.records import Gear
from pyrules.core.work import Work
from web.app.gear import GearShelf
from web.screens.advice.pieces import Links, grid_table, notes
from web.screens.advice.sections import rendered
from web.ui import html as h
from web.ui.widgets import button

#: More of the table's own gear than this makes a map too large to draw or to read.
MAX_OWN = {"weapon": 100, "armour": 20}


class Drawn(NamedTuple):
    figures: HeatMap
    html: h.Element


def drawn(scenario: Scenario, goal: Goal, shelf: GearShelf, links: Links) -> Work[Drawn]:
    own = {kind: sorted(shelf.own(scenario.ruleset, kind).all().values(), key=_name) for kind in MAX_OWN}
    weapons, armours = (
        [*own[kind][:most], *presets]
        for (kind, most), presets in zip(MAX_OWN.items(), preset_gear(scenario), strict=True)
    )
    result = yield from heat_map(scenario, goal, weapons, armours)
    limits = [
        f"Only the first {most} of your table's {len(own[kind])} {kind}s are shown."
        for kind, most in MAX_OWN.items()
        if len(own[kind]) > most
    ]
    html = rendered(
        button("Export as CSV", "advice.export", symbol="download"),
        grid_table(_grid(result), links, "stacked"),
        notes([*limits, *_notes(result, goal)]),
    )
    return Drawn(result, html)


def _name(gear: Gear) -> str:
    return gear.name.casefold()


def _grid(result: HeatMap) -> Grid:
    measure = result.measure
    hottest = max((float(best.figures[measure]) for row in result.squares for best in row if best), default=0)

    def cell(weapon: Gear, best: Option[Scenario] | None) -> Cell:
        if best is None:
            return Cell("–")
        value = best.figures[measure]
        move = AdvisedMove(f"{weapon.name}: {best.move.label.lower()}", best.move.attacks)
        # The root keeps one great weapon from washing out the differences between the rest.
        return Cell(measure.written(value), "", value, move, heat=sqrt(value / hottest) if value > 0 else 0)

    rows = zip(result.weapons, result.squares, strict=True)
    return Grid(
        "Weapon",
        f"{measure.label} in the best turn, by the target's armour",
        [first.name + ("*" if rest else "") for first, *rest in result.columns],
        [(weapon.name, [cell(weapon, best) for best in row]) for weapon, row in rows],
    )


def _notes(result: HeatMap, goal: Goal) -> Iterator[str]:
    yield "The fighters, range and cover are as in the calculator. Tap a square to open it there."
    if result.measure is not goal.order[0]:
        yield f"Nothing here can {goal.order[0].aim} in one turn, so the map shows {result.measure.label.lower()}."
    if not all(map(all, result.squares)):
        yield "A dash means that the weapon has no legal attack here."
    for first, *rest in result.columns:
        if rest:
            yield f"*{first.name} also stands for: {', '.join(armour.name for armour in rest)}."
