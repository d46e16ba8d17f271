"""The pieces of advice: options, grids and findings, each of which leads to the calculator."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil

from pyrules.common.advice import leading_measure, shown_measures
from pyrules.contracts.adviser import AdvisedMove, Cell, Finding, Goal, Grid, Measure, Option
from pyrules.contracts.ruleset import Scenario
from web.ui import html as h
from web.ui.icons import icon
from web.ui.widgets import bare_button

_SHADES = 5
_COLUMNS_ON_A_PHONE = 6
# Python refuses to write a number of over 4,300 digits, which ten rounds of the largest pools can reach.
_MAX_EXACT_BITS = 14_000


class Links:
    """Names the moves of one section, so that a tap can find them again."""

    def __init__(self, section: str, moves: dict[str, AdvisedMove[Scenario]]) -> None:
        self._section = section
        self._moves = moves
        self._count = 0

    def button(self, move: AdvisedMove[Scenario], look: str) -> h.Element:
        self._count += 1
        name = f"{self._section}/{self._count}"
        self._moves[name] = move
        return bare_button("advice.apply", name, class_=look)


def figure(measure: Measure, value: Fraction) -> h.Element:
    exact = str(value) if value.denominator.bit_length() < _MAX_EXACT_BITS else None
    return h.span(data_chance=measure.is_chance and measure.key, data_exact=exact)[measure.written(value)]


def options_list(options: Sequence[Option[Scenario]], goal: Goal, links: Links) -> h.Element:
    """Draw a row for each option, with the goal's figure in large type and the others under its name."""
    leading = leading_measure(goal, (option.figures for option in options))
    others = [measure for measure in shown_measures(options) if measure is not leading]

    def row(option: Option[Scenario]) -> h.Element:
        move = option.move
        figures = [h.span[f"{measure.label} ", figure(measure, option.figures[measure])] for measure in others]
        content = (
            h.span[h.strong[move.label], move.remark and h.small[move.remark], h.small(".figures")[figures]],
            h.b[h.small[leading.label], figure(leading, option.figures[leading])],
        )
        if not move.attacks:
            return h.div(".list-row.option.inert")[content]
        return links.button(move, "list-row option")[content, icon("next")]

    return h.div(".list")[[row(option) for option in options]]


def grid_table(grid: Grid, links: Links, look: str = "") -> h.Element:
    heads = [h.th(scope="col")[name] for name in (grid.row_heading, *grid.columns)]
    rows = [h.tr[h.th(scope="row")[name], [_cell(cell, links) for cell in cells]] for name, cells in grid.rows]
    table = h.table[h.caption[grid.column_heading], h.thead[h.tr[heads]], h.tbody[rows]]
    if len(grid.columns) <= _COLUMNS_ON_A_PHONE:
        return h.div(class_=["squares", look])[table]
    return h.div(".squares.scrolls", role="group", aria_label=grid.column_heading, tabindex="0")[table]


def _cell(cell: Cell, links: Links) -> h.Element:
    text = h.b(data_exact=None if cell.value is None else str(cell.value))[cell.text]
    content = text, cell.detail and h.small[cell.detail], cell.mark and h.small(".mark")[cell.mark]
    square = links.button(cell.move, "square") if cell.move else h.div(".square")
    return h.td(class_=f"shade-{ceil(cell.heat * _SHADES)}")[square[content]]


def evidence(finding: Finding, goal: Goal, links: Links) -> h.Node:
    """Draw the options, grid and notes that support a finding's verdict."""
    return [
        bool(finding.options) and options_list(finding.options, goal, links),
        finding.grid and grid_table(finding.grid, links),
        notes(finding.notes),
    ]


def notes(lines: Iterable[str]) -> h.Node:
    items = [h.li[line] for line in lines]
    return bool(items) and h.ul(".notes.note")[items]


def progress(share: float) -> h.Element:
    return h.progress(value=str(int(share * 100)), max="100", aria_label="Working it out")


def disclosure(key: str, title: str, content: h.Node, *, opened: bool) -> h.Element:
    """Draw a fold that tells Python when it is opened, as <details> does not, so that its content can wait."""
    toggle = bare_button("advice.toggle", key, aria_expanded=str(opened).lower())
    return h.div(".disclosure", id=f"advice-{key}")[h.h3[toggle[title]], opened and h.div(".stack")[content]]
